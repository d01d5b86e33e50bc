import { BLANK } from "/constants.js";
import { h } from "./dom.js";
import { msgIn } from "./words.js";

// Translators: One word, which is spoken in place of the gap in a Brown Card's sentence.
const SPOKEN_BLANK = msgIn("a gap in a sentence", "blank");

/** A Brown Card's text with its answers marked. Takes a Sentence, or a card's plain text. */
export function sentence(parts) {
  const runs = typeof parts === "string" ? [{ text: parts, answer: false }] : parts;
  return h(
    "span",
    { class: "sentence", dir: "auto" },
    runs.map((run) => (run.answer ? h("mark", { dir: "auto" }, run.text) : withBlanks(run.text))),
  );
}

/** The same as one string, to be spoken. */
export function spoken(parts) {
  return parts
    .map((run) => (run.answer ? run.text : run.text.replaceAll(BLANK, SPOKEN_BLANK)))
    .join("");
}

function withBlanks(text) {
  const blank = () => h("span", { class: "blank", role: "img", "aria-label": SPOKEN_BLANK });
  return text.split(BLANK).map((piece, index) => [index > 0 && blank(), piece]);
}
