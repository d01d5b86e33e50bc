// The bar across the top, and the sheet behind its button: the scores, Eden, and the seat itself.

import { WORDS } from "/constants.js";
import { card, glyph, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { edenButton } from "./eden.js";
import { field } from "./field.js";
import { openSlides } from "./lesson.js";
import { live, redraw, send } from "./live.js";
import { scoreboard } from "./scores.js";
import { button } from "./taps.js";

let open = null;
let leaving = {};
let renamingNote = "";

function show(name) {
  open = name;
  redraw();
}

const close = () => show(null);

export function bar({ game, seat, me }) {
  const seated = seat?.status === "seated";
  const won =
    seated &&
    me &&
    game.dealt &&
    h(
      "span",
      {
        class: "won",
        role: "img",
        "aria-label": `${me.points} of ${game.points_to_win} Brown Cards`,
      },
      card(),
      me.points,
    );
  const name = seated ? seat.name : "appledial";
  const href = game ? `/rules#${game.game}` : "/rules";
  return [
    h("p", { key: "who", class: "who" }, won || plainApple(), h("bdi", {}, name)),
    h("a", { key: "rules", class: "button quiet", href }, glyph("book"), "Rules"),
    seated && h("button", { key: "menu", type: "button", onclick: () => show("menu") }, "Menu"),
    h(
      "p",
      { key: "link", class: "offline", role: "status" },
      !live.online && "Reconnecting to the table…",
    ),
  ];
}

/** For a wrong name, whether it was tapped or typed. */
export function nameButtons(seat) {
  return h(
    "div",
    { key: "name", class: "pair" },
    button({ key: "not-me" }, () => show("not-me"), "Not me"),
    seat.can_rename && button({ key: "rename" }, askName, "Change my name"),
  );
}

export function phoneSwitch({ always_on_phone: on }) {
  const props = { key: "always", "aria-pressed": on, "aria-describedby": "why-on-phone" };
  const flip = () => send({ do: "always-on-phone", on: !on });
  return h(
    "div",
    { key: "always", class: "pair" },
    button(props, flip, glyph(on ? "tick" : "phone"), WORDS.always_on_phone),
    h("p", { id: "why-on-phone", class: "dim" }, WORDS.why_on_phone),
  );
}

async function askName() {
  renamingNote = await send({ do: "weigh-renaming" });
  show("rename");
}

async function askLeaving(game) {
  leaving = { round: game?.round_key, cost: await send({ do: "weigh-leaving" }) };
  show("leave");
}

export function menuSheet(view) {
  const { game, seat, me } = view;
  if (seat.status !== "seated") open = null;
  if (open === "leave" && leaving.round !== game?.round_key) open = "menu";
  if (open === "rename" && !seat.can_rename) open = "menu";
  if (open === "rename") {
    const input = { autocomplete: "nickname", autocapitalize: "words", placeholder: seat.name };
    const form = { id: "new-name", label: "Your name", action: renamingNote ? "Start afresh" : "Save", input, primary: true };
    const body = field(form, (name) => send({ do: "my-name", name }).then(close));
    return { key: "rename", title: "Change my name", help: renamingNote, body, close };
  }
  if (open === "not-me") {
    return {
      key: "not-me",
      title: `Not ${seat.name}?`,
      help: `The seat stays at the table for ${seat.name}, and this phone chooses again.`,
      dock: [
        button({ key: "yes", class: "danger" }, () => send({ do: "not-me" }), "Give it back"),
        button({ key: "stay" }, close, "Keep it"),
      ],
      close,
    };
  }
  if (open === "leave") {
    return {
      key: "leave",
      title: "Leave the table?",
      help: leaving.cost,
      dock: [
        button({ key: "yes", class: "danger" }, () => send({ do: "leave" }), "Yes, leave"),
        button({ key: "stay" }, close, "Stay"),
      ],
      close,
    };
  }
  if (open !== "menu") return null;
  const about = game && [
    game.practice ? "Practice round" : `Round ${game.round}`,
    ...game.house_rules,
  ];
  return {
    key: "menu",
    title: me ? "Scores" : "Menu",
    help: about?.join(" · "),
    body: [
      me && scoreboard(game, me),
      edenButton(view, close),
      game && button({ key: "slides" }, () => openSlides().then(close), WORDS.how_to_play),
      nameButtons(seat),
      phoneSwitch(seat),
    ],
    dock: [
      h("a", { class: "button", href: "/history" }, "History"),
      button({ key: "leave" }, () => askLeaving(game), "Leave"),
    ],
    close,
  };
}
