// The table's lesson, which takes the place of the lobby or the game, and the offer of one.

/** @import { HostAction } from "appledial/actions" */
/** @import { HostView, LessonView, TableView } from "appledial/views" */
/** @typedef {{ table: TableView, host: HostView | null, act: (action: HostAction) => unknown }} Page */

import { h } from "../shared/dom.js";
import { illustration, progress, slideButtons } from "../shared/slides.js";
import { msg } from "../shared/words.js";
import { button } from "./controls.js";
import { fitted } from "./fit.js";

/**
 * @param {Page} page
 * @param {LessonView} view
 */
export function lesson(page, { slides, place }) {
  const slide = slides[place];
  /** @param {number} to */
  const turnTo = (to) => page.act({ do: "turn-slide", place: to });
  return fitted(
    "lesson",
    { key: "lesson", class: "lesson" },
    illustration(slide),
    h(
      "div",
      { key: "words", class: "slide-words", "aria-live": "polite" },
      h("h2", {}, slide.title),
      h("p", {}, slide.text),
    ),
    progress(place, slides.length),
    page.host &&
      h("div", { key: "turn", class: "row" }, slideButtons(place, slides.length, turnTo)),
  );
}

/**
 * The host's two answers to the offer of a lesson.
 * @param {Page} page
 * @param {NonNullable<TableView["game"]>} game
 */
export function offerButtons(page, { game }) {
  return [
    button("primary", () => page.act({ do: "teach", game }), msg("Learn it in a minute")),
    button("", () => page.act({ do: "decline-slides" }), msg("No, thanks")),
  ];
}
