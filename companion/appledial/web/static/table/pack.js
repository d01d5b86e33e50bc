// One pack, opened: its cards, and for the table's own packs the form that adds more.

import { LANGUAGES, LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { complain } from "../shared/toast.js";
import { inPageLanguage, msg } from "../shared/words.js";
import { button, form, tickBox } from "./controls.js";
import { goBack, openOver } from "./sheet.js";
import { hostForm, shelfCards } from "./shelf_cards.js";

/** @import { AnyCard, PackView } from "appledial/views" */
/** @import { Page } from "./packs.js" */

// Translators: The name of the first pack that the host types cards into.
const FIRST_NAME = msg("Our own cards");

/** @type {ReturnType<typeof hostForm> | undefined} One for all packs: a card may be under way. */
let typing;
let making = false;

/**
 * @param {Page} page
 * @param {number} id
 */
export function openPack(page, id) {
  typing ??= hostForm(page);
  const { draw, open, focus } = typing;
  const cards = shelfCards(page, id);
  const listing = () => page.host.packs.find((pack) => pack.id === id);
  /** @param {AnyCard} card */
  const save = (card) => page.send({ do: "save-card", pack: id, card });
  const body = () => {
    const pack = listing();
    if (!pack) return undefined;
    if (pack.builtin) return [tools(page, pack), aboutBuiltIn(pack), cards()];
    return [draw(msg("Add card"), save), tools(page, pack), marks(page, pack), cards()];
  };
  open();
  openOver(page, () => listing()?.name, body);
  if (listing()?.typed) focus();
}

/**
 * @param {Page} page
 * @param {PackView} pack
 */
function tools(page, pack) {
  const href = inPageLanguage(`/export/deck.csv?pack=${pack.id}`);
  return h(
    "div",
    { key: "tools", class: "row pack-tools" },
    inPlay(page, pack, msg("In play")),
    !pack.builtin && button("quiet", () => askName(page, pack), msg("Rename")),
    h("a", { class: "button quiet", href, download: true }, msg("Export")),
  );
}

/** @param {PackView} pack */
function aboutBuiltIn(pack) {
  return h("p", { key: "about", class: "dim" }, pack.about, " · ", pack.languages);
}

/**
 * Who one of the table's own packs suits, and which language it is in.
 * @param {Page} page
 * @param {PackView} pack
 */
function marks(page, pack) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const markForChildren = (event) =>
    page.act({ do: "mark-for-children", pack: pack.id, on: event.currentTarget.checked });
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const markLanguage = (event) =>
    page.act({ do: "mark-language", pack: pack.id, language: event.currentTarget.value });
  const options = [["", msg("Another language")], ...Object.entries(LANGUAGES)].map(
    ([code, name]) => h("option", { value: code, selected: code === pack.language }, name),
  );
  return h(
    "div",
    { key: "marks", class: "row pack-tools" },
    tickBox(msg("Suitable for children"), {
      checked: pack.for_children,
      onchange: markForChildren,
    }),
    h(
      "label",
      { class: "pack-language" },
      msg("Language of the cards"),
      h("select", { onchange: markLanguage }, options),
    ),
  );
}

/**
 * @param {Page} page
 * @param {PackView} pack
 * @param {unknown} label
 */
export function inPlay(page, pack, label) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = (event) =>
    page.act({ do: "choose-pack", pack: pack.id, chosen: event.currentTarget.checked });
  return tickBox(label, { checked: pack.chosen, disabled: pack.fixed, onchange });
}

/**
 * Opens the newest pack that was typed here, which is made if there is none.
 * @param {Page} page
 */
export function typeCard(page) {
  const typed = page.host.packs.filter((pack) => pack.typed).at(-1);
  return typed ? openPack(page, typed.id) : makePack(page, FIRST_NAME);
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function makePack(page, name, made = () => {}) {
  if (making) return;
  making = true;
  const id = await page.send({ do: "name-pack", name }).catch(complain);
  making = false;
  if (id === undefined) return;
  made();
  openPack(page, id);
}

/**
 * Names a new pack, or renames this one.
 * @param {Page} page
 * @param {PackView} [pack]
 */
export function askName(page, pack) {
  /** @param {Record<string, HTMLInputElement>} fields */
  const submit = async ({ "pack-name": { value: name } }) => {
    const back = () => goBack(page, body);
    if (!pack) await makePack(page, name, back);
    else if (await page.act({ do: "name-pack", name, pack: pack.id })) back();
  };
  const input = { id: "pack-name", required: true, dir: "auto", maxlength: LONGEST_TEXT };
  const body = () =>
    form(
      { class: "stack" },
      submit,
      h("label", { for: input.id }, msg("The pack's name")),
      h("input", { ...input, autocomplete: "off", value: pack?.name }),
      h("button", { class: "primary" }, pack ? msg("Rename") : msg("Make the pack")),
    );
  openOver(page, pack ? msg("Rename the pack") : msg("A new pack"), body);
  document.getElementById(input.id)?.focus();
}
