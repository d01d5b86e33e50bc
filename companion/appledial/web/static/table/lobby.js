// Between games: the host sets the table, and everyone else sees who is seated and how to join.

import { apple, cards, glyph, skull, steve } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { houseTags } from "./bar.js";
import { openBirthdays } from "./birthdays.js";
import { button, tickBox } from "./controls.js";
import { fitted } from "./fit.js";
import { openHouse } from "./house.js";
import { joinCode, phonesAreOff } from "./join.js";
import { addPlayerForm, regulars, seatTypedName, seated } from "./lineup.js";
import { openBox, openDecks } from "./shelf.js";

const ART = {
  witch: () => [apple("red"), skull()],
  cards: () => [steve(), cards()],
  phone: () => [steve(), glyph("phone")],
};

const plan = { choice: 0, first: "", practice: false, starting: false };

export function lobby(page) {
  return fitted(
    "lobby",
    { key: "lobby", class: "lobby" },
    page.host ? setting(page) : waiting(page),
  );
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
      h("h2", {}, "Gather round, dearies"),
      seated(page, 0),
      h(
        "p",
        { class: "dim" },
        lineup.length ? "The host starts the game." : "Nobody is seated yet.",
      ),
    ),
    url && joinCode(url, "Scan to take a seat"),
  );
}

function setting(page) {
  const { join_url: url } = page.table;
  const choice = page.host.games[plan.choice];
  return [
    h(
      "div",
      { class: "games", role: "radiogroup", "aria-label": "Game" },
      page.host.games.map((each, place) => tile(page, each, place)),
    ),
    h(
      "div",
      { class: "gather" },
      h(
        "section",
        { class: "panel lineup", "aria-labelledby": "lineup-title" },
        h("h2", { id: "lineup-title" }, "Who is playing?"),
        seated(page, choice.fewest),
        addPlayerForm(page, { bots: choice.bots, autofocus: true }),
        regulars(page),
      ),
      h(
        "div",
        { class: "panel invitation" },
        url ? joinCode(url, "Scan to take a seat") : phonesAreOff(),
      ),
    ),
    startButton(page),
    h(
      "div",
      { class: "options" },
      firstPlayer(page, choice),
      tickBox("Practice round", {
        checked: plan.practice,
        onchange: (event) => (plan.practice = event.currentTarget.checked),
      }),
      choice.birthdays && button("quiet", () => openBirthdays(page), "Birthdays…"),
      button("quiet", () => openHouse(page), "House rules…"),
      choice.box && button("quiet", () => openBox(page), "Box…"),
      choice.phones && button("quiet", () => openDecks(page), "Decks…"),
    ),
    h(
      "p",
      { class: "facts" },
      houseTags(choice.house_rules),
      choice.box && page.host.box_name && h("span", { class: "tag" }, `Box: ${page.host.box_name}`),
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

function firstPlayer(page, choice) {
  const names = page.table.lineup.map((player) => player.name);
  if (!names.includes(plan.first)) plan.first = "";
  const known = choice.birthdays && names.some((name) => Object.hasOwn(page.host.birthdays, name));
  const option = (value, label) =>
    h("option", { key: value, value, selected: value === plan.first }, label);
  return h(
    "label",
    { class: "first", title: choice.first_question },
    choice.first,
    h(
      "select",
      { onchange: (event) => (plan.first = event.currentTarget.value) },
      option("", known ? "Birthdays decide" : "The die decides"),
      names.map((name) => option(name, name)),
    ),
  );
}

function startButton(page) {
  const { lineup, join_url: url } = page.table;
  const choice = page.host.games[plan.choice];
  const short = lineup.length < choice.fewest;
  const blocked = Boolean(choice.phones && (!url || short));
  let note = "";
  if (blocked && !url) note = "Turn phones on first.";
  else if (blocked) note = `Waiting for ${choice.fewest} players to scan the code.`;
  else if (short) note = "Names are optional: an empty seat is named after an apple.";
  return h(
    "div",
    { class: "start" },
    h(
      "button",
      { type: "button", class: "primary", disabled: blocked, onclick: () => start(page) },
      `Play ${choice.title}`,
    ),
    note && h("p", { class: "dim" }, note),
  );
}

async function start(page) {
  if (plan.starting) return;
  plan.starting = true;
  const { game, phones, fewest } = page.host.games[plan.choice];
  let ready = await seatTypedName(page);
  for (let seats = page.table.lineup.length; ready && seats < fewest; seats++) {
    ready = await page.act({ do: "add-player" });
  }
  const action = { do: "start", game, phones, first: plan.first || null, practice: plan.practice };
  if (ready && (await page.act(action))) plan.practice = false;
  plan.starting = false;
}
