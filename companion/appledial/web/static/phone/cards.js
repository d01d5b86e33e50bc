// The two kinds of card, as a phone shows them.

import { glyph, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { sentence } from "../shared/sentence.js";
import { msg } from "../shared/words.js";
import { button } from "./taps.js";

const WIDE = 56;

/** The Brown Card in play. It can be scrolled by keyboard when it overflows. */
export function brownCard(parts) {
  const props = { key: "brown", class: ["brown-card", "prompt"], tabindex: 0 };
  return h(
    "div",
    { ...props, role: "group", "aria-label": msg("The Brown Card") },
    sentence(parts),
  );
}

/**
 * A hand of Green Apples. With `onTap` they are buttons, and `badge(card)` is the mark on a chosen
 * one: a number, or a glyph's name. `words(id)` is what has been written on a blank.
 */
export function greenCards(cards, { onTap = null, badge = () => null, words = () => "" } = {}) {
  const green = (card) => {
    const mark = badge(card);
    const look = card.text ? card.text.length > WIDE && "wide" : "blank-apple";
    const props = { key: card.id, class: ["green-card", look] };
    const content = [
      h("span", { class: "words", dir: "auto" }, card.text || words(card.id).trim() || invitation()),
      mark ? chosenMark(mark) : card.text ? plainApple("green") : glyph("quill"),
    ];
    if (!onTap) return h("p", props, content);
    return button({ ...props, "aria-pressed": Boolean(mark) }, () => onTap(card), content);
  };
  const group = {
    key: "hand",
    class: "hand",
    role: "group",
    "aria-label": msg("Your hand, which is secret: use earphones"),
  };
  return h("div", group, cards.map(green));
}

function invitation() {
  return h("i", {}, msg("Blank: write your own answer"));
}

export function chosenMark(mark = "tick") {
  return h("span", { class: "chosen-mark" }, typeof mark === "number" ? mark : glyph(mark));
}
