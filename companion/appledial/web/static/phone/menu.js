// The bar across the top, and the sheet behind its button: the scores, Eden, and the seat itself.

import { card, glyph, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { isLargePrint, setLargePrint } from "../shared/large_print.js";
import { tally } from "../shared/scorecard.js";
import { inPageLanguage, msg, msgIn } from "../shared/words.js";
import { edenButton } from "./eden.js";
import { field } from "./field.js";
import { languageChooser } from "./language.js";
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
        "aria-label": tally("card", me.points, game.points_to_win),
      },
      card(),
      me.points,
    );
  const name = seated ? seat.name : "appledial";
  const href = inPageLanguage(game ? `/rules#${game.game}` : "/rules");
  return [
    h("p", { key: "who", class: "who" }, won || plainApple(), h("bdi", {}, name)),
    h("a", { key: "rules", class: "button quiet", href }, glyph("book"), msg("Rules")),
    seated &&
      h("button", { key: "menu", type: "button", onclick: () => show("menu") }, msg("Menu")),
    h(
      "p",
      { key: "link", class: "offline", role: "status" },
      !live.online && msg("Reconnecting to the table…"),
    ),
  ];
}

/** For a wrong name, whether it was tapped or typed. */
export function nameButtons(seat) {
  return h(
    "div",
    { key: "name", class: "pair" },
    button({ key: "not-me" }, () => show("not-me"), msg("Not me")),
    seat.can_rename && button({ key: "rename" }, askName, msg("Change my name")),
  );
}

export function phoneSwitch({ always_on_phone: on }) {
  const props = { key: "always", "aria-pressed": on, "aria-describedby": "why-on-phone" };
  const flip = () => send({ do: "always-on-phone", on: !on });
  return h(
    "div",
    { key: "always", class: "pair" },
    button(props, flip, glyph(on ? "tick" : "phone"), msg("Always play on this phone")),
    h(
      "p",
      { id: "why-on-phone", class: "dim" },
      msg("Even if the others pass the dial. It suits a screen reader, or large text."),
    ),
  );
}

/** The language and the size of print. They are at the door too, for a guest with no menu yet. */
export function readingAids() {
  const on = isLargePrint();
  const flip = () => {
    setLargePrint(!on);
    redraw();
  };
  return h(
    "div",
    { key: "reading-aids", class: "pair reading-aids" },
    languageChooser(),
    button(
      { key: "large-print", "aria-pressed": on },
      flip,
      glyph(on ? "tick" : "letters"),
      msg("Large print"),
    ),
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
    const form = {
      id: "new-name",
      label: msg("Your name"),
      action: renamingNote ? msg("Start afresh") : msg("Save"),
      input,
      primary: true,
    };
    const body = field(form, (name) => send({ do: "my-name", name }).then(close));
    return { key: "rename", title: msg("Change my name"), help: renamingNote, body, close };
  }
  if (open === "not-me") {
    return {
      key: "not-me",
      title: msg("Not {name}?", { name: seat.name }),
      help: msg("The seat stays at the table for {name}, and this phone chooses again.", {
        name: seat.name,
      }),
      dock: [
        button(
          { key: "yes", class: "danger" },
          () => send({ do: "not-me" }),
          msgIn("a seat", "Give it back"),
        ),
        button({ key: "stay" }, close, msgIn("a seat", "Keep it")),
      ],
      close,
    };
  }
  if (open === "leave") {
    return {
      key: "leave",
      title: msg("Leave the table?"),
      help: leaving.cost,
      dock: [
        button({ key: "yes", class: "danger" }, () => send({ do: "leave" }), msg("Yes, leave")),
        button({ key: "stay" }, close, msg("Stay")),
      ],
      close,
    };
  }
  if (open !== "menu") return null;
  const about = game && [
    game.practice ? msg("Practice round") : msg("Round {number}", { number: game.round }),
    ...game.house_rules,
  ];
  return {
    key: "menu",
    title: me ? msg("Scores") : msg("Menu"),
    help: about?.join(" · "),
    body: [
      readingAids(),
      me && scoreboard(game, me),
      edenButton(view, close),
      game && button({ key: "slides" }, () => openSlides().then(close), msg("How to play")),
      nameButtons(seat),
      phoneSwitch(seat),
    ],
    dock: [
      h("a", { class: "button", href: inPageLanguage("/history") }, msg("History")),
      button({ key: "leave" }, () => askLeaving(game), msgIn("the table", "Leave")),
    ],
    close,
  };
}
