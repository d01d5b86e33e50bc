// The phone page: chooses the screen for this seat, and lays it out for one thumb.
//
// A screen is a plain value: `key`, `title`, a line of `help`, an `emblem`, a `top` that stays in
// view, a `stage` for this player's move, a `body` that scrolls, and a `dock` at the bottom. `news`
// is what a screen reader says besides the title and any `asides`. `turn` says that the table waits
// for this player, and `moment` changes when the same screen has moved under the thumb. A new `page`
// of a screen is read from its top. A screen is drawn afresh for each round, unless it is `lasting`.

import { glyph } from "../shared/art.js";
import { answerClock, remark, tip } from "../shared/asides.js";
import { h, patch } from "../shared/dom.js";
import { complain, toast } from "../shared/toast.js";
import { msg } from "../shared/words.js";
import { addingButton, addingScreen } from "./adding.js";
import { answering, choosing } from "./answering.js";
import { asking, left, welcome } from "./door.js";
import { edenSheet } from "./eden.js";
import { forgetRefusals } from "./field.js";
import { lessonOffer, lessonScreen } from "./lesson.js";
import { drawWith, live, send } from "./live.js";
import { lobby } from "./lobby.js";
import { bar, menuSheet } from "./menu.js";
import { reading } from "./reading.js";
import { dearie, ending, realCards } from "./scores.js";
import { button, enter } from "./taps.js";

const DOORS = { none: welcome, asking, left };
const PHASES = { choose: choosing, answer: answering, read: reading, judge: reading };

const main = document.getElementById("screen");
const dialog = document.getElementById("sheet");
let sheet = null;
let shown = {};
let announced;

function screenFor(view) {
  const { game, seat, me } = view;
  if (seat.status !== "seated") return DOORS[seat.status];
  if (!me) return lobby;
  if (game.outcome) return ending;
  if (game.game === "apple-dearie") return dearie;
  return game.dealt && seat.on_phone ? PHASES[game.phase] : realCards;
}

function draw() {
  const { table, seat } = live;
  const game = table?.game;
  const view = { table, seat, game, me: game?.players.find((player) => player.name === seat.name) };
  patch(document.getElementById("bar"), bar(view));
  if (!table) return;
  // Buttons are built knowing whether they are guarded, which depends on what is being built.
  let screen = build(view);
  const key = `${screen.key} ${screen.lasting || game?.round_key}`;
  if (enter(`${key} ${screen.moment} ${sheet?.key}`)) {
    forgetRefusals();
    screen = build(view);
  }
  const hadFocus = main.contains(document.activeElement);
  main.dataset.screen = screen.key;
  patch(main, layout(screen, key));
  if (hadFocus && !main.contains(document.activeElement)) {
    const start = main.querySelector(".step") ?? main.querySelector("h1");
    start.focus({ preventScroll: true });
  }
  drawSheet();
  notice(screen, key);
}

function build(view) {
  sheet = edenSheet(view) ?? menuSheet(view);
  const clock = answerClock(view.table.clock, () => send({ do: "start-clock" }).catch(complain));
  const isTurn = Boolean(view.game?.awaited.includes(view.seat.name));
  const instead = lessonScreen(view, isTurn) ?? addingScreen(view);
  if (instead) return { ...instead, clock };
  const screen = screenFor(view)(view);
  if (view.me && !live.biter) {
    screen.offer = lessonOffer(view.seat);
    screen.asides = [remark(view.game.remark), tip(view.game.tip), screen.asides];
    screen.clock = clock;
  }
  if (view.seat.adding) screen.dock = [screen.dock, addingButton(view.seat.adding)];
  if (!view.seat.flat) return screen;
  const back = () => send({ do: "charged" });
  return {
    ...screen,
    dock: button({ key: "charged", class: "primary" }, back, msg("Play on this phone")),
  };
}

function layout({ emblem, title, help, news, asides, clock, top, stage, body, offer, dock }, key) {
  return [
    h(
      "div",
      { key: "heading", class: "heading" },
      emblem && h("div", { key, class: "emblem" }, emblem),
      h("h1", { tabindex: -1, "aria-live": "polite", class: [title.length > 40 && "long"] }, title),
      h("p", { class: "help" }, help),
      h("div", { key: "asides", class: "asides", "aria-live": "polite" }, asides),
      h("p", { key: "news", class: "unseen", "aria-live": "polite", "aria-atomic": true }, news),
      clock,
    ),
    top,
    stage,
    scroller(key, body),
    offer,
    dock && h("div", { key: "dock", class: "dock" }, dock),
  ];
}

function scroller(key, body) {
  return h("div", { key: `body ${key}`, class: "scroller", tabindex: 0 }, body);
}

function drawSheet() {
  const inside = sheet && [
    h(
      "div",
      { class: "line" },
      h("h2", { id: "sheet-title", class: "grow" }, sheet.title),
      h(
        "button",
        { type: "button", "aria-label": msg("Close"), onclick: sheet.close },
        glyph("cross"),
      ),
    ),
    h("p", { class: "help" }, sheet.help),
    sheet.body && scroller(sheet.key, sheet.body),
    sheet.dock && h("div", { key: "dock", class: "dock" }, sheet.dock),
  ];
  patch(document.getElementById("sheet-body"), inside);
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
}

/** Draws the player's attention to what has changed since the last drawing. */
function notice({ turn, moment, page }, key) {
  if (key !== shown.key || page !== shown.page) {
    for (const part of [window, ...main.children]) part.scrollTo(0, 0);
  }
  if (sheet?.key !== shown.sheet) dialog.scrollTo(0, 0);
  if (moment !== shown.moment) main.querySelector(".newest")?.scrollIntoView({ block: "nearest" });
  if (turn && !shown.turn) buzz(80);
  const title = turn ? msg("Your turn") : msg("Your seat");
  document.title = `${title} · appledial`;
  shown = { turn, moment, page, key, sheet: sheet?.key };
  const { announcement } = live.table;
  if (announcement && announced !== undefined && announcement.id !== announced) {
    toast(announcement.text);
    if (announcement.nudged.includes(live.seat.name)) buzz([200, 100, 200]);
  }
  announced = announcement?.id ?? null;
}

function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

dialog.addEventListener("close", () => dialog.open || sheet?.close());
drawWith(draw);
