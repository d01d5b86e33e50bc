// A player's name, as a link to their page.

import { h } from "../shared/dom.js";
import { inPageLanguage } from "../shared/words.js";

/**
 * @param {string} name
 * @param {string} [lastName] What they were called by the end of the game, which is what counts.
 */
export function named(name, lastName = name) {
  const href = inPageLanguage(`/history?${new URLSearchParams({ player: lastName })}`);
  return h("a", { class: "named", href }, h("bdi", {}, name));
}
