// Short notices that screen readers speak and that leave by themselves. They take no taps, move
// nothing, and stand where they hide least.

import { clearestTop } from "./clear_place.js";
import { h } from "./dom.js";

const MOST = 2;
const LOOK_AGAIN_MS = 200;
const tray = h("div", { class: "toasts", role: "status", "aria-live": "polite" });
document.body.append(tray);
let timer;

/** `kind` is "news" or "error". */
export function toast(text, kind = "news") {
  const notice = h("p", { class: ["toast", kind] }, text);
  for (const old of [...tray.children]) if (old.textContent === notice.textContent) old.remove();
  const others = tray.querySelectorAll(":not(.standing)");
  if (others.length >= MOST) others[0].remove();
  enterTopLayer();
  tray.append(notice);
  keepClear();
  setTimeout(() => notice.remove(), 3500 + 40 * text.length);
}

/** A notice that stays, beside any others, until the function that this returns is called. */
export function standingToast(text) {
  const notice = h("p", { class: "toast standing" }, text);
  enterTopLayer();
  tray.prepend(notice);
  keepClear();
  return () => notice.remove();
}

/** For a refused action: `send(action).catch(complain)`. */
export function complain(error) {
  toast(error.message, "error");
}

/** Once something has worked, an earlier refusal only misleads. */
export function dropComplaints() {
  for (const old of tray.querySelectorAll(".error")) old.remove();
}

// A modal dialog covers the page and makes it inert, so the notices follow it.
function enterTopLayer() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentNode !== top) top.append(tray);
}

// The page changes and scrolls under a notice, so its place is chosen again while it shows.
function keepClear(beingRead = false) {
  clearTimeout(timer);
  if (!tray.firstChild) return document.body.append(tray);
  enterTopLayer();
  tray.style.top = `${clearestTop(tray, beingRead)}px`;
  timer = setTimeout(keepClear, LOOK_AGAIN_MS, true);
}
