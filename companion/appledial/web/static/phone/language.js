// This phone's language, which need not be the table's.

/** @import { TableView } from "appledial/views" */

import { LANGUAGES } from "/constants.js";
import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { LANGUAGE, msg } from "../shared/words.js";
import { live } from "./live.js";

/** @type {Record<string, string>} */
const NAMES = LANGUAGES;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** A globe, and each language by its own name, for someone who cannot read the page. */
export function languageChooser() {
  const options = Object.entries(NAMES).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === LANGUAGE }, name),
  );
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onchange = (event) => changeTo(event.currentTarget.value);
  return h(
    "label",
    { key: "language", class: "language" },
    glyph("globe"),
    h("select", { "aria-label": msg("Language"), onchange }, options),
  );
}

/** @param {string} code */
function changeTo(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `appledial_language=${code}; path=/; max-age=${YEAR_SECONDS}; SameSite=Lax`;
  // A `?lang=` in the present address would overrule the cookie.
  location.replace("/join");
}

/** For a guest who is writing a card, if this phone is not in the table's language. */
export function languageWarning() {
  const code = /** @type {TableView | null} */ (live.table)?.language;
  if (!code || code === LANGUAGE) return null;
  // Translators: The language is given by its own name, such as "Deutsch".
  const warning = msg(
    "Everyone sees your words as they are, so any language but the table's ({language}) could give you away.",
    { language: NAMES[code] },
  );
  return h("p", { key: "warning", id: "language-warning", class: "language-warning" }, warning);
}
