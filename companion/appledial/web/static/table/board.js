// A game in play: the score cards, round a stage.

import { answerClock, remark, tip } from "../shared/asides.js";
import { crown, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { scorecard } from "../shared/scorecard.js";
import { msg, msgWith } from "../shared/words.js";
import { button, named } from "./controls.js";
import { showsAllAnswers } from "./dealt.js";
import * as dearie from "./dearie.js";
import { fitted } from "./fit.js";
import { seated } from "./lineup.js";
import { openPlayer } from "./player.js";
import * as realDials from "./real_dials.js";
import * as rotten from "./rotten.js";
import { openDecks } from "./shelf.js";
import { telling } from "./telling.js";

const MOST_IN_A_ROW = 4;
const WINDFALL = 18;

export function board(page) {
  const { game } = page.table;
  const parts = partsFor(game);
  const cards = game.players.map((player) => card(page, player, parts.marks(page.table, player)));
  const inRow = cards.length <= MOST_IN_A_ROW;
  const roomy = !inRow && cards.length <= 2 * MOST_IN_A_ROW;
  const half = Math.ceil(cards.length / 2);
  const benches = inRow ? [cards] : [cards.slice(0, half), cards.slice(half)];
  const told = game.outcome && telling(game, game.outcome, page.redraw);
  const shape = [inRow ? "in-row" : "in-columns", roomy && "roomy"];
  return h(
    "div",
    {
      key: `game ${game.id}`,
      class: ["board", ...shape, game.dealt && "dealt", showsAllAnswers(game) && "all-answers", told && "told"],
    },
    fitted(
      "stage",
      { key: "stage", class: "stage" },
      caller(page),
      answerClock(page.table.clock, page.host && (() => page.act({ do: "start-clock" }))),
      parts.scene(page),
      game.outcome && [nextLineup(page), encore(page)],
    ),
    told,
    h("div", { key: "footing", class: "footing" }, parts.footing(page), skipToEnd(page)),
    benches.map((bench, side) =>
      fitted("benches", { key: side, class: `bench bench-${side}` }, bench),
    ),
    game.outcome?.winners.length > 0 && windfall(),
  );
}

function partsFor(game) {
  if (game.real_dials) return realDials;
  return game.game === "apple-dearie" ? dearie : rotten;
}

function card(page, player, { tags, classes, token }) {
  const { name } = player;
  const mend = {
    type: "button",
    class: "whole",
    // Translators: this button corrects a player's score or name.
    "aria-label": msg("Mend {name}", { name }),
    onclick: () => openPlayer(page, name),
  };
  const extra = [page.host && h("button", mend), token];
  const { game, lineup } = page.table;
  const away = game.awaited.includes(name) && lineup.some((each) => each.name === name && each.away);
  return scorecard(player, game, { tags: [...(tags ?? []), away && msg("phone offline")], classes, extra });
}

function caller({ table: { game, hand_to: handTo }, biter }) {
  const { outcome } = game;
  let [headline, help] = outcome ? [outcome.headline, outcome.why] : [game.headline, game.help];
  if (biter) [headline, help] = [msgWith("{name} takes a bite…", { name: named(biter) }), msg("Sweet, or poisoned?")];
  return h(
    "div",
    { key: "caller", class: ["caller", outcome && "outcome"], "aria-live": "polite" },
    outcome?.winners.length > 0 && crown(),
    h("h2", { class: "headline" }, headline),
    h("p", { class: "help" }, !biter && handTo && [h("b", {}, handTo), " "], help),
    !biter && [remark(game.remark), tip(game.tip)],
  );
}

function skipToEnd(page) {
  const skip = () => page.act({ do: "skip-to-end" });
  return page.host && page.table.game.can_skip_to_end && button("primary", skip, msg("Skip to the end"));
}

/** The score cards are the finished game's, so whoever has come or gone since shows here. */
function nextLineup(page) {
  const { game, lineup } = page.table;
  const names = (people) => JSON.stringify(people.map((person) => person.name));
  if (names(lineup) === names(game.players)) return null;
  const title = h("span", { class: "dim" }, lineup.length ? msg("Next game") : msg("Everyone has left."));
  return h("div", { key: "next", class: "next-lineup" }, title, seated(page, 0));
}

function encore(page) {
  const again = page.table.game.practice ? msg("Play for real") : msg("Rematch");
  if (!page.host) return null;
  return h(
    "div",
    { key: "encore", class: "encore" },
    page.host.no_rematch
      ? h("p", { class: "dim" }, msg("No rematch yet."), " ", page.host.no_rematch)
      : button("primary", () => page.act({ do: "rematch" }), again),
    button("", () => page.act({ do: "new-game" }), msg("New game")),
    page.table.game.dealt && button("", () => openDecks(page), msg("Cards")),
  );
}

function windfall() {
  const colours = ["red", "green", "yellow", "purple"];
  const fruit = (_, at) =>
    h(
      "span",
      { style: { "--across": ((at * 7) % WINDFALL) / WINDFALL, "--turn": at } },
      plainApple(colours[at % 4]),
    );
  return h(
    "div",
    { key: "windfall", class: "windfall", "aria-hidden": true },
    Array.from({ length: WINDFALL }, fruit),
  );
}
