// What a reader would miss on the page as it is laid out now. Each fault is "check: where it is".
({ smallest, mayHide, mayScroll, layers }) => {
  const faults = new Set(), paper = matchMedia("print").matches, width = document.documentElement.clientWidth;
  const once = (compute) => {
    const known = new Map();
    return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
  };
  const style = once((element) => getComputedStyle(element));
  const frame = once((element) => element.getBoundingClientRect());
  const ancestors = once((element) => (element.parentElement ? [element, ...ancestors(element.parentElement)] : [element]));
  const opacity = once((element) => style(element).opacity * (element.parentElement ? opacity(element.parentElement) : 1));
  const named = ({ element, text }) => `"${text.trim().slice(0, 40)}" in ${element.closest("[class]")?.getAttribute("class")}`;
  const report = (check, piece, detail = "") => faults.add(`${check}: ${named(piece)} ${detail}`.trim());

  // Colours are [red, green, blue, alpha]. A canvas reads every notation that a style may have.
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const colour = once((css) => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = css === "none" ? "transparent" : css;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].map((value) => value / 255);
  });
  const over = (top, under, strength = 1) => under.map((value, n) => (n < 3 ? value + (top[n] - value) * top[3] * strength : 1));
  const luminance = (rgb) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, n) => sum + weight * (rgb[n] <= 0.04045 ? rgb[n] / 12.92 : ((rgb[n] + 0.055) / 1.055) ** 2.4), 0);
  const isDark = !paper && style(document.documentElement).colorScheme.includes("dark") && matchMedia("(prefers-color-scheme: dark)").matches;
  const backdrop = once((element) => {
    const under = element.parentElement ? backdrop(element.parentElement) : colour(isDark ? "#121212" : "white");
    // A printer leaves backgrounds out.
    if (paper && style(element).printColorAdjust !== "exact") return under;
    return over(colour(style(element).backgroundColor), under, opacity(element));
  });

  function contrast(piece, look = style(piece.element)) {
    const { element, box } = piece, svg = element.closest("svg");
    let under = backdrop(element);
    for (const shape of svg && box ? svg.querySelectorAll("rect") : []) {
      const [x, y, { left, right, top, bottom }] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2, frame(shape)];
      if (left < x && x < right && top < y && y < bottom) under = over(colour(style(shape).fill), under, style(shape).fillOpacity);
    }
    const ink = over(colour(svg ? look.fill : look.color), under, opacity(element) * (svg ? look.fillOpacity : 1));
    const [dark, light] = [ink, under].map(luminance).sort((a, b) => a - b), ratio = (light + 0.05) / (dark + 0.05);
    const isLarge = parseFloat(look.fontSize) >= (look.fontWeight >= 700 ? 18.66 : 24);
    if (ratio < (isLarge ? 3 : 4.5)) report("contrast", piece, ratio.toFixed(2));
  }

  // Follows a line of text outwards. Returns the part of it that is in view.
  function reach(piece) {
    let { left, right, top, bottom } = piece.box;
    for (const holder of ancestors(piece.element).slice(0, -2)) {
      const look = style(holder), edge = frame(holder);
      if (holder instanceof MathMLElement || (["inline", "contents"].includes(look.display) && !holder.matches("svg"))) continue;
      const isPast = { x: left < edge.left - 1 || right > edge.right + 1, y: top < edge.top - 1 || bottom > edge.bottom + 1 };
      const scrolls = (overflow) => !paper && ["auto", "scroll"].includes(overflow);
      if (look.overflowX === "visible") {
        const isBox = holder.matches("td, th") || (parseFloat(look.borderLeftWidth) && parseFloat(look.borderRightWidth));
        if (isBox && (isPast.x || isPast.y)) report("spills", piece);
        continue;
      }
      const isBeforeStart = left + holder.scrollLeft < edge.left - 1;
      if ((isPast.x && (!scrolls(look.overflowX) || isBeforeStart)) || (isPast.y && !scrolls(look.overflowY))) {
        if (!holder.closest(mayHide)) report("cut", piece);
      } else if (isPast.x && !piece.element.closest(mayScroll)) report("scrolls", piece);
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      if (left >= right || top >= bottom) return null;
    }
    if (left < -1 || right > width + 1) report("cut", piece, "by the edge of the page");
    return { ...piece, left, right, top, bottom };
  }

  // A line is as tall as its letters, since fonts differ in the room that they claim around them. A formula is one piece.
  function linesOf(node, element) {
    const formula = element.closest("math"), range = new Range();
    if (formula) return !formulas.has(formula) && formulas.add(formula) ? [frame(formula)] : [];
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const half = sizeOf(element) * 0.45;
    return [...range.getClientRects()].filter((line) => line.width).map(({ left, right, top, height }) =>
      ({ left, right, top: top + height / 2 - half, bottom: top + height / 2 + half }));
  }
  const formulas = new Set();
  const sizeOf = (element) => parseFloat(style(element).fontSize) * (element.getScreenCTM?.()?.a ?? 1);
  const isShown = once((element) => element.checkVisibility({ visibilityProperty: true }) && opacity(element) > 0 && sizeOf(element) > 0);
  const isOffStage = once((element) => ancestors(element).some((each) => style(each).position === "fixed" && frame(each).right <= 0));

  if (document.documentElement.scrollWidth > width) faults.add(`sideways: the page is ${document.documentElement.scrollWidth} px wide`);

  const lines = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const element = node.parentElement, piece = { element, text: node.data };
    if (!node.data.trim() || element.closest("script, style, noscript, title, option, annotation, mphantom")) continue;
    if (!isShown(element) || isOffStage(element)) {
      if (element.closest("article") && !element.closest(mayHide)) report("hidden", piece);
      continue;
    }
    const boxes = linesOf(node, element);
    contrast({ ...piece, box: boxes[0] });
    if (sizeOf(element) < smallest && !element.closest("math, sub, sup")) report("small", piece, sizeOf(element).toFixed(1));
    lines.push(...boxes.map((box) => reach({ ...piece, box })).filter(Boolean));
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, n) => {
    for (let other; (other = lines[++n])?.top < line.bottom - 1; ) {
      const across = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      // Text that ends in an ellipsis is listed twice.
      if (line.element === other.element && line.top === other.top && line.left === other.left) continue;
      if (across > 1 && line.element.closest(layers) === other.element.closest(layers)) report("overlap", line, `and ${named(other)}`);
    }
  });

  // Text that is in no text node: the names that a style puts before cells, and what a field shows.
  for (const element of [...document.querySelectorAll("td, input, select")].filter((each) => isShown(each))) {
    const isField = !element.matches("td"), look = getComputedStyle(element, !isField ? "::before" : element.matches(":placeholder-shown") ? "::placeholder" : null);
    const text = isField ? element.selectedOptions?.[0]?.text ?? (element.value || element.placeholder) : look.content.slice(1, -1);
    if (!text.trim() || (!isField && look.content === "none") || element.matches("[type=radio], [type=checkbox]")) continue;
    contrast({ element, text }, look);
    pen.font = style(element).font;
    const room = element.clientWidth - parseFloat(style(element).paddingLeft) - parseFloat(style(element).paddingRight);
    if (element.matches(":placeholder-shown") && pen.measureText(text).width > room) report("cut", { element, text });
  }
  return [...faults];
}
