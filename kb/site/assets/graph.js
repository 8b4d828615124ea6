// The graph, one card and its neighbours at a time. That stays readable however large the library is.
(async () => {
  const { load, element, title, word, states, caveats, link, matching, paged } = window.kb;
  const host = document.getElementById("kb-graph");
  if (!host) return;
  const { cards, links } = await load("cards");
  const AT_ONCE = 6;
  const around = new Map(cards.map((card) => [card.id, { card, link: new Map(), back: new Map() }]));
  for (const [source, name, target] of links) {
    for (const [from, side, to] of [[source, "link", target], [target, "back", source]]) {
      const groups = around.get(cards[from].id)[side];
      const group = side === "back" && name === "part" ? cards[to].kind : name;
      if (!groups.has(group)) groups.set(group, []);
      groups.get(group).push(cards[to]);
    }
  }

  const input = element("input", { type: "search" });
  const [choices, view] = [element("div", { class: "kb-choices" }), element("div", { class: "kb-explorer" })];
  host.append(element("div", { class: "kb-filters" }, element("label", {}, word("ui.go"), input)), choices, view);

  const box = (card, href = `?${new URLSearchParams({ card: card.id })}`) =>
    element("a", { class: "kb-box", href },
      element("span", { class: "kb-kind" }, `${word(`kind.${card.kind}`)} · ${card.id}`),
      title(card, "span", { class: "kb-name" }), element("span", {}, states(card), caveats(card)));

  function column(groups, side, heading) {
    const made = element("div", { class: `kb-column kb-${side}` }, element("h2", {}, word(heading)));
    // Theorems come first, and mere mentions last.
    const last = (name) => ["about", "mentions"].indexOf(name);
    const rank = (name) => (name === "TH" ? -2 : last(name));
    for (const [name, members] of [...groups].sort(([a], [b]) => rank(a) - rank(b))) {
      const group = element("div", { class: "kb-column", "data-style": last(name) < 0 ? "kb-rests" : "kb-bears" });
      made.append(element("h3", {}, `${word(`${side}.${name}`)} (${members.length})`), group);
      paged(members, AT_ONCE, (card) => box(card), group, group, arrows);
    }
    return made;
  }

  function arrows() {
    const [frame, centre] = [view, view.querySelector(".kb-focus")].map((each) => each.getBoundingClientRect());
    const paths = [...view.querySelectorAll("[data-style] > a")].map((neighbour) => {
      const other = neighbour.getBoundingClientRect();
      const [from, to] = other.left < centre.left ? [centre, other] : [other, centre];
      const [x1, x2] = [from.left - frame.left, to.right - frame.left];
      const [y1, y2] = [from, to].map((each) => each.top + each.height / 2 - frame.top);
      const middle = (x1 + x2) / 2;
      return `<path class="${neighbour.parentNode.dataset.style}" d="M${x1},${y1}C${middle},${y1} ${middle},${y2} ${x2 + 8},${y2}H${x2}"/>`;
    });
    view.querySelector(":scope > svg")?.remove();
    const marker = '<marker id="kb-arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0,0L8,4L0,8z"/></marker>';
    view.insertAdjacentHTML("afterbegin", `<svg aria-hidden="true">${marker}${paths.join("")}</svg>`);
  }

  function show() {
    const weight = (each) => (each.card.kind === "FRM") * links.length + [...each.back.values()].flat().length;
    const at = around.get(new URLSearchParams(location.search).get("card")) ?? [...around.values()].reduce((a, b) => (weight(b) > weight(a) ? b : a));
    const centre = box(at.card, link(at.card));
    centre.classList.add("kb-focus");
    const middle = element("div", { class: "kb-column kb-centre" }, centre, element("a", { href: link(at.card) }, word("ui.open")));
    input.value = "";
    choices.replaceChildren();
    view.replaceChildren(column(at.link, "link", "ui.outgoing"), middle, column(at.back, "back", "ui.incoming"));
    arrows();
    return centre;
  }

  input.oninput = () => {
    choices.replaceChildren();
    if (input.value.trim()) paged(matching(cards, input.value), AT_ONCE, (card) => box(card), choices);
  };
  host.onclick = (event) => {
    const target = event.target.closest("a")?.getAttribute("href");
    if (!target?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", target);
    show().focus();
  };
  addEventListener("popstate", show);
  show();
  new ResizeObserver(arrows).observe(view);
})();
