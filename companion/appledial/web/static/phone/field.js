// A line of text to type and send, with its refusal shown beneath it.

import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { recall, remember } from "./draft.js";
import { perform } from "./taps.js";

const refusals = new Map();
const values = new Map();

/** A refusal belongs to the screen that it came on. */
export function forgetRefusals() {
  refusals.clear();
}

/** `submit(text)` returns a promise. What was typed is kept until that succeeds. */
export function field({ id, label, action, input, primary = false }, submit) {
  const refusal = refusals.get(id);
  // Writing to a field in use would move its caret, or break a word that a keyboard is composing.
  if (document.activeElement?.id !== id) values.set(id, recall(id) ?? "");
  const oninput = (event) => {
    refusals.delete(id);
    remember(id, "", event.currentTarget.value);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const text = event.currentTarget.elements[id].value;
    perform(
      () => submit(text).then(() => remember(id, "", "")),
      (error) => refusals.set(id, error.message),
    );
  };
  return h(
    "form",
    { key: id, class: ["field", primary && "stacked"], onsubmit },
    h("label", { for: id }, label),
    h("input", {
      id,
      required: true,
      maxlength: LONGEST_TEXT,
      dir: "auto",
      enterkeyhint: "go",
      spellcheck: "false",
      "aria-invalid": Boolean(refusal),
      "aria-describedby": `${id}-refusal`,
      value: values.get(id),
      oninput,
      ...input,
    }),
    h("button", { class: [primary && "primary"] }, action),
    h("p", { id: `${id}-refusal`, class: "refusal", role: "alert" }, refusal),
  );
}
