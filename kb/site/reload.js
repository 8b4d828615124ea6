// `kb serve` adds this to each page. It reloads the page when it would look different, and keeps the reader's place.
(async ({ changes, version, digest, stopped }) => {
  const key = `kb-place ${location.pathname}`;
  const failed = "kbFailure" in document.documentElement.dataset;
  const folds = () => [...document.querySelectorAll("details")];

  // The browser's own memory of the place would not outlast a page that tells of a failure.
  // It acts on that memory as the load ends, so this comes just after.
  await new Promise((go) => addEventListener("load", () => setTimeout(go)));
  const place = !failed && JSON.parse(sessionStorage.getItem(key));
  if (place) {
    sessionStorage.removeItem(key);
    folds().forEach((fold, index) => (fold.open = place.open[index] ?? fold.open));
    scrollTo({ left: place.left, top: place.top, behavior: "instant" });
  }

  function reload() {
    const place = { left: scrollX, top: scrollY, open: folds().map((fold) => fold.open) };
    if (!failed) sessionStorage.setItem(key, JSON.stringify(place));
    location.reload();
  }

  const notice = Object.assign(document.createElement("div"), { role: "alert", textContent: stopped });
  notice.style = "position: fixed; inset: auto 0 0; z-index: 9; padding: 1em; background: #b3261e; color: #fff; font-size: 16px";

  for (;;) {
    // A browser keeps six connections to a server, so hidden tabs must not hold them.
    while (document.hidden) await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
    try {
      const now = await (await fetch(`${changes}?${new URLSearchParams({ version, page: location.pathname })}`)).json();
      notice.remove();
      if (!now) continue;
      // Search, the card table and the graph show states that aren't in the page itself.
      if (now.digest !== digest || Object.keys(window.kbData ?? {}).some((name) => name !== "words")) return reload();
      version = now.version;
    } catch {
      // Leaving the page also ends a request.
      await new Promise((go) => setTimeout(go, 1000));
      document.body.append(notice);
    }
  }
})(document.currentScript.dataset);
