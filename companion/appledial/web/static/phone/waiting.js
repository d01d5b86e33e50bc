// What a player can do in Apple Dearie while it is somebody else's turn.

/** @import { DearieView, GuessView, SeatView } from "appledial/views" */

import { glyph, plainApple, skull } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg, msgIn } from "../shared/words.js";
import { send } from "./live.js";
import { button } from "./taps.js";

/**
 * The parts of the dock, if there is anything to do.
 * @param {DearieView} game
 * @param {SeatView} seat
 */
export function whileWaiting(game, seat) {
  if (!seat.guess && !game.can_skip_to_end) return null;
  const skip = () => send({ do: "skip-to-end" });
  return [
    seat.guess && guessing(seat.guess),
    game.can_skip_to_end &&
      button({ key: "skip", class: "whole-row" }, skip, msg("Skip to the end")),
  ];
}

/** @param {GuessView} guess */
function guessing({ offer, sweet: chosen }) {
  /** @type {(sweet: boolean, picture: unknown, label: string) => unknown} */
  const choice = (sweet, picture, label) =>
    button(
      { key: label, class: "guess", "aria-pressed": sweet === chosen },
      () => send({ do: "guess", offer, sweet }),
      sweet === chosen ? glyph("tick") : picture,
      label,
    );
  return [
    h(
      "p",
      { key: "ask", class: "whole-row" },
      chosen === null
        ? msg("Sweet or poison? Guess, just for fun.")
        : msg("Your guess stays secret until the bite."),
    ),
    choice(true, plainApple("red"), msgIn("a guess", "Sweet")),
    choice(false, skull(), msgIn("a guess", "Poison")),
  ];
}
