// The words that a player writes on blank Green Apples.

import { cardText } from "../shared/card_text.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { recall, remember } from "./draft.js";
import { makeRoom } from "./keyboard.js";
import { languageWarning } from "./language.js";

/** @import { SeatView } from "appledial/views" */

const REFUSAL = "written-refusal";

/**
 * This round's writing. `cards` are always numbers of cards in the hand.
 * @param {SeatView} seat
 * @param {string} round
 */
export function writing(seat, round) {
  const scope = `${round} ${seat.name}`;
  const blank = new Set(seat.hand.filter((card) => !card.text).map((card) => card.id));
  /** @param {number[]} cards */
  const blanks = (cards) => cards.filter((id) => blank.has(id));
  /**
   * @param {number} id
   * @returns {string}
   */
  const words = (id) =>
    recall("written", scope)?.[id] ?? seat.written[blanks(seat.handed_in).indexOf(id)] ?? "";
  /**
   * @param {number} id
   * @param {string} text
   */
  const write = (id, text) =>
    remember("written", scope, { ...recall("written", scope), [id]: text });
  /** @param {number} id */
  const unwritten = (id) => blank.has(id) && !words(id).trim();
  /** @param {number} id */
  const focus = (id) => {
    document.getElementById(`written-${id}`)?.focus();
    makeRoom();
  };

  /** @param {number[]} cards */
  const answer = (cards) => ({ cards, written: blanks(cards).map(words) });

  /**
   * The table may tidy what is handed in, and the fields then follow it.
   * @param {{ cards: number[], written: string[] }} sent
   * @param {string[]} tidied
   */
  function follow({ cards, written }, tidied) {
    for (const [at, id] of blanks(cards).entries()) {
      if (tidied[at] && words(id) === written[at]) write(id, tidied[at]);
    }
  }

  /**
   * A field for each chosen blank. It stands under the Brown Card with the buttons, since a keyboard
   * would cover the dock.
   * @param {number[]} chosen
   * @param {{ refusal: string, buttons: unknown, handIn: (() => unknown) | false }} rest
   */
  function desk(chosen, { refusal, buttons, handIn }) {
    /** @param {HTMLTextAreaElement} box */
    const onEnter = (box) => {
      const next = chosen.find(unwritten);
      if (next !== undefined) return focus(next);
      box.blur();
      if (handIn) handIn();
    };
    /** @param {number} id */
    const field = (id) => {
      const inOrder = [msg("Write your first answer"), msg("Write your second answer")];
      const label = chosen.length > 1 ? inOrder[chosen.indexOf(id)] : msg("Write your answer");
      const props = { key: id, id: `written-${id}`, value: words(id), rows: 1, placeholder: label };
      const aria = { "aria-label": label, "aria-describedby": `${REFUSAL} language-warning` };
      return cardText(
        { ...props, ...aria, autocapitalize: "none" },
        (text) => write(id, text),
        onEnter,
      );
    };
    return h(
      "div",
      { key: "desk", class: "dock desk" },
      languageWarning(),
      blanks(chosen).map(field),
      h("p", { key: REFUSAL, id: REFUSAL, class: "refusal", role: "alert" }, refusal),
      buttons,
    );
  }

  return { words, unwritten, answer, follow, desk, focus };
}
