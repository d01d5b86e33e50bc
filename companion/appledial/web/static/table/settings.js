// The lobby's one entry for the things that a table seldom needs.

import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { openBackups } from "./backups.js";
import { openBirthdays } from "./birthdays.js";
import { button } from "./controls.js";
import { openSheet } from "./sheet.js";
import { openBox } from "./shelf.js";

/** @import { Page } from "./backups.js" */

/** @param {Page} page */
export function openSettings(page) {
  /** @type {(label: string, about: string, open: (page: Page) => void) => HTMLElement} */
  const entry = (label, about, open) =>
    h(
      "div",
      { class: "preset" },
      button("", () => open(page), label),
      h("small", { class: "dim" }, about),
    );
  openSheet(page, msg("Settings"), () => [
    entry(
      msg("Birthdays…"),
      msg("Let birthdays decide who picks first in Rotten Apples."),
      openBirthdays,
    ),
    entry(
      msg("Box…"),
      msg("See the apples of Apple Dearie, or use a box file of your own."),
      openBox,
    ),
    entry(
      msg("Backups…"),
      msg("Save a copy of your games and cards, or put one back."),
      openBackups,
    ),
  ]);
}
