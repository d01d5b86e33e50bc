// A list of the shelf's cards, a page at a time: a pack's, the banned, or all that a search finds.

import { LONGEST_TEXT } from "/constants.js";
import { cardForm } from "../shared/card_form.js";
import { cardKey, cardRow, rowButton, tell } from "../shared/card_row.js";
import { h } from "../shared/dom.js";
import { drafts } from "../shared/drafts.js";
import { enquiry } from "../shared/enquiry.js";
import { LANGUAGE, msg, plural } from "../shared/words.js";
import { button } from "./controls.js";

/** @import { AnyCard, Found, ShelfCard } from "appledial/views" */
/** @import { Page } from "./packs.js" */

/** A search reads every card, so it waits for a pause in the typing. */
const PAUSE_MS = 200;

/** @param {ShelfCard} entry */
const rowKey = ({ pack, card }) => `${pack} ${cardKey(card)}`;

/**
 * How many cards were found and, if that is more than a page, which of them are listed.
 * @param {number} skipped
 * @param {number} listed
 * @param {number} total
 */
function howMany(skipped, listed, total) {
  const count = total.toLocaleString(LANGUAGE);
  if (listed === 0 || listed === total)
    return plural("{count} card", "{count} cards", total, { count });
  const values = { first: skipped + 1, last: skipped + listed, count };
  return plural(
    "{first} to {last} of {count} card",
    "{first} to {last} of {count} cards",
    total,
    values,
  );
}

/**
 * A card form whose draft this browser keeps.
 * @param {Page} page
 * @param {AnyCard} [was]
 */
export function hostForm(page, was) {
  const [id, scope] = was ? ["edited-card", cardKey(was)] : ["new-card", ""];
  const { recall, remember } = drafts(`appledial.1.${id}`, page.redraw);
  /** @param {unknown} draft */
  const write = (draft) => remember(id, scope, draft);
  const form = cardForm(id, page, { read: () => recall(id, scope), write }, was);
  return { ...form, discard: () => write(null) };
}

/**
 * Returns what draws the list.
 * @param {Page} page
 * @param {number | "banned" | "all"} among
 */
export function shelfCards(page, among) {
  const find = enquiry(page);
  let words = "";
  /** What the search field was made with: it is made again after a visit to another sheet. */
  let preset = "";
  /** The page that was last asked for. Until it arrives, the list still shows an earlier one. */
  let wanted = 0;
  let timer = 0;
  /** @type {{ key: string, form: ReturnType<typeof hostForm> } | null} */
  let editing = null;
  /**
   * A card that leaves the list keeps its row, to be undone there.
   * @type {Map<string, { entry: ShelfCard, at: number }>}
   */
  const gone = new Map();

  /** @param {number} to */
  function turn(to) {
    wanted = to;
    gone.clear();
    page.redraw();
    document.getElementById("card-search")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {{ currentTarget: HTMLInputElement }} event */
  function oninput({ currentTarget: { value } }) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      words = value;
      turn(0);
    }, PAUSE_MS);
  }

  /** @param {ShelfCard} entry */
  function edit(entry) {
    const form = hostForm(page, entry.card);
    editing = { key: rowKey(entry), form };
    gone.delete(editing.key);
    page.redraw();
    requestAnimationFrame(() => {
      form.focus();
      document.activeElement?.scrollIntoView({ block: "center" });
    });
  }

  /**
   * @param {number} pack
   * @param {AnyCard} was
   * @param {NonNullable<typeof editing>} mine
   */
  function editor(pack, was, mine) {
    const close = () => {
      if (editing === mine) editing = null;
      mine.form.discard();
    };
    /** @param {AnyCard} card */
    const save = (card) => page.send({ do: "save-card", pack, card, was }).then(tell).then(close);
    const props = { key: "editor", "data-unsaved": mine.form.typed() !== was.text };
    return h("li", props, mine.form.draw(msg("Save"), save, button("", close, msg("Cancel"))));
  }

  /**
   * @param {ShelfCard} entry
   * @param {number} at
   * @param {boolean} listed
   */
  function row(entry, at, listed) {
    const { card, pack, editable } = entry;
    const key = rowKey(entry);
    const banned = entry.banned && listed;
    const home = among !== pack && page.host.packs.find(({ id }) => id === pack)?.name;
    const look = { key, struck: banned, notes: [home, banned && msg("banned")] };
    /** @param {Parameters<Page["act"]>[0]} action */
    const takeOut = async (action) => {
      // A second tap, before the list has caught up, is refused and must not cost the row.
      const again = gone.has(key);
      gone.set(key, { entry, at });
      if (!(await page.act(action)) && !again) gone.delete(key);
    };
    const act = among === "banned" && banned ? takeOut : page.act;
    const flip = () => act({ do: "ban", card, on: !banned });
    const ban = rowButton("ban", banned ? msg("Undo ban") : msg("Ban"), card, flip);
    if (pack === null || !editable || among === "banned") return cardRow(card, look, ban);
    if (editing?.key === key) return editor(pack, card, editing);
    if (!listed) {
      const undo = rowButton("delete", msg("Undo"), card, () =>
        page.act({ do: "put-back-card", pack, card }),
      );
      return cardRow(card, { key, struck: true, notes: [home, msg("deleted")] }, undo);
    }
    return cardRow(
      card,
      look,
      rowButton("edit", msg("Edit"), card, () => edit(entry)),
      ban,
      rowButton("delete", msg("Delete"), card, () => takeOut({ do: "delete-card", pack, card })),
    );
  }

  /** @param {ShelfCard[]} cards */
  function rows(cards) {
    const listed = new Set(cards.map(rowKey));
    const shown = [...cards];
    for (const [key, { entry, at }] of [...gone].sort((a, b) => a[1].at - b[1].at)) {
      if (!listed.has(key)) shown.splice(at, 0, entry);
    }
    return shown.map((entry, at) => row(entry, at, listed.has(rowKey(entry))));
  }

  /** @param {Found} found */
  function results({ cards, skipped, total, page_count }) {
    // Two clicks can come between one drawing and the next, so each click checks again.
    const hasPrevious = () => wanted > 0;
    const hasNext = () => wanted + 1 < page_count;
    const none = words ? msg("No card has those words.") : msg("No cards here yet.");
    return [
      h(
        "p",
        { class: "dim", role: "status" },
        total ? howMany(skipped, cards.length, total) : none,
      ),
      h("ul", { class: "card-list", "aria-label": msg("Cards") }, rows(cards)),
      h(
        "div",
        { class: "row" },
        hasPrevious() &&
          button("repeats", () => hasPrevious() && turn(wanted - 1), msg("Previous")),
        hasNext() && button("repeats", () => hasNext() && turn(wanted + 1), msg("Next")),
      ),
    ];
  }

  return () => {
    const action = { among, words, page: wanted, language: LANGUAGE };
    const { result, refusal } = find({ do: "find-cards", ...action }, page.host.shelf_mark);
    const label = typeof among === "number" ? msg("Search this pack") : msg("Search these cards");
    if (!document.getElementById("card-search")) preset = words;
    const search = { id: "card-search", type: "search", dir: "auto", maxlength: LONGEST_TEXT };
    return h(
      "div",
      { key: "cards", class: "stack" },
      h("input", { ...search, "aria-label": label, placeholder: label, value: preset, oninput }),
      result
        ? results(result)
        : h("p", { class: refusal ? "refusal" : "dim" }, refusal || msg("Looking…")),
    );
  };
}
