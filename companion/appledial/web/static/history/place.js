// Where the reader was, kept with the browser's own history, so that Back returns them there.

/** @typedef {{ oldest: number, open: string[], top: number }} Place */

/** @returns {Place | null} */
export function lastPlace() {
  return history.state;
}

/** @param {() => number | undefined} oldest The last game that is listed. */
export function keepPlace(oldest) {
  const keep = () => {
    const open = [...document.querySelectorAll("details[id][open]")].map((each) => each.id);
    if (oldest()) history.replaceState({ oldest: oldest(), open, top: scrollY }, "");
  };
  // By the time that a page is hidden, its entry may no longer be the current one.
  addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a")) keep();
  });
  addEventListener("pagehide", keep);
}

/**
 * @param {Place} place
 * @param {() => Promise<unknown>} fill Fetches the accounts that are open.
 */
export async function returnTo({ open, top }, fill) {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  await fill();
  scrollTo(0, top);
}
