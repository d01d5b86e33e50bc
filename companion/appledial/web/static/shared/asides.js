// What the TV and the phones both show beside a game: a tip, a bot's remark, the guesses at a bite,
// and the answer clock. Each gives nothing when there is nothing to show.

/** @import { BiteView, ClockView, RemarkView } from "appledial/views" */

import { glyph, witch } from "./art.js";
import { h } from "./dom.js";
import { msg, msgIn } from "./words.js";

/** @param {string} text */
export function tip(text) {
  return text && h("p", { key: "tip", class: "tip" }, h("b", {}, msg("Why?")), " ", text);
}

/** @param {RemarkView | null | undefined} said */
export function remark(said) {
  return said && h("p", { key: said.text, class: "remark" }, witch(), h("span", {}, said.quoted));
}

/** @param {BiteView} bite */
export function guesses(bite) {
  const lines = bite.guesses.map(({ text, right }) =>
    h("p", { class: right && "right" }, glyph(right ? "tick" : "cross"), [
      " ",
      h("b", {}, right ? msgIn("a guess", "Right!") : msgIn("a guess", "Wrong!")),
      " ",
      text,
    ]),
  );
  return lines.length > 0 && h("div", { key: "guesses", class: "guesses" }, lines);
}

/**
 * @param {ClockView | null} clock
 * @param {(() => unknown) | null} start Starts the clock after a restart, if this page may.
 */
export function answerClock(clock, start) {
  if (!clock) return null;
  const bar = h("i", { style: { width: `${(100 * clock.seconds) / clock.limit}%` } });
  return h(
    "div",
    { key: "clock", class: ["clock", !clock.running && "stopped"] },
    h("p", { role: "timer" }, glyph("hourglass"), " ", clock.text),
    h("span", { class: "clock-bar" }, bar),
    clock.can_start &&
      start &&
      h("button", { type: "button", onclick: start }, msg("Start the clock")),
  );
}
