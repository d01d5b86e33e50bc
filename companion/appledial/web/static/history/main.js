// The history page: finished games, newest first, beside the statistics over all of them.
// With `?player=NAME` it is that player's page.

import { plainApple } from "../shared/art.js";
import { h, patch } from "../shared/dom.js";
import { ignoreSecondClicks } from "../shared/tap_guard.js";
import { complain } from "../shared/toast.js";
import { inPageLanguage, msg } from "../shared/words.js";
import { board } from "./boards.js";
import { gameEntry } from "./games.js";
import { cardTools, gameTools, hostTools, watchTable } from "./host.js";
import { keepPlace, lastPlace, returnTo } from "./place.js";
import { nameplate, playerPage } from "./player.js";

const player = new URLSearchParams(location.search).get("player");
const source = `/api/history${player === null ? "" : `?${new URLSearchParams({ player })}`}`;
let page = null;
let host = false;
const accounts = new Map();

async function get(path) {
  const response = await fetch(inPageLanguage(path)).catch(() => {
    throw new Error(msg("The table cannot be reached just now."));
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) {
    // Translators: {status} is an HTTP status, such as 500.
    throw new Error(body.error ?? msg("The table answered {status}.", { status: response.status }));
  }
  return body;
}

/** Loads the history afresh, as far back as it was shown, with the accounts that are open. */
async function load() {
  const oldest = page?.games.at(-1)?.id ?? lastPlace()?.oldest ?? Infinity;
  let fresh = await get(source);
  while (fresh.older > oldest) fresh = await extended(fresh);
  page = fresh;
  accounts.clear();
  draw();
  await tellOpen();
}

function tellOpen() {
  const open = page.games.filter(({ id }) => document.getElementById(`game-${id}`)?.open);
  return Promise.all(open.map(({ id }) => tell(id)));
}

async function extended(sofar) {
  const { games, older } = await get(`/api/history?before=${sofar.older}`);
  return { ...sofar, games: [...sofar.games, ...games], older };
}

async function showOlder() {
  const before = page;
  const longer = await extended(before);
  if (page !== before) return;
  page = longer;
  draw();
  const first = longer.games[before.games.length];
  document.querySelector(`#game-${first?.id} summary`)?.focus();
}

async function tell(id) {
  if (accounts.get(id)?.rounds) return;
  accounts.set(id, await get(`/api/history/${id}`).catch((error) => ({ error: error.message })));
  draw();
}

function draw() {
  const main = document.getElementById("history");
  if (page?.player) {
    document.title = `${page.player.name} · appledial`;
    patch(document.querySelector("h1"), nameplate(page.player));
    patch(main, playerPage(page.player, page.games.map(entry)));
  } else if (page) patch(main, page.games.length ? filled() : empty());
}

function entry(game) {
  return gameEntry(game, accounts.get(game.id), {
    onOpen: () => tell(game.id),
    cardTools: host && cardTools(game),
    tools: host && gameTools(game, load),
  });
}

function filled() {
  const played = page.games.filter((game) => game.rounds !== 0);
  const unplayed = page.games.filter((game) => game.rounds === 0);
  const older = h(
    "button",
    { key: "older", onclick: () => showOlder().catch(complain) },
    msg("Older games"),
  );
  const jump =
    page.statistics.length > 0 && h("a", { class: "jump", href: "#statistics" }, msg("Statistics"), " ↓");
  return [
    h(
      "section",
      { key: "games", id: "games" },
      h("div", { class: "section-head" }, h("h2", {}, msg("Games")), jump),
      played.map(entry),
      page.older !== null && older,
      unplayed.length > 0 &&
        h(
          "details",
          { key: "unplayed", id: "unplayed", class: "unplayed" },
          h("summary", {}, msg("Ended before any round: {number}", { number: unplayed.length })),
          unplayed.map(entry),
        ),
    ),
    h(
      "div",
      { key: "side", class: "side" },
      page.statistics.length > 0 &&
        h(
          "section",
          { key: "statistics", id: "statistics" },
          h("div", { class: "section-head" }, h("h2", {}, msg("Statistics"))),
          h("div", { class: "boards" }, page.statistics.map(board)),
        ),
      host && hostTools(page.games, load),
    ),
  ];
}

function empty() {
  return [
    h(
      "section",
      { key: "empty", class: "panel empty" },
      plainApple("green"),
      h("h2", {}, msg("Nothing to remember yet")),
      h("p", {}, msg("Finish a game, and it is told here round by round.")),
    ),
    host && hostTools([], load),
  ];
}

function seeAsHost() {
  host = true;
  draw();
}

ignoreSecondClicks();
keepPlace(() => page?.games.at(-1)?.id);
if (player !== null) document.querySelector("[aria-current]").removeAttribute("aria-current");
// A page that the browser kept whole may tell of a game that has since been deleted.
addEventListener("pageshow", (event) => event.persisted && load().catch(complain));
get("/api/me")
  .then((me) => me.host && watchTable(seeAsHost))
  .then(load)
  .then(() => lastPlace() && returnTo(lastPlace(), tellOpen))
  .catch((error) => {
    const notice = h("p", { class: "panel empty", role: "alert" }, error.message);
    patch(document.getElementById("history"), notice);
  });
