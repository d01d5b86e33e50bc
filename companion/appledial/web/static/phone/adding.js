// Between games: a guest's own cards for the next, which nobody else is shown until they are dealt.

import { glyph } from "../shared/art.js";
import { cardForm } from "../shared/card_form.js";
import { cardKey, cardRow } from "../shared/card_row.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { msg, msgIn, plural } from "../shared/words.js";
import { recall, remember } from "./draft.js";
import { languageWarning } from "./language.js";
import { link, live, redraw, send } from "./live.js";
import { button } from "./taps.js";

/** @import { AddingView, AnyCard, SeatView } from "appledial/views" */

const KEPT = msg("No cards can be added just now. What you typed is kept for later.");

// A phone that is handed on must not show its last holder's words.
const owner = () => /** @type {SeatView | null} */ (live.seat)?.name ?? "";
const form = cardForm("new-card", link, {
  read: () => recall("new-card", owner()),
  write: (draft) => remember("new-card", owner(), draft),
});
let open = false;

/**
 * The screen for adding cards, if the guest has opened it and it is still open to them.
 * @param {{ seat: SeatView }} view
 */
export function addingScreen({ seat: { adding } }) {
  if (open && !adding) {
    open = false;
    // After the table's own news, since a phone shows only the newest notice.
    if (form.typed()) queueMicrotask(() => toast(KEPT));
  }
  if (!open || !adding) return null;
  const { cards, written, no_more: noMore } = adding;
  const close = () => {
    open = false;
    redraw();
  };
  /** @param {AnyCard} card */
  const add = (card) => send({ do: "add-card", card });
  /** @param {AnyCard} card */
  const takeBack = (card) => send({ do: "take-back", card }).then(() => form.offer(card));
  return {
    key: "adding",
    lasting: true,
    moment: `${cards.length} ${written.length}`,
    title: msg("Add your own cards"),
    help: msg("For Rotten Apples. Nobody else is shown a card until it is dealt."),
    body: [
      panel(msg("You wrote these on blanks"), written, !noMore && msgIn("a card", "Keep"), add),
      h(
        "section",
        { key: "form", class: "panel" },
        !noMore && languageWarning(),
        noMore ? h("p", {}, noMore) : form.draw(msg("Add card"), add),
      ),
      button({ key: "back" }, close, msg("Back to the table")),
      panel(msg("Yours, waiting to be played"), cards, msg("Take back"), takeBack),
    ],
  };
}

/**
 * @param {string} title
 * @param {AnyCard[]} cards
 * @param {string | false} label
 * @param {(card: AnyCard) => unknown} act
 */
function panel(title, cards, label, act) {
  /** @param {AnyCard} card */
  const row = (card) => {
    const props = { key: cardKey(card), "aria-label": `${label}: ${card.text}` };
    return cardRow(card, {}, label && button(props, () => act(card), label));
  };
  return (
    cards.length > 0 &&
    h(
      "section",
      { key: title, class: "panel own-cards" },
      h("h2", {}, title),
      h("ul", { class: "card-list" }, cards.map(row)),
    )
  );
}

/** @param {AddingView} adding */
export function addingButton({ cards, written }) {
  const enter = () => {
    open = true;
    form.open();
    if (!written.length) form.focus();
  };
  let label = msg("Add your own cards");
  if (written.length) {
    label = msg("Keep what you wrote, or add cards");
  } else if (cards.length) {
    label = plural(
      "Add your own cards ({count} so far)",
      "Add your own cards ({count} so far)",
      cards.length,
    );
  }
  return button({ key: "add-cards" }, enter, glyph("quill"), label);
}
