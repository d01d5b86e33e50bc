// What the narrator says as the table changes. Every word of it is in the public view.

/** @import { TableView } from "appledial/views" */

import { narrate } from "./sound.js";

/**
 * All that could be said of a view, in the order of speaking.
 * @param {TableView} table
 */
function lines({ game, lesson }) {
  if (lesson) {
    const { title, text } = lesson.slides[lesson.place];
    return [title, text];
  }
  if (!game) return [];
  const remark = game.game === "apple-dearie" ? game.remark?.text : "";
  return [game.call, remark, game.tip, game.outcome?.headline];
}

/**
 * Says whatever is in the new view that was not in the old one.
 * @param {TableView} before
 * @param {TableView} table
 */
export function narrateChange(before, table) {
  const said = lines(before);
  const fresh = lines(table).filter((line) => line && !said.includes(line));
  const { announcement } = table;
  if (announcement?.nudged.length && announcement.id !== before.announcement?.id) {
    fresh.unshift(announcement.text);
  }
  // The winner is named just after the last bite, and must not cut that short.
  narrate(fresh, { interrupt: !table.game?.outcome });
}
