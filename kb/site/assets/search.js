// Search by substring, which needs no word breaks: so it finds Chinese inside a sentence, and any ID.
(() => {
  const { load, element, title, word, states, found, link, fold, typedTexts, wordsOf, named, paged } = window.kb;
  const HAN = /\p{sc=Han}/u;
  // What may stand between two Chinese characters of a term: a line break, or a particle that people leave out.
  const GAP = "[\\s的之]?";
  const BY_ITS_LETTERS = 0.01;
  let index;

  // Keyboards and editors differ in their quotation marks and dashes.
  const plain = (text) => fold(text).replace(/[‘’ʼ]/g, "'").replace(/[“”「」『』]/g, '"').replace(/[‐-―−]/g, "-");
  const read = (text) => (Array.isArray(text) ? text[0] : text);

  async function entries() {
    const [data, texts, typed] = await Promise.all([load("cards"), load("texts"), typedTexts()]);
    const all = [...data.cards.map((card, n) => ({ card, ...texts.cards[n], typed: typed[n] })), ...texts.pages.map((page) => ({ card: page, ...page }))];
    return all.map((entry) => ({
      ...entry,
      id: fold(entry.card.id ?? ""),
      shown: [...entry.names.slice(1), ...entry.texts.map(read)].filter((text) => text !== entry.names[0] && !entry.card.id?.endsWith(text)),
      names: entry.names.map(plain),
      terms: (entry.terms ?? []).map(plain),
      text: plain(entry.texts.map(read).filter((text) => !entry.names.includes(text)).join("\n")),
    }));
  }

  function pattern(text) {
    const signs = [...text.replace(/(?<=\p{sc=Han}{2})[的之](?=\p{sc=Han})/gu, "")];
    const one = (sign, n) =>
      (n && sign !== " " && signs[n - 1] !== " " && HAN.test(sign + signs[n - 1]) ? GAP : "") +
      (/[ -]/.test(sign) && n && signs[n + 1] ? "[\\s_-]*" : sign.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
    return signs.map(one).join("");
  }

  // A term is a phrase in quotes, a run of Chinese, or a word. `close` finds it as a reader means it: a Latin word from
  // its start, and a plural by its singular. `loose` also takes the middle of a word, and Chinese in pieces.
  function termsOf(query) {
    return [...query.matchAll(/"([^"]+)"|\p{sc=Han}+|[^\s\p{sc=Han}",;?!、。《》]+/gu)].map(([typed, phrase]) => {
      const bare = phrase?.trim() || typed.replace(/^['(]+(?=\w)|(?<=\w)[').:]+$|^[()]$/g, "");
      const text = !phrase && /^[a-z]{3,}[^s]s$/.test(bare) ? bare.slice(0, -1) : bare;
      const close = new RegExp((/^[a-z0-9]/.test(text) ? "(?<![a-z0-9])" : "") + pattern(text), "gu");
      const signs = [...text];
      const isChinese = !phrase && HAN.test(text);
      const pieces = isChinese ? signs.slice(1).map((sign, n) => signs[n] + sign) : [bare];
      // In pieces, each character must stand beside one of its neighbours, as in a word.
      const inPieces = (within) => signs.every((sign, n) => "的之".includes(sign) || [n - 1, n].some((m) => pieces[m] && within.includes(pieces[m])));
      return { text, close, pieces, loose: isChinese ? (within) => signs.length > 3 && inPieces(within) : (within) => within.includes(bare) };
    }).filter((term) => term.text);
  }

  function score({ card, id, names, terms, text, defines }, query, wanted) {
    let total = 0;
    for (const { close, loose } of wanted) {
      const holds = (name) => name.search(close) >= 0;
      const naming = names.filter(holds);
      const count = text.match(close)?.length ?? 0;
      const points =
        (naming.length ? 20 + Math.max(...naming.map((name) => (20 * query.length) / Math.max(name.length, query.length))) : 0) +
        (holds(id) ? 10 : 0) +
        (terms.some(holds) ? 12 : 0) +
        (8 * count) / (count + 1 + text.length / 600) ||
        (names.some(loose) ? 2 : loose(text) ? 0.1 : 0);
      if (!points) return 0;
      total += points + (naming.length && defines ? 15 : 0);
    }
    const tight = (name) => name.replace(/[\s"的之-]/g, "");
    const called = (name) => [name, ...name.split(/[()]/)].some((piece) => tight(piece) === tight(query));
    const slug = card.kind && id.slice(card.kind.length + 1) === query ? 40 : 0;
    return total && total + slug + (names.some(called) ? 200 : terms.some(called) ? 60 : 0);
  }

  // The first passage that holds a term, in the author's own characters.
  function excerpt({ shown }, wanted) {
    const finders = [...wanted.map(({ close }) => close), ...wanted.flatMap(({ pieces }) => pieces.map((piece) => new RegExp(pattern(piece), "gu")))];
    for (const finder of finders) {
      const signs = [...(shown.find((text) => plain(text).search(finder) >= 0) ?? "")];
      const folded = signs.map(plain);
      const hit = folded.join("").matchAll(finder).next().value;
      if (!hit) continue;
      const origins = folded.flatMap((each, n) => Array(each.length).fill(n));
      const [start, end] = [origins[hit.index], origins[hit.index + hit[0].length - 1] + 1];
      const before = start > 50 ? `…${signs.slice(start - 50, start).join("").replace(/^\w+ /, "")}` : signs.slice(0, start).join("");
      return [before, element("mark", {}, signs.slice(start, end).join("")), opening(signs.slice(end), 90)];
    }
    return opening([...(shown[0] ?? "")], 120);
  }
  const opening = (signs, most) => (signs.length > most ? `${signs.slice(0, most).join("").replace(/ \w*$/, "")}…` : signs.join(""));

  const input = element("input", { type: "search", placeholder: word("ui.search"), "aria-label": word("ui.search"), autocomplete: "off" });
  const results = element("div", { class: "kb-results", hidden: "" });
  const form = element("form", { class: "kb-search", role: "search" }, input, results);

  async function search() {
    const [all, data] = await Promise.all([(index ??= entries()), load("cards")]);
    const query = plain(input.value).trim().replace(/\s+/g, " ");
    results.hidden = !query;
    if (!query) return results.replaceChildren();
    const [wanted, words, exact] = [termsOf(query), wordsOf(input.value), named(data, input.value)];
    // Whatever `kb list --text` finds is found, if only last: LaTeX as typed, say.
    const points = (entry) =>
      entry.card === exact ? Infinity : score(entry, query, wanted) || BY_ITS_LETTERS * words.every((each) => (entry.typed ?? entry.text).includes(each));
    const ranked = all.map((entry) => [points(entry), entry]).filter(([each]) => each).sort((a, b) => b[0] - a[0]);
    const list = element("div");
    const add = ([, entry]) =>
      list.appendChild(element("a", { href: link(entry.card) }, title(entry.card, "strong"), " ", states(entry.card), element("br"),
        element("span", { class: "kb-id" }, entry.card.kind ? `${word(`kind.${entry.card.kind}`)} · ${entry.card.id}` : word("ui.page")),
        element("span", { class: "kb-small" }, excerpt(entry, wanted))));
    results.replaceChildren(element("p", { role: "status" }, found(ranked.length)), list);
    if (ranked.length) results.append(paged(ranked, 20, add));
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
    const stops = [input, ...results.querySelectorAll("a, .kb-pager:not([hidden]) > :not([hidden])")];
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
