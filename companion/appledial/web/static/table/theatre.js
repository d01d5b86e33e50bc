// Decides when the page shows each view, and what is heard with it.
//
// A view that brings a bite is held back whole for a beat, so that no score, headline or button
// gives the face away. Nothing is staged for the first view: a reload shows the table as it is.

import { toast } from "../shared/toast.js";
import { narrateChange } from "./narrator.js";
import { play, speak } from "./sound.js";
import { stillness } from "./switches.js";
import { bringsBite, SUSPENSE_MS } from "../shared/timing.js";

const STILL_SUSPENSE_MS = 500;
const LINGER_MS = 1600;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns what takes each view from the socket; it calls `show` with what the page should hold. */
export function direct(show) {
  let shown = null;
  let latest = null;
  let staging = false;

  function present(view) {
    if (shown) cue(shown.table, view.table);
    shown = view;
    show({ ...view, biter: null });
  }

  async function stageBite(view) {
    const overtaken = () => latest.table.game?.bite?.beat !== view.table.game.bite.beat;
    staging = true;
    play("bite");
    show({ biter: view.table.game.bite.eater });
    await pause(stillness.matches ? STILL_SUSPENSE_MS : SUSPENSE_MS);
    if (view.table.game.outcome || overtaken()) {
      present(revealing(view));
      await pause(stillness.matches ? STILL_SUSPENSE_MS : LINGER_MS);
    } else present(latest);
    staging = false;
    if (shown !== latest) take(latest);
  }

  function take(view) {
    latest = view;
    if (staging) return;
    if (shown && bringsBite(shown.table.game, view.table.game)) stageBite(view);
    else present(view);
  }

  return take;
}

/** The bite that ends a game is seen for itself before the winner is. */
function revealing(view) {
  const { game } = view.table;
  if (!game.outcome) return view;
  const moment = { phase: "reveal", outcome: null, headline: game.bite.text, help: "" };
  return { ...view, table: { ...view.table, game: { ...game, ...moment } } };
}

function cue(was, table) {
  const { announcement, game } = table;
  if (announcement && announcement.id !== was.announcement?.id) {
    toast(announcement.text);
    if (announcement.nudged.length) play("nudge");
  }
  narrateChange(was, table);
  const before = was.game;
  if (!game || game.id !== before?.id) return;
  if (game.outcome?.winners.length && !before.outcome) play("win");
  else if (game.game === "apple-dearie") cueDearie(before, game);
  else cueRotten(before, game);
}

function cueDearie(before, game) {
  if (bringsBite(before, game)) play(game.bite.face === "skull" ? "poison" : "sweet");
  else if (game.offered && game.offered !== before.offered) play("offer");
  else if (game.roll && game.beat > before.beat) play("roll");
}

function cueRotten(before, game) {
  const { dealt } = game;
  if (game.beat > before.beat) play(game.steve?.rolls.length ? "roll" : "sweet");
  else if (dealt && dealt.answers.length > before.dealt.answers.length) {
    play("card");
    speak(dealt.answers.at(-1).sentence);
  } else if (game.phase === "answer" && before.phase === "choose") {
    play("card");
    speak(dealt.brown_card);
  }
}
