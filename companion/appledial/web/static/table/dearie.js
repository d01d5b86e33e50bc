// The stage of Apple Dearie.

import { apple, die, face } from "../shared/art.js";
import { guesses } from "../shared/asides.js";
import { h } from "../shared/dom.js";
import { msg, plural } from "../shared/words.js";
import { basket, odds } from "./basket.js";
import { trail, tumblingDie } from "./pieces.js";

/** What a player's score card shows of this round. */
export function marks({ game }, { name }) {
  if (!game.apple || game.outcome) return {};
  const turn = game.held.lastIndexOf(name);
  const asked = name === game.offered;
  const hasApple = game.awaited.includes(name);
  // Translators: a short tag on a score card. Holder 2 was the second to hold this round's apple.
  const held = turn >= 0 && name !== game.witch && msg("holder {number}", { number: turn + 1 });
  return {
    // Translators: short tags on the score card of the player who is offered the apple.
    tags: [asked ? (game.must_eat ? msg("must eat") : msg("asked")) : held],
    classes: [asked && "asked", hasApple && "has-apple"],
    token: hasApple && h("span", { key: "token", class: "token" }, apple(game.apple.colour)),
  };
}

export function scene({ table: { game }, biter }) {
  if (biter) return h("div", { key: "suspense", class: "suspense" }, apple(game.apple.colour));
  if (game.phase === "pick")
    return [h("div", { key: "middle", class: "middle" }, basket(game.apples)), lastBite(game)];
  if (game.phase === "over") return lastBite(game);
  if (game.phase === "reveal") return reveal(game.bite);
  return [
    h("div", { key: "play", class: "in-play" }, appleInPlay(game), roll(game)),
    // Translators: a heading over the names of those who have held the apple.
    trail(msg("Held by"), game.held),
  ];
}

export function footing({ table: { game } }) {
  if (game.phase === "pick" || !game.apples.length) return null;
  const left = game.apples.reduce((sum, kind) => sum + kind.count, 0);
  return h(
    "div",
    { class: "apples-left" },
    // Translators: the apples that are still in the basket.
    h("span", { class: "dim" }, plural("{count} left", "{count} left", left)),
    basket(game.apples),
  );
}

function appleInPlay(game) {
  return h(
    "figure",
    { key: "apple", class: ["piece", game.offered && "offered"] },
    h("span", { class: "piece-art" }, apple(game.apple.colour)),
    h("figcaption", {}, odds(game.apple) ?? msg("odds unknown")),
  );
}

export function roll({ roll: rolled, reduction, phase }) {
  const waiting = phase === "roll" || !rolled;
  // Translators: under the die. The sign is a minus.
  const unrolled = reduction ? msg("the roll − {number}", { number: reduction }) : msg("not rolled yet");
  return h(
    "figure",
    { key: waiting ? "unrolled" : rolled.beat, class: ["piece", waiting ? "unrolled" : "roll"] },
    h("span", { class: "piece-art" }, waiting ? die() : tumblingDie(rolled.value)),
    h("figcaption", {}, waiting ? unrolled : rolled.text),
  );
}

export function reveal(bite) {
  const poisoned = bite.face === "skull";
  return [
    h(
      "div",
      { key: `bite ${bite.beat}`, class: ["reveal", poisoned ? "poisoned" : "sweet"] },
      h("span", { class: "reveal-face" }, face(bite.face)),
      h("b", {}, poisoned ? msg("Poison!") : `+${bite.points}`),
    ),
    guesses(bite),
  ];
}

export function lastBite({ bite }) {
  return (
    bite && [h("p", { key: "last", class: "last-bite" }, face(bite.face), h("span", {}, bite.text)), guesses(bite)]
  );
}
