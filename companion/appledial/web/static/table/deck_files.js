// What was read from each deck file that the host chose, and the questions that it leaves.

import { h } from "../shared/dom.js";
import { columnChooser } from "./columns.js";
import { button, counted } from "./controls.js";
import { cardCounts } from "./packs.js";
import { upload } from "./upload.js";

/** @import { Opening } from "./columns.js" */
/** @typedef {{ redraw: () => void }} Page */
/**
 * @typedef {object} Reply A refusal has only its `error`, and perhaps an `opening` with `roles`.
 * @property {string} [error]
 * @property {Opening | null} [opening]
 * @property {Record<string, string>} roles
 * @property {number} prompts
 * @property {number} answers
 * @property {{ prompts: { text: string }[], answers: string[] }} samples
 * @property {number} guessed
 * @property {boolean} shelved
 * @property {string[]} unticked
 * @property {string[]} warnings
 * @property {{ where: string, why: string }[]} skipped
 * @property {number} skipped_count
 */
/** @typedef {{ file: File, query: Record<string, string>, reply?: Reply }} Report */

/** @type {Report[]} */
let reports = [];

/** A file that waits for the host's word stays listed, or it would seem to have been added. */
export function forgetSettled() {
  reports = reports.filter(({ reply }) => !reply || isAsking(reply));
}

/**
 * @param {Page} page
 * @param {File[]} files
 */
export async function addDecks(page, files) {
  forgetSettled();
  const added = files.map((file) => ({ file, query: {} }));
  const others = reports.filter(({ file }) => !files.some(({ name }) => name === file.name));
  reports = [...added, ...others];
  for (const report of added) await read(page, report, { ask: "1" });
}

/** @param {Page} page */
export function deckReports(page) {
  return reports.map((report) => {
    const { file, reply } = report;
    const name = h("b", {}, `${file.name}: `);
    if (!reply) return h("div", { key: file.name, class: "upload" }, name, "reading…");
    return h(
      "div",
      { key: file.name, class: ["upload", isAsking(reply) && "asking"] },
      reply.error ? h("div", { class: "refusal" }, reply.error) : [name, account(reply)],
      questions(page, report, reply),
    );
  });
}

/** @param {Reply} reply */
function isAsking(reply) {
  return Boolean(reply.error ? reply.opening : !reply.shelved);
}

/**
 * @param {Page} page
 * @param {Report} report
 * @param {Report["query"]} query
 */
async function read(page, report, query) {
  Object.assign(report, { query, reply: undefined });
  page.redraw();
  report.reply = await upload("/api/decks", report.file, query);
  page.redraw();
}

/** @param {Reply} reply */
function account(reply) {
  const { samples, unticked, skipped, skipped_count: count, warnings } = reply;
  const prompts = samples.prompts.map((card) => card.text);
  const reasons = skipped.map(({ where, why }) => `${where}: ${why}`);
  if (count > skipped.length) reasons.push(`and ${count - skipped.length} more`);
  return [
    `${cardCounts(reply)}.`,
    h(
      "div",
      { class: "samples" },
      sampleList("some-brown", "Some Brown Cards", prompts),
      sampleList("some-green", "Some Green Apples", samples.answers),
    ),
    unticked.length > 0 &&
      h(
        "p",
        {},
        `An earlier file had this name, so its cards are out of play: ${unticked.join(", ")}.`,
        " Tick them below to play with both.",
      ),
    folded("warnings", "Worth a look", warnings),
    folded("skipped", `${count} skipped`, reasons),
  ];
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {string[]} texts
 */
function sampleList(kind, label, texts) {
  const items = texts.map((text) => h("li", { dir: "auto" }, text));
  const title = h("p", { class: "dim" }, label);
  return texts.length > 0 && h("div", { class: kind }, title, h("ul", {}, items));
}

/**
 * @param {string} key
 * @param {string} summary
 * @param {string[]} lines
 */
function folded(key, summary, lines) {
  const items = lines.map((line) => h("li", {}, line));
  const props = { key, class: key, open: lines.length <= 5 };
  return lines.length > 0 && h("details", props, h("summary", {}, summary), h("ul", {}, items));
}

/**
 * @param {Page} page
 * @param {Report} report
 * @param {Reply} reply
 */
function questions(page, report, reply) {
  const { opening } = reply;
  const told = { ask: "1", columns: `${opening?.columns}`, header_rows: `${opening?.header_rows}` };
  /** @param {Report["query"]} more */
  const again = (more) => () => read(page, report, { ...report.query, ...more });
  const leave = () => {
    reports = reports.filter((other) => other !== report);
    page.redraw();
  };
  const columns = opening && [
    columnChooser(opening, reply.roles, page.redraw),
    h(
      "div",
      { class: "row" },
      button(reply.error ? "primary" : "", again(told), "Read it this way"),
      reply.error && button("quiet", leave, "Leave it out"),
    ),
  ];
  if (reply.error) return columns;
  return [
    !reply.shelved && [
      h(
        "p",
        {},
        h("b", {}, "Not added yet. "),
        `For ${counted(reply.guessed, "card")}, the kind is a guess. Is it right?`,
      ),
      h(
        "div",
        { class: "row" },
        button("primary", again({ ask: "0" }), "Yes, add them"),
        button("", again({ kind: "prompt" }), "All Brown Cards"),
        button("", again({ kind: "answer" }), "All Green Apples"),
        button("quiet", leave, "Leave it out"),
      ),
    ],
    columns && h("details", { key: "columns" }, h("summary", {}, "Change the columns"), columns),
  ];
}
