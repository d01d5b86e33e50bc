// The first half of a round on phones: the Picker plays a Brown Card, and the others answer it.

import { STEVE } from "/constants.js";
import { glyph } from "../shared/art.js";
import { keepFocus } from "../shared/card_text.js";
import { h } from "../shared/dom.js";
import { enquiry } from "../shared/enquiry.js";
import { sentence, spoken } from "../shared/sentence.js";
import { LANGUAGE, msg, plural } from "../shared/words.js";
import { brownCard, chosenMark, greenCards } from "./cards.js";
import { recall, remember } from "./draft.js";
import { edenButton } from "./eden.js";
import { link, live, send } from "./live.js";
import { judged, winningAnswer } from "./reading.js";
import { button, perform } from "./taps.js";
import { writing } from "./writing.js";

const preview = enquiry(link);

export function choosing(view) {
  const { game, seat, me } = view;
  const favoured = game.dealt.judged.find((answer) => answer.chosen);
  const news = winningAnswer(game);
  if (game.picker !== me.name) {
    return {
      key: "between",
      news,
      title: favoured ? game.last_round : game.headline,
      help: favoured ? msg("Now {name} chooses the next one.", { name: game.picker }) : game.help,
      body: [judged(view), faceUp(game), restingHand(view)],
    };
  }
  const scope = game.round_key;
  const chosen = seat.brown_cards.find((card) => card.id === recall("brown", scope));
  const option = (card) =>
    button(
      {
        key: card.id,
        class: ["brown-card", "option"],
        "aria-pressed": card === chosen,
      },
      () => remember("brown", scope, card.id),
      sentence(card.text),
      card === chosen && chosenMark(),
    );
  const play = () => send({ do: "play-brown", round_key: game.round_key, card: chosen.id });
  return {
    key: "choose",
    news,
    turn: true,
    title: favoured ? triumph(game, me, favoured) : msg("Your turn"),
    help: msg("You are the Picker. Play one of these two Brown Cards."),
    body: [
      h("div", { key: "browns", class: "stack" }, seat.brown_cards.map(option)),
      judged(view),
      restingHand(view),
    ],
    dock: button(
      { key: "play", class: "primary", disabled: !chosen },
      play,
      chosen ? msg("Play this card") : msg("Tap a Brown Card"),
    ),
  };
}

/** The last round's winner picks next, unless they have left or the Picker was corrected. */
function triumph(game, me, { author }) {
  if (author === me.name) return msg("The round is yours!");
  const found = author === null && game.pickers.at(-2) === me.name;
  return found ? msg("You found {steve}, and score!", { steve: STEVE }) : game.last_round;
}

function faceUp(game) {
  const card = (parts) => h("p", { class: "brown-card" }, sentence(parts));
  return [
    h("h2", { key: "face-up-title" }, msg("{name} plays one of these", { name: game.picker })),
    h("div", { key: "face-up", class: "stack" }, game.dealt.face_up.map(card)),
  ];
}

