// Buttons that a hasty thumb cannot work twice.
//
// What always holds: a tap that lands just after the screen changed does nothing, since it was
// aimed at the screen before; and nothing is sent while the last move awaits its reply.

export const GUARD_MS = 450;

/** A double click is one click, but for the dial and the step, which are clicked in quick runs. */
export function ignoreSecondClicks() {
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    const quick = event.target instanceof Element && event.target.closest(".dial, .step");
    if (event.detail < 2 || quick) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true });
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

  return { rest, perform, buttonProps };
}
