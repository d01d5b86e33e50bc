// Finds the height on the screen at which the toasts hide least.

const GAP = 6;
/** What says where the player is, and what they need in order to go on. */
const VITAL = `#bar, .heading, .bar button, .headline, .notice, .sheet-top, #sheet .line, .primary,
  .danger, .dock, .step button, .dial, .prompt, .scene, .remark, .step-window, .lesson-offer,
  input:focus, textarea:focus`;
const USEFUL = "button, a, input, label, img, h1, h2, p, .scorecard, .brown-card";
/** One pixel of something vital counts as this many of something useful. */
const VITAL_WEIGHT = 1000;
/** And one of what lies dimmed behind the dialog that holds the toasts. */
const DIMMED_WEIGHT = 0.01;

/**
 * The `top` for a fixed tray.
 * @param {HTMLElement} tray
 * @param {boolean} beingRead If so, it moves only for a large gain.
 */
export function clearestTop(tray, beingRead) {
  const { top: current, height } = tray.getBoundingClientRect();
  const notices = [...tray.children].map((notice) => notice.getBoundingClientRect());
  const { left, right } = notices.reduce((a, b) => (a.width > b.width ? a : b));
  // A phone's keyboard leaves only the visual viewport in sight.
  const highest = (visualViewport?.offsetTop ?? 0) + GAP;
  const lowest = highest + (visualViewport?.height ?? innerHeight) - height - 2 * GAP;
  const things = [...document.querySelectorAll(`${VITAL}, ${USEFUL}`)]
    .filter((element) => !tray.contains(element))
    .map((element) => {
      const box = element.getBoundingClientRect();
      return { box, weight: worth(element, tray) * overlap(left, right, box.left, box.right) };
    })
    .filter(({ weight }) => weight > 0);

  /** @param {number} top */
  function hidden(top) {
    let sum = 0;
    for (const { box, weight } of things) {
      sum += weight * overlap(top, top + height, box.top, box.bottom);
    }
    return sum;
  }

  const besideThings = things.flatMap(({ box }) => [box.bottom + GAP, box.top - height - GAP]);
  let best = highest;
  for (const top of [lowest, ...besideThings]) {
    if (top >= highest && top <= lowest && hidden(top) < hidden(best)) best = top;
  }
  const inSight = current > highest - 1 && current < lowest + 1;
  const smallGain = hidden(current) - hidden(best) < ((right - left) * height) / 2;
  return beingRead && inSight && smallGain ? current : best;
}

/**
 * @param {Element} element
 * @param {HTMLElement} tray
 */
function worth(element, tray) {
  if (!tray.parentElement?.contains(element)) return DIMMED_WEIGHT;
  return element.matches(VITAL) ? VITAL_WEIGHT : 1;
}

/**
 * The length that two stretches of a line share.
 * @param {number} from
 * @param {number} to
 * @param {number} otherFrom
 * @param {number} otherTo
 */
function overlap(from, to, otherFrom, otherTo) {
  return Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));
}
