// The packs on the shelf, and the ways in to their cards.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { button, counted, iconButton, named, tickBox } from "./controls.js";
import { askName, inPlay, openPack, typeCard } from "./pack.js";
import { confirm, openOver } from "./sheet.js";
import { shelfCards } from "./shelf_cards.js";

/** @import { HostAction } from "appledial/actions" */
/** @import { HostView, PackListing } from "appledial/views" */
/** @import { Link } from "../shared/enquiry.js" */
/** @typedef {{ host: HostView, act: (action: HostAction) => Promise<unknown> } & Link<HostAction>} Page */

/** @param {{ prompts: number, answers: number }} pack */
export function cardCounts({ prompts, answers }) {
  return `${counted(prompts, "Brown Card")} and ${counted(answers, "Green Apple")}`;
}

/** @param {Page} page */
export function packList(page) {
  const { packs, banned, unseen_prompts: prompts, unseen_answers: answers } = page.host;
  return [
    h(
      "div",
      { key: "ways-in", class: "row" },
      button("primary", () => typeCard(page), glyph("quill"), "Type a card"),
      button("", () => askName(page), "New pack"),
      button("", () => openSearch(page), "Find a card"),
      banned > 0 && button("", () => openBanned(page), `Banned: ${banned.toLocaleString("en")}`),
    ),
    h(
      "ul",
      { class: "rows", "aria-label": "Packs" },
      packs.map((pack) => packRow(page, pack)),
    ),
    h(
      "p",
      { key: "unseen", class: "dim" },
      `Not yet seen, and so dealt first: ${cardCounts({ prompts, answers })}.`,
    ),
    guests(page),
  ];
}

/**
 * @param {Page} page
 * @param {PackListing} pack
 */
function packRow(page, pack) {
  const remove = () =>
    confirm(
      page,
      `Remove the pack ${pack.name}?`,
      "Remove",
      { do: "remove-pack", pack: pack.id },
      { stay: true },
    );
  const origin = pack.builtin ? "built in" : pack.source ? `from ${pack.source}` : "typed here";
  const detail = h("small", { class: "dim" }, `${cardCounts(pack)}, ${origin}`);
  const open = { type: "button", onclick: () => openPack(page, pack.id) };
  return h(
    "li",
    { key: pack.id, class: "pack" },
    inPlay(page, pack, h("span", {}, named(pack.name), detail)),
    !pack.builtin && iconButton(`Remove ${pack.name}`, remove, glyph("cross")),
    h("button", { ...open, "aria-label": `Open ${pack.name}` }, "Open"),
  );
}

/** @param {Page} page */
function openSearch(page) {
  openOver(page, "All the cards", shelfCards(page, "all"));
  document.getElementById("card-search")?.focus();
}

/** @param {Page} page */
function openBanned(page) {
  const cards = shelfCards(page, "banned");
  const link = { class: "button quiet", href: "/export/deck.csv?pack=banned", download: true };
  openOver(page, "Banned cards", () => [
    h(
      "div",
      { class: "row pack-tools" },
      h("p", {}, "These are not dealt, whichever pack they are in."),
      h("a", link, "Export"),
    ),
    cards(),
  ]);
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
  const note = h("small", { class: "dim" }, "Between games. Each is hidden until it is dealt.");
  const drop = () =>
    confirm(
      page,
      `Throw away ${counted(count, "card")} from guests, unseen?`,
      "Throw away",
      { do: "drop-guests-cards" },
      { stay: true },
    );
  const link = { class: "button quiet", href: "/export/deck.csv?pack=guests", download: true };
  return h(
    "div",
    { key: "guests", class: "stack" },
    tickBox(h("span", {}, "Guests may add cards on their phones", note), { checked, onchange }),
    count > 0 &&
      h(
        "div",
        { class: "row pack-tools" },
        h("p", {}, guestsCards(count)),
        h("a", { ...link, "aria-label": "Export the guests' cards" }, "Export"),
        button("quiet", drop, "Throw away…"),
      ),
    (count > 0 || leftOut) &&
      tickBox("Leave guests' cards out of the next game", { checked: leftOut, onchange: leaveOut }),
  );
}

/** @param {number} count */
export function guestsCards(count) {
  return `${counted(count, "card")} from guests, waiting`;
}
