// Builds elements, and patches a page towards freshly built ones.
//
// A string is always a text node, never markup. A patch changes only what differs from the last
// render, so focus, typed text, an open <details> and running animations all survive it.
//
// No string can reorder its neighbours. Direction controls are dropped from all of them, and a
// right-to-left name in one of our sentences is isolated. A user's whole text goes in a `bdi` or
// an element with a `dir`, where it keeps its own direction.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "defaultChecked", "selected"]);
const CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}";
const RTL_WORDS = new RegExp(`[${RTL}]+(?:[ '’"\u200c\u200d-]+[${RTL}]+)*`, "gu");
const rendered = new WeakMap();

/**
 * h("button", {class: ["big", chosen && "chosen"], onclick}, "Eat")
 *
 * Props are attributes (`false` and `null` leave one out, but for `aria-*`), except for:
 * `key`, which keeps an element's identity among its siblings (a new key makes a new element, and
 * so restarts its animation); `keep`, which leaves the children to other code; `style`, an object
 * of CSS properties; `on...` handlers; and the properties `value`, `selected`, `defaultChecked`
 * and `checked`, of which only the last overrules what the user has done since.
 * A handler finds its element as `event.currentTarget`: the one built here may be thrown away.
 */
export function h(tag, props, ...children) {
  return build(document.createElement(tag), props, children);
}

/** As `h`, for SVG. */
export function s(tag, props, ...children) {
  return build(document.createElementNS(SVG, tag), props, children);
}

/** Makes `parent`'s children look like `children`. */
export function patch(parent, ...children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(node);
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const wanted = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? morph(old, fresh) : fresh;
  });
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let cursor = parent.firstChild;
  for (const node of wanted) {
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

/** Makes one element look like another of its kind, and returns it. */
export function morph(old, fresh) {
  if (old === fresh) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const props = rendered.get(fresh);
  if (!props || !rendered.has(old)) {
    old.remove();
    return fresh;
  }
  if (!props.keep) patch(old, ...fresh.childNodes);
  apply(old, props);
  return old;
}

/** Whether a field holds something other than the `value` or `defaultChecked` it was drawn with. */
export function isEdited(field) {
  const { value = "", defaultChecked = false } = rendered.get(field);
  if (field.type === "checkbox") return field.checked !== defaultChecked;
  return field.value !== String(value);
}

function build(element, props, children) {
  element.append(...nodes(children, element.localName === "bdi" || props?.dir));
  apply(element, props ?? {});
  return element;
}

function nodes(children, whole = false) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && typeof child !== "boolean" && child !== "")
    .map((child) => (child instanceof Node ? child : textNode(String(child), whole)));
}

function textNode(text, whole) {
  const plain = text.replace(CONTROLS, "");
  return document.createTextNode(whole ? plain : plain.replace(RTL_WORDS, "\u2067$&\u2069"));
}

function identity(node) {
  return `${node.nodeName} ${rendered.get(node)?.key ?? ""}`;
}

function dispatch(event) {
  rendered.get(event.currentTarget)[`on${event.type}`]?.(event);
}

function apply(element, props) {
  const before = rendered.get(element) ?? {};
  rendered.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "keep") continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (name === "style") restyle(element, before.style ?? {}, value ?? {});
    else if (name === "checked") element.checked = Boolean(value);
    else if (value === before[name]) continue;
    else if (LIVE.has(name)) element[name] = value ?? "";
    else setAttribute(element, name, value);
  }
}

function restyle(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (after[name] !== before[name]) element.style.setProperty(name, after[name] ?? "");
  }
}

function setAttribute(element, name, value) {
  if (Array.isArray(value)) value = value.filter(Boolean).join(" ");
  if (typeof value === "boolean" && name.startsWith("aria-")) value = String(value);
  if (value == null || value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) {
    element.setAttribute(name, value === true ? "" : value);
  }
}
