// The lobby's one entry for the things that a table seldom needs.

import { LOBBY_WORDS as WORDS } from "/constants.js";
import { h } from "../shared/dom.js";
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
  openSheet(page, WORDS.settings, () => [
    entry(WORDS.birthdays, WORDS.about_birthdays, openBirthdays),
    entry(WORDS.box, WORDS.about_box, openBox),
    entry(WORDS.backups, WORDS.about_backups, openBackups),
  ]);
}
