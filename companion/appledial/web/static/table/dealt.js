// The cards on the table when Rotten Apples is dealt on phones.

import { STEVE } from "/constants.js";
import { card, crown, seed, steve } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence, spoken } from "../shared/sentence.js";
import { msg, msgWith, plural } from "../shared/words.js";
import { button, named } from "./controls.js";
import { askMend } from "./mends.js";
import { confirm } from "./sheet.js";

const MOST_NAMED = 4;
const SEED_LETTERS = 30;
const READING_MS = 4000;
const LETTER_MS = 50;

let lastRead = {};

export function dealtScene(page) {
  const { phase, dealt, last_round: last } = page.table.game;
  if (phase === "answer") return [large(dealt.brown_card, "brown"), awaited(page, dealt)];
  if (phase === "read") return [reading(dealt), page.host?.step && readNext(page)];
  if (phase === "judge") return judging(page, dealt);
  if (phase === "over") return null;
  return [
    dealt.judged.length > 0 && [
      last && h("p", { key: "last", class: "last-round" }, last),
      authors(dealt.judged),
    ],
    [faceUp(page, dealt.face_up), tapOne(page)],
  ];
}

/** Whether a whole round's answers are on the stage: to be judged, or with their authors. */
export function showsAllAnswers({ phase, dealt }) {
  return phase === "judge" || (phase === "choose" && dealt.judged.length > 0);
}

function answerStep(page, value) {
  return { do: "answer", prompt: page.host.step?.id ?? "", value };
}

function faceUp(page, cards) {
  const item = (parts, at) =>
    h(
      "li",
      { class: "brown-card" },
      sentence(parts),
      choice(page, at, parts, msg("Play Brown Card {number}", { number: at + 1 }), msg("Play this card")),
    );
  return h("ul", { key: "face-up", class: "face-up", "aria-label": msg("Brown Cards") }, cards.map(item));
}

/** For a Picker who has neither a phone nor a dial. */
function tapOne({ host, table }) {
  const here = host && table.hand_to && table.dial === "unused";
  return here && h("p", { key: "tap", class: "dim" }, msg("Tap the one you choose."));
}

function readNext(page) {
  return button("stand-in", () => page.act(answerStep(page, 0)), msg("Turn over an answer"));
}

function large(parts, key) {
  return h("p", { key, class: "brown-card large" }, sentence(parts));
}

function awaited(page, { waiting_for: waiting, handed_in: handed }) {
  const all = waiting.length + handed.length;
  const who = (name) =>
    page.host
      ? h(
          "button",
          {
            key: name,
            type: "button",
            "aria-label": msg("Skip {name}", { name }),
            onclick: () => askMend(page, "skip", name),
          },
          named(name),
          h("small", { class: "dim" }, msg("skip")),
        )
      : h("span", { key: name, class: "tag" }, named(name));
  return [
    pile(handed.length, all, plural("{count} of {total} handed in", "{count} of {total} handed in", handed.length, { total: all })),
    waiting.length <= MOST_NAMED &&
      h("p", { key: "awaited", class: "awaited" }, msgWith("Waiting for {names}", { names: waiting.map(who) })),
  ];
}

function pile(count, of, label) {
  const slots = Array.from({ length: of }, (_, at) =>
    h("span", { class: at >= count && "missing" }, card("green")),
  );
  return h("p", { key: "pile", class: "pile" }, h("span", { class: "slots" }, slots), label);
}

function reading({ brown_card: brown, answers, total }) {
  const latest = answers.at(-1);
  return [
    latest ? large(latest.sentence, answers.length) : large(brown, "brown"),
    latest && seeds(latest.seeds),
    pile(
      answers.length,
      total,
      latest
        ? msg("Answer {number} of {count}", { number: answers.length, count: total })
        : plural("{count} answer, shuffled", "{count} answers, shuffled", total),
    ),
  ];
}

function answerAlone(parts) {
  const played = parts.filter((part) => part.answer);
  return played.flatMap((part, at) => (at ? [{ text: " + ", answer: false }, part] : [part]));
}

function answerList(items) {
  return h("ol", { key: "answers", class: ["answers", items.length > 3 && "many"] }, items);
}

function judging(page, { brown_card: brown, answers }) {
  const item = (answer, at) =>
    h(
      "li",
      { class: "brown-card" },
      h("b", { class: "place" }, at + 1),
      sentence(answerAlone(answer.sentence)),
      seeds(answer.seeds, answers.length > 3),
      choice(page, at, answer.sentence, msg("Pick answer {number}", { number: at + 1 }), msg("This one wins")),
    );
  const last = answers.at(-1).sentence;
  const top = beingRead(page, last) ? large(last, answers.length) : large(brown, "brown");
  return [top, answerList(answers.map(item)), tapOne(page)];
}

/** The last answer is turned over as judging begins. It is seen whole, and then favoured no more. */
function beingRead(page, parts) {
  const round = page.table.game.round_key;
  if (lastRead.round !== round) {
    const mine = (lastRead = { round, showing: true });
    const over = () => {
      mine.showing = false;
      page.redraw();
    };
    setTimeout(over, READING_MS + LETTER_MS * spoken(parts).length);
  }
  return lastRead.showing;
}

/** For the host: the whole of a card, as the button that chooses it for the Picker. */
function choice(page, at, parts, label, yes) {
  const options = { look: "primary", about: () => page.host.step?.id };
  const onclick = () => confirm(page, sentence(parts), yes, answerStep(page, at), options);
  const props = { type: "button", class: "whole", "aria-label": label, onclick };
  return page.host?.step && h("button", props);
}

function seeds(planted, countOnly = false) {
  const group = (kind, label) => {
    const names = planted.filter((each) => each.kind === kind).map((each) => each.player);
    const brief = countOnly || names.join(", ").length > SEED_LETTERS;
    const who = brief ? `×${names.length}` : named(names.join(", "));
    const props = { key: `${kind} ${names.length}`, class: "seed-group", title: names.join(", ") };
    return names.length > 0 && h("span", props, seed(kind), h("span", {}, `${label} `, who));
  };
  return h(
    "span",
    { key: "seeds", class: "seeds" },
    group("pick", msg("Pick this!")),
    group("steve", msg("That's Steve Jobs!")),
  );
}

function by({ author, chosen }) {
  const name = author === null ? [steve(), STEVE] : named(author);
  return h("span", { class: "author" }, chosen && crown(), name);
}

function others(judged) {
  const other = (answer) =>
    h("li", { class: "brown-card" }, sentence(answerAlone(answer.sentence)), by(answer));
  return judged.filter((answer) => !answer.chosen).map(other);
}

function chosen(judged, tag, size) {
  const props = { key: "chosen", class: ["brown-card", size, "chosen"] };
  return judged
    .filter((answer) => answer.chosen)
    .map((answer) => h(tag, props, sentence(answer.sentence), by(answer)));
}

function authors(judged) {
  return [chosen(judged, "p", "large"), answerList(others(judged))];
}

/** Whose answer was whose, as the items of one list. */
export function lastRound(judged) {
  return [...chosen(judged, "li"), ...others(judged)];
}
