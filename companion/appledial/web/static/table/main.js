// The table page. Everything on it is drawn from `page`: the public view, the host's view if this
// browser has the key, and the means to act.

import { holder, seatDial } from "../dial/holder.js";
import { tell } from "../shared/card_row.js";
import { h, patch } from "../shared/dom.js";
import { adviseUnlessOnline } from "../shared/no_socket.js";
import { connect } from "../shared/socket.js";
import { ignoreSecondClicks } from "../shared/tap_guard.js";
import { complain, dropComplaints } from "../shared/toast.js";
import { stayAwake } from "./awake.js";
import { bar } from "./bar.js";
import { board } from "./board.js";
import { fitAll } from "./fit.js";
import { followLanguage, takeDraft } from "./language.js";
import { lesson } from "./lesson.js";
import { lobby, lobbyDraft, restoreLobbyDraft } from "./lobby.js";
import { notices } from "./notices.js";
import { drawSheet } from "./sheet.js";
import { wakeOnTouch } from "./sound.js";
import { leafThrough } from "./telling.js";
import { direct } from "./theatre.js";
import { carryApple } from "./travel.js";

const root = document.getElementById("page");
const page = {
  table: null,
  host: null,
  /** While a bite is awaited: who bites. The views are then still those from before it. */
  biter: null,
  online: true,
  /** Rejects with the refusal. */
  send: null,
  act,
  /** As `act`, for what may be wanted several times running. */
  attempt,
  redraw,
};

const underWay = new Map();

/** Shows a refusal, and resolves to whether the action was taken. A repeat joins the first. */
function act(action) {
  const key = JSON.stringify(action);
  if (!underWay.has(key)) underWay.set(key, attempt(action).finally(() => underWay.delete(key)));
  return underWay.get(key);
}

async function attempt(action) {
  try {
    const result = await page.send(action);
    dropComplaints();
    if (typeof result === "string") tell(result);
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

let frame = 0;
let drawnGameId;

// Views can come faster than a TV's browser can lay them out, so only the newest is drawn.
function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  if (!page.table) return patch(root, notices(page));
  const { game, lesson: slides } = page.table;
  patch(
    root,
    bar(page),
    notices(page),
    h(
      "main",
      { "data-game": game?.game ?? "none", "data-phase": page.biter ? "bite" : game?.phase },
      slides ? lesson(page, slides) : game ? board(page) : lobby(page),
      page.host && holder(page, { steps: !slides && (!game?.dealt || page.host.step?.secret) }),
    ),
  );
  if (game?.id !== drawnGameId) scrollTo(0, 0);
  drawnGameId = game?.id;
  seatDial(page);
  drawSheet(page);
  fitAll();
  leafThrough();
  carryApple();
  const draft = takeDraft();
  if (draft) {
    restoreLobbyDraft(draft);
    redraw();
  }
  followLanguage(page, lobbyDraft);
}

async function isHost() {
  for (;;) {
    try {
      return (await (await fetch("/api/me")).json()).host;
    } catch {
      show({ online: false });
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

function show(changes) {
  Object.assign(page, changes);
  redraw();
}

// A control that was clicked would keep the focus, and with it the keys that work the knob.
document.addEventListener(
  "click",
  (event) =>
    event.detail > 0 &&
    root.contains(event.target) &&
    event.target.closest("button, [type=radio], [type=checkbox]")?.blur(),
  { capture: true },
);
document.addEventListener("close", redraw, { capture: true });
ignoreSecondClicks();
addEventListener("resize", fitAll);
addEventListener("resize", leafThrough);
wakeOnTouch(redraw);

const role = (await isHost()) ? "host" : "table";
const advise = adviseUnlessOnline(role);
const present = direct(show);
const onView = (view) => {
  stayAwake();
  present(view);
};
page.send = connect(`/ws/${role}`, onView, (online, reason) => {
  advise(online, reason);
  show({ online });
  if (!online || role !== "host") return;
  const seconds = Math.floor(Date.now() / 1000) - 60 * new Date().getTimezoneOffset();
  page.send({ do: "set-clock", seconds }).catch(() => {});
});
