// Between games: the host sets the table, and everyone else sees who is seated and how to join.

import { apple, cards, die, glyph, skull, steve, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { houseTags } from "./bar.js";
import { button, named, tickBox } from "./controls.js";
import { fitted } from "./fit.js";
import { openHouse } from "./house.js";
import { joinCode, phonesAreOff } from "./join.js";
import { addPlayerForm, lobbyNameField, regulars, seatTypedName, seated } from "./lineup.js";
import { typeCard } from "./pack.js";
import { packsInPlay } from "./packs.js";
import { openSettings } from "./settings.js";
import { closeSheet, openSheet } from "./sheet.js";
import { openDecks } from "./shelf.js";

const ART = {
  witch: () => [apple("red"), skull()],
  knob: () => [apple("purple"), die(5)],
  cards: () => [steve(), cards()],
  phone: () => [steve(), glyph("phone")],
};

const SKILL_LABELS = { gentle: msg("Gentle bots"), sharp: msg("Sharp bots") };
const plan = { choice: 0, advised: 0, practice: false, starting: false };

export function lobby(page) {
  return fitted(
    "lobby",
    { key: "lobby", class: "lobby" },
    page.host ? setting(page) : waiting(page),
  );
}

/** What the host has chosen or typed here that the table does not know yet. */
export function lobbyDraft() {
  const { choice, advised, practice } = plan;
  return { choice, advised, practice, name: lobbyNameField()?.value ?? "" };
}

export function restoreLobbyDraft({ name, ...choices }) {
  Object.assign(plan, choices);
  const field = lobbyNameField();
  if (field) field.value = name;
}

function waiting(page) {
  const { lineup, join_url: url } = page.table;
  return h(
    "div",
    { class: "gathering" },
    h(
      "div",
      { class: "welcome" },
      h(
        "p",
        { class: "emblem" },
        apple("green"),
        apple("yellow"),
        skull(),
        apple("red"),
        apple("purple"),
      ),
      h("h2", {}, msg("Gather round, dearies")),
      seated(page, 0),
      h(
        "p",
        { class: "dim" },
        lineup.length ? msg("The host starts the game.") : msg("Nobody is seated yet."),
      ),
    ),
    url && joinCode(page.table, msg("Scan to play")),
  );
}

function setting(page) {
  const { join_url: url } = page.table;
  const advised = page.host.selected_game;
  if (advised !== plan.advised) Object.assign(plan, { advised, choice: advised });
  const choice = page.host.games[plan.choice];
  return [
    h(
      "div",
      { class: "games", role: "radiogroup", "aria-label": msg("Game") },
      page.host.games.map((each, place) => tile(page, each, place)),
    ),
    h(
      "div",
      { class: "gather" },
      h(
        "section",
        { class: "panel lineup", "aria-labelledby": "lineup-title" },
        h("h2", { id: "lineup-title" }, msg("Who is playing?")),
        seated(page, choice.empty_seats),
        addPlayerForm(page, { bots: choice.bots, autofocus: true }),
        regulars(page),
        howToPlay(page, choice),
      ),
      h(
        "div",
        { class: "panel invitation" },
        url ? joinCode(page.table, page.host.no_room ? msg("Scan to find your seat") : msg("Scan to take a seat")) : phonesAreOff(page),
      ),
    ),
    startButton(page, choice),
    h(
      "div",
      { class: "options" },
      button(choice.has_newcomers ? "" : "quiet", () => page.act({ do: "teach", game: choice.game }), msg("How to play")),
      tickBox(msg("Practice round"), {
        checked: plan.practice,
        onchange: (event) => (plan.practice = event.currentTarget.checked),
      }),
      choice.bot_skill && skills(page, choice.bot_skill),
      button("quiet", () => openHouse(page, choice.unused_house_rules), msg("House rules…")),
      choice.phones && button("quiet", () => typeCard(page), msg("Type a card…")),
      choice.phones && button("quiet", () => openDecks(page), msg("Decks…")),
      button("quiet", () => openSettings(page), msg("Settings…")),
    ),
    h(
      "p",
      { class: "facts" },
      h("span", { class: "rounds" }, `${choice.rounds}.`),
      houseTags(choice.house_rules),
      choice.box && page.host.box_name && h("span", { class: "tag" }, msg("Box: {name}", { name: page.host.box_name })),
      choice.phones && packsInPlay(page),
      choice.suggestion && suggestion(page, choice.suggestion),
    ),
  ];
}

function tile(page, choice, place) {
  const onchange = () => {
    plan.choice = place;
    page.redraw();
  };
  const checked = place === plan.choice;
  return h(
    "label",
    { class: ["game-tile", checked && "chosen"] },
    h("input", { type: "radio", name: "game", checked, onchange }),
    h("span", { class: "tile-art", "aria-hidden": true }, ART[choice.way.icon]?.()),
    h("b", {}, choice.title, choice.kind && h("small", {}, ` ${choice.kind}`)),
    h("span", { class: "dim" }, choice.way.blurb),
  );
}

function howToPlay(page, { game, phones, real_dials, on_phones: chosen, no_phone: note }) {
  const choose = async (on) => {
    if (!on || page.table.join_url || (await page.act({ do: "let-phones-in" })))
      await page.act({ do: "use-phones", game, dealt: phones, real_dials, on });
    page.redraw();
  };
  const way = (on, label) =>
    tickBox(label, { type: "radio", name: "how", checked: on === chosen, onclick: () => choose(on) });
  return h(
    "div",
    { key: "how", class: "how", role: "radiogroup", "aria-labelledby": "how-title" },
    h("b", { id: "how-title" }, msg("How will you play?")),
    way(false, page.table.dial === "unused" ? msg("Pass this screen") : msg("Pass the dial")),
    way(true, page.table.join_url ? msg("On phones") : msg("On phones (lets them in)")),
    page.table.dial === "unused" &&
      page.host.has_dial &&
      button("", () => page.act({ do: "use", device: "dial" }), msg("Back to the dial")),
    note && h("p", { class: "dim" }, note),
  );
}

function skills(page, chosen) {
  const radio = ([skill, label]) =>
    tickBox(label, { type: "radio", name: "skill", checked: skill === chosen, onclick: () => page.act({ do: "set-skill", skill }) });
  const props = { key: "skills", class: "row", role: "radiogroup", "aria-label": msg("How well the bots play") };
  return h("div", props, Object.entries(SKILL_LABELS).map(radio));
}

function suggestion(page, { label, why, house }) {
  return [button("", () => page.act({ do: "set-house", house }), label), h("span", {}, why)];
}

function startButton(page, choice) {
  const { obstacle, empty_seats: empty, first_note: first, title } = choice;
  const note = obstacle || (empty ? msg("Names are optional: an empty seat is named after an apple.") : first);
  const botsLead = choice.against_bots === "leading";
  const props = { key: "play", type: "button", class: !botsLead && "primary", disabled: Boolean(obstacle) };
  const atOnce = async () => {
    const ready = await seatTypedName(page);
    if (ready && (await page.act({ do: "against-bots", practice: plan.practice }))) plan.practice = false;
  };
  const overrule =
    !choice.asks_first && !obstacle && button("quiet", () => askFirst(page), msg("Name the first Picker…"));
  return h(
    "div",
    { class: "start" },
    h("button", { ...props, onclick: () => start(page) }, msg("Play {game}", { game: title })),
    choice.against_bots !== "unwanted" &&
      button(botsLead ? "primary" : "modest", atOnce, witch(), msg("Play against three bots")),
    (note || overrule) && h("p", { class: "dim" }, note, overrule),
  );
}

/** Nothing, once a game has begun or if this one cannot. */
function planned(page) {
  const choice = page.host.games[plan.choice];
  return choice?.obstacle === "" && choice;
}

async function start(page) {
  if (plan.starting) return;
  plan.starting = true;
  let ready = await seatTypedName(page);
  while (ready && planned(page).empty_seats) ready = await page.act({ do: "add-player" });
  const choice = ready && planned(page);
  if (choice) await (choice.asks_first ? askFirst(page) : begin(page, null));
  plan.starting = false;
}

function askFirst(page) {
  const names = () => {
    const choice = planned(page);
    const answer = ({ name }) => button("", () => begin(page, name), named(name));
    return (
      choice &&
      !choice.empty_seats && [
        h("div", { class: "row first" }, page.table.lineup.map(answer)),
        choice.asks_first && button("quiet", () => begin(page, null), msg("Let the die decide")),
      ]
    );
  };
  const { asks_first: asks, first_question: question } = planned(page);
  openSheet(page, asks ? question : msg("Who picks first?"), names);
}

async function begin(page, first) {
  const { game, phones, real_dials } = planned(page);
  closeSheet();
  if (game && (await page.act({ do: "start", game, phones, real_dials, first, practice: plan.practice }))) {
    plan.practice = false;
  }
}
