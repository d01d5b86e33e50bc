// The form in which the host or a guest types a card, and sees it in a sentence.
//
// What always holds: typed words are in the draft until the table has taken them. The field empties
// as soon as a card is sent, so that the next can be typed at once; a card that is then refused comes
// back as soon as the field is free.

import { BLANK } from "/constants.js";
import { card as cardArt } from "./art.js";
import { cardText, keepFocus } from "./card_text.js";
import { h } from "./dom.js";
import { enquiry } from "./enquiry.js";
import { sentence } from "./sentence.js";
import { msg, msgWith } from "./words.js";

/** @import { AnyCard } from "appledial/views" */
/** @import { Link } from "./enquiry.js" */
/** @typedef {AnyCard & { why?: string, guessed?: boolean }} Typed */
/** @typedef {{ card: Typed, unsent: Typed[] }} Draft */

const HINTS = [
  [
    msg("Green Apple"),
    msg("Green Apple: an answer"),
    // Translators: An example of an answer: a noun phrase, in the form that a dictionary gives.
    msg("a suspiciously damp hat"),
  ],
  [
    msg("Brown Card"),
    msg("Brown Card: with a blank, or a question"),
    msg("The real reason I am late: {blank}.", { blank: BLANK }),
  ],
];

/**
 * @param {string} id
 * @param {Link<{ do: "try-card", card: AnyCard }>} link
 * @param {{ read: () => Draft | null, write: (draft: Draft | null) => void }} store
 * @param {AnyCard} [was] The card that is being edited.
 */
