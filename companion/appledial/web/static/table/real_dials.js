// The stage of Apple Dearie with real dials, of which the table knows only the rolls and the bites.

/** @import { DearieView } from "appledial/views" */

import { POINTS } from "/constants.js";
import { apple, face } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { lastBite, reveal, roll } from "./dearie.js";

/** @param {{ table: { game: DearieView }, biter: string | null }} page */
export function scene({ table: { game }, biter }) {
  if (biter || game.eater) return h("div", { key: "suspense", class: "suspense" }, apple(null));
  if (game.phase === "over") return lastBite(game);
  if (game.roll) return h("div", { key: "play", class: "in-play" }, roll(game));
  if (game.bite) return reveal(game.bite);
  const faces = Object.keys(POINTS).map((name) => h("li", {}, face(name)));
  return h(
    "div",
    { key: "faces", class: "middle" },
    h("ul", { class: "basket", "aria-label": msg("The faces of a dial") }, faces),
  );
}

export function marks() {
  return {};
}

export function footing() {
  return null;
}
