// The question that the table asks when a seat's new name may be another person's.

import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { button } from "./controls.js";
import { openSheet } from "./sheet.js";

/** @import { Page } from "./packs.js" */

/**
 * @param {Page} page
 * @param {string} question
 * @param {(same: boolean) => unknown} answer
 */
export function askSamePerson(page, question, answer) {
  openSheet(page, msg("The same person?"), () => [
    h("p", {}, question),
    h(
      "div",
      { class: "row" },
      button("", () => answer(true), msg("The same person")),
      button("", () => answer(false), msg("Someone else")),
    ),
  ]);
}
