import { crown, eden, glyph, pip, witch } from "./art.js";
import { h } from "./dom.js";
import { msg, msgIn, plural } from "./words.js";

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
    won && msgIn("a player's tag", "winner"),
    leads && (dearie ? msgIn("a player's tag", "witch") : msgIn("a player's tag", "Picker")),
    !player.alive && msgIn("a player's tag", "out"),
    player.watching && msgIn("a player's tag", "sits this round out"),
    player.bot && msg("bot"),
    ...tags,
  ].filter(Boolean);
  // There is room for a bot's temperament only when it is her one tag.
  if (player.bot && words.length === 1) words[0] = player.temperament;
  const points = plural("{count} point", "{count} points", player.points);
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
    h(
      "p",
      { class: "points" },
      h("span", { "data-figure": player.points, "aria-hidden": true }),
      h("span", { class: "unseen" }, points),
    ),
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

/** What a screen reader says of a row of pips. */
export function tally(kind, had, of) {
  if (kind === "apple")
    return plural("{had} of {count} apple", "{had} of {count} apples", of, { had });
  if (kind === "skull")
    return plural("{had} of {count} poison", "{had} of {count} poison", of, { had });
  return plural("{had} of {count} Brown Card", "{had} of {count} Brown Cards", of, { had });
}

function row(kind, had, of) {
  return h(
    "span",
    {
      class: `${kind}-row`,
      role: "img",
      "aria-label": tally(kind, had, of),
      style: { "--count": of },
    },
    Array.from({ length: of }, (_, index) => pip(kind, index < had)),
  );
}

function edenToken(used) {
  const label = used ? msg("Garden of Eden used") : msg("Garden of Eden unused");
  return h(
    "span",
    { class: ["eden-token", used && "used"], role: "img", "aria-label": label, title: label },
    eden(),
    used && glyph("cross"),
  );
}
