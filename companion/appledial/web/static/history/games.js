// One finished game: a line that opens to its final scores, its story and its account.

import { STEVE } from "/constants.js";
import { apple, card, cards, crown, glyph, skull, steve, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence } from "../shared/sentence.js";
import { storyPicture, wholeStory } from "../shared/story.js";
import { LANGUAGE, msg, msgIn, plural } from "../shared/words.js";
import { named } from "./names.js";

const ENDINGS = { "last-standing": msg("last one left"), "no-apples": msg("the apples ran out") };
const CARDS = { table: msg("real cards"), phones: msg("dealt cards") };
const names = new Intl.ListFormat(LANGUAGE);
const dateLocale = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
const dates = new Intl.DateTimeFormat(dateLocale, { dateStyle: "medium", timeZone: "UTC" });

export function verdict({ winners, ending }) {
  if (winners.length) {
    return plural("{names} won", "{names} won", winners.length, { names: names.format(winners) });
  }
  return ending === "stopped" ? msg("Ended early") : msg("Nobody won");
}

export function gameEntry(game, account, { onOpen, cardTools, tools }) {
  const dearie = game.game === "apple-dearie";
  const when = [
    msg("Game {number}", { number: game.id }),
    `${dates.format(new Date(game.date))} ${game.time}`.trim(),
  ];
  const facts = [
    game.title,
    CARDS[game.cards],
    game.dials && msg("real dials"),
    plural("{count} player", "{count} players", game.players.length),
    plural("{count} round", "{count} rounds", game.rounds),
    ENDINGS[game.ending],
  ];
  const fact = (words, at) => [at > 0 && " · ", h("span", {}, words)];
  const line = (words) => h("span", { class: "facts" }, words.filter(Boolean).map(fact));
  const ontoggle = (event) => event.currentTarget.open && onOpen();
  return h(
    "details",
    { key: game.id, id: `game-${game.id}`, class: "game", ontoggle },
    h(
      "summary",
      {},
      dearie ? witch() : cards(),
      h(
        "span",
        {},
        h("strong", {}, verdict(game)),
        line(when),
        line(facts),
      ),
    ),
    h(
      "div",
      { class: "told" },
      game.house_rules.length > 0 &&
        h("p", { class: "dim" }, msg("House rules: {rules}", { rules: game.house_rules.join(", ") })),
      standings(game, dearie),
      account ? told(game, account, cardTools) : h("p", { key: "wait", class: "dim" }, msg("Remembering…")),
      tools,
    ),
  );
}

function standings({ players, winners }, dearie) {
  const won = (player) => winners.includes(player.name);
  const ranked = [...players].sort(
    (a, b) => won(b) - won(a) || b.points - a.points || a.poison - b.poison,
  );
  const row = (player) =>
    h(
      "tr",
      { class: [won(player) && "won"] },
      h(
        "th",
        { scope: "row" },
        won(player) && [crown(), h("span", { class: "unseen" }, msg("Winner:")), " "],
        named(player.name),
        [player.bot && msg("bot"), !player.present && msgIn("a player", "left")].map(
          (word) => word && [" ", h("span", { class: "tag" }, word)],
        ),
      ),
      h("td", {}, player.points),
      dearie && h("td", {}, player.poison),
    );
  const columns = dearie
    ? [msg("Player"), msg("Points"), msg("Poison")]
    : [msg("Player"), msg("Brown Cards")];
  return h(
    "table",
    { class: "standings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((column) => h("th", { scope: "col" }, column)),
      ),
    ),
    h("tbody", {}, ranked.map(row)),
  );
}

function told(game, { beforehand, rounds, renamed, story, error }, cardTools) {
  if (error) return h("p", { key: "error", role: "alert" }, error);
  const entry = (chapter, at) => [round(chapter, at, renamed[at]), chapter.afterwards.map(between)];
  return [
    wholeStory(story, { named }),
    storyPicture(story, game.title, `${dates.format(new Date(game.date))} · ${verdict(game)}`),
    cardTools,
    h("ol", { key: "account", class: "account" }, beforehand.map(between), rounds.map(entry)),
  ];
}

function between({ text }) {
  return h("li", { class: "between aside" }, text);
}

function round(chapter, at, renamed) {
  const { opening, brown_card: prompt, lines, answers, result } = chapter;
  const flaw = chapter.void || !result;
  const line = ({ text, aside }) => [" ", h("span", { class: [aside && "aside"] }, text)];
  const lastNames = new Map(Object.entries(renamed));
  const judged = answers.map((each) => answer(each, lastNames.get(each.author)));
  return h(
    "li",
    { class: ["round", flaw && "void"] },
    h("div", { class: "token" }, flaw ? glyph("cross") : token(chapter)),
    h("h3", {}, heading(chapter, at + 1)),
    h("p", {}, opening, lines.map(line)),
    prompt && !answers.length && h("p", { class: "brown-card" }, sentence(prompt)),
    answers.length > 0 && h("ul", { class: "answers" }, judged),
    result && h("p", { class: "result" }, chapter.void ? h("s", {}, result) : result),
  );
}

function heading(chapter, number) {
  if (chapter.void) return msg("Round {number}: void", { number });
  if (!chapter.result) return msg("Round {number}: unfinished", { number });
  return msg("Round {number}", { number });
}

function token(chapter) {
  if (chapter.face) return chapter.face === "skull" ? skull() : apple(chapter.face, chapter.points);
  return chapter.steve ? steve() : card();
}

function answer({ sentence: parts, author, chosen }, lastName) {
  return h(
    "li",
    { class: ["brown-card", chosen && "chosen"] },
    sentence(parts),
    h(
      "span",
      { class: "author" },
      chosen && [crown(), h("span", { class: "unseen" }, msg("Chosen:")), " "],
      author === null ? [steve(), ` ${STEVE}`] : named(author, lastName),
    ),
  );
}
