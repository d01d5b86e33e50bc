// The packs on the shelf, and the ways in to their cards.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { inPageLanguage, LANGUAGE, msg, msgIn, plural } from "../shared/words.js";
import { button, iconButton, named, tickBox } from "./controls.js";
import { askName, inPlay, openPack, typeCard } from "./pack.js";
import { confirm, openOver } from "./sheet.js";
import { shelfCards } from "./shelf_cards.js";

/** @import { HostAction } from "appledial/actions" */
/** @import { HostView, PackView } from "appledial/views" */
/** @import { Link } from "../shared/enquiry.js" */
/** @typedef {{ host: HostView, act: (action: HostAction) => Promise<unknown> } & Link<HostAction>} Page */

const PACKS_NAMED = 5;

/** @param {{ prompts: number, answers: number }} pack */
export function cardCounts({ prompts, answers }) {
  const browns = plural("{count} Brown Card", "{count} Brown Cards", prompts, {
    count: prompts.toLocaleString(LANGUAGE),
  });
  const greens = plural("{count} Green Apple", "{count} Green Apples", answers, {
    count: answers.toLocaleString(LANGUAGE),
  });
  // Translators: Two counts, such as "3 Brown Cards" and "20 Green Apples".
  return msg("{browns} and {greens}", { browns, greens });
}

/**
 * For the lobby: the children's switch, and the packs in play with who they suit.
 * @param {Page} page
 */
export function packsInPlay(page) {
  const { packs, children, guests_cards: waiting, guests_left_out: leftOut } = page.host;
  const chosen = packs.filter((pack) => pack.chosen);
  const more = chosen.length - PACKS_NAMED;
  const heading = chosen.length ? msg("Packs in play:") : msg("No pack is in play.");
  /** @param {unknown[]} words */
  const tag = (...words) => h("span", { class: "tag" }, words);
  /** @param {PackView} pack */
  const packTag = (pack) =>
    tag(named(pack.name), h("small", {}, pack.suits, " · ", pack.languages));
  const line = h(
    "span",
    { key: "packs", class: "packs-in-play" },
    h("span", { class: "dim" }, heading),
    chosen.slice(0, PACKS_NAMED).map(packTag),
    // Translators: After the names of some packs of cards.
    more > 0 && tag(plural("and {count} more", "and {count} more", more)),
    waiting > 0 && !leftOut && !children && tag(guestsCards(waiting)),
    waiting > 0 && children && h("span", { class: "dim" }, guestsCardsWait()),
  );
  return [childrenSwitch(page), line];
}

/**
 * @param {Page} page
 * @param {unknown} [note]
 */
function childrenSwitch(page, note) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = (event) => page.act({ do: "set-children", on: event.currentTarget.checked });
  const label = h("span", {}, msg("Children are playing"), note);
  return tickBox(label, { checked: page.host.children, onchange });
}

function guestsCardsWait() {
  return msg("While children are playing, guests' cards are neither added nor dealt.");
}

/** @param {Page} page */
export function packList(page) {
  const { packs, banned, unseen_prompts: prompts, unseen_answers: answers } = page.host;
  const bans = msg("Banned: {number}", { number: banned.toLocaleString(LANGUAGE) });
  const unseen = cardCounts({ prompts, answers });
  const rule = msg("Only the Family pack is dealt, with any that you mark for children.");
  return [
    h(
      "div",
      { key: "ways-in", class: "row" },
      button("primary", () => typeCard(page), glyph("quill"), msg("Type a card")),
      button("", () => askName(page), msg("New pack")),
      button("", () => openSearch(page), msg("Find a card")),
      banned > 0 && button("", () => openBanned(page), bans),
    ),
    childrenSwitch(page, h("small", { class: "dim" }, rule)),
    h(
      "ul",
      { class: "rows", "aria-label": msg("Packs") },
      packs.map((pack) => packRow(page, pack)),
    ),
    h(
      "p",
      { key: "unseen", class: "dim" },
      msg("Not yet seen, and so dealt first: {cards}.", { cards: unseen }),
    ),
    guests(page),
  ];
}

/**
 * @param {Page} page
 * @param {PackView} pack
 */
function packRow(page, pack) {
  const { name } = pack;
  const remove = () =>
    confirm(
      page,
      msg("Remove the pack {name}?", { name }),
      msg("Remove"),
      { do: "remove-pack", pack: pack.id },
      { stay: true },
    );
  const details = [
    h("small", { class: "dim" }, cardCounts(pack), ", ", pack.origin),
    h("small", { class: "dim" }, pack.about, " · ", pack.languages),
  ];
  const open = { type: "button", onclick: () => openPack(page, pack.id) };
  return h(
    "li",
    { key: pack.id, class: "pack" },
    inPlay(page, pack, h("span", {}, named(name), details)),
    !pack.builtin && iconButton(msg("Remove {name}", { name }), remove, glyph("cross")),
    h("button", { ...open, "aria-label": msg("Open {name}", { name }) }, msgIn("a pack", "Open")),
  );
}

/** @param {Page} page */
function openSearch(page) {
  openOver(page, msg("All the cards"), shelfCards(page, "all"));
  document.getElementById("card-search")?.focus();
}

/** @param {Page} page */
function openBanned(page) {
  const cards = shelfCards(page, "banned");
  const link = exportLink("banned");
  openOver(page, msg("Banned cards"), () => [
    h(
      "div",
      { class: "row pack-tools" },
      h("p", {}, msg("These are not dealt, whichever pack they are in.")),
      h("a", link, msg("Export")),
    ),
    cards(),
  ]);
}

/** @param {"banned" | "guests"} pack */
function exportLink(pack) {
  const href = inPageLanguage(`/export/deck.csv?pack=${pack}`);
  return { class: "button quiet", href, download: true };
}

/**
 * Only their number is shown, since this page may be on the TV.
 * @param {Page} page
 */
function guests(page) {
  const { guests_add: checked, guests_cards: count, guests_left_out: leftOut } = page.host;
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = (event) => page.act({ do: "let-guests-add", on: event.currentTarget.checked });
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const leaveOut = (event) =>
    page.act({ do: "leave-guests-cards-out", on: event.currentTarget.checked });
  const usually = msg("Between games. Each is hidden until it is dealt.");
  const note = h("small", { class: "dim" }, page.host.children ? guestsCardsWait() : usually);
  const drop = () =>
    confirm(
      page,
      plural(
        "Throw away {count} card from guests, unseen?",
        "Throw away {count} cards from guests, unseen?",
        count,
      ),
      msg("Throw away"),
      { do: "drop-guests-cards" },
      { stay: true },
    );
  const link = exportLink("guests");
  return h(
    "div",
    { key: "guests", class: "stack" },
    tickBox(h("span", {}, msg("Guests may add cards on their phones"), note), {
      checked,
      onchange,
    }),
    count > 0 &&
      h(
        "div",
        { class: "row pack-tools" },
        h("p", {}, guestsCards(count)),
        h("a", { ...link, "aria-label": msg("Export the guests' cards") }, msg("Export")),
        button("quiet", drop, msg("Throw away…")),
      ),
    (count > 0 || leftOut) &&
      tickBox(msg("Leave guests' cards out of the next game"), {
        checked: leftOut,
        onchange: leaveOut,
      }),
  );
}

/** @param {number} count */
export function guestsCards(count) {
  return plural("{count} card from guests, waiting", "{count} cards from guests, waiting", count);
}
