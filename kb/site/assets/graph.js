// The graph around one card. What it rests on stands above it, as `kb trace` finds it, and what rests on it below, as
// `kb impact` does. Each is a tree, whose lines never cross and which fits a phone, however many cards it has.
(async () => {
  const { load, element, title, word, states, link, fold, ownerOf, wordsOf, named, paged } = window.kb;
  const host = document.getElementById("kb-graph");
  if (!host) return;
  const [data, links] = await Promise.all([load("cards"), load("links")]);
  const { cards } = data;
  const VIEWS = ["near", "impact", "trace"];
  const [AT_ONCE, FEW, DEEPEST_INDENT] = [50, 6, 6];

  const input = element("input", { type: "search", autocomplete: "off" });
  const [choices, view] = [element("div", { class: "kb-choices" }), element("div", { class: "kb-explorer" })];
  const form = element("form", { class: "kb-filters kb-screen" }, element("label", {}, word("ui.go"), input));
  host.append(form, choices, view);

  const given = (name) => new URLSearchParams(location.search).get(name);
  const chosenView = () => VIEWS.find((name) => name === given("view")) ?? "near";
  const at = (card, name = chosenView()) => `?${new URLSearchParams({ card: card.id, ...(name !== "near" && { view: name }) })}`;
  const name = (card, href = at(card)) => [
    element("a", { href }, title(card), " ", element("span", { class: "kb-id" }, card.id)), " ", states(card)];

  // Breadth-first, so that each card hangs from its nearest way. The steps come as the terminal prints them.
  function walk(start, direction, deepest = Infinity) {
    // What a formalization's parts rest on, it rests on too.
    const parts = direction === "trace" ? links.impact[start].map(([n]) => n).filter((n) => ownerOf(cards[n]) === cards[start].id) : [];
    const root = { depth: 0, children: [] };
    const reached = new Map([start, ...parts].map((n) => [n, root]));
    for (const [n, step] of reached) {
      for (const [next, key] of step.depth < deepest ? links[direction][n] : []) {
        if (reached.has(next)) reached.get(next).also?.push(n);
        else step.children.push(reached.set(next, { n: next, key, through: n, depth: step.depth + 1, children: [], also: [] }).get(next));
      }
    }
    const steps = [];
    for (const pending = [root]; pending.length; ) {
      const step = pending.pop();
      steps.push(step);
      for (const child of step.children.toReversed()) pending.push(child);
    }
    return steps.slice(1);
  }

  // Links that aren't "rests on", by their word.
  function grouped(ends) {
    return [...new Set(ends.map(([, key]) => key))].map((key) => {
      const list = element("span");
      const add = ([n]) =>
        list.appendChild(element("span", { class: "kb-end" }, element("a", { href: at(cards[n]), class: "kb-id" }, cards[n].id), " ", states(cards[n])));
      return element("div", { class: "kb-ends" }, word(key), word("colon"), list, paged(ends.filter((end) => end[1] === key), FEW, add));
    });
  }

  function tree(start, direction, steps) {
    if (!steps.length) return element("p", { class: "kb-small" }, word(`ui.none.${direction}`));
    const lists = [element("ul")];
    function add({ n, key, through, depth, also, children }) {
      const level = Math.min(depth, DEEPEST_INDENT);
      const others = also.slice(0, FEW).map((other) => cards[other].id).join(word("comma")) + (also.length > FEW ? "…" : "");
      const ways = [
        // The indent can't say it.
        (depth > level || (depth === 1 && through !== start)) && word("ui.through", { card: cards[through].id }),
        also.length && word("ui.also", { card: others }),
      ];
      const step = element("div", { class: "kb-step", "data-card": cards[n].id, "data-depth": depth },
        element("span", { class: "kb-way" }, word(key), word("colon")), name(cards[n]),
        element("span", { class: "kb-way" }, ways.filter(Boolean).join(" · ")), grouped(links.bearing[n]));
      const item = lists[level - 1].appendChild(element("li", {}, step));
      if (children.length && level < DEEPEST_INDENT) lists[level] = item.appendChild(element("ul"));
      return item;
    }
    return element("div", { class: `kb-tree kb-${direction}` }, lists[0], paged(steps, AT_ONCE, add, direction));
  }

  function around(card) {
    const [n, chosen] = [cards.indexOf(card), chosenView()];
    const whole = { impact: walk(n, "impact"), trace: walk(n, "trace") };
    const tabs = VIEWS.map((each) =>
      element("a", { href: at(card, each), "aria-current": each === chosen }, word(`ui.view.${each}`), each in whole && ` (${whole[each].length})`));
    const side = (direction) => (chosen === "near" ? tree(n, direction, walk(n, direction, 1)) : chosen === direction && tree(n, direction, whole[direction]));
    const centre = element("div", { class: "kb-step kb-focus", tabindex: -1 },
      element("div", { class: "kb-way" }, word(`kind.${card.kind}`), element("a", { href: link(card), class: "kb-open kb-screen" }, word("ui.open"))),
      name(card, link(card)),
      grouped(links.bearing[n]), chosen === "near" && grouped(links.refers[n]));
    return [element("nav", { class: "kb-tabs" }, tabs), side("trace"), centre, side("impact")].filter(Boolean);
  }

  function offer(query) {
    const [words, exact] = [wordsOf(query), named(data, query)];
    const nameOf = (card) => (card.name ??= fold(`${card.id} ${title(card).textContent}`));
    const others = words.length ? cards.filter((card) => card !== exact && words.every((each) => nameOf(card).includes(each))) : [];
    const [offered, list] = [exact ? [exact, ...others] : others, element("div")];
    choices.replaceChildren(list, paged(offered, FEW, (card) => list.appendChild(element("div", { class: "kb-step" }, name(card)))));
    if (words.length && !offered.length) list.append(element("p", { class: "kb-small", role: "status" }, word("ui.nothing")));
  }

  function show() {
    const asked = given("card");
    const weight = (n) => (cards[n].kind === "FRM") * cards.length + links.impact[n].length;
    const card = asked ? named(data, asked) : cards[[...cards.keys()].reduce((a, b) => (weight(b) > weight(a) ? b : a))];
    const notice = (key) => element("p", { class: "kb-notice kb-stale", role: "status" }, word(key, { name: asked, card: card?.id }));
    offer((input.value = card ? "" : asked));
    if (!card) return view.replaceChildren(notice("ui.unknown.card"));
    view.replaceChildren(...(asked && fold(asked).trim() !== fold(card.id) ? [notice("ui.renamed")] : []), ...around(card));
  }

  input.oninput = () => offer(input.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    choices.querySelector("a")?.click();
  };
  host.onclick = (event) => {
    const target = event.target.closest("a")?.getAttribute("href");
    if (!target?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", target);
    show();
    view.querySelector(".kb-focus").focus();
  };
  addEventListener("popstate", show);
  show();
})();