export function answering(view) {
  const { game, seat, me } = view;
  if (game.picker === me.name || me.watching) return waiting(view);
  const scope = game.round_key;
  const held = new Set(seat.hand.map((card) => card.id));
  const draft = recall("cards", scope) ?? seat.handed_in;
  const kept = draft.filter((id) => held.has(id));
  const cards = kept.length < draft.length && seat.handed_in.length ? seat.handed_in : kept;
  const choose = (ids) => remember("cards", scope, ids);
  const pen = writing(seat, scope);
  const onTap = ({ id }) => {
    if (game.blanks === 1) choose([id]);
    else if (cards.includes(id)) choose(cards.filter((other) => other !== id));
    else choose([...cards.slice(0, 1), id]);
    pen.focus(id);
  };
  const badge = ({ id }) =>
    cards.includes(id) && (game.blanks === 1 ? "tick" : cards.indexOf(id) + 1);
  const handedIn = seat.handed_in.length > 0;
  const answer = pen.answer(cards);
  const stands = { cards: seat.handed_in, written: seat.written };
  const settled = handedIn && JSON.stringify(answer) === JSON.stringify(stands);
  const swap = () => choose([cards[1], cards[0]]);
  const handIn = async () => {
    await send({ do: "hand-in", round_key: scope, ...answer });
    pen.follow(answer, live.seat.written);
  };
  const unwritten = cards.some(pen.unwritten);
  const buttons = [
    cards.length === 2 &&
      button(
        { key: "swap", class: "aside", onmousedown: keepFocus },
        swap,
        glyph("cw"),
        msg("Swap order"),
      ),
    settled ? awaited(game) : handInButton(view, cards, unwritten, handIn),
  ];
  const { result, refusal } = previewed(scope, answer);
  const blanks = answer.written.length;
  const ready = !settled && !unwritten && cards.length === game.blanks;
  const desk = blanks > 0 && pen.desk(cards, { refusal, buttons, handIn: ready && (() => perform(handIn)) });
  return {
    key: "answer",
    moment: blanks,
    news: msg(
      "The Brown Card is: {sentence} Use earphones, since your hand and your answer are secret.",
      { sentence: spoken(game.dealt.brown_card) },
    ),
    turn: !handedIn,
    title: settled
      ? msg("Your answer is in")
      : game.blanks === 2
        ? msg("Choose two cards")
        : msg("Choose a card"),
    help: advice(view, settled),
    top: [brownCard(result ?? game.dealt.brown_card), desk],
    body: [greenCards(seat.hand, { onTap, badge, words: pen.words }), edenButton(view)],
    dock: !desk && buttons,
  };
}

function advice({ game, seat }, settled) {
  if (settled) return msg("You can change it until the last one is in.");
  if (seat.handed_in.length) return msg("Your first answer stands until you change it.");
  if (game.dealt.waiting_for.length === 1) return msg("Yours is the last answer, so it is final.");
  return msg("Make {name} laugh.", { name: game.picker });
}

function handInButton({ game, seat }, cards, unwritten, handIn) {
  const missing = game.blanks - cards.length;
  const ready = seat.handed_in.length ? msg("Change answer") : msg("Hand it in");
  const wanted =
    missing === 2 ? msg("Tap two cards") : cards.length ? msg("Tap one more") : msg("Tap a card");
  return button(
    { key: "hand-in", class: "primary", disabled: missing > 0 || unwritten },
    handIn,
    unwritten ? msg("Write it first") : missing ? wanted : ready,
  );
}

/** The server fills the sentence, so that it reads here just as it will on the table. */
function previewed(scope, answer) {
  const reply = preview(answer.cards.length ? { do: "preview", ...answer } : null, scope);
  return reply.fresh || live.online ? reply : {};
}

function waiting(view) {
  const { game, me } = view;
  const picks = game.picker === me.name;
  return {
    key: "waiting",
    news: spoken(game.dealt.brown_card),
    title: picks ? msg("Read your card out") : msg("You watch this round"),
    help: picks
      ? msg("The others are choosing their answers.")
      : msg("You play from the next one."),
    top: brownCard(game.dealt.brown_card),
    body: restingHand(view),
    dock: awaited(game),
  };
}

function awaited(game) {
  const names = game.dealt.waiting_for;
  const waitingFor =
    names.length > 2 || names.join("").length > 24
      ? // Translators: The count is of players who have yet to answer.
        plural("Waiting for {count} more", "Waiting for {count} more", names.length)
      : msg("Waiting for {names}", { names: new Intl.ListFormat(LANGUAGE).format(names) });
  return h("p", { key: "awaited", class: "awaited" }, glyph("hourglass"), waitingFor);
}

function restingHand(view) {
  if (!view.seat.hand.length) return null;
  return [
    h("h2", { key: "hand-title" }, msg("Your hand")),
    greenCards(view.seat.hand),
    edenButton(view),
  ];
}
