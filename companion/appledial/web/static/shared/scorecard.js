import { crown, eden, glyph, pip, witch } from "./art.js";
import { h } from "./dom.js";

const LONG_NAME = 16;

/**
 * One player's card in either game. `tags` are a few words more ("asked"), `extra` is put at the
 * card's end, and `classes` are added to it.
 */
export function scorecard(player, game, { tags = [], extra = null, classes = [] } = {}) {
  const dearie = game.game === "apple-dearie";
  const won = game.outcome?.winners.includes(player.name);
  const leads = !game.outcome && player.name === (dearie ? game.witch : game.picker);
  const words = [
    won && "winner",
    leads && (dearie ? "witch" : "Picker"),
    !player.alive && "out",
    player.watching && "sits this round out",
    player.bot && "bot",
    ...tags,
  ].filter(Boolean);
  // There is room for a bot's temperament only when it is her one tag.
  if (player.bot && words.length === 1) words[0] = player.temperament;
  return h(
    "article",
    {
      key: player.name,
      class: ["scorecard", leads && "leads", won && "won", !player.alive && "out", ...classes],
      style: { "--letters": Math.max(...player.name.split(" ").map((word) => word.length)) },
      "data-player": player.name,
      "aria-label": player.name,
    },
    h("p", { class: ["name", player.name.length > LONG_NAME && "long"], dir: "auto" }, player.name),
    h("p", { class: "points" }, player.points, h("span", { class: "unseen" }, " points")),
    h(
      "div",
      { class: "pips" },
      row(dearie ? "apple" : "card", player.points, game.points_to_win),
      dearie ? row("skull", player.poison, game.poison_limit) : edenToken(player.eden_used),
    ),
    h(
      "p",
      { class: "tags" },
      won ? crown() : leads && dearie && witch(),
      words.map((word) => h("span", { key: word, class: "tag" }, word)),
    ),
    extra,
  );
}

function row(kind, had, of) {
  const what = { apple: "apples", skull: "poison", card: "Brown Cards" }[kind];
  return h(
    "span",
    {
      class: `${kind}-row`,
      role: "img",
      "aria-label": `${had} of ${of} ${what}`,
      style: { "--count": of },
    },
    Array.from({ length: of }, (_, index) => pip(kind, index < had)),
  );
}

function edenToken(used) {
  const label = used ? "Garden of Eden used" : "Garden of Eden unused";
  return h(
    "span",
    { class: ["eden-token", used && "used"], role: "img", "aria-label": label, title: label },
    eden(),
    used && glyph("cross"),
  );
}
