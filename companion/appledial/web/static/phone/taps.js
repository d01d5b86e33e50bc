// The phone's buttons, behind one guard.

import { h } from "../shared/dom.js";
import { GUARD_MS, tapGuard } from "../shared/tap_guard.js";
import { complain } from "../shared/toast.js";
import { redraw } from "./live.js";

const guard = tapGuard(redraw, complain);
let scene = null;
let lastTap = { key: null, at: 0 };

export const { perform } = guard;

/** Names what is on screen, and returns whether that is new. */
export function enter(name) {
  if (name === scene) return false;
  scene = name;
  guard.rest();
  return true;
}

/** `act` may return a promise; its refusal is shown. */
export function button(props, act, ...children) {
  const tap = (event) => {
    const again = props.key === lastTap.key && event.timeStamp - lastTap.at < GUARD_MS;
    if (again && "aria-pressed" in props) return null;
    lastTap = { key: props.key, at: event.timeStamp };
    return act();
  };
  return h("button", { ...props, ...guard.buttonProps(tap) }, children);
}
