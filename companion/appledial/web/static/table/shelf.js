// The host's own files: a box of dials, and decks.

import { LARGEST_FILE } from "/constants.js";
import { h } from "../shared/dom.js";
import { basket } from "./basket.js";
import { button, counted } from "./controls.js";
import { cardCounts, packList } from "./packs.js";
import { openSheet } from "./sheet.js";

/** Each file last chosen: `{name}` while it is read, then a `result` or an `error` that names it. */
let reports = [];

export function openBox(page) {
  reports = [];
  openSheet(page, "The box of dials", box);
}

export function openDecks(page) {
  reports = [];
  openSheet(page, "Decks", decks);
}

function box(page) {
  const { box: apples, box_name: name } = page.host;
  const total = apples.reduce((sum, kind) => sum + kind.count, 0);
  const reset = () => {
    reports = [];
    page.act({ do: "reset-box" });
  };
  return [
    h("p", {}, `${name ?? "Our own box"}: ${counted(total, "dial")}.`),
    basket(apples),
    h("p", { class: "dim" }, "A box is a TOML file. Change the faces in ours to make yours."),
    h(
      "div",
      { class: "row" },
      filePicker(page, "Use your own box", "/api/box", false),
      download("/export/box.toml", "Download ours"),
      name && button("", reset, "Back to our box"),
    ),
    uploads((result) => `${counted(result.dials, "dial")}.`),
  ];
}

function decks(page) {
  const { deck_prompts: prompts, deck_answers: answers } = page.host;
  return [
    h("p", { class: "deck-total" }, `In play: ${cardCounts({ prompts, answers })}.`),
    h(
      "div",
      { class: "row" },
      filePicker(page, "Add a deck", "/api/decks", true),
      download("/export/deck.csv", "Export as CSV"),
    ),
    h("p", { class: "dim" }, "Text, CSV, TSV, xlsx or JSON. Write a blank as ____."),
    uploads(deckReport),
    packList(page),
  ];
}

function deckReport(result) {
  const { skipped, skipped_count: count } = result;
  const lines = skipped.map(({ where, why }) => h("li", {}, `${where}: ${why}`));
  return [
    `${cardCounts(result)}.`,
    result.unticked.length > 0 &&
      h(
        "p",
        {},
        `An earlier file had this name, so its cards are out of play: ${result.unticked.join(", ")}.`,
        " Tick them below to play with both.",
      ),
    result.warnings.map((warning) => h("p", { class: "dim" }, warning)),
    count > 0 &&
      h(
        "details",
        { open: count <= 5 },
        h("summary", {}, `${count} skipped`),
        h(
          "ul",
          {},
          lines,
          count > skipped.length && h("li", {}, `and ${count - skipped.length} more`),
        ),
      ),
  ];
}

function uploads(describe) {
  const line = ({ name, result, error }) =>
    h(
      "div",
      { class: ["upload", error && "refusal"] },
      error ?? [h("b", {}, `${name}: `), result ? describe(result) : "reading…"],
    );
  return h("div", { key: "uploads", class: "stack", role: "status" }, reports.map(line));
}

function download(href, label) {
  return h("a", { class: "button", href, download: true }, label);
}

function filePicker(page, label, route, multiple) {
  const onchange = async ({ currentTarget: input }) => {
    const files = [...input.files];
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
    const batch = (reports = files.map(({ name }) => ({ name })));
    page.redraw();
    for (const [at, file] of files.entries()) {
      Object.assign(batch[at], await upload(route, file));
      page.redraw();
    }
  };
  return h(
    "label",
    { class: "button primary" },
    label,
    h("input", { type: "file", class: "unseen", multiple, onchange }),
  );
}

async function upload(route, file) {
  if (file.size > LARGEST_FILE) return { error: `${file.name} is over ${LARGEST_FILE >> 20} MB.` };
  try {
    const response = await fetch(`${route}?name=${encodeURIComponent(file.name)}`, {
      method: "POST",
      body: file,
    });
    const body = await response.json();
    return response.ok ? { result: body } : { error: body.error };
  } catch {
    return { error: `${file.name} did not reach the table. Try again.` };
  }
}
