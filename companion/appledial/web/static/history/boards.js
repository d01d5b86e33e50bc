// A statistic as a board of bars. The figures stand beside the bars, which are only decoration.

import { cards, crown, plainApple, skull, steve, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { LANGUAGE, msg, msgWith } from "../shared/words.js";
import { named } from "./names.js";

const EMBLEMS = {
  poisoned: skull,
  "offers-eaten": witch,
  "skulls-eaten": () => plainApple("purple"),
  "steve-found": steve,
  favoured: cards,
};

/** How a statistic about pairs joins its two names. */
const PAIRS = {
  poisoned: (player, other) => msgWith("{player} poisoned {other}", { player, other }),
  favoured: (player, other) => msgWith("{player} picked {other}", { player, other }),
};

const percentages = new Intl.NumberFormat(LANGUAGE, { style: "percent" });

export function percent(share) {
  return percentages.format(share);
}

export function emblem(stat) {
  return (EMBLEMS[stat] ?? crown)();
}

export function board({ stat, title, note, by_share: byShare, rows }) {
  const most = Math.max(1, ...rows.map((row) => row.count));
  const entry = ({ player, other, count, out_of: outOf }) => {
    const share = byShare ? count / outOf : count / most;
    return h(
      "li",
      { style: { "--share": share } },
      h(
        "span",
        { class: "whose" },
        other ? h("i", { class: "dim" }, PAIRS[stat](named(player), named(other))) : named(player),
      ),
      h("span", { class: "figure" }, figure(count, outOf, byShare)),
    );
  };
  return h(
    "article",
    { key: title, class: "panel board", "data-stat": stat },
    h("div", { class: "token", "aria-hidden": true }, emblem(stat)),
    h("h3", {}, title),
    h("p", { class: "dim" }, note),
    h("ol", {}, rows.map(entry)),
  );
}

function figure(count, total, byShare) {
  if (byShare) {
    const tries = msg("{number} of {total}", { number: count, total });
    return [h("strong", {}, percent(count / total)), " ", h("small", {}, tries)];
  }
  const number = h("strong", {}, count);
  if (total === null) return number;
  return h("small", {}, msgWith("{number} of {total}", { number, total }));
}
