// The changes that the table says it would take, each asked about in the table's own words.

import { h } from "../shared/dom.js";
import { button } from "./controls.js";
import { confirm } from "./sheet.js";

/** @import { HostView, Question, TableView } from "appledial/views" */
/** @typedef {{ host: HostView, table: TableView }} Page */

/**
 * @param {Page} page
 * @param {string} [name] Whose. With none, those for the whole game.
 */
function offered({ host }, name) {
  return (name ? host.mending.find((each) => each.name === name) : host)?.mends ?? [];
}

/**
 * @param {Page} page
 * @param {string} [name]
 */
export function mendButtons(page, name) {
  return offered(page, name).map((mend) =>
    button("", () => askMend(page, mend.do, name), mend.question.label),
  );
}

/**
 * @param {Page} page
 * @param {string} message
 * @param {string} [name]
 */
export function askMend(page, message, name) {
  const about = () => ({
    round_key: page.table.game?.round_key,
    question: offered(page, name).find((mend) => mend.do === message)?.question,
  });
  const { round_key, question } = about();
  if (!question) return;
  confirmMend(page, question, { do: message, name, round_key }, about);
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {object} action
 * @param {() => unknown} about The question is withdrawn if this changes.
 */
export function confirmMend(page, { label, title, cost }, action, about) {
  confirm(page, [h("b", {}, title), " ", cost], label, action, { about });
}
