// Everyone's score in one line, this player's first. The menu has the whole score cards.

/** @import { DearieView, PlayerView, RottenView } from "appledial/views" */

import { card, plainApple, skull } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";

/**
 * @param {DearieView | RottenView} game
 * @param {PlayerView} me
 */
export function scoreLine(game, me) {
  const players = [me, ...game.players.filter((player) => player !== me)];
  const items = players.map((player) => score(player, game.game === "apple-dearie"));
  const props = {
    key: "score-line",
    class: "score-line",
    tabindex: 0,
    "aria-label": msg("Scores"),
  };
  return h("ul", props, items);
}

/**
 * @param {PlayerView} player
 * @param {boolean} hasPoison
 */
function score({ name, points, poison, alive }, hasPoison) {
  let spoken = hasPoison
    ? msg("{name}: points {points}, poison {poison}", { name, points, poison })
    : msg("{name}: points {points}", { name, points });
  if (!alive) spoken = msg("{name}: out", { name });
  const marks = hasPoison ? [points, plainApple(), " ", poison, skull()] : [points, card()];
  return h(
    "li",
    { key: name, class: !alive && "out" },
    h("span", { role: "img", "aria-label": spoken }, h("bdi", {}, name), " ", marks),
  );
}
