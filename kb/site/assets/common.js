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
    made.append(...children.flat().filter(Boolean));
    return made;
  }

  // The one place that sets HTML: a title, which the build has escaped and given its math.
  function title(card, tag = "span", attributes = {}) {
    return Object.assign(element(tag, attributes), { innerHTML: card.html });
  }

  const word = (key, count) => (window.kbData.words[key] ?? key).replace("{count}", count);
  const label = (name, text) => [element("span", { class: name }, text), " "];
  const states = (card) => (card.states ?? []).flatMap(([name, gate]) => label(`kb-state kb-${name}`, `${gate} ${word(`state.${name}`)}`));
  const caveats = (card) => (card.caveats ?? []).flatMap((text) => label("kb-label", text));
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const address = (path) => new URL(`../../${path.split("/").map(encodeURIComponent).join("/")}`, assets).href;

  function link(card) {
    const [path, anchor] = card.kind ? card.url.split("#") : [card.url];
    return address(path) + (anchor ? `#${anchor}` : "");
  }

  function matching(cards, query) {
    const terms = fold(query).split(/\s+/).filter(Boolean);
    const name = (card) => (card.name ??= fold(`${card.id} ${card.title ?? card.html}`));
    return terms.length ? cards.filter((card) => terms.every((term) => name(card).includes(term))) : cards;
  }

  // Adds items a page at a time, so that a large library stays quick.
  function paged(items, size, draw, into, buttonInto = into, after = () => {}) {
    let shown = 0;
    const button = element("button", { type: "button", class: "kb-button" });
    function more() {
      const added = items.slice(shown, (shown += size)).map(draw);
      button.remove();
      into.append(...added);
      button.textContent = word("ui.more", Math.min(size, items.length - shown));
      if (shown < items.length) buttonInto.append(button);
      return added[0];
    }
    button.onclick = () => {
      const first = more();
      (first.querySelector("a") ?? first).focus();
      after();
    };
    more();
  }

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

  return { load, element, title, word, states, caveats, fold, link, matching, paged };
})();
