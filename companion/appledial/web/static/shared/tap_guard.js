// Buttons that a hasty thumb cannot work twice.
//
// What always holds: a tap that lands just after the screen changed does nothing, since it was
// aimed at the screen before; and nothing is sent while the last move awaits its reply.

export const GUARD_MS = 450;

/** These take clicks in quick runs, and guard themselves. */
const SELF_GUARDED = ".dial, .step";

/**
 * A double click is one click, so it does nothing twice, and never lands on what the first click
 * brought under the pointer. A button of the class `repeats` is one that people press in runs: it
 * gets every click of a run that began on it, even once the page has moved it away.
 */
export function ignoreSecondClicks() {
  /** @type {{ button: HTMLElement, box: DOMRect } | null} */
  let run = null;
  let beganGuarded = false;

  /** @param {MouseEvent} event */
  function judge(event) {
    // A click by a key or by a script has no count.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const guarded = event.target.closest(SELF_GUARDED) !== null;
    if (event.detail === 1) {
      const button = event.target.closest(".repeats");
      run = button instanceof HTMLElement ? { button, box: button.getBoundingClientRect() } : null;
      beganGuarded = guarded;
      return;
    }
    if (guarded && beganGuarded) return;
    event.preventDefault();
    event.stopPropagation();
    if (run?.button.isConnected && isWithin(run.box, event)) run.button.click();
  }

  document.addEventListener("click", judge, { capture: true });
}

/**
 * @param {DOMRect} box
 * @param {MouseEvent} event
 */
function isWithin(box, { clientX: x, clientY: y }) {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/**
 * @param {() => void} redraw Called whenever the buttons are barred or freed.
 * @param {(error: Error) => void} complain Shows a refusal.
 */
export function tapGuard(redraw, complain) {
  let resting = false;
  let busy = false;
  let timer = 0;

  /** The screen has changed. */
  function rest() {
    resting = true;
    clearTimeout(timer);
    timer = setTimeout(() => {
      resting = false;
      redraw();
    }, GUARD_MS);
  }

  /**
   * Does one thing at a time.
   * @param {() => unknown} act May return a promise.
   */
  async function perform(act, onRefusal = complain) {
    if (busy) return;
    const pending = act();
    if (!(pending instanceof Promise)) return;
    busy = true;
    redraw();
    await pending.catch(onRefusal);
    busy = false;
    redraw();
  }

  /**
   * A barred button is marked, not disabled, so that it keeps the keyboard's focus.
   * @param {(event: MouseEvent) => unknown} act
   */
  function buttonProps(act) {
    return {
      type: "button",
      "aria-disabled": resting || busy,
      /** @param {MouseEvent} event */
      onclick: (event) => resting || perform(() => act(event)),
      /** @param {KeyboardEvent} event */
      onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    };
  }

  return { rest, perform, buttonProps, isResting: () => resting };
}
