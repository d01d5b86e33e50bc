// Short notices that screen readers speak and that leave by themselves.

import { h } from "./dom.js";

const MOST = 2;
const tray = h("div", { class: "toasts", role: "status", "aria-live": "polite" });
document.body.append(tray);

/** `kind` is "news" or "error". */
export function toast(text, kind = "news") {
  // A modal dialog covers the page and makes it inert, so the notices follow it.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentNode !== top) top.append(tray);
  if (top !== document.body) top.addEventListener("close", comeBack, { once: true });
  const notice = h("p", { class: ["toast", kind] }, text);
  for (const old of [...tray.children]) if (old.textContent === notice.textContent) old.remove();
  tray.append(notice);
  if (tray.children.length > MOST) tray.firstChild.remove();
  setTimeout(() => notice.remove(), 3500 + 40 * text.length);
}

/** For a refused action: `send(action).catch(complain)`. */
export function complain(error) {
  toast(error.message, "error");
}

/** Once something has worked, an earlier refusal only misleads. */
export function dropComplaints() {
  for (const old of tray.querySelectorAll(".error")) old.remove();
}

function comeBack() {
  document.body.append(tray);
}
