// What search, the card table and the graph share.
window.kb = (() => {
  const assets = new URL(".", document.currentScript.src);
  const loading = {};

  // Data comes as scripts, since a page on file:// may fetch nothing.
  const load = (name) =>
    (loading[name] ??= new Promise((resolve, reject) => {
      const script = element("script", { src: new URL(`${name}.js`, assets) });
      script.onload = () => resolve(window.kbData[name]);
      script.onerror = reject;
      document.head.append(script);
    }));

  // Strings become text, never markup.
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children.flat(Infinity).filter(Boolean));
    return made;
  }

  // The one place that sets HTML: a title, which the build has escaped and given its math.
  function title(card, tag = "span", attributes = {}) {
    return Object.assign(element(tag, attributes), { innerHTML: card.html });
  }

  const word = (key, values = {}) => (window.kbData.words[key] ?? key).replace(/\{(\w+)\}/g, (typed, name) => values[name] ?? typed);
  const label = (name, text) => [element("span", { class: name }, text), " "];
  const states = (card) => [
    (card.marks ?? []).map(([name, gate]) => label(`kb-state kb-${name}`, `${gate} ${word(`state.${name}`)}`)),
    (card.caveats ?? []).map((text) => label("kb-label", text)),
  ];
  const found = (count) => (count ? word("ui.found", { count }) : word("ui.nothing"));
  const address = (path) => new URL(`../../${path.split("/").map(encodeURIComponent).join("/")}`, assets).href;

  function link(card) {
    const [path, anchor] = card.kind ? card.url.split("#") : [card.url];
    return address(path) + (anchor ? `#${anchor}` : "");
  }

  // Two texts fold alike here just when they do in kb.views.filters. The trip through capitals makes ß and ss alike.
  const fold = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/[^ı]+/g, (run) => run.toUpperCase().toLowerCase()).replaceAll("ς", "σ");
  const ownerOf = (card) => card.id.split("/")[0];

  // For each card, the text in which `kb list --text` looks. A formalization has that of its parts too.
  let typed;
  async function typedTexts() {
    const [{ cards }, texts] = await Promise.all([load("cards"), load("texts")]);
    if (typed) return typed;
    const own = texts.cards.map((entry) => entry.texts.map((text) => (Array.isArray(text) ? text[1] : text)).join("\n"));
    const whole = new Map(cards.map((card, n) => [card.id, `${card.id}\n${own[n]}`]));
    cards.forEach((card, n) => card.id.includes("/") && whole.set(ownerOf(card), `${whole.get(ownerOf(card))}\n${own[n]}`));
    return (typed = cards.map((card) => fold(whole.get(card.id))));
  }
  const wordsOf = (query) => fold(query).split(/\s+/).filter(Boolean);

  // The card that an ID names, in any letter case, today or before a rename.
  let byId, renamed;
  function named({ cards, former }, name) {
    byId ??= new Map([...cards.map((card) => [fold(card.id), card]), ...cards.map((card) => [card.id, card])]);
    renamed ??= new Map(Object.entries(former).map(([old, id]) => [fold(old), fold(id)]));
    const [owner, ...part] = fold(name).trim().split("/");
    const full = [renamed.get(owner) ?? owner, ...part].join("/");
    return byId.get(name) ?? byId.get(renamed.get(full) ?? full);
  }

  // Adds items a page at a time, so that a large library stays quick. `add` draws one, and returns its element.
  // Under a `key`, the history remembers how many were shown, and Back shows as many again.
  function paged(items, size, add, key) {
    let shown = 0;
    const [more, all] = [size, items.length].map((count) => {
      const button = element("button", { type: "button", class: "kb-button" });
      button.onclick = () => {
        const first = show(count);
        (first.querySelector("a") ?? first).focus();
        if (key) history.replaceState({ ...history.state, [key]: shown }, "");
      };
      return button;
    });
    const buttons = element("div", { class: "kb-pager" }, more, " ", all);
    function show(count) {
      const added = items.slice(shown, (shown += count)).map((item) => add(item));
      const left = items.length - shown;
      more.textContent = word("ui.more", { count: Math.min(size, left) });
      all.textContent = word("ui.all", { count: items.length });
      [buttons.hidden, all.hidden] = [left <= 0, left <= size];
      return added[0];
    }
    buttons.showAll = () => show(items.length);
    show(history.state?.[key] ?? size);
    return buttons;
  }

  // Paper has nothing to click on, so all that is folded away is printed.
  addEventListener("beforeprint", () => {
    for (let pager; (pager = document.querySelector("article .kb-pager:not([hidden])")); ) pager.showAll();
    const closed = [...document.querySelectorAll("details:not([open])")];
    for (const each of closed) each.open = true;
    // Nor can it scroll, so text.css must know how wide each formula is.
    const formulas = [...document.querySelectorAll(".kb-math-display > math:not([style*='--kb-ems'])")];
    for (const each of formulas) each.style.width = "max-content";
    const widths = formulas.map((each) => each.getBoundingClientRect().width / parseFloat(getComputedStyle(each).fontSize));
    formulas.forEach((each, n) => {
      each.style.width = "";
      each.style.setProperty("--kb-ems", widths[n]);
    });
    addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
  });

  // The theme's menu button is a label, which the keyboard can't reach as it comes.
  const menu = document.querySelector('.md-header [for="__drawer"]');
  if (menu) {
    Object.assign(menu, { tabIndex: 0, role: "button", ariaLabel: word("ui.menu") });
    menu.onkeydown = (event) => event.key === " " && (event.preventDefault(), menu.click());
  }
  for (const frame of document.querySelectorAll(".kb-frame")) {
    const focus = frame.querySelector(".kb-focus");
    if (focus) frame.scrollLeft = focus.offsetLeft + (focus.offsetWidth - frame.clientWidth) / 2;
  }

  return { load, element, title, word, states, found, link, fold, ownerOf, typedTexts, wordsOf, named, paged };
})();
