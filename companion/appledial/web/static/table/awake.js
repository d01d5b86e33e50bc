// Keeping this screen on while the table is in use, since nobody touches a TV.
//
// Only a page on the table's own machine has Wake Lock. Any other plays a silent video, which is
// a canvas's stream, so that it needs no file and no codec. Firefox stays awake for any stream.
// Chromium wants a muted video to be on the screen and to cover over a fifth of it, however faintly.

import { IDLE_AFTER } from "/constants.js";

let idleTimer = 0;
let inUse = false;
const keep = "wakeLock" in navigator ? byWakeLock() : byVideo();

// Browsers let go of both while the page is hidden.
document.addEventListener("visibilitychange", update);

/** Call this with each change at the table. */
export function stayAwake() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    inUse = false;
    update();
  }, IDLE_AFTER * 1000);
  inUse = true;
  update();
}

function update() {
  keep(inUse && !document.hidden);
}

/** @returns {(awake: boolean) => void} */
function byWakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  return (awake) => {
    if (awake) {
      // A browser may refuse, as on a low battery. The screen then sleeps as its owner has set.
      lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  };
}

/** @returns {(awake: boolean) => void} */
function byVideo() {
  const canvas = document.createElement("canvas");
  canvas.width = 16;
  canvas.height = 16;
  const brush = canvas.getContext("2d");
  const video = document.createElement("video");
  video.muted = true;
  video.playsInline = true;
  video.setAttribute("aria-hidden", "true");
  video.style.cssText =
    "position: fixed; top: 0; left: 0; width: 50%; height: 50%; opacity: 0; pointer-events: none";
  video.srcObject = canvas.captureStream();
  document.body.append(video);
  return (awake) => {
    if (!awake) {
      video.pause();
    } else if (video.paused) {
      // If a browser will not play before a click, the next change at the table tries again.
      video.play().catch(() => {});
      brush?.fillRect(0, 0, canvas.width, canvas.height); // A stream begins with its first frame.
    }
  };
}
