// Search by substring, which needs no word breaks: so it finds Chinese inside a sentence, and any ID.
(() => {
  const { load, element, title, word, states, caveats, fold, link, paged } = window.kb;
  const DEFINING = ["CPT", "BMK"];
  let index;

  async function entries() {
    const [{ cards }, texts] = await Promise.all([load("cards"), load("texts")]);
    return [...cards.map((card, n) => ({ ...card, ...texts.cards[n] })), ...texts.pages].map((entry) => ({
      entry,
      id: fold(entry.id ?? ""),
      names: entry.names.map(fold),
      terms: entry.terms.map(fold),
      text: fold([entry.text, ...(entry.tags ?? [])].join(" ")),
    }));
  }

  // A Latin word matches from its start, and a plural finds its singular.
  function pattern(term) {
    const stem = /^[a-z]{3,}[^s]s$/.test(term) ? term.slice(0, -1) : term;
    return new RegExp((/^[a-z0-9]/.test(stem) ? "(?<![a-z0-9])" : "") + stem.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  }

  function score({ entry, id, names, terms, text }, query, patterns) {
    const holds = (name, each) => name.search(each) >= 0;
    let total = 0;
    for (const each of patterns) {
      const named = names.filter((name) => holds(name, each));
      const count = text.match(each)?.length ?? 0;
      const found =
        (named.length ? 20 + Math.max(...named.map((name) => (20 * query.length) / Math.max(name.length, query.length))) : 0) +
        (holds(id, each) ? 10 : 0) +
        (terms.some((term) => holds(term, each)) ? 12 : 0) +
        (8 * count) / (count + 1 + text.length / 600);
      if (!found) return 0;
      total += found + (named.length && DEFINING.includes(entry.kind) ? 15 : 0);
    }
    const called = (name) => name.split(/[()]/).some((piece) => piece.trim() === query) || name === query;
    const exact = id === query ? 1000 : entry.kind && id.slice(entry.kind.length + 1) === query ? 40 : 0;
    return total + exact + (names.some(called) ? 200 : terms.some(called) ? 60 : 0);
  }

  function excerpt(entry, patterns) {
    const text = [...entry.names.slice(1), entry.text].join(" · ").normalize("NFKC");
    const hit = patterns.map((each) => text.matchAll(each).next().value).find(Boolean);
    if (!hit) return [text.slice(0, 120)];
    const [start, end] = [hit.index, hit.index + hit[0].length];
    return [(start > 50 ? "…" : "") + text.slice(Math.max(0, start - 50), start), element("mark", {}, hit[0]), `${text.slice(end, end + 90)}…`];
  }

  const input = element("input", { type: "search", placeholder: word("ui.search"), "aria-label": word("ui.search"), autocomplete: "off" });
  const results = element("div", { class: "kb-results", hidden: "" });
  const form = element("form", { class: "kb-search", role: "search" }, input, results);

  async function search() {
    const all = await (index ??= entries());
    const query = fold(input.value).trim().replace(/\s+/g, " ");
    results.hidden = !query;
    if (!query) return results.replaceChildren();
    const patterns = query.split(" ").map(pattern);
    const found = all.map((each) => [score(each, query, patterns), each.entry]).filter(([points]) => points);
    found.sort((a, b) => b[0] - a[0]);
    results.replaceChildren(element("p", { role: "status" }, found.length ? word("ui.found", found.length) : word("ui.nothing")));
    const draw = ([, entry]) =>
      element("a", { href: link(entry) }, title(entry, "strong"), " ", states(entry), caveats(entry), element("br"),
        element("span", { class: "kb-id" }, entry.kind ? `${word(`kind.${entry.kind}`)} · ${entry.id}` : word("ui.page")),
        element("span", { class: "kb-small" }, excerpt(entry, patterns)));
    paged(found, 20, draw, results);
  }

  input.oninput = input.onfocus = search;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await search();
    results.querySelector("a")?.click();
  };
  form.onkeydown = (event) => {
    // While an input method is composing, these keys are its own.
    if (event.isComposing) return;
    const stops = [input, ...results.querySelectorAll("a, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
    if (event.key === "Escape") (input.value = ""), input.focus(), search();
    if (step || event.key === "Escape") event.preventDefault();
  };
  results.onclick = (event) => event.target.closest("a") && (results.hidden = true);
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => form.contains(event.target) || (results.hidden = true));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, select, textarea")) event.preventDefault(), input.focus();
  });
  document.querySelector(".md-header__inner").append(form);
})();
