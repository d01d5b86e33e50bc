// A browser standing in for the dial: the game's current prompt as buttons.
//
// What always holds, as on the dial: a secret shows only after its holder lifts the cover, and the
// cover drops after some untouched seconds or when the page is hidden; a reel shows one face for
// each click and never a face ahead; and a tap just after a change of prompt answers nothing.
//
// Unlike the dial, a spin is one gesture: it lifts the cover, and the clicks then play by themselves.
// The apple is offered straight from its reel.

import { glyph, picture, plainApple, skull } from "./art.js";
import { h, morph } from "./dom.js";
import { spinPad } from "./spin_pad.js";
import { tapGuard } from "./tap_guard.js";
import { complain } from "./toast.js";
import { msg, msgIn } from "./words.js";

const CLICK_MS = 380;
const MARKS = {
  "🍎": [plainApple, msgIn("the picture beside a score", "points")],
  "☠": [skull, msgIn("the picture beside a score", "poison")],
};
const USE_EARPHONES = msg("What comes next is secret. Use earphones, or the table will hear it.");

const guard = tapGuard(redraw, complain);
let step = null;
let send = null;
let place = 0;
let covered = false;
let coverTimer;
let clickTimer;

/** The element for a StepView, to be patched into the page. A page has one step at a time. */
export function renderStep(view, sender) {
  const before = step;
  [step, send] = [view, sender];
  if (view.id !== before?.id) place = 0;
  if (view.id !== before?.id || !view.prompt !== !before.prompt) {
    // The table may not have heard yet that this page closed the cover.
    if (!view.secret || !view.prompt) covered = false;
    // The names under a reel stay put when its cover drops, so a tap on one still counts.
    if (view.id !== before?.id || !view.offer) guard.rest();
    touch();
  }
  return draw();
}

document.addEventListener("visibilitychange", () => document.hidden && cover());
document.addEventListener("keydown", (event) => event.key === "Escape" && cover());

function redraw() {
  const shown = document.querySelector(".step[data-step]");
  if (shown) morph(shown, draw());
}

function touch() {
  clearTimeout(coverTimer);
  clearTimeout(clickTimer);
  if (covered || !step.secret || !step.prompt) return;
  if (clicksLeft()) clickTimer = setTimeout(click, CLICK_MS);
  else coverTimer = setTimeout(cover, 1000 * step.cover_after);
}

function clicksLeft() {
  return (step.prompt?.faces?.length ?? 1) - 1 - place;
}

// The page covers first and tells the server after, so that a lost link cannot leave a face up.
function cover() {
  if (!step?.secret || !step.prompt || covered) return;
  covered = true;
  touch();
  redraw();
  send({ do: "cover" }).catch(() => {});
}

async function lift() {
  await send({ do: "lift" });
  covered = false;
  touch();
  redraw();
  if (document.hidden) cover();
}

async function spin(way) {
  const { id } = step;
  await lift();
  await send({ do: "answer", prompt: id, value: way });
}

async function offerTo(name) {
  await send({ do: "offer-to", prompt: step.id, name });
  guard.rest();
}

async function answer(value) {
  await send({ do: "answer", prompt: step.id, value });
  guard.rest(); // The reply can come before the next step is drawn.
}

function click() {
  place += 1;
  guard.rest(); // No name takes a tap until the last face has been up for a moment.
  touch();
  redraw();
}

function button(classes, act, ...children) {
  return h("button", { class: classes, ...guard.buttonProps(act) }, children);
}

// The focused button may be gone from the next prompt, and Tab should not start again from the top.
function keepFocus() {
  if (!document.activeElement?.closest(".step")) return;
  queueMicrotask(() => {
    if (document.activeElement !== document.body) return;
    document.querySelector(".step")?.focus({ preventScroll: true });
  });
}

function draw() {
  keepFocus();
  const prompt = step.spin ?? (covered ? null : step.prompt);
  const body = prompt ? BODIES[prompt.t](prompt) : lid();
  return h(
    "section",
    {
      key: "step",
      class: "step",
      tabindex: -1,
      "aria-label": msg("This step"),
      "data-kind": prompt?.t ?? "covered",
      "data-step": step.id,
    },
    step.who && h("p", { key: "who", class: "step-who" }, step.who),
    prompt?.title && !step.offer && h("h2", { key: "title", class: "step-title" }, prompt.title),
    prompt?.note && h("p", { key: "note", class: "step-note", role: "alert" }, prompt.note),
    prompt && h("div", { key: "art", class: "step-art" }, picture(prompt.picture)),
    prompt?.caption &&
      h("p", { key: "caption", class: "step-caption", dir: step.quotes && "auto" }, marked(prompt.caption)),
    body,
    step.offer && offering(step.offer),
    h("p", { key: "said", class: "unseen", role: "status" }, said(prompt)),
  );
}

