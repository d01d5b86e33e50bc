// The screens that are mostly score cards: Apple Dearie, real cards, and the end of any game.

import { apple, crown, die, face, plainApple } from "../shared/art.js";
import { guesses } from "../shared/asides.js";
import { h } from "../shared/dom.js";
import { scorecard } from "../shared/scorecard.js";
import { renderStep } from "../shared/step.js";
import { storyPicture, wholeStory } from "../shared/story.js";
import { inPageLanguage, msg, msgIn, plural } from "../shared/words.js";
import { live, send } from "./live.js";
import { judged, winningAnswer } from "./reading.js";
import { scoreLine } from "./score_line.js";
import { button } from "./taps.js";
import { whileWaiting } from "./waiting.js";

export function dearie({ game, seat, me }) {
  if (live.biter) {
    const trembling = h("div", { class: "trembling" }, apple(game.apple?.colour, game.apple?.points));
    return { key: "bite", title: msg("{name} bites…", { name: live.biter }), body: trembling };
  }
  if (seat.step) {
    return {
      key: "step",
      page: seat.step.id,
      turn: true,
      title: msg("Your turn"),
      help: !game.tip && game.help,
      news: result(game),
      body: [game.bite && guesses(game.bite), scoreLine(game, me)],
      stage: renderStep(seat.step, send),
    };
  }
  return {
    key: "dearie",
    moment: [Boolean(seat.guess), seat.elsewhere, game.can_skip_to_end].join(),
    turn: game.phase !== "reveal" && game.awaited.includes(me.name),
    title: game.headline,
    help: standing(me) ?? game.help,
    news: seat.guess ? msg("Sweet or poison? Guess, just for fun.") : result(game),
    body: [orchard(game), game.bite && guesses(game.bite), scoreboard(game, me)],
    dock: elsewhere(seat) || whileWaiting(game, seat),
  };
}

export function realCards({ game, seat, me }) {
  return {
    key: "real-cards",
    page: seat.step?.id,
    news: result(game),
    turn: Boolean(seat.step),
    title: game.headline,
    help: game.help,
    body: [
      game.last_round && h("p", { class: "last-round" }, game.last_round),
      seat.step ? scoreLine(game, me) : scoreboard(game, me),
    ],
    stage: seat.step && renderStep(seat.step, send),
    dock: elsewhere(seat),
  };
}

/** How the last round came out, for a screen reader. */
function result(game) {
  if (game.offered) return null;
  const guessed = game.bite?.guesses.map((each) => each.text) ?? [];
  return [winningAnswer(game), game.call, ...guessed].filter(Boolean).join(" ");
}

/** Stands where the buttons would, and says why there are none. */
function elsewhere({ elsewhere: where }) {
  const stay = () => send({ do: "always-on-phone", on: true });
  return where && [
    h("p", { class: "awaited whole-row" }, where),
    button({ key: "always", class: "quiet" }, stay, msg("Always play on this phone")),
  ];
}

export function ending(view) {
  const { game, me } = view;
  const { winners, headline, why, story, tonight } = game.outcome;
  const won = winners.includes(me.name);
  return {
    key: "over",
    news: result(game),
    emblem: winners.length ? crown() : plainApple("green"),
    title: won ? (winners.length > 1 ? msg("You share the win!") : msg("You win!")) : headline,
    help: why,
    body: [
      storyPicture(story, game.title, headline),
      game.bite && orchard(game),
      game.dealt && judged(view),
      wholeStory(story, { tonight, heading: "h2" }),
      h("h2", { key: "scores-title" }, msg("Final scores")),
      scoreboard(game, me),
      h("a", { class: "button", href: inPageLanguage("/history") }, msg("History and statistics")),
    ],
  };
}

/** Everyone's score card, with this player's first and large. */
export function scoreboard(game, me) {
  const card = (player) =>
    scorecard(player, game, {
      classes: [player === me && "mine"],
      tags: [player.name === game.offered && msgIn("a player's tag", "asked")],
    });
  const others = game.players.filter((player) => player !== me);
  return h("div", { key: "scores", class: "scores" }, card(me), others.map(card));
}

function standing(me) {
  if (!me.alive) return msg("You are out of this game. Stay, and see who else bites.");
  return me.watching ? msg("You are watching this round, and play from the next.") : null;
}

/** What is public of the round: the apple in play and the roll, or the last bite. */
function orchard(game) {
  const { bite, roll } = game;
  if (game.apple) {
    const { colour, points, skulls, faces } = game.apple;
    const odds =
      skulls == null
        ? msg("Nobody knows this apple.")
        : plural("Skulls: {skulls} of {count} face.", "Skulls: {skulls} of {count} faces.", faces, {
            skulls,
          });
    return h(
      "div",
      { key: "apple", class: "panel in-play" },
      apple(colour, points),
      h(
        "p",
        { class: "grow" },
        odds,
        roll?.reduction > 0 && h("small", {}, msg("Roll: {roll}", { roll: roll.text })),
      ),
      roll && die(roll.value),
    );
  }
  if (roll) {
    return h("div", { key: "roll", class: "panel in-play" }, die(roll.value), h("p", { class: "grow" }, roll.text));
  }
  return (
    bite &&
    !game.eater &&
    h(
      "div",
      { key: `bite ${bite.beat}`, class: "panel in-play bitten" },
      face(bite.face),
      h("p", { class: "grow" }, bite.text),
    )
  );
}
