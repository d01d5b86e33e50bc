// For the host: the cards that a finished game played, to ban or, if written in, to keep.

import { cardRow, rowButton, tell } from "../shared/card_row.js";
import { h } from "../shared/dom.js";
import { enquiry } from "../shared/enquiry.js";
import { complain } from "../shared/toast.js";
import { msg, msgIn } from "../shared/words.js";

/** @import { HostAction } from "appledial/actions" */
/** @import { ShelfCard } from "appledial/views" */
/** @import { Link } from "../shared/enquiry.js" */

/** @type {Map<number, ReturnType<typeof enquiry<HostAction>>>} The games whose cards are open. */
const opened = new Map();

/**
 * @param {number} game
 * @param {Link<HostAction>} link The host's. It is kept, so its `online` must stay up to date.
 * @param {number} mark The host's `shelf_mark`.
 */
export function playedCards(game, link, mark) {
  /** @param {{ currentTarget: HTMLDetailsElement }} event */
  const ontoggle = (event) => {
    if (event.currentTarget.open) opened.set(game, enquiry(link));
    else opened.delete(game);
    link.redraw();
  };
  const reply = opened.get(game)?.({ do: "played-cards", game }, mark);
  return h(
    "details",
    { key: "played-cards", class: "played-cards", ontoggle },
    h("summary", {}, msg("Ban or keep this game's cards")),
    reply?.result
      ? list(reply.result, link)
      : h("p", { class: "dim", role: "status" }, reply?.refusal || msg("Remembering…")),
  );
}

/**
 * @param {ShelfCard[]} cards
 * @param {Link<HostAction>} link
 */
function list(cards, link) {
  /** @param {HostAction} action */
  const act = (action) => () => link.send(action).then(tell).catch(complain);
  /** @param {ShelfCard} entry */
  const row = ({ card, banned, written, kept }) =>
    cardRow(
      card,
      {
        struck: banned,
        notes: [
          // Translators: a note on a card that a player wrote on a blank.
          written && msg("written in"),
          written && kept && msgIn("a card", "kept"),
          banned && msg("banned"),
        ],
      },
      written &&
        !kept &&
        !banned &&
        rowButton("keep", msgIn("a card", "Keep"), card, act({ do: "keep-card", card })),
      rowButton(
        "ban",
        banned ? msg("Undo ban") : msg("Ban"),
        card,
        act({ do: "ban", card, on: !banned }),
      ),
    );
  if (!cards.length) return h("p", { class: "dim" }, msg("No card was read out."));
  const writtenFirst = [...cards].sort((a, b) => Number(b.written) - Number(a.written));
  return h("ul", { class: "card-list" }, writtenFirst.map(row));
}
