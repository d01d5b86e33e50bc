// The host's place beside the table: the emulated dial or, in its stead, the step.

import { h } from "../shared/dom.js";
import { renderStep } from "../shared/step.js";
import { msg } from "../shared/words.js";
import { fitted } from "../table/fit.js";
import { emulatedDial } from "./emulator.js";

let dial = null;
/** Rotten Apples can be run from either. Until the host says which, the one in use stays. */
let prefersDial = null;

/**
 * Null when play needs neither; without `steps`, the page has its own controls for them.
 * Call `seatDial` once this is in the page.
 */
export function holder(page, { steps, dialFirst = dial?.used() }) {
  const { sim, has_dial: hasDial } = page.host;
  const stepped = steps && inPlay(page.table.game);
  const step = stepped && page.host.step;
  const onScreen = page.table.dial === "unused";
  const emulated = sim && !onScreen;
  if (!emulated && !step && !(onScreen && stepped)) return null;
  const showDial = emulated && (!step || (prefersDial ?? dialFirst));
  const link = (label, onclick) =>
    h("button", { key: label, type: "button", class: "quiet", onclick }, label);
  const swap = () => {
    prefersDial = !showDial;
    page.redraw();
  };
  return h(
    "section",
    { key: "holder", class: "holder", "aria-label": msg("Controls") },
    showDial
      ? h("div", { key: "dial", class: "dial-place", keep: true })
      : fitted("step", { key: "step" }, stepPanel(page)),
    emulated && step && link(showDial ? msg("Show buttons") : msg("Show the dial"), swap),
    onScreen && hasDial && link(msg("Back to the dial"), () => page.act({ do: "use", device: "dial" })),
  );
}

function inPlay(game) {
  return game && !game.outcome;
}

function stepPanel({ host, send, biter, act }) {
  if (host.step && !biter) return renderStep(host.step, send);
  if (host.step_on_phone && !biter) return onPhone(host.step_on_phone, act);
  return h("p", { class: "step-pause", "aria-hidden": true }, "…");
}

function onPhone(name, act) {
  const flat = () => act({ do: "flat-phone", name });
  return h(
    "section",
    { key: "on-phone", class: "step" },
    h("p", { class: "step-who" }, name),
    h("p", { class: "step-caption" }, msg("This step is secret, so it is on their phone.")),
    h("button", { type: "button", onclick: flat }, msg("Their phone is flat")),
  );
}

export function seatDial(page) {
  const place = document.querySelector(".dial-place");
  if (place) dial ??= emulatedDial();
  if (place && !place.firstChild) place.append(dial.element);
  dial?.veil(Boolean(page.biter));
}
