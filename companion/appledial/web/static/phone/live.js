// The link to the table, and the one way to ask for the page to be drawn again.

import { adviseUnlessOnline } from "../shared/no_socket.js";
import { connect } from "../shared/socket.js";
import { bringsBite, SUSPENSE_MS } from "../shared/timing.js";

/** The TableView and SeatView to show, whether they are still coming, and who is in mid-bite. */
export const live = { table: null, seat: null, online: true, biter: null };

let draw = () => {};
let newest = null;

const advise = adviseUnlessOnline("seat");

export const send = connect("/ws/seat", receive, (online, reason) => {
  advise(online, reason);
  live.online = online;
  redraw();
});

export const link = {
  send,
  redraw,
  get online() {
    return live.online;
  },
};

function receive(view) {
  newest = view;
  if (live.biter) return;
  const { game } = view.table;
  if (!bringsBite(live.table?.game, game)) return present();
  live.biter = game.bite.eater;
  setTimeout(present, SUSPENSE_MS);
  redraw();
}

function present() {
  Object.assign(live, { table: newest.table, seat: newest.seat, biter: null });
  redraw();
}

export function redraw() {
  if (live.table || !live.online) draw();
}

export function drawWith(painter) {
  draw = painter;
}
