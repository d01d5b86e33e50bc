// The top of a player's page: their figures, their rivals, and their awards and lines of late.

import { cards, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { storyPicture, wholeStory } from "../shared/story.js";
import { inPageLanguage, msg } from "../shared/words.js";
import { board, emblem, percent } from "./boards.js";

/** @import { Figure, Profile } from "appledial/history" */

/** @type {Record<string, () => Element>} */
const GAMES = { "dearie-wins": witch, "rotten-wins": cards };

/** @param {Profile} player */
export function nameplate({ name, bot }) {
  return [h("bdi", {}, name), bot && [" ", h("small", { class: "tag" }, msg("bot"))]];
}

/**
 * @param {Profile} player
 * @param {Element[]} games Their last few, drawn.
 */
export function playerPage({ name, figures, rivals, lately }, games) {
  if (figures.length + games.length === 0) {
    return h(
      "section",
      { key: "empty", class: "panel empty" },
      plainApple("green"),
      h("h2", {}, msg("Nothing to remember yet")),
      h("p", {}, msg("No finished game has a round under this name.")),
      h("a", { href: inPageLanguage("/history") }, msg("All the games")),
    );
  }
  const story = wholeStory(lately);
  // A picture starts from the end of a story's lines, and these come best first.
  const ending = { ...lately, lines: [...lately.lines].reverse() };
  return [
    h("ul", { key: "figures", class: "figures" }, figures.map(figure)),
    h(
      "div",
      { key: "lately", class: "side" },
      rivals.length > 0 &&
        section(msg("Friends and foes"), h("div", { class: "boards" }, rivals.map(board))),
      story.length > 0 &&
        section(msg("Lately"), story, storyPicture(ending, name, msg("Lately, in the orchard"))),
    ),
    games.length > 0 && section(msg("Last games"), games),
  ];
}

/**
 * @param {string} title
 * @param {unknown[]} parts
 */
function section(title, ...parts) {
  const head = h("div", { class: "section-head" }, h("h2", {}, title));
  return h("section", { key: title, class: "side" }, head, parts);
}

/** @param {Figure} figure */
function figure({ stat, title, note, by_share: byShare, count, out_of: total }) {
  const tries = msg("{number} of {total}", { number: count, total });
  const labelled = msg("{label}: {value}", { label: note, value: tries });
  return h(
    "li",
    { class: "panel" },
    h("span", { class: "token", "aria-hidden": true }, GAMES[stat]?.() ?? emblem(stat)),
    h("b", {}, title),
    h("strong", {}, byShare ? percent(count / total) : tries),
    h("span", { class: "dim" }, byShare ? labelled : note),
  );
}