export function cardForm(id, link, store, was) {
  const tried = enquiry(link);
  /** @type {Set<Typed>} */
  const underWay = new Set();
  let added = "";
  /** Why the card that was added will not be dealt, if that is so. */
  let caveat = "";

  /** @returns {Draft} */
  const draft = () => store.read() ?? { card: was ?? { text: "", blanks: 0 }, unsent: [] };
  const field = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById(id));

  /**
   * @param {Typed} typed
   * @param {Typed[]} unsent
   */
  function put(typed, unsent = draft().unsent) {
    const back = typed.text ? undefined : unsent.find((each) => !underWay.has(each));
    const card = back ?? typed;
    // The next key may come before the next drawing.
    const box = field();
    if (box && box.value !== card.text) box.value = card.text;
    store.write({ card, unsent: unsent.filter((each) => each !== back) });
  }

  /**
   * Typing a blank makes a Brown Card of this card alone, for as long as it has one.
   * @param {string} text
   */
  function type(text) {
    const { card } = draft();
    if (card.blanks && !card.guessed) return put({ text, blanks: card.blanks });
    const guessed = text.includes("__");
    put({ text, blanks: guessed ? 1 : 0, guessed });
  }

  function insertBlank() {
    const box = field();
    if (!box) return;
    const { selectionStart: from, selectionEnd: to, value } = box;
    const gap = /[\p{Lowercase}\p{Uppercase}\d,.:;!?_]$/u.test(value.slice(0, from)) ? " " : "";
    box.focus();
    box.setRangeText(gap + BLANK, from, to, "end");
    type(box.value);
  }

  /** @param {(card: AnyCard) => Promise<unknown>} save */
  async function submit(save) {
    const { text, blanks, guessed } = draft().card;
    field()?.focus();
    if (!text.trim() || (was && underWay.size)) return;
    /** @type {Typed} */
    const sent = { text, blanks, guessed };
    underWay.add(sent);
    added = "";
    if (!was) put({ text: "", blanks: blanks && !guessed ? 1 : 0 }, [...draft().unsent, sent]);
    try {
      caveat = String((await save({ text, blanks })) ?? "");
      added = text;
    } catch (error) {
      sent.why = /** @type {Error} */ (error).message;
    }
    underWay.delete(sent);
    const { card, unsent } = draft();
    if (was) store.write(sent.why ? { card: { ...card, why: sent.why }, unsent } : null);
    else put(card, sent.why ? unsent : unsent.filter((each) => each !== sent));
  }

  /**
   * @param {AnyCard} card
   * @param {0 | 1} blanks
   */
  function kind(card, blanks) {
    const [name, meaning] = HINTS[blanks];
    const checked = Boolean(card.blanks) === Boolean(blanks);
    const onchange = () => put({ text: draft().card.text, blanks });
    /** @param {MouseEvent} event An arrow key clicks a radio button too, with no count. */
    const onclick = (event) => event.detail && setTimeout(() => field()?.focus());
    return h(
      "label",
      { class: ["card-kind", checked && "chosen"], onclick },
      h("input", { type: "radio", name: `${id}-kind`, "aria-label": meaning, checked, onchange }),
      h("b", {}, cardArt(blanks ? "brown" : "green"), " ", name),
    );
  }

  /** @param {AnyCard} card */
  function twoAnswers(card) {
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onchange = ({ currentTarget: { checked } }) =>
      put({ text: draft().card.text, blanks: checked ? 2 : 1 });
    const box = h("input", { type: "checkbox", checked: card.blanks === 2, onchange });
    return h("label", { key: "two", class: "two-answers" }, box, msg("It takes two answers"));
  }

  /**
   * @param {string} action The name of its button.
   * @param {(card: AnyCard) => Promise<unknown>} save
   * @param {unknown} [beside] Another button.
   */
  function draw(action, save, beside) {
    const { card, unsent } = draft();
    const { text, blanks } = card;
    const empty = !text.trim();
    const { result, refusal } = tried(empty ? null : { do: "try-card", card: { text, blanks } });
    const why = card.why ?? refusal;
    const [, meaning, placeholder] = HINTS[blanks && 1];
    const props = { id, value: text, rows: 2, placeholder, "aria-describedby": `${id}-why` };
    const capitals = { autocapitalize: blanks ? "sentences" : "none" };
    const press = { type: "button", onmousedown: keepFocus };
    /** @param {Typed} each */
    const waiting = (each) =>
      !underWay.has(each) &&
      h(
        "p",
        {},
        msgWith("Not added yet: {card}. It comes back after this one.", {
          card: h("bdi", {}, each.text),
        }),
      );
    const go = () => submit(save);
    return h(
      "div",
      { key: id, class: "card-form" },
      h(
        "div",
        { class: "card-kinds", role: "radiogroup", "aria-label": msg("Kind of card") },
        kind(card, 0),
        kind(card, 1),
      ),
      h("label", { for: id, class: "dim" }, meaning),
      cardText({ ...props, ...capitals, "aria-invalid": Boolean(why) }, type, go),
      h(
        "div",
        { key: "buttons", class: "card-buttons" },
        blanks > 0 &&
          h("button", { ...press, key: "blank", onclick: insertBlank }, msg("Put in a blank")),
        beside,
        h(
          "button",
          { ...press, key: "go", class: "primary", disabled: empty, onclick: go },
          action,
        ),
      ),
      h(
        "div",
        { key: "why", id: `${id}-why`, class: "refusal", role: "alert" },
        why && h("p", {}, why),
        unsent.map(waiting),
      ),
      h(
        "div",
        { key: "preview", class: "card-preview" },
        result && !why && h("p", { class: "brown-card" }, sentence(result)),
        h(
          "p",
          { key: "added", role: "status", class: !caveat && "one-line" },
          empty && added && (caveat || msgWith("Added: {card}", { card: h("bdi", {}, added) })),
        ),
      ),
      blanks > 0 && !empty && !text.includes("_") && twoAnswers(card),
    );
  }

  /**
   * Puts a card in the field, unless one is being typed there.
   * @param {AnyCard} card
   */
  function offer(card) {
    added = "";
    if (!draft().card.text) put(card);
  }

  function open() {
    added = "";
    put(draft().card);
  }

  return { draw, offer, open, focus: () => field()?.focus(), typed: () => draft().card.text };
}
