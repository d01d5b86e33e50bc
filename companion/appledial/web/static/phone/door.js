// The screens of a phone that has no seat: taking one, asking for one, and coming back.

import { glyph, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { field } from "./field.js";
import { send } from "./live.js";
import { button } from "./taps.js";

export function welcome({ seat: { door }, game, table }) {
  const playing = game && !game.outcome;
  return {
    key: "welcome",
    emblem: [plainApple("green"), witch(), plainApple("red")],
    title: "Come into the orchard",
    help:
      door.no_room ||
      (playing ? "A game is on. Sit down, and play from the next round." : "Take a seat to play."),
    body: [
      waysIn(door, "Your name", true),
      table.join_note && h("p", { key: "wifi", class: "panel dim" }, table.join_note),
    ],
  };
}

export function asking({ seat }) {
  return {
    key: "asking",
    emblem: glyph("key"),
    title: "Ask the host to let you in",
    help: seat.granting,
    body: h("p", { class: "panel claim-code" }, seat.code),
    dock: button({ key: "withdraw" }, () => send({ do: "leave" }), "Never mind"),
  };
}

export function left({ game, seat }) {
  const { door } = seat;
  const back = () => send({ do: "sit", name: seat.name });
  return {
    key: "left",
    emblem: plainApple("yellow"),
    title: "You have left the table",
    help: door.no_return || (!game?.outcome && "Your score waits for you until this game ends."),
    body: waysIn(door, "Or sit down as someone new", false),
    dock: [
      door.play_on && button({ key: "play-on" }, () => send({ do: "play-on" }), "Reopen the game, and play on"),
      !door.no_return &&
        button({ key: "back", class: "primary" }, back, game?.outcome ? "Sit down for the next game" : `Come back as ${seat.name}`),
    ],
  };
}

function waysIn({ note, no_room: noRoom, seats }, label, primary) {
  return [
    note && h("p", { key: "note", class: "panel refusal", role: "alert" }, note),
    !noRoom && nameField(label, primary),
    claims(seats),
    h("a", { key: "watch", class: "button quiet", href: "/" }, "Just watch"),
  ];
}

function nameField(label, primary) {
  const input = { autocomplete: "nickname", autocapitalize: "words" };
  const form = { id: "name", label, action: primary ? "Take a seat" : "Sit", input, primary };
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
        { "aria-label": `That's me: ${name}` },
        () => send({ do: "claim", name }),
        "That's me",
      ),
    );
  return (
    people.length > 0 &&
    h(
      "section",
      { key: "claims", class: "panel" },
      h("h2", {}, "Have a seat already?"),
      h("ul", { class: "roll-call" }, people.map(row)),
    )
  );
}
