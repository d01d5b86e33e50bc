// Things on the stage of either game.

import { die } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg, plural } from "../shared/words.js";
import { named } from "./controls.js";

const TRAIL_LETTERS = 100;

/** A cube that tumbles to `value`, once for each `key`. */
export function tumblingDie(value, key) {
  const beside = [1, 2, 3, 4, 5, 6].filter((other) => other !== value && other !== 7 - value);
  const sides = [value, 7 - value, ...beside].map((side) => h("span", {}, die(side)));
  const cube = h("span", { class: "cube", "aria-hidden": true }, sides);
  return h(
    "span",
    { key, class: "tumbler", role: "img", "aria-label": msg("die showing {number}", { number: value }) },
    cube,
  );
}

/** Names in order, ending with the present one. The earliest give way when there are many. */
export function trail(title, names) {
  let first = 0;
  while (first < names.length - 2 && names.slice(first).join("    ").length > TRAIL_LETTERS)
    first++;
  return h(
    "div",
    { key: "trail", class: "trail", title: names.join(" → ") },
    h("span", { class: "dim" }, title),
    h(
      "ol",
      { "aria-label": title },
      // Translators: stands for the first names of a list of players, which are left out.
      first > 0 && h("li", { class: "dim" }, plural("{count} earlier", "{count} earlier", first)),
      names.slice(first).map((name) => h("li", {}, named(name))),
    ),
  );
}
