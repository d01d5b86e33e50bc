// A button that makes a picture of a game's best lines, to send to a group chat.
//
// Plain http has no share sheet and no clipboard for pictures. So the picture is shown, since
// holding a finger on it shares it from any phone, with a link that saves it.

import { plainApple, skull, steve } from "./art.js";
import { h } from "./dom.js";
import { sentence, spoken } from "./sentence.js";
import { trace } from "./tracing.js";
import { msg } from "./words.js";

/** @import { Part } from "appledial/views" */
/** @typedef {{ sentence: Part[] | string, credit?: string }} Line */
/** @typedef {{ title: string, subtitle: string, lines: Line[] }} Picture */

/** The lines that are in the picture until others are ticked. */
const AT_FIRST = 4;
/** Safari draws nothing on a canvas of over 2²⁴ pixels, and a chat shrinks a tall picture anyway. */
const TALLEST = 8192;

const orchard = h("img", { src: "/static/shared/orchard.svg" });
document.head.append(h("link", { rel: "stylesheet", href: "/static/shared/picture.css" }));

/**
 * Nothing, if there are no lines.
 * @param {Picture} picture With its best lines first.
 */
export function pictureButton(picture) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = (event) => show(picture, event.currentTarget);
  const props = { key: "picture", type: "button", class: "make-picture", onclick };
  return picture.lines.length > 0 && h("button", props, msg("Make a picture"));
}

/**
 * @param {Picture} picture
 * @param {HTMLElement} button
 */
function show(picture, button) {
  const ticks = picture.lines.map((_, at) =>
    h("input", { type: "checkbox", defaultChecked: at < AT_FIRST, onchange: redraw }),
  );
  const image = h("img", {});
  const name = `appledial ${picture.title} ${picture.subtitle}`.toLowerCase();
  const download = `${name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-")}.png`;
  const save = h("a", { class: "button primary", download }, msg("Save"));

  function redraw() {
    const lines = picture.lines.filter((_, at) => ticks[at].checked);
    // The security policy lets an image be data, and iOS saves a blob more surely than data.
    image.src = drawn({ ...picture, lines });
    image.alt = [picture.title, ...lines.map(words)].join("\n");
    const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (byte) => byte.charCodeAt(0));
    URL.revokeObjectURL(save.href);
    save.href = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
  }

  // A game that is reopened, or followed by another, takes its picture with it.
  const watcher = new MutationObserver(() => button.isConnected || dialog.close());
  const onclose = () => {
    watcher.disconnect();
    URL.revokeObjectURL(save.href);
    dialog.remove();
  };
  const choice = picture.lines.map((line, at) =>
    h("label", {}, ticks[at], sentence(line.sentence)),
  );
  const dialog = h(
    "dialog",
    { class: "picture", "aria-label": msg("A picture to share"), onclose },
    h(
      "div",
      { class: "deeds" },
      save,
      h("button", { onclick: () => dialog.close() }, msg("Close")),
    ),
    h("p", { class: "dim" }, msg("On a phone, touch and hold the picture to share it.")),
    image,
    choice.length > 1 && h("fieldset", {}, h("legend", {}, msg("In the picture")), choice),
  );
  redraw();
  document.body.append(dialog);
  dialog.showModal();
  watcher.observe(document.body, { childList: true, subtree: true });
}

/** @param {Line} line */
function words(line) {
  return typeof line.sentence === "string" ? line.sentence : spoken(line.sentence);
}

/**
 * A PNG, as a data URL.
 * @param {Picture} picture
 */
function drawn(picture) {
  const proof = document.body.appendChild(laidOut(picture));
  const { left, top, width, height } = proof.getBoundingClientRect();
  const scale = Math.min(1, TALLEST / height);
  const canvas = h("canvas", { width: width * scale, height: height * scale });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#0a0615"; // The orchard's ground, which goes on below it.
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  if (orchard.naturalWidth) pen.drawImage(orchard, 0, 0, width, Math.round((width * 9) / 16));
  pen.translate(-left, -top);
  trace(pen, proof);
  proof.remove();
  return canvas.toDataURL();
}

/** @param {Picture} picture */
function laidOut({ title, subtitle, lines }) {
  /** @param {Line} line */
  const card = (line) =>
    h(
      "div",
      { class: ["proof-line", typeof line.sentence === "string" && "proof-plain"] },
      h("p", { class: [words(line).length > 200 && "proof-long"] }, text(line.sentence)),
      line.credit && h("p", { class: "proof-credit" }, line.credit),
    );
  /** @param {Line["sentence"]} parts */
  const text = (parts) => (typeof parts === "string" ? parts : sentence(parts));
  return h(
    "div",
    { class: "proof" },
    h("p", { class: "proof-art" }, skull(), plainApple("red"), steve()),
    h("p", { class: "proof-title" }, title),
    h("p", { class: "proof-note" }, subtitle),
    lines.map(card),
    h("p", { class: "proof-note" }, "appledial"),
  );
}
