// The stage of Rotten Apples.

import { BLANK, STEVE } from "/constants.js";
import { steve } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence } from "../shared/sentence.js";
import { counted, named, ordinal } from "./controls.js";
import { dealtScene } from "./dealt.js";
import { joinCode } from "./join.js";
import { trail, tumblingDie } from "./pieces.js";

/** What a player's score card shows of this round. */
export function marks({ game: { phase, dealt, outcome }, lineup }, { name }) {
  const { phone, away } = lineup.find((each) => each.name === name) ?? {};
  if (phase !== "answer") return { tags: [dealt && !outcome && !phone && "no phone"] };
  return {
    tags: [
      dealt.waiting_for.includes(name) && !away && "thinking…",
      dealt.handed_in.includes(name) && "handed in",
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
      h("p", { key: "draw" }, named(game.steve.drawer), `: mix in the top cards for ${STEVE}.`),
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
          `${counted(game.steve.draws, "draw")}, ${counted(game.steve.wins, "win")}`,
        ),
      ),
    game.pickers.length > 0 && trail("Pickers", game.pickers),
    game.dealt && url && joinCode({ join_url: url }, "Join in"),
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
    h("figcaption", {}, blanks === 2 ? "William Tell: two each" : "One answer each"),
  );
}

function steveDraw({ steve: draw, round_key: key }) {
  if (!draw?.rolls.length) return null;
  const places = draw.rolls.map(ordinal).join(", then the ");
  return h(
    "figure",
    { class: "piece roll steve-draw" },
    h(
      "span",
      { class: "piece-art" },
      draw.rolls.map((value, at) => tumblingDie(value, `${key} ${at}`)),
    ),
    h("figcaption", {}, draw.drawer && [named(draw.drawer), ": "], `mix in the ${places} card`),
  );
}
