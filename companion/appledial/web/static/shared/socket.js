// A WebSocket that comes back by itself, however long the page slept.
//
// A table that is slow to answer gets a sign on the page. Only a long silence drops the socket.

import { standingToast } from "./toast.js";
import { inPageLanguage, msg } from "./words.js";

const PING_MS = 5000;
const SLOW_MS = 1200;
const PATIENCE_MS = 8000;
const LONGEST_RETRY_MS = 3000;
const LOST = msg("The table cannot be reached just now.");

/**
 * Calls `onView(message)` with each view, and `onStatus(online, reason)` when the link comes or
 * goes. There is a reason only if the table gave one.
 * Returns `send(action)`: a promise of the result, rejected with an Error that can be shown as it
 * is. Nothing is queued while offline, since a late move could land on another step.
 */
export function connect(path, onView, onStatus = () => {}) {
  const waiting = new Map();
  let socket = null;
  let online = null;
  let refs = 0;
  let failures = 0;
  let retry;
  let deadline;
  let slowTimer;
  let hideSign;

  function report(now, reason) {
    if (online !== now) onStatus((online = now), reason);
  }

  // A socket that died while the phone slept never closes by itself; only silence tells.
  function expectNews() {
    deadline ??= setTimeout(drop, PATIENCE_MS);
    // A page that has lost the table says so itself.
    if (online === false) return;
    slowTimer ??= setTimeout(
      () => (hideSign = standingToast(msg("Waiting for the table…"))),
      SLOW_MS,
    );
  }

  function stopExpecting() {
    clearTimeout(deadline);
    deadline = undefined;
    clearTimeout(slowTimer);
    slowTimer = undefined;
    hideSign?.();
  }

  function open() {
    clearTimeout(retry);
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}${inPageLanguage(path)}`);
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = drop;
    expectNews();
  }

  function receive(message) {
    stopExpecting();
    failures = 0;
    const asker = waiting.get(message.reply);
    waiting.delete(message.reply);
    if (waiting.size) expectNews();
    report(true);
    if (!("reply" in message)) return onView(message);
    if (message.error) asker?.reject(new Error(message.error));
    else asker?.resolve(message.result);
  }

  function drop(closing) {
    stopExpecting();
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    for (const { reject } of waiting.values()) reject(new Error(LOST));
    waiting.clear();
    retry = setTimeout(open, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
    report(false, closing?.reason);
  }

  function send(action) {
    return new Promise((resolve, reject) => {
      if (socket?.readyState !== WebSocket.OPEN) return reject(new Error(LOST));
      waiting.set(++refs, { resolve, reject });
      socket.send(JSON.stringify({ ...action, ref: refs }));
      expectNews();
    });
  }

  function ping() {
    send({ do: "ping" }).catch(() => {});
  }

  function wake() {
    if (document.hidden) return;
    if (socket) ping();
    else open();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  setInterval(ping, PING_MS);
  open();
  return send;
}
