// What the host is asked about a deck file, one question at a time, and the ways to read it again.

import { h } from "../shared/dom.js";
import { columnChooser, layoutOf } from "./columns.js";
import { button, counted, form, named } from "./controls.js";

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
  const leave = button("quiet", answering.leave, "Leave it out");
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
  const leaveLabel = tables.length > 1 ? "Leave the whole file out" : "Leave it out";
  const leave = button("quiet", answering.leave, leaveLabel);
  const words = h("p", { class: blocks && "refusal" }, h("b", {}, "Not added yet. "), why);
  /** @param {Record<string, string>} told */
  const tell = (told) => () => answering.tell(told);
  if (about === "blank") {
    const isBlank = button("primary", tell({ blank: subject }), `“${subject}” marks a blank`);
    const isText = button("", tell({ blank: "_" }), "It is only text");
    return [words, row(isBlank, isText, leave), blankForm(answering)];
  }
  if (about === "bullets") {
    const remove = button("primary", tell({ bullets: "remove" }), "Take them off");
    const keep = button("", tell({ bullets: "keep" }), "They are part of the cards");
    return [words, row(remove, keep, leave)];
  }
  // A workbook may have many sheets, all of which were guessed rightly.
  const hasMore = !reply.error && (reply.questions ?? []).length > 1;
  const accept = hasMore && button("", tell({ ask: "0" }), "Add the file as shown above");
  const table = tables.find(({ sheet }) => sheet === subject);
  let asking = h("p", {}, "How should this table be read?");
  if (tables.length > 1) {
    asking = h("p", {}, "How should the sheet ", h("b", {}, named(subject)), " be read?");
  }
  return [words, asking, table && chooser(table, reply, answering, accept, leave)];
}

/**
 * @param {Reply} reply
 * @param {Answering} answering
 */
function kindQuestion(reply, { tell, leave }) {
  const words = `For ${counted(reply.guessed, "card")}, the kind is a guess. Is it right?`;
  return [
    h("p", {}, h("b", {}, "Not added yet. "), words),
    row(
      button("primary", () => tell({ ask: "0" }), "Yes, add them"),
      button("", () => tell({ kind: "prompt" }), "All Brown Cards"),
      button("", () => tell({ kind: "answer" }), "All Green Apples"),
      button("quiet", leave, "Leave it out"),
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
      button("primary", read, "Read it this way"),
      (reply.tables ?? []).length > 1 && button("", leaveSheet, "Leave this sheet out"),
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
  /** @type {unknown} */
  let summary = "Change the columns";
  if (table.left_out) summary = ["Read the sheet that was left out: ", named(table.sheet)];
  else if ((reply.tables ?? []).length > 1) summary = ["Change the columns: ", named(table.sheet)];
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
    h("summary", {}, "Name another mark for a blank"),
    form(
      {},
      submit,
      h("label", { class: "field" }, h("span", {}, "This file writes a blank as"), input),
      row(h("button", { type: "submit" }, "Use this mark")),
    ),
  );
}

/** @param {unknown[]} buttons */
function row(...buttons) {
  return h("div", { class: "row" }, buttons);
}
