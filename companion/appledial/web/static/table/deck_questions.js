// What the host is asked about a deck file, one question at a time, and the ways to read it again.

import { h } from "../shared/dom.js";
import { LANGUAGE, msg, msgWith, plural } from "../shared/words.js";
import { columnChooser, layoutOf } from "./columns.js";
import { button, form, named } from "./controls.js";

/** @import { Opening } from "./columns.js" */
/** @import { Question, Reply } from "./deck_files.js" */
/**
 * @typedef {object} Answering
 * @property {(told: Record<string, string>) => void} tell Reads the file again with this answer.
 * @property {(sheet: string, layout: object) => void} tellOfSheet The same, for one table.
 * @property {() => void} leave Gives the file up.
 * @property {() => void} redraw
 */

/**
 * The question to ask now: one that stops the file being read comes first.
 * @param {Reply} reply
 */
export function firstQuestion({ questions = [] }) {
  return questions.find((question) => question.blocks) ?? questions[0];
}

/**
 * @param {Reply} reply
 * @param {Answering} answering
 */
export function deckQuestions(reply, answering) {
  const question = firstQuestion(reply);
  const tables = reply.tables ?? [];
  const leave = button("quiet", answering.leave, msg("Leave it out"));
  if (question) return asked(question, reply, answering);
  if (reply.error && tables.length === 1) return chooser(tables[0], reply, answering, leave);
  const changes = tables.map((table) => foldedChooser(table, reply, answering));
  if (reply.error) return tables.length > 0 && [changes, row(leave)];
  return [!reply.shelved && kindQuestion(reply, answering), changes, blankForm(answering)];
}

/**
 * @param {Question} question
 * @param {Reply} reply
 * @param {Answering} answering
 */
function asked({ about, subject, why, blocks }, reply, answering) {
  const tables = reply.tables ?? [];
  const leaveLabel = tables.length > 1 ? msg("Leave the whole file out") : msg("Leave it out");
  const leave = button("quiet", answering.leave, leaveLabel);
  const words = h("p", { class: blocks && "refusal" }, h("b", {}, msg("Not added yet."), " "), why);
  /** @param {Record<string, string>} told */
  const tell = (told) => () => answering.tell(told);
  if (about === "blank") {
    const isBlank = button(
      "primary",
      tell({ blank: subject }),
      msg("“{mark}” marks a blank", { mark: subject }),
    );
    const isText = button("", tell({ blank: "_" }), msg("It is only text"));
    return [words, row(isBlank, isText, leave), blankForm(answering)];
  }
  if (about === "bullets") {
    // Translators: "them" and "They" are the bullets or numbers that open the cards.
    const remove = button("primary", tell({ bullets: "remove" }), msg("Take them off"));
    const keep = button("", tell({ bullets: "keep" }), msg("They are part of the cards"));
    return [words, row(remove, keep, leave)];
  }
  // A workbook may have many sheets, all of which were guessed rightly.
  const hasMore = !reply.error && (reply.questions ?? []).length > 1;
  const accept = hasMore && button("", tell({ ask: "0" }), msg("Add the file as shown above"));
  const table = tables.find(({ sheet }) => sheet === subject);
  let asking = h("p", {}, msg("How should this table be read?"));
  if (tables.length > 1) {
    const sheet = h("b", {}, named(subject));
    asking = h("p", {}, msgWith("How should the sheet {sheet} be read?", { sheet }));
  }
  return [words, asking, table && chooser(table, reply, answering, accept, leave)];
}

/**
 * @param {Reply} reply
 * @param {Answering} answering
 */
function kindQuestion(reply, { tell, leave }) {
  const count = reply.guessed.toLocaleString(LANGUAGE);
  const words = plural(
    "For {count} card, the kind is a guess. Is it right?",
    "For {count} cards, the kind is a guess. Is it right?",
    reply.guessed,
    { count },
  );
  return [
    h("p", {}, h("b", {}, msg("Not added yet."), " "), words),
    row(
      button("primary", () => tell({ ask: "0" }), msg("Yes, add them")),
      button("", () => tell({ kind: "prompt" }), msg("All Brown Cards")),
      button("", () => tell({ kind: "answer" }), msg("All Green Apples")),
      button("quiet", leave, msg("Leave it out")),
    ),
  ];
}

/**
 * @param {Opening} table
 * @param {Reply} reply
 * @param {Answering} answering
 * @param {unknown[]} otherButtons
 */
function chooser(table, reply, { tellOfSheet, redraw }, ...otherButtons) {
  const read = () => tellOfSheet(table.sheet, layoutOf(table));
  const leaveSheet = () => tellOfSheet(table.sheet, { left_out: true });
  return h(
    "div",
    { key: `sheet ${table.sheet}` },
    columnChooser(table, reply, redraw),
    row(
      button("primary", read, msg("Read it this way")),
      (reply.tables ?? []).length > 1 && button("", leaveSheet, msg("Leave this sheet out")),
      otherButtons,
    ),
  );
}

/**
 * @param {Opening} table
 * @param {Reply} reply
 * @param {Answering} answering
 */
function foldedChooser(table, reply, answering) {
  const sheet = named(table.sheet);
  /** @type {unknown} */
  let summary = msg("Change the columns");
  if (table.left_out) summary = msgWith("Read the sheet that was left out: {sheet}", { sheet });
  else if ((reply.tables ?? []).length > 1)
    summary = msgWith("Change the columns: {sheet}", { sheet });
  const props = { key: `columns ${table.sheet}` };
  return h("details", props, h("summary", {}, summary), chooser(table, reply, answering));
}

/** @param {Answering} answering */
function blankForm({ tell }) {
  const input = h("input", { name: "blank", required: true, pattern: ".*\\S.*", maxlength: 20 });
  /** @param {{ blank: HTMLInputElement }} fields */
  const submit = ({ blank }) => tell({ blank: blank.value });
  return h(
    "details",
    { key: "blank" },
    h("summary", {}, msg("Name another mark for a blank")),
    form(
      {},
      submit,
      h("label", { class: "field" }, h("span", {}, msg("This file writes a blank as")), input),
      row(h("button", { type: "submit" }, msg("Use this mark"))),
    ),
  );
}

/** @param {unknown[]} buttons */
function row(...buttons) {
  return h("div", { class: "row" }, buttons);
}
