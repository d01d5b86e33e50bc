// The small controls and words that the table page is made of.

import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";

/** Keyed by its words, so that a button under a finger or in focus never becomes another. */
export function button(classes, onclick, ...children) {
  const key = children
    .flat()
    .map((child) => child.textContent ?? child)
    .join("");
  return h("button", { key, type: "button", class: classes, onclick }, children);
}

/** A button that is only a picture, so `label` is its name and its tooltip. */
export function iconButton(label, onclick, picture) {
  const props = {
    key: label,
    type: "button",
    class: "quiet icon",
    "aria-label": label,
    title: label,
  };
  return h("button", { ...props, onclick }, picture);
}

export function tickBox(label, props) {
  return h("label", { class: "tick-box" }, h("input", { type: "checkbox", ...props }), label);
}

export function numberField(label, props) {
  const why = msg("Type a whole number from {least} to {most}.", { least: props.min, most: props.max });
  const oninvalid = (event) => event.currentTarget.setCustomValidity(why);
  const oninput = (event) => event.currentTarget.setCustomValidity("");
  const kind = { type: "number", inputmode: "numeric", required: true };
  const input = h("input", { ...kind, oninvalid, oninput, ...props });
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/** A form whose `submit` gets its fields. */
export function form(props, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.currentTarget.elements);
  };
  return h("form", { ...props, onsubmit }, children);
}

/** A player's name inside other text, which a right-to-left name must not reorder. */
export function named(name) {
  return h("bdi", {}, name);
}
