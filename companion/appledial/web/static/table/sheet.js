// The one dialog that holds whatever is tucked away, and the question asked before a step that
// cannot be taken back.
//
// What always holds: a sheet's main button is in sight, and leaving a sheet by its cross, its way
// back or Escape asks first if that would lose an edit. A tap outside does nothing.

import { glyph } from "../shared/art.js";
import { h, isEdited, patch } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { msg } from "../shared/words.js";
import { button, iconButton } from "./controls.js";
import { claim } from "./notices.js";

const sheet = h("dialog", { class: "sheet", "aria-labelledby": "sheet-title" });
const question = h("dialog", { class: "question", "aria-labelledby": "question-text" });
document.body.append(sheet, question);

let opened = null;
let stillAsked = () => true;
let paused = false;

/**
 * `body(page)` is drawn again with each view. When it gives nothing, the sheet closes. `unsaved` is
 * for a sheet whose fields are not in a form, and may return a promise.
 */
export function openSheet(page, title, body, { unsaved } = {}) {
  show(page, { title, body, unsaved });
}

/** For a body's list of parts. It stands at the sheet's foot, however far the rest has scrolled. */
export function mainButton(label, props) {
  return h("button", { key: "main", class: "primary main-button", ...props }, label);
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
  opened = { ...wanted, page };
  patch(sheet);
  sheet.classList.toggle("over", Boolean(opened.over));
  if (!sheet.open) sheet.showModal();
  drawSheet(page);
  sheet.querySelector("h2")?.focus();
}

export function closeSheet() {
  opened = null;
  sheet.close();
}

/**
 * Closes the sheet if `act()` resolves to true, and returns what it resolved to. If the host has
 * opened another sheet while waiting for the table, that one stays open.
 */
export async function closeAfter(act) {
  const asking = opened;
  const taken = await act();
  if (taken && opened === asking) closeSheet();
  return taken;
}

function hasEdits() {
  return (
    sheet.querySelector("[data-unsaved]") !== null ||
    [...sheet.querySelectorAll("form input")].some(isEdited)
  );
}

async function leave(go) {
  const leaving = opened;
  if (!leaving) return;
  const unsaved = await (leaving.unsaved ?? hasEdits)();
  if (opened !== leaving || question.open) return;
  if (!unsaved) return go();
  const text = [h("b", {}, msg("Leave without saving?")), " ", msg("What you changed here is not saved yet.")];
  confirm(leaving.page, text, msg("Leave without saving"), go, { no: msg("Keep editing"), stay: true });
}

export function drawSheet(page) {
  if (question.open && !stillAsked()) {
    question.close();
    toast(msg("Play has moved on, so the question is withdrawn."));
  }
  pauseBots(page);
  if (!opened) return;
  const content = opened.body(page);
  if (!content) return closeSheet();
  // Patching an inner element leaves alone the toasts that join an open dialog.
  if (!sheet.querySelector(".sheet-body")) sheet.prepend(h("div", { class: "sheet-body" }));
  const words = typeof opened.title === "function" ? opened.title() : opened.title;
  const title = h("h2", { id: "sheet-title", tabindex: -1 }, words);
  const stepBack = () => leave(() => goBack(page, opened?.body));
  const back = opened.under && iconButton(msg("Back"), stepBack, glyph("undo"));
  const close = iconButton(msg("Close"), () => leave(closeSheet), glyph("cross"));
  const parts = [content].flat();
  const main = parts.find((part) => part?.classList?.contains("main-button"));
  patch(
    sheet.firstChild,
    h("div", { class: "sheet-top" }, back, title, close),
    parts.filter((part) => part !== main),
    h("div", { key: "foot", class: "sheet-foot" }, claim(page), main),
  );
}

// A lost link ends the pause at the table, so it is asked for again when the link is back.
function pauseBots(page) {
  const on = page.online && (sheet.open || question.open);
  if (on !== paused) page.send({ do: "pause", on }).catch(() => {});
  paused = on;
}

// Escape, or a phone's Back. A file chooser that is dismissed sends the same event up from its field.
sheet.addEventListener("cancel", (event) => {
  if (event.target !== sheet || !event.cancelable) return;
  event.preventDefault();
  leave(closeSheet);
});

// Chrome lets a page refuse only one Escape for each touch, and at the next closes the dialog.
sheet.addEventListener("close", () => {
  if (sheet.open || !opened) return;
  sheet.showModal();
  leave(closeSheet);
});

/**
 * Takes `action`, a message or a function that acts, only if the host says `yes`, and then closes
 * the sheet unless it should `stay`. The question is withdrawn if what it is `about()` changes.
 */
export function confirm(page, text, yes, action, options = {}) {
  const { stay = false, look = "danger", no = msg("Cancel"), about = () => null } = options;
  const asked = JSON.stringify(about());
  stillAsked = () => !page.biter && JSON.stringify(about()) === asked;
  const act = typeof action === "function" ? action : () => page.act(action);
  const agree = () => {
    question.close();
    return stay ? act() : closeAfter(act);
  };
  patch(
    question,
    h("p", { id: "question-text" }, text),
    h(
      "div",
      { class: "row" },
      button("", () => question.close(), no),
      button(look, agree, yes),
    ),
  );
  question.showModal();
  pauseBots(page);
}
