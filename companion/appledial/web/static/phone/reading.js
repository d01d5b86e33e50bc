// The second half of a round on phones: the answers are read out, seeded, and judged.

import { STEVE } from "/constants.js";
import { crown, glyph, seed, steve } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence, spoken } from "../shared/sentence.js";
import { msg, msgIn } from "../shared/words.js";
import { brownCard, chosenMark } from "./cards.js";
import { recall, remember } from "./draft.js";
import { send } from "./live.js";
import { button } from "./taps.js";

const SEEDS = { pick: msg("Pick this"), steve: msg("That's {steve}", { steve: STEVE }) };
// Seeds keep to a line a kind, so that another player's never moves a button under this thumb.
const SEED_NAMES = 8;

export function reading(view) {
  const { game, me } = view;
  const { answers, total, brown_card: card } = game.dealt;
  const screen = game.picker === me.name ? pickers(view) : lobbyists(view);
  const newest = answers.length > 0 && spoken(answers.at(-1).sentence);
  return {
    key: "reading",
    moment: answers.length,
    news:
      newest &&
      msg("Answer {number} of {total}: {sentence}", {
        number: answers.length,
        total,
        sentence: newest,
      }),
    asides: game.picker === me.name && spokenSeeds(game),
    ...screen,
    body: answers.length
      ? h("div", { key: "answers", class: "stack" }, screen.body)
      : brownCard(card),
  };
}

/** For a screen reader. */
export function winningAnswer(game) {
  const favoured = game.dealt?.judged.find((answer) => answer.chosen);
  return favoured && msg("The winning answer: {sentence}", { sentence: spoken(favoured.sentence) });
}

/** The Picker's screen reader says each seed as it is planted. */
function spokenSeeds({ dealt }) {
  const said = (at) => (one) => {
    const values = { name: one.player, number: at + 1 };
    const words =
      one.kind === "pick"
        ? msg("{name} says to pick answer {number}.", values)
        : msg("{name} says that answer {number} is Steve's.", values);
    return h("p", { key: words, class: "unseen" }, words);
  };
  return dealt.answers.map((answer, at) => answer.seeds.map(said(at)));
}

/** The last round's answers with their authors, the chosen one first. */
export function judged({ game, me }) {
  const answers = [...game.dealt.judged].sort((a, b) => b.chosen - a.chosen);
  const entry = ({ sentence: parts, author, chosen }) =>
    h(
      "li",
      { class: ["brown-card", "answer", chosen && "favoured"] },
      sentence(parts),
      h(
        "p",
        { class: "author" },
        chosen && [crown(), h("span", { class: "unseen" }, msg("Chosen:"), " ")],
        author === null && steve(),
        h("bdi", {}, author ?? STEVE),
        author === me.name && h("span", { class: "tag" }, msgIn("a player's tag", "you")),
      ),
    );
  return (
    answers.length > 0 && [
      h("h2", { key: "judged-title" }, msg("Whose was whose")),
      h("ul", { key: "judged", class: "stack judged" }, answers.map(entry)),
    ]
  );
}

function pickers({ game }) {
  const { answers, total } = game.dealt;
  const act = (name, answer) => () => send({ do: name, round_key: game.round_key, answer });
  if (game.phase === "read") {
    const label = msg("Turn over answer {number} of {total}", {
      number: answers.length + 1,
      total,
    });
    return {
      turn: true,
      title: msg("Read each answer out"),
      help: msg("They are shuffled. Do the voices."),
      body: answers.map((answer, at) => h("div", answerProps(game, at), answerFace(answer, at))),
      dock: button({ key: "next", class: "primary" }, act("read", answers.length), label),
    };
  }
  const scope = game.round_key;
  const chosen = recall("favourite", scope);
  const option = (answer, at) =>
    button(
      { ...answerProps(game, at), "aria-pressed": at === chosen },
      () => remember("favourite", scope, at),
      answerFace(answer, at),
      at === chosen && chosenMark(),
    );
  return {
    turn: true,
    title: msg("Pick the funniest"),
    help: game.steve
      ? msg("One is from {steve}. Pick that, and the point is yours.", { steve: STEVE })
      : msg("Its owner takes the round."),
    body: answers.map(option),
    dock: button(
      { key: "favour", class: "primary", disabled: chosen === null },
      act("favour", chosen),
      chosen === null ? msg("Tap an answer") : msg("Pick answer {number}", { number: chosen + 1 }),
    ),
  };
}

function lobbyists({ game, seat, me }) {
  const { answers, total } = game.dealt;
  const kinds = game.steve ? ["pick", "steve"] : ["pick"];
  const seedButton = (answer, at, kind) => {
    const planted = answer.seeds.some((one) => one.player === me.name && one.kind === kind);
    const move = { do: "seed", round_key: game.round_key, kind, answer: planted ? null : at };
    // Translators: A screen reader's name for a button. The seed is "Pick this" or "That's {steve}".
    const name = msg("{seed}: answer {number}", { seed: SEEDS[kind], number: at + 1 });
    return button(
      { key: `${kind} ${at}`, "aria-pressed": planted, "aria-label": name, "aria-describedby": `answer-${at}` },
      () => send(move),
      planted ? glyph("tick") : seed(kind),
      SEEDS[kind],
    );
  };
  const entry = (answer, at) =>
    h(
      "div",
      answerProps(game, at),
      answerFace(answer, at, at === seat.own_answer),
      h(
        "div",
        { key: "plant", class: "pair" },
        kinds.map((kind) => seedButton(answer, at, kind)),
      ),
    );
  const doing =
    game.phase === "read"
      ? msg("{name} is reading: {number} of {total}", {
          name: game.picker,
          number: answers.length,
          total,
        })
      : msg("{name} is choosing", { name: game.picker });
  return {
    title: answers.length ? doing : msg("The answers are in"),
    help: me.watching
      ? msg("You watch this round, but you may plant seeds.")
      : msg("Plant seeds to sway the Picker. Everyone sees them."),
    body: answers.map(entry),
  };
}

function answerProps(game, at) {
  const { answers } = game.dealt;
  return { key: at, class: ["brown-card", "answer", at === answers.length - 1 && "newest"] };
}

function answerFace(answer, at, own = false) {
  const planted = (kind) => {
    const names = answer.seeds.filter((one) => one.kind === kind).map((one) => one.player);
    const who = names.join(", ");
    const told = `${SEEDS[kind]}: ${who}`;
    const props = { key: kind, role: "img", "aria-label": told, title: told };
    const brief = who.length > SEED_NAMES ? `${SEEDS[kind]} × ${names.length}` : told;
    return names.length > 0 && h("span", props, seed(kind), " ", brief);
  };
  return [
    h(
      "span",
      { key: "place", class: "place" },
      h("b", {}, at + 1),
      own && h("span", { class: "tag" }, msgIn("an answer's tag", "yours")),
    ),
    h("span", { key: "words", id: `answer-${at}` }, sentence(answer.sentence)),
    h("span", { key: "seeds", class: "seeds" }, Object.keys(SEEDS).map(planted)),
  ];
}
