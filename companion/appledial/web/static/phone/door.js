// The screens of a phone that has no seat: taking one, asking for one, and coming back.

import { glyph, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { inPageLanguage, msg } from "../shared/words.js";
import { field } from "./field.js";
import { send } from "./live.js";
import { readingAids } from "./menu.js";
import { button } from "./taps.js";

export function welcome({ seat: { door }, game, table }) {
  const playing = game && !game.outcome;
  return {
    key: "welcome",
    emblem: [plainApple("green"), witch(), plainApple("red")],
    title: msg("Come into the orchard"),
    help:
      door.no_room ||
      (playing
        ? msg("A game is on. Sit down, and play from the next round.")
        : msg("Take a seat to play.")),
    body: [
      waysIn(door, msg("Your name"), true),
      table.join_note && h("p", { key: "wifi", class: "panel dim" }, table.join_note),
    ],
  };
}

export function asking({ seat }) {
  return {
    key: "asking",
    emblem: glyph("key"),
    title: msg("Ask the host to let you in"),
    help: seat.granting,
    body: [h("p", { class: "panel claim-code" }, seat.code), readingAids()],
    dock: button({ key: "withdraw" }, () => send({ do: "leave" }), msg("Never mind")),
  };
}

export function left({ game, seat }) {
  const { door } = seat;
  const back = () => send({ do: "sit", name: seat.name });
  return {
    key: "left",
    emblem: plainApple("yellow"),
    title: msg("You have left the table"),
    help:
      door.no_return || (!game?.outcome && msg("Your score waits for you until this game ends.")),
    body: waysIn(door, msg("Or sit down as someone new"), false),
    dock: [
      door.play_on &&
        button(
          { key: "play-on" },
          () => send({ do: "play-on" }),
          msg("Reopen the game, and play on"),
        ),
      !door.no_return &&
        button(
          { key: "back", class: "primary" },
          back,
          game?.outcome
            ? msg("Sit down for the next game")
            : msg("Come back as {name}", { name: seat.name }),
        ),
    ],
  };
}

function waysIn({ note, no_room: noRoom, seats }, label, primary) {
  return [
    readingAids(),
    note && h("p", { key: "note", class: "panel refusal", role: "alert" }, note),
    !noRoom && nameField(label, primary),
    claims(seats),
    h("a", { key: "watch", class: "button quiet", href: inPageLanguage("/") }, msg("Just watch")),
  ];
}

function nameField(label, primary) {
  const input = { autocomplete: "nickname", autocapitalize: "words" };
  const form = {
    id: "name",
    label,
    action: primary ? msg("Take a seat") : msg("Sit"),
    input,
    primary,
  };
  return h(
    "div",
    { key: "name", class: "panel" },
    field(form, (name) => send({ do: "sit", name })),
  );
}

function claims(people) {
  const row = ({ name, note }) =>
    h(
      "li",
      { key: name },
      h("span", { class: "grow" }, h("bdi", {}, name), note && h("small", {}, note)),
      button(
        { "aria-label": msg("That's me: {name}", { name }) },
        () => send({ do: "claim", name }),
        msg("That's me"),
      ),
    );
  return (
    people.length > 0 &&
    h(
      "section",
      { key: "claims", class: "panel" },
      h("h2", {}, msg("Have a seat already?")),
      h("ul", { class: "roll-call" }, people.map(row)),
    )
  );
}
