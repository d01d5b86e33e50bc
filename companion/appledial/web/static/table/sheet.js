// The one dialog that holds whatever is tucked away, and the question asked before a step that
// cannot be taken back.

import { glyph } from "../shared/art.js";
import { h, patch } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { button, iconButton } from "./controls.js";
import { claim } from "./notices.js";

const sheet = h("dialog", { class: "sheet", "aria-labelledby": "sheet-title" });
const question = h("dialog", { class: "question", "aria-labelledby": "question-text" });
document.body.append(sheet, question);

let opened = null;
let stillAsked = () => true;
let paused = false;

/** `body(page)` is drawn again with each view. When it gives nothing, the sheet closes. */
export function openSheet(page, title, body) {
  show(page, { title, body });
}

/** The same, with a way back to the sheet that is open, if one is. `title` may be a function. */
export function openOver(page, title, body) {
  show(page, { title, body, over: true, under: sheet.open && opened });
}

/** Leaves the sheet that has this `body`, if it is still open. */
export function goBack(page, body) {
  if (opened?.body !== body) return;
  if (opened.under) show(page, opened.under);
  else closeSheet();
}

function show(page, wanted) {
  opened = wanted;
  patch(sheet);
  sheet.classList.toggle("over", Boolean(opened.over));
  if (!sheet.open) sheet.showModal();
  drawSheet(page);
  sheet.querySelector("h2")?.focus();
}

export function closeSheet() {
  sheet.close();
}

export function drawSheet(page) {
  if (question.open && !stillAsked()) {
    question.close();
    toast("Play has moved on, so the question is withdrawn.");
  }
  pauseBots(page);
  if (!opened) return;
  const content = opened.body(page);
  if (!content) return closeSheet();
  // Patching an inner element leaves alone the toasts that join an open dialog.
  if (!sheet.querySelector(".sheet-body")) sheet.prepend(h("div", { class: "sheet-body" }));
  const words = typeof opened.title === "function" ? opened.title() : opened.title;
  const title = h("h2", { id: "sheet-title", tabindex: -1 }, words);
  const back = opened.under && iconButton("Back", () => goBack(page, opened?.body), glyph("undo"));
  const close = iconButton("Close", closeSheet, glyph("cross"));
  patch(sheet.firstChild, h("div", { class: "sheet-top" }, back, title, close), content, claim(page));
}

// A lost link ends the pause at the table, so it is asked for again when the link is back.
function pauseBots(page) {
  const on = page.online && (sheet.open || question.open);
  if (on !== paused) page.send({ do: "pause", on }).catch(() => {});
  paused = on;
}

sheet.addEventListener("close", () => {
  if (!sheet.open) opened = null;
});

/**
 * Takes `action`, a message or a function that acts, only if the host says `yes`, and then closes
 * the sheet unless it should `stay`. The question is withdrawn if what it is `about()` changes.
 */
export function confirm(page, text, yes, action, options = {}) {
  const { stay = false, look = "danger", about = () => null } = options;
  const asked = JSON.stringify(about());
  stillAsked = () => !page.biter && JSON.stringify(about()) === asked;
  const agree = async () => {
    question.close();
    const taken = await (typeof action === "function" ? action() : page.act(action));
    if (taken && !stay) closeSheet();
  };
  patch(
    question,
    h("p", { id: "question-text" }, text),
    h(
      "div",
      { class: "row" },
      button("", () => question.close(), "Cancel"),
      button(look, agree, yes),
    ),
  );
  question.showModal();
  pauseBots(page);
}
