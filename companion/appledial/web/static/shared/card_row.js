// One card in a list, with what can be done to it.

import { BLANK } from "/constants.js";
import { card as cardArt } from "./art.js";
import { h } from "./dom.js";
import { sentence } from "./sentence.js";
import { toast } from "./toast.js";
import { msg } from "./words.js";

/** @import { AnyCard } from "appledial/views" */
/** @typedef {AnyCard & { shown?: string }} ListedCard A Family card is `shown` in the page's language. */

/** @param {AnyCard} card */
export function cardKey({ text, blanks }) {
  return `${blanks} ${text}`;
}

/**
 * @param {ListedCard} card
 * @param {{ key?: string, notes?: unknown[], struck?: boolean }} look
 * @param {unknown[]} buttons
 */
export function cardRow(card, { key = cardKey(card), notes = [], struck = false }, ...buttons) {
  const two = card.blanks === 2 && !card.text.includes(BLANK) && msg("takes two answers");
  const note = [two, ...notes].filter(Boolean).join(" · ");
  return h(
    "li",
    { key, class: "card-row" },
    cardArt(card.blanks ? "brown" : "green"),
    h(
      "p",
      {},
      h("span", { class: "unseen" }, card.blanks ? msg("Brown Card:") : msg("Green Apple:"), " "),
      h(struck ? "s" : "span", {}, sentence(card.shown ?? card.text)),
      note && h("small", { class: "dim" }, note),
    ),
    h("div", { class: "card-buttons" }, buttons),
  );
}

/**
 * A row's button. Its `key` stays as its label changes, so that the keyboard's focus does.
 * @param {string} key
 * @param {string} label
 * @param {ListedCard} card
 * @param {() => unknown} onclick
 */
export function rowButton(key, label, card, onclick) {
  // Translators: A button's name for a screen reader, such as "Ban: a sad goose".
  const name = msg("{action}: {card}", { action: label, card: card.shown ?? card.text });
  const props = { key, type: "button", "aria-label": name, onclick };
  return h("button", props, label);
}

/**
 * Shows what the table said of a change to a card, if it said anything.
 * @param {string | null} note
 */
export function tell(note) {
  if (note) toast(note);
}
