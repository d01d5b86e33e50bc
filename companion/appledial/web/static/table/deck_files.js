// What was read from each deck file that the host chose.

import { h } from "../shared/dom.js";
import { msg, plural } from "../shared/words.js";
import { deckQuestions, firstQuestion } from "./deck_questions.js";
import { cardCounts } from "./packs.js";
import { upload } from "./upload.js";

/** @import { Opening } from "./columns.js" */
/** @typedef {{ redraw: () => void }} Page */
/** @typedef {{ about: string, subject: string, why: string, blocks: boolean }} Question */
/**
 * @typedef {object} Reply A refusal has only its `error`, and perhaps the next four.
 * @property {string} [error]
 * @property {Question[]} [questions]
 * @property {Opening[]} [tables]
 * @property {Record<string, string>} roles
 * @property {Record<string, string>} type_meanings
 * @property {number} prompts
 * @property {number} answers
 * @property {{ prompts: { text: string }[], answers: string[] }} samples
 * @property {number} guessed
 * @property {boolean} shelved
 * @property {string[]} receipts
 * @property {string[]} unticked
 * @property {string[]} warnings
 * @property {{ where: string, why: string }[]} skipped
 * @property {number} skipped_count
 */
/**
 * @typedef {object} Report
 * @property {File} file
 * @property {Record<string, string>} told What the host has said of the whole file.
 * @property {Record<string, object>} sheets What the host has said of each table.
 * @property {string[]} receipts For the packs last shelved, which another reading replaces.
 * @property {string[]} unticked The packs of an earlier file, which any reading put out of play.
 * @property {Reply} [reply]
 */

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
  const added = files.map((file) => ({ file, told: {}, sheets: {}, receipts: [], unticked: [] }));
  const others = reports.filter(({ file }) => !files.some(({ name }) => name === file.name));
  reports = [...added, ...others];
  for (const report of added) await read(page, report);
}

/** @param {Page} page */
export function deckReports(page) {
  return reports.map((report) => {
    const { file, reply } = report;
    const name = h("b", {}, msg("{file}:", { file: file.name }), " ");
    if (!reply) return h("div", { key: file.name, class: "upload" }, name, msg("reading…"));
    return h(
      "div",
      { key: file.name, class: ["upload", isAsking(reply) && "asking"] },
      reply.error
        ? !firstQuestion(reply) && h("div", { class: "refusal" }, reply.error)
        : [name, account(reply, report.unticked)],
      deckQuestions(reply, answering(page, report)),
    );
  });
}

/** @param {Reply} reply */
function isAsking(reply) {
  return Boolean(reply.error ? reply.tables : !reply.shelved);
}

/**
 * @param {Page} page
 * @param {Report} report
 * @param {string} ask With "0", the table adds the cards whatever is in doubt.
 */
async function read(page, report, ask = "1") {
  report.reply = undefined;
  page.redraw();
  /** @type {Reply} */
  const reply = await upload("/api/decks", report.file, {
    ...report.told,
    ask,
    sheets: JSON.stringify(report.sheets),
    replaces: report.receipts.join(","),
  });
  if (reply.shelved) {
    report.receipts = reply.receipts;
    report.unticked.push(...reply.unticked);
  }
  report.reply = reply;
  page.redraw();
}

/**
 * @param {Page} page
 * @param {Report} report
 * @returns {import("./deck_questions.js").Answering}
 */
function answering(page, report) {
  return {
    redraw: page.redraw,
    tell({ ask, ...told }) {
      Object.assign(report.told, told);
      read(page, report, ask);
    },
    tellOfSheet(sheet, layout) {
      report.sheets = { ...report.sheets, [sheet]: layout };
      read(page, report);
    },
    leave() {
      reports = reports.filter((other) => other !== report);
      page.redraw();
    },
  };
}

/**
 * @param {Reply} reply
 * @param {string[]} unticked
 */
function account(reply, unticked) {
  const { samples, skipped, skipped_count: count, warnings } = reply;
  const prompts = samples.prompts.map((card) => card.text);
  const reasons = skipped.map(({ where, why }) =>
    msg("{place}: {remark}", { place: where, remark: why }),
  );
  const notListed = count - skipped.length;
  // Translators: The last line of a list of the cards that were skipped.
  if (notListed > 0) reasons.push(plural("and {count} more", "and {count} more", notListed));
  const packs = unticked.join(", ");
  return [
    `${cardCounts(reply)}.`,
    h(
      "div",
      { class: "samples" },
      sampleList("some-brown", msg("Some Brown Cards"), prompts),
      sampleList("some-green", msg("Some Green Apples"), samples.answers),
    ),
    unticked.length > 0 &&
      h(
        "p",
        {},
        msg(
          "An earlier file had this name, so its cards are out of play: {packs}. " +
            "Tick them below to play with both.",
          { packs },
        ),
      ),
    folded("warnings", msg("Worth a look"), warnings),
    folded("skipped", plural("{count} skipped", "{count} skipped", count), reasons),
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
