// Garden of Eden: choose the cards to throw away, then confirm, since it is open once a game.

import { eden } from "../shared/art.js";
import { msg, msgIn, plural } from "../shared/words.js";
import { greenCards } from "./cards.js";
import { recall, remember } from "./draft.js";
import { send } from "./live.js";
import { button } from "./taps.js";

function isOpen({ seat }) {
  return seat.eden_cards.length > 0;
}

export function edenButton(view, before = () => {}) {
  const enter = () => {
    before();
    const cards = recall("eden", view.game.id)?.cards ?? [];
    remember("eden", view.game.id, { cards, confirming: false });
  };
  return (
    isOpen(view) &&
    button({ key: "eden", class: "eden-gate" }, enter, eden(), msg("Garden of Eden"))
  );
}

/** The sheet of a visit that has begun, if one has. */
export function edenSheet(view) {
  const visit = isOpen(view) && recall("eden", view.game.id);
  if (!visit || visit.closed) return null;
  const change = (to) => remember("eden", view.game.id, { ...visit, ...to });
  const close = () => change({ closed: true });
  const free = view.seat.hand.filter((card) => view.seat.eden_cards.includes(card.id));
  const doomed = free.filter((card) => visit.cards.includes(card.id));
  const cards = doomed.map((card) => card.id);
  if (visit.confirming && cards.length) {
    return {
      key: "eden-confirm",
      title: plural("Throw away {count} card?", "Throw away {count} cards?", cards.length),
      help: msg("You draw as many new ones. The garden then closes for the rest of the game."),
      body: greenCards(doomed),
      dock: [
        button(
          { key: "yes", class: "danger" },
          () => send({ do: "eden", cards }).then(() => change({ closed: true, cards: [] })),
          msg("Yes, swap"),
        ),
        button({ key: "back" }, () => change({ confirming: false }), msg("Back")),
      ],
      close,
    };
  }
  const toggle = ({ id }) =>
    change({
      cards: cards.includes(id) ? cards.filter((other) => other !== id) : [...cards, id],
      confirming: false,
    });
  const all = () => change({ cards: free.map((card) => card.id), confirming: false });
  return {
    key: "eden",
    title: msg("Garden of Eden"),
    help: msg("Once a game, throw away any of your cards and draw new ones."),
    body: greenCards(free, { onTap: toggle, badge: ({ id }) => cards.includes(id) && "cross" }),
    dock: [
      button({ key: "all", class: "aside" }, all, msgIn("cards in a hand", "All")),
      button(
        { key: "go", class: "primary", disabled: !cards.length },
        () => change({ confirming: true }),
        cards.length
          ? plural("Throw away {count} card", "Throw away {count} cards", cards.length)
          : msg("Tap cards to throw away"),
      ),
    ],
    close,
  };
}
