// A seat with no game yet: who is here, and the birthday that may make this player first Picker.

import { LONGEST_TEXT } from "/constants.js";
import { glyph, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg, msgIn, msgWith } from "../shared/words.js";
import { recall, remember } from "./draft.js";
import { field } from "./field.js";
import { send } from "./live.js";
import { nameButtons, phoneSwitch } from "./menu.js";
import { button } from "./taps.js";

export function lobby({ table, seat }) {
  const guest = ({ name, bot, phone }) =>
    h(
      "li",
      { key: name, class: [name === seat.name && "me"] },
      bot ? witch() : phone && glyph("phone"),
      h("bdi", {}, name),
      bot && h("small", {}, msg("bot")),
    );
  return {
    key: "lobby",
    emblem: plainApple("red"),
    title: msg("You have a seat"),
    help: msg("The host starts the game once everyone is here."),
    body: [
      h(
        "section",
        { key: "me", class: "panel" },
        h("p", {}, msgWith("You are {name}.", { name: h("strong", {}, h("bdi", {}, seat.name)) })),
        nameButtons(seat),
      ),
      h("section", { key: "birthday", class: "panel" }, birthday(seat)),
      h("section", { key: "always", class: "panel" }, phoneSwitch(seat)),
      h(
        "section",
        { key: "guests", class: "panel" },
        h("h2", {}, msg("At the table: {number}", { number: table.lineup.length })),
        h("ul", { class: "guests" }, table.lineup.map(guest)),
      ),
    ],
  };
}

function birthday(seat) {
  const readings = recall("readings", seat.name);
  const why = msg("In Rotten Apples, the birthday nearest January 4 picks first.");
  if (readings) {
    const choice = (text) => button({ key: text }, () => setBirthday(seat, text), text);
    return [
      h("h2", {}, msg("Which do you mean?")),
      h("div", { class: "pair" }, readings.map(choice)),
    ];
  }
  if (seat.birthday) {
    return h(
      "div",
      { class: "line" },
      h(
        "p",
        { class: "grow" },
        msgWith("Your birthday: {date}", { date: h("strong", {}, seat.birthday) }),
      ),
      button({ key: "forget" }, () => setBirthday(seat, ""), msgIn("a birthday", "Clear")),
    );
  }
  // Translators: An example of a birthday, as a guest would type it.
  const input = { placeholder: msg("4 January"), autocomplete: "off", maxlength: LONGEST_TEXT };
  const form = {
    id: "birthday",
    label: msg("Your birthday, if you like"),
    action: msg("Save"),
    input,
  };
  return [field(form, (text) => setBirthday(seat, text)), h("p", { class: "dim small" }, why)];
}

async function setBirthday(seat, text) {
  const readings = await send({ do: "my-birthday", text });
  remember("readings", seat.name, readings?.length ? readings : null);
}
