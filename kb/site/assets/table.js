// The card table. Its filters stand in the address, so that a view can be linked to.
(async () => {
  const { load, element, title, word, states, caveats, link, matching, paged } = window.kb;
  const host = document.getElementById("kb-cards");
  if (!host) return;
  const cards = (await load("cards")).cards.filter((card) => card.kind === "TH" || !card.id.includes("/"));
  const given = new URLSearchParams(location.search);
  const valuesOf = { kind: (card) => [card.kind], state: (card) => card.states.map(([name]) => name), tag: (card) => card.tags };

  const fields = { text: element("input", { type: "search", name: "text" }) };
  for (const [name, values] of Object.entries(valuesOf)) {
    const used = [...new Set([...cards.flatMap(values), given.get(name)])].filter(Boolean).sort();
    const options = used.map((value) => element("option", { value }, name === "tag" ? value : word(`${name}.${value}`)));
    fields[name] = element("select", { name }, element("option", { value: "" }, word("ui.any")), options);
  }
  const form = element("form", { class: "kb-filters" });
  for (const [name, field] of Object.entries(fields)) {
    field.value = given.get(name) ?? "";
    form.append(element("label", {}, word(`ui.${name}`), field));
  }
  const count = element("p", { class: "kb-small", role: "status" });
  const [body, foot] = [element("tbody"), element("p")];
  const heads = ["card", "kind", "state", "tag"].map((name, n) => element("th", n % 2 ? { class: "kb-wide" } : {}, word(`ui.${name}`)));
  host.append(form, count, element("table", { class: "kb-table" }, element("thead", {}, element("tr", {}, heads)), body), foot);

  const row = (card) =>
    element("tr", {},
      element("td", {}, element("a", { href: link(card) }, title(card), element("span", { class: "kb-id" }, card.id))),
      element("td", { class: "kb-wide" }, word(`kind.${card.kind}`)),
      element("td", {}, states(card), caveats(card)),
      element("td", { class: "kb-wide kb-small" }, card.tags.join(", ")));

  function show() {
    const chosen = Object.entries(fields).map(([name, field]) => [name, field.value]).filter(([, value]) => value);
    const kept = matching(cards, fields.text.value).filter((card) => chosen.every(([name, value]) => valuesOf[name]?.(card).includes(value) ?? true));
    count.textContent = kept.length ? word("ui.found", kept.length) : word("ui.nothing");
    body.replaceChildren();
    foot.replaceChildren();
    paged(kept, 200, row, body, foot);
    return chosen;
  }
  form.oninput = () => history.replaceState(null, "", `?${new URLSearchParams(show())}`);
  form.onsubmit = (event) => event.preventDefault();
  show();
})();
