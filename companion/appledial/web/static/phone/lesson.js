// The slides on a phone: the table's lesson, or slides that this player leafs through alone.

/** @import { LessonView, SeatView, TableView } from "appledial/views" */

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { illustration, progress, slideButtons } from "../shared/slides.js";
import { msg } from "../shared/words.js";
import { redraw, send } from "./live.js";
import { button } from "./taps.js";

/**
 * The slides as this player has turned them. Touching the table's lesson makes it their own.
 * @type {LessonView | null}
 */
let own = null;
let hasLeftTablesLesson = false;
let wasTurn = false;

export async function openSlides() {
  own = { slides: await send({ do: "own-slides" }), place: 0 };
  redraw();
}

/**
 * @param {{ table: TableView, seat: SeatView }} view
 * @param {boolean} isTurn The table is waiting for this player. As that begins, their slides close.
 */
export function lessonScreen({ table, seat }, isTurn) {
  if (isTurn && !wasTurn) own = null;
  wasTurn = isTurn;
  if (!table.lesson) hasLeftTablesLesson = false;
  const lesson = own ?? (hasLeftTablesLesson ? null : table.lesson);
  if (!lesson || seat.status !== "seated") return null;
  const { slides, place } = lesson;
  const slide = slides[place];
  /** @param {number} to */
  const turnTo = (to) => {
    own = to < slides.length ? { slides, place: to } : null;
    hasLeftTablesLesson = true;
    redraw();
  };
  return {
    key: "lesson",
    lasting: true,
    page: place,
    title: slide.title,
    news: slide.text,
    body: h(
      "div",
      { class: "slide" },
      illustration(slide),
      h("p", { key: "text", class: "panel" }, slide.text),
      progress(place, slides.length),
    ),
    dock: slideButtons(place, slides.length, turnTo),
  };
}

/** @param {SeatView} seat */
export function lessonOffer({ lesson_offer: offer }) {
  const decline = () => send({ do: "decline-slides" });
  return (
    offer &&
    h(
      "div",
      { key: "lesson-offer", class: "lesson-offer" },
      h("p", { class: "grow" }, offer),
      button({ key: "slides" }, openSlides, msg("How to play")),
      button({ key: "no-slides", "aria-label": msg("No, thanks") }, decline, glyph("cross")),
    )
  );
}
