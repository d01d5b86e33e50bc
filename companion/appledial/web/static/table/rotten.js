// The stage of Rotten Apples.

import { BLANK, STEVE } from "/constants.js";
import { steve } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence } from "../shared/sentence.js";
import { msg, msgIn, msgWith, plural } from "../shared/words.js";
import { named } from "./controls.js";
import { dealtScene } from "./dealt.js";
import { joinCode } from "./join.js";
import { trail, tumblingDie } from "./pieces.js";

const PLACES = [
  msgIn("a card's place in the deck", "top"),
  msgIn("a card's place in the deck", "2nd"),
  msgIn("a card's place in the deck", "3rd"),
  msgIn("a card's place in the deck", "4th"),
  msgIn("a card's place in the deck", "5th"),
  msgIn("a card's place in the deck", "6th"),
];

/** What a player's score card shows of this round. */
export function marks({ game: { phase, dealt, outcome }, lineup }, { name }) {
  const { phone, away } = lineup.find((each) => each.name === name) ?? {};
  if (phase !== "answer") return { tags: [dealt && !outcome && !phone && msg("no phone")] };
  return {
    tags: [
      dealt.waiting_for.includes(name) && !away && msg("thinking…"),
      dealt.handed_in.includes(name) && msg("handed in"),
    ],
  };
}

export function scene(page) {
  const { game } = page.table;
  if (game.dealt) return dealtScene(page);
  if (game.blanks && !game.outcome)
    return h("div", { key: "play", class: "in-play" }, brownCard(game), steveDraw(game));
  return [
    !game.outcome && h("div", { key: "pair", class: "card-pair" }, faceDown(1), faceDown(2)),
    game.last_round && h("p", { key: "last", class: "last-round" }, game.last_round),
    game.steve?.drawer &&
      h("p", { key: "draw" }, msgWith("{name}: mix in the top cards for Steve Jobs.", { name: named(game.steve.drawer) })),
  ];
}

export function footing({ table: { game, join_url: url } }) {
  return [
    game.steve &&
      h(
        "p",
        { key: "steve", class: "steve-tally" },
        steve(),
        h(
          "span",
          {},
          h("b", {}, STEVE),
          // Translators: how often cards were drawn for Steve Jobs. It is not a tie.
          plural("{count} draw", "{count} draws", game.steve.draws),
          ", ",
          plural("{count} win", "{count} wins", game.steve.wins),
        ),
      ),
    game.pickers.length > 0 && trail(msg("Pickers"), game.pickers),
    game.dealt && url && joinCode({ join_url: url }, msg("Join in")),
  ];
}

function faceDown(blanks) {
  const text = Array(blanks).fill(BLANK).join("\n");
  return h("span", { class: "brown-card", "aria-hidden": true }, sentence(text));
}

function brownCard({ blanks }) {
  return h(
    "figure",
    { class: "piece" },
    faceDown(blanks),
    h("figcaption", {}, blanks === 2 ? msg("William Tell: two each") : msg("One answer each")),
  );
}

function steveDraw({ steve: draw, round_key: key }) {
  if (!draw?.rolls.length) return null;
  const name = named(draw.drawer);
  const [place, next] = draw.rolls.map((roll) => PLACES[roll - 1]);
  const caption = next
    ? msgWith("{name}: mix in the {place}, then {next}, unseen.", { name, place, next })
    : msgWith("{name}: mix in the {place} card, unseen.", { name, place });
  return h(
    "figure",
    { class: "piece roll steve-draw" },
    h(
      "span",
      { class: "piece-art" },
      draw.rolls.map((value, at) => tumblingDie(value, `${key} ${at}`)),
    ),
    h("figcaption", {}, caption),
  );
}
