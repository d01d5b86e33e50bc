// A browser standing in for the dial: the game's current prompt as buttons.
//
// What always holds, as on the dial: a secret shows only after its holder lifts the cover, and the
// cover drops after some untouched seconds or when the page is hidden; a reel shows one face for
// each click and never a face ahead; and a tap just after a change of prompt answers nothing.

import { glyph, picture, plainApple, skull } from "./art.js";
import { h, morph } from "./dom.js";
import { tapGuard } from "./tap_guard.js";
import { complain } from "./toast.js";

const MARKS = { "🍎": [plainApple, "points"], "☠": [skull, "poison"] };

const guard = tapGuard(redraw, complain);
let step = null;
let send = null;
let place = 0;
let covered = false;
let coverTimer;

/** The element for a StepView, to be patched into the page. A page has one step at a time. */
export function renderStep(view, sender) {
  const before = step;
  [step, send] = [view, sender];
  if (view.id !== before?.id) place = 0;
  if (view.id !== before?.id || !view.prompt !== !before.prompt) {
    // The table may not have heard yet that this page closed the cover.
    if (!view.secret || !view.prompt) covered = false;
    guard.rest();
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
  if (step.secret && step.prompt) coverTimer = setTimeout(cover, 1000 * step.cover_after);
}

// The page covers first and tells the server after, so that a lost link cannot leave a face up.
function cover() {
  if (!step?.secret || !step.prompt || covered) return;
  covered = true;
  redraw();
  send({ do: "cover" }).catch(() => {});
}

async function lift() {
  await send({ do: "lift" });
  covered = false;
  touch();
  redraw();
}

async function answer(value) {
  await send({ do: "answer", prompt: step.id, value });
  guard.rest(); // The reply can come before the next step is drawn.
}

function click() {
  place += 1;
  if (place === step.prompt.faces.length - 1) guard.rest();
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
  const prompt = covered ? null : step.prompt;
  const body = prompt ? BODIES[prompt.t](prompt) : lid();
  return h(
    "section",
    {
      key: "step",
      class: "step",
      tabindex: -1,
      "aria-label": "This step",
      "data-kind": prompt?.t ?? "covered",
      "data-step": step.id,
    },
    step.who && h("p", { key: "who", class: "step-who" }, step.who),
    prompt?.title && h("h2", { key: "title", class: "step-title" }, prompt.title),
    prompt?.note && h("p", { key: "note", class: "step-note", role: "alert" }, prompt.note),
    prompt && h("div", { key: "art", class: "step-art" }, picture(prompt.picture)),
    prompt?.caption &&
      h("p", { key: "caption", class: "step-caption", dir: step.quotes && "auto" }, marked(prompt.caption)),
    body,
  );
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
  return h("button", { key: "close", type: "button", class: "step-close", onclick: cover }, glyph("cross"), "Close the cover");
}

function lid() {
  const who = step.who || "the holder";
  return [
    h("p", { key: "caption", class: "step-caption" }, `Only ${who} may look. Shield the screen.`),
    actions(button("step-lid", lift, glyph("eye"), "Lift the cover")),
  ];
}

function show(prompt) {
  if (prompt.passive) return null;
  return [
    prompt.reveal && h("div", { key: "face", class: "step-face" }, picture(prompt.reveal)),
    actions(button("primary", () => answer(0), step.button)),
  ];
}

function choose(prompt) {
  const option = ({ label, detail, picture: art }, index) =>
    button(
      "step-option",
      () => answer(index),
      picture(art),
      h("span", {}, h("bdi", {}, label), detail && h("small", {}, marked(detail))),
    );
  return actions(prompt.options.map(option), step.secret && closeButton());
}

function direction(prompt) {
  if (prompt.steps === 0) return actions(button("primary", () => answer(0), "No spin: go on"));
  return actions(
    button("step-way", () => answer(-1), glyph("ccw"), "Counterclockwise"),
    button("step-way", () => answer(1), glyph("cw"), "Clockwise"),
    closeButton(),
  );
}

function reel(prompt) {
  const left = prompt.faces.length - 1 - place;
  const turn = [glyph(prompt.direction < 0 ? "ccw" : "cw"), `Turn: ${left} to go`];
  return [
    h(
      "div",
      { key: "face", class: "step-face", "aria-live": "polite" },
      h("span", { key: place }, picture(prompt.faces[place])),
    ),
    actions(
      left ? button("", click, turn) : button("primary", () => answer(0), "Hide it for good"),
      closeButton(),
    ),
  ];
}

const BODIES = { show, choose, direction, reel };
