// The host's ways of putting a game right.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { button, named } from "./controls.js";
import { givingButtons } from "./giving.js";
import { joinCode, letPhonesIn } from "./join.js";
import { languageMenu } from "./language.js";
import { addPlayerForm, regulars, seated } from "./lineup.js";
import { mendButtons } from "./mends.js";
import { openPlayer } from "./player.js";
import { closeAfter, confirm, openSheet } from "./sheet.js";

export function openMending(page) {
  openSheet(page, msg("Put it right"), mending);
}

export function undo(page) {
  if (!page.host.undo) return; // A view has come that is not drawn yet.
  const { mark, text } = page.host.undo;
  confirm(page, text, msg("Undo"), { do: "undo", mark }, { about: () => page.host.undo });
}

function mending(page) {
  const { game, join_url: url } = page.table;
  if (!game) return null;
  return [
    h(
      "div",
      { class: "row" },
      page.host.undo && button("", () => undo(page), glyph("undo"), msg("Undo")),
      deviceSwitch(page),
      !game.outcome && phonesSwitch(page),
      givingButtons(page),
      mendButtons(page),
      languageMenu(page.table, (action) => closeAfter(() => page.act(action))),
    ),
    page.host.locked && h("p", { class: "dim" }, msg("This game has been exported, so its scores stand.")),
    h("h3", {}, game.outcome ? msg("A score or a name") : msg("A score, a name, a flat phone, or someone leaving")),
    h(
      "div",
      { class: "row" },
      game.players.map(({ name }) => button("", () => openPlayer(page, name), named(name))),
    ),
    h("h3", {}, game.outcome ? msg("For the next game") : msg("A late arrival")),
    game.outcome && seated(page, 0),
    addPlayerForm(page, { bots: false }),
    regulars(page),
    url
      ? joinCode(page.table, page.host.no_room ? msg("Scan to change phones") : msg("Or scan to take a seat"))
      : letPhonesIn(page),
  ];
}

function phonesSwitch(page) {
  const { game, lineup } = page.table;
  const on = !page.host.phones_chosen;
  const action = { do: "use-phones", game: game.game, dealt: Boolean(game.dealt), on };
  const label = on ? msg("Play on phones") : msg("Put phones away");
  const use = () => closeAfter(() => page.act(action));
  return lineup.some((each) => each.phone) && button("", use, label);
}

function deviceSwitch(page) {
  if (!page.host.has_dial) return null;
  const [device, label] =
    page.table.dial === "unused" ? ["dial", msg("Play on the dial")] : ["screen", msg("Play on screen")];
  return button("", () => closeAfter(() => page.act({ do: "use", device })), label);
}
