// The story of a finished game, and tonight's tally. `story.css` sizes them in em.

/** @import { Award, Moment, Quote, Story, Tonight } from "appledial/views" */

import { STEVE } from "/constants.js";
import { card, crown, eden, face, plainApple, seed, steve, witch } from "./art.js";
import { h } from "./dom.js";
import { pictureButton } from "./picture.js";
import { sentence } from "./sentence.js";
import { LANGUAGE, msg, msgWith, plural } from "./words.js";

/** @typedef {(name: string) => Node} Naming */

const MOST_IN_A_COLUMN = 6;
const lists = new Intl.ListFormat(LANGUAGE);

/** @type {Record<string, () => Element>} */
const EMBLEMS = { apple: plainApple, card, crown, eden, seed, steve, witch };

/** @type {Naming} */
const plainName = (name) => h("bdi", {}, name);

/**
 * A section for each part that has something to tell.
 * @param {Story} story
 * @param {{ tonight?: Tonight | null, heading?: string, named?: Naming }} [options]
 */
export function wholeStory(story, { tonight = null, heading = "h3", named = plainName } = {}) {
  const quotes = (/** @type {Quote[]} */ lines) => lines.map((line) => quote(line, named));
  const awards = story.awards.map((given) => award(given, named));
  return [
    section("moments", msg("What really happened"), story.moments.map(moment), heading),
    section("lines", msg("The winning lines"), quotes(story.lines), heading),
    section(
      "best",
      msg("Steve's best"),
      quotes(story.steves_best ? [story.steves_best] : []),
      heading,
    ),
    section("awards", msg("Awards"), awards, heading),
    tonight && section("tonight", tallyTitle(tonight), tally(tonight), heading),
  ].filter(Boolean);
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {HTMLElement[]} items
 */
export function section(kind, title, items, heading = "h3") {
  const inside = [h(heading, { class: "story-title" }, title), h("ul", {}, items)];
  const classes = [`story story-${kind}`, items.length > MOST_IN_A_COLUMN && "many"];
  return items.length > 0 && h("section", { key: kind, class: classes }, inside);
}

/**
 * The button that makes a picture of it, starting from the latest lines and Steve's best.
 * @param {Story} story
 * @param {string} title
 * @param {string} subtitle
 */
export function storyPicture({ moments, lines, steves_best: best, awards }, title, subtitle) {
  const quotes = [...lines].reverse();
  if (best) quotes.splice(1, 0, best);
  return pictureButton({
    title,
    subtitle,
    lines: [
      ...quotes.map((line) => ({ sentence: line.sentence, credit: line.author ?? STEVE })),
      ...moments.map((told) => ({ sentence: told.text, credit: told.title })),
      ...awards.map(({ title, why, holders }) => ({
        sentence: `${title}. ${why}.`,
        credit: lists.format(holders),
      })),
    ],
  });
}

/** @param {Moment["emblem"]} name */
function emblem(name) {
  return h("span", { class: "story-emblem" }, EMBLEMS[name]?.() ?? face(name));
}

/** @param {Moment} told */
function moment({ round, emblem: name, title, text }) {
  const head = [
    h("b", {}, title),
    " · ",
    h("span", { class: "story-aside" }, msg("round\u00a0{number}", { number: round })),
  ];
  return h("li", { class: "story-item" }, emblem(name), h("p", {}, head), h("p", {}, text));
}

/**
 * @param {Quote} line
 * @param {Naming} named
 */
function quote({ sentence: parts, author, note }, named) {
  const by = h("b", {}, author === null ? [steve(), " ", STEVE] : named(author));
  return h(
    "li",
    { class: "story-quote brown-card" },
    sentence(parts),
    h("p", {}, by, " · ", h("span", { class: "story-aside" }, note)),
  );
}

/**
 * @param {Award} given
 * @param {Naming} named
 */
function award({ emblem: name, title, holders, why }, named) {
  const names = lists
    .formatToParts(holders)
    .map(({ type, value }) => (type === "element" ? named(value) : value));
  const head = { label: h("b", {}, title), value: h("strong", {}, names) };
  return h(
    "li",
    { class: "story-item" },
    emblem(name),
    h("p", {}, msgWith("{label}: {value}", head)),
    h("p", { class: "story-aside" }, why),
  );
}

/** @param {Tonight} tonight */
function tallyTitle({ games }) {
  return plural("Tonight: {count} game", "Tonight: {count} games", games);
}

/** @param {Tonight} tonight */
function tally({ players }) {
  const most = players[0].wins;
  return players.map(({ name, wins, games }) =>
    h(
      "li",
      { class: "story-standing" },
      h("span", {}, plainName(name), wins > 0 && wins === most && [" ", crown()]),
      h(
        "span",
        { class: "story-aside" },
        msgWith("won {wins} of {games}", { wins: h("b", {}, wins), games }),
      ),
    ),
  );
}
