// The cover over a spin. One swipe across it, or one tap on an arrow, spins the apple that way.
//
// Nothing on the pad shows afterwards which way was chosen, since that is secret.

import { glyph } from "./art.js";
import { h } from "./dom.js";
import { msg } from "./words.js";

const SWIPE_PX = 40;

/** Where the finger or the mouse went down, until it has swiped or lifted. @type {number | null} */
let downAt = null;

/**
 * Chromium would go on to fling the page, unseen, and spend the next tap on stopping it.
 * @param {TouchEvent} event
 */
function stopFling(event) {
  if (downAt === null && event.cancelable) event.preventDefault();
}

/**
 * @param {(way: number) => { onclick: (event: MouseEvent) => unknown }} propsFor The props of the
 *   button that spins this way: 1 is clockwise, and -1 counterclockwise.
 */
export function spinPad(propsFor) {
  /** @param {PointerEvent} event */
  function follow(event) {
    if (downAt === null || Math.abs(event.clientX - downAt) < SWIPE_PX) return;
    const way = Math.sign(event.clientX - downAt);
    downAt = null;
    propsFor(way).onclick(event);
  }
  /** @type {(way: number, picture: string, label: string) => unknown} */
  const arrow = (way, picture, label) =>
    h(
      "button",
      { key: way, class: "step-way", ...propsFor(way) },
      glyph(picture),
      h("span", {}, label),
    );
  const forget = () => {
    downAt = null;
  };
  return h(
    "div",
    {
      key: "pad",
      class: "step-actions step-pad",
      /** @param {PointerEvent} event */
      onpointerdown: (event) => {
        downAt = event.clientX;
      },
      onpointermove: follow,
      ontouchmove: stopFling,
      onpointerup: forget,
      onpointerleave: forget,
    },
    arrow(-1, "ccw", msg("Counterclockwise")),
    arrow(1, "cw", msg("Clockwise")),
  );
}
