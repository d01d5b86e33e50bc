// What only the host may do with the history: export it, ban cards, delete a game, make a player
// anonymous.

import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { connect } from "../shared/socket.js";
import { complain, toast } from "../shared/toast.js";
import { playedCards } from "./cards.js";
import { counted, verdict } from "./games.js";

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

function download(href, label) {
  return h("a", { class: "button", href, download: true }, label);
}

export function gameTools(game, reload) {
  const onclick = () =>
    destroy(reload, {
      question: "Delete this game?",
      warning: `Game ${game.id}: ${verdict(game)}. Its record and its share of the statistics go. Backups made before now still hold it.`,
      more: game.id === view.table.game?.id && h("p", {}, "It is also cleared from the table."),
      yes: "Delete for good",
      action: { do: "delete-game", game: game.id },
      done: "The game is deleted.",
    });
  return h(
    "div",
    { key: "tools", class: "tools" },
    exportButton(game),
    h("button", { class: "danger", onclick }, "Delete game"),
  );
}

function exportButton({ id }) {
  const link = download(`/export/games/${id}.jsonl`, "Export record");
  if (id !== view.table.game?.id || view.host.locked) return link;
  const question = {
    question: "Export the game that is still on the table?",
    warning: "A record shows every secret, so this game can then no longer be corrected or undone.",
    no: "Not yet",
    yes: "Export and lock",
  };
  const onclick = async () => (await confirmed(question)) && link.click();
  return h("button", { key: "export", onclick }, "Export record");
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
    const games = h("span", { class: "dim" }, `in ${counted(other.games, "game")}`);
    return h("label", {}, box, h("bdi", {}, other.name), games);
  };
  const changed = await destroy(reload, {
    question: `Make ${name} anonymous?`,
    warning:
      "The name is replaced in every game, statistic and kept backup, and is taken out of the line-up and" +
      " the regulars, with its birthday. The scores stay. This cannot be undone.",
    more: [
      view.table.game && h("p", {}, "If they were in the game on the table, it is put away."),
      others.length > 0 &&
        h("p", {}, "The name was changed from or to these. A ticked name goes too, whoever played under it."),
      others.map(tick),
    ],
    yes: "Make anonymous for good",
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
    h("h2", {}, "For the host"),
    h(
      "div",
      { class: "tools" },
      download("/export/history.csv", "Games as CSV"),
      download("/export/statistics.csv", "Statistics as CSV"),
    ),
    h(
      "form",
      { class: "tools", onsubmit },
      h("label", { for: "player" }, "A player who wants to be forgotten"),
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
      h("button", { disabled: Boolean(host.no_anonymising) }, "Make anonymous"),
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
        h("button", { onclick: answer(false) }, "Keep them"),
        h("button", { class: "danger", onclick: answer(true) }, "Delete them for good"),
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

function confirmed({ question, warning, more, no = "Keep", yes }) {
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
