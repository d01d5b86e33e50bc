// Mending a wrong award: the host chooses a round, and then who should have had it.

import { STEVE } from "/constants.js";
import { h } from "../shared/dom.js";
import { enquiry } from "../shared/enquiry.js";
import { msg } from "../shared/words.js";
import { button, named } from "./controls.js";
import { confirmMend } from "./mends.js";
import { openOver } from "./sheet.js";

/** @import { Giving, WonRound } from "appledial/views" */
/** @import { Page } from "./packs.js" */
/** @typedef {Page & import("./mends.js").Page} GamePage */

/**
 * One for the latest round, and one for all the rest.
 * @param {GamePage} page
 */
export function givingButtons(page) {
  const [latest, ...earlier] = page.host.won_rounds;
  return [
    latest && button("", () => openRound(page, latest), latest.label),
    earlier.length > 0 && button("", () => openRounds(page), msg("Give an earlier round…")),
  ];
}

/** @param {GamePage} page */
function openRounds(page) {
  /** @param {WonRound} won */
  const row = (won) =>
    h(
      "li",
      { key: won.round },
      h("span", {}, won.note),
      button("", () => openRound(page, won), won.label),
    );
  const rows = () => page.host.won_rounds.map(row);
  openOver(
    page,
    msg("Which round?"),
    () => rows().length > 0 && h("ul", { class: "rows" }, rows()),
  );
}

/**
 * @param {GamePage} page
 * @param {WonRound} won
 */
function openRound(page, { round, label }) {
  const weigh = enquiry(page);
  const now = () => JSON.stringify([page.table.game?.round_key, page.table.game?.players]);
  /** @param {Giving} giving */
  const choice = ({ to, question }) =>
    button(
      "",
      () => confirmMend(page, question, { do: "give", round, to }, now),
      named(to ?? STEVE),
    );
  openOver(page, label, () => {
    const won = page.host.won_rounds.find((each) => each.round === round);
    if (!won) return null;
    const { result } = weigh({ do: "weigh-giving", round }, now());
    return [
      h("p", { class: "dim" }, won.note),
      result?.length === 0 &&
        h("p", {}, msg("Nobody else at the table had an answer in that round.")),
      h("div", { key: "choices", class: "row" }, result?.map(choice)),
    ];
  });
}
