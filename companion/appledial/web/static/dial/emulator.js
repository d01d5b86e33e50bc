// The emulated dial: an apple with the panel in its side and the knob for a stem.

import { glyph } from "../shared/art.js";
import { h, patch, s } from "../shared/dom.js";
import { connect } from "../shared/socket.js";
import { msg, msgIn, msgWith } from "../shared/words.js";
import { DEGREES_A_CLICK, onDrag, onKeys, onPress, onWheel } from "./gestures.js";
import { panel } from "./panel.js";
import { wire } from "./wire.js";

const ASLEEP = msg("Asleep. Turn or press to wake it.");
const DARK = { pixels: "", text: "", brightness: 0, private: false, lifted: false, who: "" };

/**
 * Gives the dial's element, whether it has been `used()`, and `veil(on)`, which hides its screen
 * while the table awaits a bite.
 */
export function emulatedDial() {
  let view = DARK;
  let veiled = false;
  let down = false;
  let used = false;
  let angle = 0;

  const covered = () => view.pixels === null;
  const flipCover = () => (covered() || view.lifted) && put({ do: view.lifted ? "cover" : "lift" });
  // Under the cover nobody could see what the knob did, so a press lifts it and a turn rattles it.
  const knob = {
    turn(clicks) {
      if (covered()) return rattle(overlay.querySelector(".lid"));
      if (veiled) return;
      // The way that a witch turns is secret, and the whole table can see the knob.
      if (!view.private) ring.style.rotate = `${(angle += clicks * DEGREES_A_CLICK)}deg`;
      put({ do: "turn", clicks });
    },
    push() {
      if (covered()) put({ do: "lift" });
      else if (!veiled) setButton(true);
    },
    release: () => setButton(false),
  };

  function setButton(now) {
    if (down === now) return;
    [down, used] = [now, true];
    cap.classList.toggle("down", down);
    put({ do: "button", down });
  }

  const part = (name, label, onclick, ...children) =>
    h(
      "button",
      { key: name, type: "button", class: name, tabindex: -1, "aria-label": label, onclick },
      children,
    );
  const ring = h("div", { class: "ring" });
  // Translators: "Press" is written on the knob, so it must be one short word.
  const cap = part("cap", msg("Press the knob"), null, msgIn("the knob", "Press"));
  const overlay = h("div", { class: "overlay" });
  const frame = h("div", { class: "window" }, overlay);
  const below = h("div", { class: "below" });
  const text = h("p", { class: "unseen dial-text", role: "status" });
  const body = h(
    "div",
    { class: "dial-body" },
    shell(),
    part("nudge back", msg("Turn counterclockwise"), () => knob.turn(-1), glyph("ccw")),
    h("div", { class: "knob" }, ring, cap),
    part("nudge on", msg("Turn clockwise"), () => knob.turn(1), glyph("cw")),
    frame,
    below,
  );
  const props = {
    class: "dial",
    tabindex: 0,
    role: "group",
    "aria-label": msg("The dial"),
    "aria-describedby": "dial-keys",
  };
  const element = h("div", props, body, text, legend());
  const paint = panel(frame);
  new ResizeObserver(([{ contentRect }]) => {
    body.style.setProperty("--u", `${contentRect.width / 100}px`);
  }).observe(body);

  function draw() {
    paint(veiled ? null : view.pixels, view.brightness);
    const asleep = view !== DARK && !view.brightness && ASLEEP;
    const says = covered() ? msg("Covered. Press space to lift the cover.") : asleep || view.text;
    patch(text, veiled ? "" : says);
    const whose = view.who && h("span", {}, msgWith("For {name} alone", { name: h("bdi", {}, view.who) }));
    patch(
      overlay,
      covered() && part("lid", null, flipCover, whose, h("b", {}, glyph("eye"), " ", msg("Lift the cover"))),
      veiled && !covered() && h("span", { class: "veil", "aria-hidden": true }, "…"),
      asleep && !veiled && h("span", { class: "veil asleep", "aria-hidden": true }, asleep),
    );
    patch(below, view.lifted && part("flip", null, flipCover, msg("Close the cover")));
  }

  function show(next) {
    view = next;
    draw();
  }

  const put = wire(
    connect(
      "/ws/dial",
      (message) => show(message.dial),
      (online) => online || show(DARK),
    ),
  );
  onWheel(body, knob);
  onDrag(body, ring, knob);
  onPress(cap, knob);
  onKeys(element, knob, flipCover);
  // Whichever part is clicked, the keys stay with the dial as a whole.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    element.focus({ preventScroll: true, focusVisible: false });
  });
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && view.lifted && flipCover(),
  );

  return {
    element,
    used: () => used,
    veil(on) {
      if (veiled === on) return;
      veiled = on;
      draw();
    },
  };
}

function rattle(lid) {
  lid.classList.remove("rattled");
  lid.getBoundingClientRect(); // A layout between the two makes the animation start again.
  lid.classList.add("rattled");
}

function shell() {
  const path = (name, d) => s("path", { class: name, d });
  return s(
    "svg",
    { class: "shell", viewBox: "0 0 100 118", "aria-hidden": true },
    path("shell-stem", "M44 24H56L54 46H46Z"),
    path(
      "shell-skin",
      "M50 42C40 33 19 31 8 44C-4 58 -1 88 14 104C23 114 34 119 43 116Q50 113.5 57 116C66 119 77 114 86 104C101 88 104 58 92 44C81 31 60 33 50 42Z",
    ),
    path(
      "shell-shade",
      "M92 44C104 58 101 88 86 104C77 114 66 119 57 116Q50 113.5 43 116C34 119 23 114 14 104C52 120 104 96 92 44Z",
    ),
    path("shell-shine", "M9 52Q14 39 29 39Q33 40 29 42Q18 43 12 53Q9 55 9 52Z"),
    path("shell-leaf", "M55 41Q66 26 88 33Q76 48 55 41Z"),
  );
}

function legend() {
  const key = (name) => h("kbd", {}, name);
  const line = (verb, ...how) => [h("dt", {}, verb), h("dd", {}, how)];
  return [
    h(
      "dl",
      { id: "dial-keys", class: "legend" },
      line(msgIn("the knob", "Turn"), key("←"), key("→"), " ", msg("scroll or drag")),
      line(msgIn("the knob", "Press"), key(msgIn("a key", "Space")), " ", msg("hold for the menu")),
      line(msgIn("over the screen", "Cover"), key("L"), " ", msg("hides a secret at once")),
    ),
    h(
      "dl",
      { class: "legend touch" },
      line(msgIn("the knob", "Turn"), msg("tap an arrow, or swipe")),
      line(msg("Menu"), msg("press and hold")),
    ),
  ];
}
