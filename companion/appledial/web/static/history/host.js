// What only the host may do with the history: export it, ban cards, delete a game, make a player
// anonymous.

import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { connect } from "../shared/socket.js";
import { complain, toast } from "../shared/toast.js";
import { inPageLanguage, msg, msgIn, plural } from "../shared/words.js";
import { playedCards } from "./cards.js";
import { verdict } from "./games.js";

let send = null;
let view = null;
let socket = null;

/** Calls `redraw` with each change at the table, which decides some of what is offered here. */
export function watchTable(redraw) {
  const onView = (newest) => {
    view = newest;
    redraw();
  };
  const onStatus = (online) => {
    socket.online = online;
    if (view) redraw();
  };
  send = connect("/ws/host", onView, onStatus);
  socket = { send, redraw, online: false };
}

export function cardTools(game) {
  return game.cards === "phones" && playedCards(game.id, socket, view.host.shelf_mark);
}

function download(path, label) {
  return h("a", { class: "button", href: inPageLanguage(path), download: true }, label);
}

export function gameTools(game, reload) {
  const result = verdict(game);
  const onclick = () =>
    destroy(reload, {
      question: msg("Delete this game?"),
      warning: msg(
        "Game {number}: {result}. Its record and its share of the statistics go. Backups made before now still hold it.",
        { number: game.id, result },
      ),
      more: game.id === view.table.game?.id && h("p", {}, msg("It is also cleared from the table.")),
      yes: msg("Delete for good"),
      action: { do: "delete-game", game: game.id },
      done: msg("The game is deleted."),
    });
  return h(
    "div",
    { key: "tools", class: "tools" },
    exportButton(game),
    h("button", { class: "danger", onclick }, msg("Delete game")),
  );
}

function exportButton({ id }) {
  const link = download(`/export/games/${id}.jsonl`, msg("Export record"));
  if (id !== view.table.game?.id || view.host.locked) return link;
  const question = {
    question: msg("Export the game that is still on the table?"),
    warning: msg("A record shows every secret, so this game can then no longer be corrected or undone."),
    no: msg("Not yet"),
    yes: msg("Export and lock"),
  };
  const onclick = async () => (await confirmed(question)) && link.click();
  return h("button", { key: "export", onclick }, msg("Export record"));
}

async function anonymise(form, reload) {
  const name = form.elements.player.value.trim();
  const others = await send({ do: "other-names", name });
  const action = { do: "anonymise", name, also: [] };
  const tick = (other) => {
    const onchange = ({ currentTarget: { checked } }) => {
      other.theirs = checked;
      action.also = others.filter((each) => each.theirs).map((each) => each.name);
    };
    if (other.theirs) action.also.push(other.name);
    const box = h("input", { type: "checkbox", checked: other.theirs, onchange });
    const games = h("span", { class: "dim" }, plural("in {count} game", "in {count} games", other.games));
    return h("label", {}, box, h("bdi", {}, other.name), games);
  };
  const changed = await destroy(reload, {
    question: msg("Make {name} anonymous?", { name }),
    warning: msg(
      "The name is replaced in every game, statistic and kept backup, and is taken out of the line-up and" +
        " the regulars, with its birthday. The scores stay. This cannot be undone.",
    ),
    more: [
      view.table.game && h("p", {}, msg("If they were in the game on the table, it is put away.")),
      others.length > 0 &&
        h("p", {}, msg("The name was changed from or to these. A ticked name goes too, whoever played under it.")),
      others.map(tick),
    ],
    yes: msg("Make anonymous for good"),
    action,
  });
  if (changed) form.reset();
}

export function hostTools(games, reload) {
  const { table, host } = view;
  const people = [...table.lineup, ...games.flatMap((game) => game.players)];
  const known = new Set([...host.regulars, ...people.map((person) => person.name)]);
  const onsubmit = (event) => {
    event.preventDefault();
    anonymise(event.currentTarget, reload).catch(complain);
  };
  return h(
    "section",
    { key: "host", class: "panel host" },
    h("h2", {}, msg("For the host")),
    h(
      "div",
      { class: "tools" },
      download("/export/history.csv", msg("Games as CSV")),
      download("/export/statistics.csv", msg("Statistics as CSV")),
    ),
    h(
      "form",
      { class: "tools", onsubmit },
      h("label", { for: "player" }, msg("A player who wants to be forgotten")),
      h("input", {
        id: "player",
        list: "known",
        required: true,
        maxlength: LONGEST_TEXT,
        autocomplete: "off",
      }),
      h(
        "datalist",
        { id: "known" },
        [...known].sort().map((name) => h("option", { value: name })),
      ),
      h("button", { disabled: Boolean(host.no_anonymising) }, msg("Make anonymous")),
    ),
    host.no_anonymising && h("p", { class: "dim" }, host.no_anonymising),
    forgetting(host.forgetting),
  );
}

/** How making someone anonymous is going. The table rewrites its backups after it has replied. */
function forgetting({ text, copies }) {
  const answer = (choice) => () => send({ do: "answer-for-copies", delete: choice }).catch(complain);
  return h(
    "div",
    { key: "forgetting", class: "forgetting", role: "status" },
    text && h("p", {}, text),
    copies.length > 0 && [
      h("ul", {}, copies.map((copy) => h("li", {}, copy))),
      h(
        "div",
        { class: "tools" },
        h("button", { onclick: answer(false) }, msg("Keep them")),
        h("button", { class: "danger", onclick: answer(true) }, msg("Delete them for good")),
      ),
    ],
  );
}

/** Asks first, since nothing here can be undone. Resolves to whether it was done. */
async function destroy(reload, { action, done, ...words }) {
  if (!(await confirmed(words))) return false;
  try {
    await send(action);
    if (done) toast(done);
    await reload();
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

function confirmed({ question, warning, more, no = msgIn("instead of deleting", "Keep"), yes }) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const answer = (value) => () => dialog.close(value);
    const dialog = h(
      "dialog",
      { class: "confirm", "aria-labelledby": "question", onclose },
      h("h2", { id: "question" }, question),
      h("p", {}, warning),
      more,
      h(
        "div",
        { class: "tools" },
        h("button", { autofocus: true, onclick: answer("no") }, no),
        h("button", { class: "danger", onclick: answer("yes") }, yes),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
