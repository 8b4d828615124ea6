// The card table: `kb list` with its four filters. They stand in the address, so that a view can be linked to.
(async () => {
  const { load, element, title, word, states, found, link, fold, typedTexts, wordsOf, paged } = window.kb;
  const host = document.getElementById("kb-cards");
  if (!host) return;
  const data = await load("cards");
  const { cards } = data;
  const tags = new Map(cards.flatMap((card) => card.tags.map((tag) => [fold(tag), tag])).reverse());

  // A card needs one of the kinds, one of the states, and all of the tags.
  const menus = {
    kind: { known: data.kinds, of: (card) => [card.kind], needs: "some" },
    state: { known: data.states, of: (card) => card.states, needs: "some" },
    tag: { known: [...tags.values()].sort((a, b) => a.localeCompare(b)), of: (card) => card.tags.map((tag) => tags.get(fold(tag))), needs: "every" },
  };
  const given = new URLSearchParams(location.search);
  const text = element("input", { type: "search", value: given.getAll("text").join(" ") });
  const form = element("form", { class: "kb-filters" }, element("label", {}, word("ui.text"), text));
  for (const [name, menu] of Object.entries(menus)) {
    const typed = [...given.getAll(name), ...(name === "state" ? given.getAll("status") : [])];
    const asked = (name === "tag" ? typed : typed.flatMap((each) => each.split(/[,，]/).map((one) => one.trim()))).filter(Boolean);
    menu.chosen = asked.map((value) => menu.known.find((known) => fold(known) === fold(value)) ?? value);
    const used = new Set(cards.flatMap(menu.of));
    const choices = [[], ...menu.known.filter((value) => used.has(value)).map((value) => [value])];
    const isChosen = (values) => values.join("\n") === menu.chosen.join("\n");
    if (!choices.some(isChosen)) choices.push(menu.chosen);
    const label = (value) => (name !== "tag" && menu.known.includes(value) ? word(`${name}.${value}`) : value);
    const options = choices.map((values) => element("option", { value: values.join() }, values.map(label).join(word("comma")) || word("ui.any")));
    const select = element("select", {}, options);
    select.selectedIndex = choices.findIndex(isChosen);
    select.oninput = () => (menu.chosen = choices[select.selectedIndex]);
    form.append(element("label", {}, word(`ui.${name}`), select));
  }

  const count = element("p", { class: "kb-small", role: "status" });
  const [body, foot] = [element("tbody"), element("div")];
  const heads = ["card", "kind", "state", "tag"].map((name) => element("th", {}, word(`ui.${name}`)));
  host.append(form, count, element("table", { class: "kb-table kb-stacked" }, element("thead", {}, element("tr", {}, heads)), body), foot);

  const cell = (name, content) => element("td", { "data-label": word(`ui.${name}`) }, content);
  const row = (card) =>
    element("tr", {},
      element("td", {}, element("a", { href: link(card) }, title(card), " ", element("span", { class: "kb-id" }, card.id))),
      cell("kind", word(`kind.${card.kind}`)), cell("state", states(card)), cell("tag", card.tags.join(word("comma"))));

  async function show() {
    host.ariaBusy = true;
    const typed = text.value.trim() && (await typedTexts());
    // What is typed may have changed while the texts loaded.
    const words = typed ? wordsOf(text.value) : [];
    const set = Object.entries(menus).filter(([, menu]) => menu.chosen.length);
    const passes = (card, n) =>
      set.every(([, { chosen, needs, of }]) => chosen[needs]((value) => of(card).includes(value))) && words.every((each) => typed[n].includes(each));
    const mistyped = set.flatMap(([name, { chosen, known }]) =>
      chosen.filter((value) => name !== "tag" && !known.includes(value)).map((value) => word(`ui.unknown.${name}`, { name: value })));
    const kept = mistyped.length ? [] : cards.filter(set.length || words.length ? passes : (card) => !card.id.includes("/"));
    count.textContent = mistyped.join(" ") || found(kept.length);
    body.replaceChildren();
    foot.replaceChildren(paged(kept, 200, (card) => body.appendChild(row(card)), "rows"));
    host.ariaBusy = false;
  }
  form.oninput = () => {
    const filters = Object.entries(menus).flatMap(([name, menu]) => menu.chosen.map((value) => [name, value]));
    history.replaceState(null, "", `?${new URLSearchParams(text.value ? [["text", text.value], ...filters] : filters)}`);
    show();
  };
  form.onsubmit = (event) => event.preventDefault();
  // Or Back would put the menus as they once were, beside rows that follow the address.
  form.autocomplete = "off";
  show();
})();
