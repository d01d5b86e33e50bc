// What only the host may do with the history: export it, delete a game, make a player anonymous.

import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { connect } from "../shared/socket.js";
import { complain, toast } from "../shared/toast.js";
import { verdict } from "./games.js";

let send = null;

function download(href, label) {
  return h("a", { class: "button", href, download: true }, label);
}

export function gameTools(game, reload) {
  const onclick = () =>
    destroy(reload, {
      question: "Delete this game?",
      warning: `${game.title}: ${verdict(game)}. Its record and its share of the statistics go for good.`,
      yes: "Delete for good",
      action: { do: "delete-game", game: game.id },
      done: "The game is deleted.",
    });
  return h(
    "div",
    { key: "tools", class: "tools" },
    download(`/export/games/${game.id}.jsonl`, "Export record"),
    h("button", { class: "danger", onclick }, "Delete game"),
  );
}

export function hostTools(games, reload) {
  send ??= connect("/ws/host", () => {});
  const known = new Set(games.flatMap((game) => game.players.map((player) => player.name)));
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const name = form.elements.player.value.trim();
    const changed = await destroy(reload, {
      question: `Make ${name} anonymous?`,
      warning:
        "The name is replaced in every game and statistic, and is taken out of the line-up and" +
        " the regulars, with its birthday. The scores stay. This cannot be undone.",
      yes: "Make anonymous for good",
      action: { do: "anonymise", name },
      done: "The name is forgotten.",
    });
    if (changed) form.reset();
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
      h("button", {}, "Make anonymous"),
    ),
  );
}

/** Asks first, since nothing here can be undone. Resolves to whether it was done. */
async function destroy(reload, { action, done, ...words }) {
  if (!(await confirmed(words))) return false;
  try {
    await send(action);
    toast(done);
    await reload();
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

function confirmed({ question, warning, yes }) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const answer = (value) => (event) => event.detail < 2 && dialog.close(value);
    const dialog = h(
      "dialog",
      { class: "confirm", "aria-labelledby": "question", onclose },
      h("h2", { id: "question" }, question),
      h("p", {}, warning),
      h(
        "div",
        { class: "tools" },
        h("button", { autofocus: true, onclick: answer("no") }, "Keep"),
        h("button", { class: "danger", onclick: answer("yes") }, yes),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
