// Who is at the table, and the host's ways of seating someone.

import { LONGEST_TEXT } from "/constants.js";
import { glyph, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg, msgIn, msgWith } from "../shared/words.js";
import { button, form, iconButton, named } from "./controls.js";
import { openPlayer } from "./player.js";
import { confirm, openSheet } from "./sheet.js";

const REGULARS_SHOWN = 5;
const COLOURS = ["red", "green", "purple", "yellow"];

/** The line-up, and this many empty places. */
export function seated(page, places) {
  const { lineup } = page.table;
  const empty = Array.from({ length: places }, () =>
    h("li", { class: "chip empty" }, msg("Empty seat")),
  );
  const chips = lineup.map((player, seat) => chip(page, player, seat));
  return h("ul", { key: "seated", class: "chips", "aria-label": msg("Players") }, chips, empty);
}

function chip(page, { name, bot, phone }, seat) {
  const label = [
    bot ? witch() : plainApple(COLOURS[seat % COLOURS.length]),
    named(name),
    bot && h("small", { class: "dim" }, msg("bot")),
    phone && h("span", { role: "img", "aria-label": msg("on a phone") }, glyph("phone")),
  ];
  const remove = () => page.act({ do: "remove-player", name });
  return h(
    "li",
    { key: name, class: "chip" },
    page.host
      ? [
          button("quiet", () => openPlayer(page, name), label),
          iconButton(msgIn("a player", "Remove {name}", { name }), remove, glyph("cross")),
        ]
      : label,
  );
}

export function addPlayerForm(page, { bots, autofocus = false }) {
  const { no_room: noRoom, default_name: guest, sim } = page.host;
  if (noRoom) return h("p", { class: "dim" }, noRoom);
  // The emulated dial needs the keys, and on a phone the keyboard would spring up over the page.
  const focus = autofocus && !sim && matchMedia("(pointer: fine)").matches;
  const field = { name: "player", "aria-label": msg("Name"), placeholder: msg("Type a name") };
  return form(
    { key: "add", class: "row add-player" },
    ({ player }) => seat(page, player),
    h("input", {
      ...field,
      required: true,
      autocomplete: "off",
      autocapitalize: "words",
      maxlength: LONGEST_TEXT,
      autofocus: focus,
    }),
    h("button", {}, glyph("plus"), msg("Add")),
    button("", () => page.act({ do: "add-player" }), plainApple("green"), msg("Add “{name}”", { name: guest })),
    bots && button("repeats", () => page.attempt({ do: "add-player", bot: true }), witch(), msg("Add a bot")),
  );
}

// The field empties at once, for the next name; a refused name comes back to be mended.
async function seat(page, field) {
  const name = field.value;
  field.value = "";
  const taken = await page.act({ do: "add-player", name });
  if (!taken && !field.value) field.value = name.trim();
  return taken;
}

/**
 * Seats a name that was typed but never entered; false if it was refused. Either way this waits for
 * a reply, after which the line-up holds every name that was still on its way.
 */
export async function seatTypedName(page) {
  const field = lobbyNameField();
  return field?.value.trim() ? seat(page, field) : page.act({ do: "ping" });
}

export function lobbyNameField() {
  return document.querySelector(".lineup .add-player input");
}

export function regulars(page) {
  const names = page.host.regulars;
  if (!names.length || page.host.no_room) return null;
  return h(
    "div",
    { key: "regulars", class: "regulars" },
    h("span", { class: "dim" }, msg("Regulars")),
    names.slice(0, REGULARS_SHOWN).map((name) => seatButton(page, name)),
    button("quiet", () => openSheet(page, msg("Regulars"), allRegulars), msg("All…")),
  );
}

function seatButton(page, name) {
  const onclick = () => page.act({ do: "add-player", name });
  return h(
    "button",
    // Translators: "Seat" is a verb.
    { key: name, type: "button", "aria-label": msg("Seat {name}", { name }), onclick },
    glyph("plus"),
    named(name),
  );
}

function allRegulars(page) {
  const forget = (name) => () =>
    confirm(
      page,
      msgWith("Forget {name}? Past games keep the name, and any cards that they added are still dealt.", { name: named(name) }),
      msg("Forget"),
      { do: "forget-regular", name },
      { stay: true },
    );
  const rows = page.host.regulars.map((name) =>
    h("li", { key: name }, page.host.no_room ? named(name) : seatButton(page, name), button("quiet", forget(name), msg("Forget"))),
  );
  return rows.length > 0 && h("ul", { class: "rows" }, rows);
}
