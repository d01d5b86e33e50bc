// The table's language: the host's menu for it, and the reload by which a page follows it.
//
// A page's words are loaded once, so it changes language by loading again. What must outlast that
// travels in `history.state`, which belongs to this tab and works where storage is forbidden.

import { LANGUAGES } from "/constants.js";
import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { inPageLanguage, LANGUAGE, msg } from "../shared/words.js";

/** @import { HostAction } from "appledial/actions" */
/** @import { TableView } from "appledial/views" */

const chosenInAddress = new URLSearchParams(location.search).has("lang");

/** The change that the page last reloaded for. If that did not bring it about, nor would another. */
let lastChange = history.state?.change;
let draft = history.state?.draft;
history.replaceState(null, "");

/**
 * A link to a page that finds its own language, unless this page's address has chosen one.
 * @param {string} path
 */
export function withChosenLanguage(path) {
  return chosenInAddress ? inPageLanguage(path) : path;
}

/**
 * @param {TableView} table
 * @param {(action: HostAction) => Promise<boolean>} act Resolves to whether it was taken.
 */
export function languageMenu(table, act) {
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onchange = async ({ currentTarget: menu }) => {
    const taken = await act({ do: "set-language", language: menu.value });
    if (!taken) menu.value = table.language;
  };
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === table.language }, name),
  );
  return h(
    "label",
    { key: "language", class: "table-language" },
    glyph("globe"),
    h("select", { "aria-label": msg("The table's language"), onchange }, options),
  );
}

/**
 * Call this after each drawing. It waits for an open dialog, which may hold the host's edits.
 * @param {{ table: TableView | null, online: boolean }} page
 * @param {() => unknown} [makeDraft] Gives what `takeDraft` will return after the reload.
 */
export function followLanguage({ table, online }, makeDraft) {
  if (chosenInAddress || !table || !online || document.querySelector("dialog[open]")) return;
  const change = `${LANGUAGE} to ${table.language}`;
  if (change === lastChange) return;
  lastChange = change;
  if (table.language === LANGUAGE) return;
  history.replaceState({ change, draft: makeDraft?.() }, "");
  location.reload();
}

/** The draft from before the reload, the first time that it is asked for. */
export function takeDraft() {
  const taken = draft;
  draft = undefined;
  return taken;
}
