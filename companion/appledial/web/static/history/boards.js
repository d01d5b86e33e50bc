// A statistic as a board of bars. The figures stand beside the bars, which are only decoration.

import { cards, crown, plainApple, skull, steve, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { named } from "./names.js";

const EMBLEMS = {
  poisoned: skull,
  "offers-eaten": witch,
  "skulls-eaten": () => plainApple("purple"),
  "steve-found": steve,
  favoured: cards,
};

export function emblem(stat) {
  return (EMBLEMS[stat] ?? crown)();
}

export function board({ stat, title, note, verb, by_share: byShare, rows }) {
  const most = Math.max(1, ...rows.map((row) => row.count));
  const entry = ({ player, other, count, out_of: outOf }) => {
    const share = byShare ? count / outOf : count / most;
    const figure = byShare ? `${Math.round(100 * share)}%` : count;
    const rest = byShare ? `${count} of ${outOf}` : outOf !== null && `of ${outOf}`;
    return h(
      "li",
      { style: { "--share": share } },
      h(
        "span",
        { class: "whose" },
        named(player),
        other && [" ", h("i", { class: "dim" }, verb), " ", named(other)],
      ),
      h("span", { class: "figure" }, h("strong", {}, figure), rest && [" ", h("small", {}, rest)]),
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
