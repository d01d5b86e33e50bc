// Saving all that the table keeps to this device, and putting a backup back.

import { h } from "../shared/dom.js";
import { complain } from "../shared/toast.js";
import { inPageLanguage, msg, msgWith } from "../shared/words.js";
import { button } from "./controls.js";
import { confirm, openSheet } from "./sheet.js";

/** @import { TableView } from "appledial/views" */
/** @typedef {{ table: TableView, redraw: () => void }} Page */

/**
 * @typedef {object} Backup
 * @property {string} file
 * @property {string} when
 * @property {string} holds
 * @property {boolean} replaced
 * @property {boolean} before_damage
 */

/** @type {Backup[]} */
let kept = [];
let working = "";
let refusal = "";
/** The name of the backup that was last handed to the browser. */
let handedOver = "";

/** @param {Page} page */
export function openBackups(page) {
  refusal = "";
  handedOver = "";
  openSheet(page, msg("Backups"), backups);
  ask("/api/backups")
    .then(async (response) => {
      kept = await response.json();
      page.redraw();
    })
    .catch(complain);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function ask(path, options) {
  const response = await fetch(inPageLanguage(path), options).catch(() => {
    throw new Error(msg("The table cannot be reached just now. Try again."));
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * One thing at a time, with its progress or its refusal on the sheet. Says whether it was done.
 * @param {Page} page
 * @param {string} words
 * @param {() => Promise<unknown>} deed
 */
async function work(page, words, deed) {
  if (working) return false;
  [working, refusal] = [words, ""];
  handedOver = "";
  page.redraw();
  await deed().catch((error) => {
    refusal = error.message;
  });
  working = "";
  page.redraw();
  return refusal === "";
}

async function save() {
  const response = await ask("/export/backup");
  const name = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  handedOver = name;
}

/**
 * A page cannot tell whether a download was saved. Chrome holds one back until its owner keeps
 * it, if it comes by plain HTTP from another machine.
 */
function whereToLook() {
  return h(
    "div",
    { class: "upload" },
    h("p", {}, msg("Look for {file} in this browser's downloads.", { file: handedOver })),
    !isSecureContext &&
      h(
        "p",
        {},
        h("b", {}, msg("If the browser calls it insecure, choose Keep, or it is not saved.")),
      ),
  );
}

/**
 * @param {Page} page
 * @param {string | unknown[]} title
 * @param {Record<string, string>} query
 * @param {File} [body]
 */
function restore(page, title, query, body) {
  const send = () => ask(`/api/restore?${new URLSearchParams(query)}`, { method: "POST", body });
  const question = [
    h("b", {}, title),
    " ",
    msg(
      "It replaces the history, the players and the decks. What is here now is kept as a backup.",
    ),
  ];
  confirm(page, question, msg("Restore"), () => work(page, msg("Restoring…"), send));
}

/** @param {Page} page */
function backups(page) {
  if (page.table.game) return null;
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = ({ currentTarget: input }) => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    const title = msgWith("Restore {file}?", { file: h("bdi", {}, file.name) });
    restore(page, title, { name: file.name }, file);
  };
  const rows = kept.map(({ file, when, holds, replaced, before_damage }) =>
    h(
      "li",
      { key: file },
      h(
        "span",
        {},
        when,
        h(
          "small",
          { class: "dim" },
          holds,
          replaced && [", ", msg("before a restore")],
          before_damage && [", ", msg("before some damage")],
        ),
      ),
      button(
        "",
        () => restore(page, msg("Restore the backup of {when}?", { when }), { kept: file }),
        msg("Restore"),
      ),
    ),
  );
  return [
    h("p", {}, msg("A backup holds the history, the players, the house rules and your decks.")),
    h(
      "div",
      { class: "row" },
      button("primary", () => work(page, msg("Making the backup…"), save), msg("Save a backup")),
      h(
        "label",
        { class: "button" },
        msg("Restore from a file"),
        h("input", { type: "file", class: "unseen", onchange }),
      ),
    ),
    h(
      "div",
      { key: "status", role: "status" },
      (working || refusal) &&
        h("p", { class: ["upload", refusal && "refusal"] }, working || refusal),
      handedOver && whereToLook(),
    ),
    h("h3", {}, msg("Kept by the table")),
    h(
      "p",
      { class: "dim" },
      msg("It keeps one after each game. They are lost if its disk or card is."),
    ),
    rows.length > 0 && h("ul", { class: "rows", "aria-label": msg("Kept backups") }, rows),
  ];
}
