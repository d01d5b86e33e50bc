// Large print, which this browser remembers. A page that imports this module follows it.

import { drafts } from "./drafts.js";

const TIMES = 1.5;
const root = document.documentElement;
const { recall, remember } = drafts("appledial-large-print", apply);

export function isLargePrint() {
  return Boolean(recall("on"));
}

/** @param {boolean} on */
export function setLargePrint(on) {
  remember("on", "", on);
}

// The size is measured, since a percentage in a style sheet would ignore iOS's own text size.
function apply() {
  root.classList.toggle("large-print", isLargePrint());
  root.style.fontSize = "";
  if (!isLargePrint()) return;
  const usual = Number.parseFloat(getComputedStyle(root).fontSize);
  root.style.fontSize = `${TIMES * usual}px`;
}

apply();