/**
 * For a screen reader, which may skip text that arrives along with its live region. So this waits
 * until the buttons are free. Of a reel it gives only the last face, as the others pass too fast.
 */
function said(prompt) {
  if (guard.isResting()) return "";
  if (!prompt || step.spin) return step.offer ? "" : USE_EARPHONES;
  if (prompt.t !== "reel") return marked([prompt.title, prompt.caption].filter(Boolean).join("\n"));
  return !clicksLeft() && verdict(prompt);
}

/** A score's marks as our own pictures, as on the dial. */
function marked(text) {
  return (step.quotes ? [text] : text.split(/(🍎|☠)/u)).map((part, at) => {
    if (at % 2 === 0) return part;
    const [art, label] = MARKS[part];
    return h("span", { role: "img", "aria-label": label }, art());
  });
}

function actions(...buttons) {
  return h("div", { key: "actions", class: "step-actions" }, buttons);
}

// It is never barred, as other buttons are just after a change: someone may be looking.
function closeButton() {
  const onclick = () => {
    guard.rest();
    cover();
  };
  return h(
    "button",
    { key: "close", type: "button", class: "step-close", onclick },
    glyph("cross"),
    msg("Close the cover"),
  );
}

function lid() {
  // Translators: "It" is the face of the apple, as in "It is sweet." and "It is poisoned."
  if (step.offer) return faceWindow(glyph("eye"), msg("It is hidden."), lookAgainButton());
  const warning = step.who
    ? msg("Only {name} may look. Shield the screen.", { name: step.who })
    : msg("Only the holder may look. Shield the screen.");
  return [
    h("p", { key: "caption", class: "step-caption" }, warning),
    actions(button("step-lid", lift, glyph("eye"), msg("Lift the cover"))),
  ];
}

function show(prompt) {
  if (prompt.passive) return null;
  return [
    prompt.reveal && h("div", { key: "face", class: "step-face" }, picture(prompt.reveal)),
    actions(button("primary", () => answer(0), step.button)),
  ];
}

function option({ label, detail, picture: art }, act) {
  const words = h("span", {}, h("bdi", {}, label), detail && h("small", {}, marked(detail)));
  return button("step-option", act, picture(art), words);
}

function choose(prompt) {
  const options = prompt.options.map((each, index) => option(each, () => answer(index)));
  return actions(options, step.secret && closeButton());
}

function offering({ title, options }) {
  return [
    h("h2", { key: "title", class: "step-title" }, title),
    actions(options.map((each) => option(each, () => offerTo(each.label)))),
  ];
}

function direction({ steps }) {
  const caption = (text) => h("p", { key: "caption", class: "step-caption" }, text);
  if (steps)
    return [
      caption(msg("Hide the screen from the others. Then swipe either way, or tap an arrow.")),
      spinPad((way) => uncovering(() => spin(way))),
    ];
  const peek = { class: "step-lid", ...uncovering(() => spin(0)) };
  return [
    caption(msg("The apple does not turn. Hide the screen from the others, and look.")),
    actions(h("button", peek, glyph("eye"), msg("Look at the face"))),
  ];
}

/** The props of a button that shows a face, which a screen reader will then speak. */
function uncovering(act) {
  return { ...guard.buttonProps(act), "aria-description": USE_EARPHONES };
}

function reel(prompt) {
  const face = h("span", { key: place }, picture(prompt.faces[place]));
  return faceWindow(face, clicksLeft() ? msg("Turning…") : verdict(prompt), closeButton());
}

function verdict({ faces }) {
  return faces.at(-1).t === "skull" ? msg("It is poisoned.") : msg("It is sweet.");
}

function lookAgainButton() {
  return h("button", { key: "close", class: "step-close", ...uncovering(lift) }, msg("Look again"));
}

/** The same size whether covered or not, so that the names under it stay put. */
function faceWindow(face, words, control) {
  return h(
    "div",
    { key: "window", class: "step-window" },
    h("div", { class: "step-face" }, face),
    h("div", {}, h("p", {}, words), control),
  );
}

const BODIES = { show, choose, direction, reel };
