// Everyone's score in one line, this player's first. The menu has the whole score cards.

/** @import { DearieView, PlayerView, RottenView } from "appledial/views" */

import { WORDS } from "/constants.js";
import { card, plainApple, skull } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { fill } from "../shared/words.js";

/**
 * @param {DearieView | RottenView} game
 * @param {PlayerView} me
 */
export function scoreLine(game, me) {
  const players = [me, ...game.players.filter((player) => player !== me)];
  const items = players.map((player) => score(player, game.game === "apple-dearie"));
  const props = { key: "score-line", class: "score-line", tabindex: 0, "aria-label": WORDS.scores };
  return h("ul", props, items);
}

/**
 * @param {PlayerView} player
 * @param {boolean} hasPoison
 */
function score({ name, points, poison, alive }, hasPoison) {
  /** @type {string} */
  let spoken = hasPoison ? WORDS.score_and_poison : WORDS.score;
  if (!alive) spoken = WORDS.score_when_out;
  const marks = hasPoison ? [points, plainApple(), " ", poison, skull()] : [points, card()];
  return h(
    "li",
    { key: name, class: !alive && "out" },
    h(
      "span",
      { role: "img", "aria-label": fill(spoken, { name, points, poison }) },
      h("bdi", {}, name),
      " ",
      marks,
    ),
  );
}
