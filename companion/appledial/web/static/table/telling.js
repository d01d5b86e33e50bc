// The story beside the winner. A TV cannot scroll and small type cannot be read from a sofa, so
// the story is cut into pages that fit, which turn by themselves.

/** @import { DearieView, Outcome, RottenView } from "appledial/views" */

import { h } from "../shared/dom.js";
import { section, storyPicture, wholeStory } from "../shared/story.js";
import { msg, msgIn } from "../shared/words.js";
import { lastRound } from "./dealt.js";
import { fitAll, fitted } from "./fit.js";

/** @typedef {{ section: HTMLElement, items: HTMLElement[] }} Leaf */

const GLANCE_MS = 4000;
const LETTER_MS = 45;

const reader = { game: 0, at: 0, of: 0, paused: false, timer: 0 };

/**
 * Nothing, if there is nothing to tell. Call `leafThrough` once this is in the page.
 * @param {DearieView | RottenView} game
 * @param {Outcome} outcome
 * @param {() => void} redraw
 */
export function telling(game, { story, tonight, headline }, redraw) {
  const judged = game.game === "rotten-apples" && game.dealt ? game.dealt.judged : [];
  const sections = [
    section("last", msg("The last round"), lastRound(judged)),
    ...wholeStory(story, { tonight }),
  ].filter(Boolean);
  if (reader.game !== game.id) Object.assign(reader, { game: game.id, at: 0, paused: false });
  const pause = () => {
    reader.paused = !reader.paused;
    turn(0);
    redraw();
  };
  /** @type {(kind: string, name: string, words: string, onclick: () => void) => HTMLElement} */
  const control = (kind, name, words, onclick) =>
    h("button", { type: "button", class: ["quiet", kind], "aria-label": name, onclick }, words);
  const hold = reader.paused
    ? control("hold", msg("Play the story"), msgIn("the story", "Play"), pause)
    : control("hold", msg("Pause the story"), msgIn("the story", "Pause"), pause);
  return (
    sections.length > 0 &&
    h(
      "div",
      { key: "telling", class: "telling" },
      fitted("telling", { class: "leaves" }, sections),
      h(
        "div",
        { class: "telling-foot" },
        h(
          "div",
          { class: "leaf-turner" },
          control("repeats", msg("Previous page"), "‹", () => turn(-1)),
          h("span", { class: "leaf-number dim", keep: true }),
          control("repeats", msg("Next page"), "›", () => turn(1)),
          hold,
        ),
        storyPicture(story, game.title, headline),
      ),
    )
  );
}

/** @param {number} by */
function turn(by) {
  clearTimeout(reader.timer);
  Object.assign(reader, { at: (reader.at + by + reader.of) % reader.of, timer: 0 });
  leafThrough();
}

/** Shows the page that is due. Where the screen scrolls, all of the story is one page. */
export function leafThrough() {
  const box = document.querySelector(".leaves");
  if (!(box instanceof HTMLElement)) {
    clearTimeout(reader.timer);
    Object.assign(reader, { game: 0, timer: 0 });
    return;
  }
  const parts = [...box.querySelectorAll("section, li")];
  for (const part of parts) part.classList.remove("overleaf");
  box.style.removeProperty("--fit");
  const leaves = [...box.querySelectorAll("section")].flatMap((each) => cut(each, box));
  Object.assign(reader, { of: leaves.length, at: Math.min(reader.at, leaves.length - 1) });
  const { section: open, items } = leaves[reader.at];
  const shown = new Set(/** @type {Element[]} */ ([open, ...items]));
  for (const part of parts) part.classList.toggle("overleaf", !shown.has(part));
  const place = msg("{number} of {total}", { number: reader.at + 1, total: reader.of });
  document.querySelector(".leaf-number")?.replaceChildren(place);
  fitAll();
  const letters = items.map((item) => item.textContent).join("").length;
  if (!reader.paused) reader.timer ||= setTimeout(turn, GLANCE_MS + LETTER_MS * letters, 1);
}

/**
 * The fewest pages that hold a section, filled evenly. An item too tall for any has its own.
 * @param {HTMLElement} section
 * @param {HTMLElement} box
 * @returns {Leaf[]}
 */
function cut(section, box) {
  const items = [...section.querySelectorAll("li")];
  const edges = items.map((item) => [item.offsetTop, item.offsetTop + item.offsetHeight]);
  /** @param {number} room */
  const filled = (room) => {
    /** @type {Leaf[]} */
    const leaves = [];
    let from = Number.NEGATIVE_INFINITY;
    edges.forEach(([top, bottom], at) => {
      if (top > from && bottom - from > room) {
        leaves.push({ section, items: [] });
        from = top;
      }
      leaves[leaves.length - 1].items.push(items[at]);
    });
    return leaves;
  };
  const room = box.clientHeight - (edges[0][0] - section.offsetTop);
  const fewest = filled(room);
  const tighter = [0.6, 0.7, 0.8, 0.9].map((share) => filled(room * share));
  return tighter.find((leaves) => leaves.length === fewest.length) ?? fewest;
}
