// Copies an element that the browser has laid out onto a canvas.
//
// A canvas neither wraps text nor orders mixed directions. The page does both, in every script,
// so each stretch of text is drawn just where the page put it.
//
// Libraries that do this job were tried. html2canvas breaks our Content-Security-Policy, and
// html-to-image draws our art black. modern-screenshot works, but with no build step its 1,700
// lines would have to be copied in here, and every page that can show a story would load them.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ text: string, box: DOMRect, leftwards: boolean }} Stretch */

/**
 * Draws flat backgrounds, even borders, underlined or plain text, and the paths and dots of art.js.
 * @param {Pen} pen In the window's coordinates.
 * @param {Element} element
 */
export function trace(pen, element) {
  const style = getComputedStyle(element);
  if (element instanceof SVGGeometryElement) shape(pen, element, style);
  else panel(pen, element.getBoundingClientRect(), style);
  for (const node of element.childNodes) {
    if (node instanceof Element) trace(pen, node);
    else if (node instanceof Text)
      for (const each of stretches(node, style)) write(pen, each, style);
  }
}

/**
 * @param {Pen} pen
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function panel(pen, { left, top, right, bottom }, style) {
  const radius = Number.parseFloat(style.borderTopLeftRadius);
  const outline = new Path2D();
  outline.moveTo(left + radius, top);
  outline.arcTo(right, top, right, bottom, radius);
  outline.arcTo(right, bottom, left, bottom, radius);
  outline.arcTo(left, bottom, left, top, radius);
  outline.arcTo(left, top, right, top, radius);
  paint(pen, outline, style.backgroundColor, style.borderTopColor, style.borderTopWidth);
}

/**
 * @param {Pen} pen
 * @param {SVGGeometryElement} element
 * @param {CSSStyleDeclaration} style
 */
function shape(pen, element, style) {
  const outline = new Path2D(element.getAttribute("d") ?? "");
  if (element instanceof SVGCircleElement) {
    const [x, y, radius] = [element.cx, element.cy, element.r].map((each) => each.baseVal.value);
    outline.arc(x, y, radius, 0, 2 * Math.PI);
  }
  const { a, b, c, d, e, f } = /** @type {DOMMatrix} */ (element.getScreenCTM());
  pen.save();
  pen.transform(a, b, c, d, e, f);
  paint(pen, outline, style.fill, style.stroke, style.strokeWidth);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Path2D} outline
 * @param {string} fill
 * @param {string} stroke
 * @param {string} width
 */
function paint(pen, outline, fill, stroke, width) {
  const lineWidth = Number.parseFloat(width);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth, lineCap: "round" });
  if (fill !== "none") pen.fill(outline);
  if (stroke !== "none" && lineWidth) pen.stroke(outline);
}

/**
 * The pieces of a text that each lie on one line and run one way.
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 * @returns {Stretch[]}
 */
function stretches(node, style) {
  /** @type {Stretch[]} */
  const found = [];
  const range = new Range();
  /** @type {(from: number, to: number) => DOMRect[]} */
  const boxes = (from, to) => {
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((box) => box.width > 0.1);
  };
  let start = 0;
  for (const { 0: letter, index: at } of node.data.matchAll(/./gsu)) {
    const end = at + letter.length;
    const [box, next] = boxes(start, end);
    const last = found.at(-1);
    if (last && at > start && !next) {
      if (box.width > last.box.width + 1) last.leftwards = box.left < last.box.left - 1;
      Object.assign(last, { text: last.text + letter, box });
    } else if (box) {
      start = at;
      found.push({
        text: letter,
        box: boxes(at, end)[0] ?? next,
        leftwards: style.direction === "rtl",
      });
    } else start = end;
  }
  return found;
}

/**
 * @param {Pen} pen
 * @param {Stretch} stretch
 * @param {CSSStyleDeclaration} style
 */
function write(pen, { text, box, leftwards }, style) {
  const size = Number.parseFloat(style.fontSize);
  const middle = (box.top + box.bottom) / 2;
  pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  pen.fillStyle = style.color;
  pen.textBaseline = "middle";
  pen.textAlign = leftwards ? "right" : "left";
  // The page has collapsed its spaces, and a last one would be drawn at the right in any script.
  const bare = text
    .replace(/[\u2066-\u2069]/g, "")
    .replace(/[ \t\n]+/g, " ")
    .trimEnd();
  // An embedding sets the direction, since Firefox has no `pen.direction` before 101.
  pen.fillText(`${leftwards ? "\u202b" : "\u202a"}${bare}\u202c`, box[pen.textAlign], middle);
  if (style.textDecorationLine === "underline") {
    pen.fillRect(box.left, middle + 0.5 * size, box.width, 0.06 * size);
  }
}
