// The host's own files: a box of dials, and decks.

import { BLANK } from "/constants.js";
import { h } from "../shared/dom.js";
import { inPageLanguage, msg, plural } from "../shared/words.js";
import { basket } from "./basket.js";
import { button } from "./controls.js";
import { addDecks, deckReports, forgetSettled } from "./deck_files.js";
import { cardCounts, packList } from "./packs.js";
import { openSheet } from "./sheet.js";
import { upload } from "./upload.js";

/** The box last chosen: `{name}` while it is read, then with its `dials` or an `error`. */
let report = null;

export function openBox(page) {
  report = null;
  openSheet(page, msg("The box of dials"), box);
}

export function openDecks(page) {
  forgetSettled();
  openSheet(page, msg("Decks"), decks);
}

function box(page) {
  const { box: apples, box_name: name } = page.host;
  const total = apples.reduce((sum, kind) => sum + kind.count, 0);
  const reset = () => {
    report = null;
    page.act({ do: "reset-box" });
  };
  const shownName = name ?? msg("Our own box");
  return [
    h("p", {}, plural("{name}: {count} dial.", "{name}: {count} dials.", total, { name: shownName })),
    basket(apples),
    h("p", { class: "dim" }, msg("A box is a TOML file. Change the faces in ours to make yours.")),
    h(
      "div",
      { class: "row" },
      filePicker(msg("Use your own box"), false, ([file]) => file && sendBox(page, file)),
      download("/export/box.toml", msg("Download ours")),
      name && button("", reset, msg("Back to our box")),
    ),
    uploads(report && boxReport(report)),
  ];
}

function decks(page) {
  const { deck_prompts: prompts, deck_answers: answers } = page.host;
  const cards = cardCounts({ prompts, answers });
  return [
    h("p", { class: "deck-total" }, msg("In play: {cards}.", { cards })),
    h(
      "div",
      { class: "row" },
      filePicker(msg("Add a deck"), true, (files) => addDecks(page, files)),
      download("/export/deck.csv", msg("Export as CSV")),
    ),
    h("p", { class: "dim" }, msg("Text, CSV, TSV, xlsx or JSON. Write a blank as {blank}.", { blank: BLANK })),
    uploads(deckReports(page)),
    packList(page),
  ];
}

async function sendBox(page, file) {
  const sent = (report = { name: file.name });
  page.redraw();
  Object.assign(sent, await upload("/api/box", file));
  page.redraw();
}

function boxReport({ name, dials, error }) {
  return h(
    "div",
    { class: ["upload", error && "refusal"] },
    error ?? [h("b", {}, `${name}: `), dials ? plural("{count} dial.", "{count} dials.", dials) : msg("reading…")],
  );
}

function uploads(reports) {
  return h("div", { key: "uploads", class: "stack", role: "status" }, reports);
}

function download(href, label) {
  return h("a", { class: "button", href: inPageLanguage(href), download: true }, label);
}

function filePicker(label, multiple, take) {
  const onchange = ({ currentTarget: input }) => {
    const files = [...input.files];
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
    take(files);
  };
  return h(
    "label",
    { class: "button primary" },
    label,
    h("input", { type: "file", class: "unseen", multiple, onchange }),
  );
}
