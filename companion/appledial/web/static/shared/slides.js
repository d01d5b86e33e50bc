// The illustrations of the slides that teach a game, and the buttons that turn them.

/** @import { Slide } from "appledial/views" */

import { apple, card, crown, die, eden, face, glyph, seed, skull, steve, witch } from "./art.js";
import { h } from "./dom.js";
import { msg, msgIn } from "./words.js";

const RING = ["red", "skull", "red", "red", "skull", "skull", "red", "skull"];

/** @type {Record<Slide["scene"], () => unknown[]>} */
const SCENES = {
  bluff: () => [bubble("thought", skull()), large(witch()), bubble("speech", apple("red"))],
  spin: () => [die(3), glyph("cw"), ring()],
  "eat-or-pass": () => [large(witch()), apple("red"), glyph("onward"), other(witch())],
  bite: () => [apple("green"), apple("yellow"), apple("red"), apple("purple"), skull()],
  win: () => [apple("purple"), large(crown()), apple("red")],
  "find-steve": () => [card("green"), card("green"), large(steve()), card("green")],
  answers: () => [large(card()), glyph("plus"), large(card("green"))],
  seeds: () => [bubble("speech", seed("pick")), card("green"), bubble("speech", seed("steve"))],
  "brown-cards": () => [card(), large(crown()), card()],
  eden: () => [card("green"), glyph("onward"), large(eden()), glyph("onward"), card("green")],
};

/** @param {unknown} art */
function large(art) {
  return h("span", { class: "large" }, art);
}

/** A second witch, in another hat. @param {unknown} art */
function other(art) {
  return h("span", { class: "large other" }, art);
}

/**
 * @param {"thought" | "speech"} kind
 * @param {unknown} art
 */
function bubble(kind, art) {
  return h("span", { class: ["bubble", kind] }, art);
}

/** An apple's ring of faces, with the first in the window. */
function ring() {
  const faces = RING.map((name, at) => h("span", { style: { "--at": at } }, face(name)));
  return h("span", { class: "face-ring" }, faces);
}

/** @param {Slide} slide */
export function illustration({ scene }) {
  return h("div", { key: scene, class: "scene", "aria-hidden": true }, SCENES[scene]());
}

/**
 * @param {number} place
 * @param {number} count
 */
export function progress(place, count) {
  const label = msg("Slide {number} of {total}", { number: place + 1, total: count });
  const dots = Array.from({ length: count }, (_, at) => h("i", { class: at === place && "now" }));
  return h("p", { key: "progress", class: "slide-dots", role: "img", "aria-label": label }, dots);
}

/**
 * Skip, Back and Next. They keep their places on every slide.
 * @param {number} place
 * @param {number} count
 * @param {(place: number) => unknown} turnTo A place past the last slide ends the slides.
 */
export function slideButtons(place, count, turnTo) {
  /** @type {(key: string, label: string, to: number, props: object) => unknown} */
  const button = (key, label, to, props) =>
    h("button", { key, type: "button", onclick: () => turnTo(to), ...props }, label);
  const next = place + 1 === count ? msg("Let's play") : msgIn("slides", "Next");
  return [
    button("skip", msgIn("slides", "Skip"), count, {}),
    button("back", msg("Back"), place - 1, { disabled: place === 0 }),
    button("next", next, place + 1, { class: "primary" }),
  ];
}
