// Half-made choices and half-typed cards, kept in the browser to outlast a reload or a closed tab.
//
// A draft is kept with its scope (a round, a game) and forgotten in any other, so one made for an
// earlier Brown Card never lands on a later one.

/**
 * @param {string} store
 * @param {() => void} redraw
 */
export function drafts(store, redraw) {
  const kept = load(store);

  /** @param {string} name */
  function recall(name, scope = "") {
    return kept[name]?.scope === scope ? kept[name].value : null;
  }

  /**
   * @param {string} name
   * @param {unknown} scope
   * @param {unknown} value
   */
  function remember(name, scope, value) {
    kept[name] = { scope, value };
    try {
      localStorage.setItem(store, JSON.stringify(kept));
    } catch {
      // Storage is full or forbidden: the draft still lasts as long as the page.
    }
    redraw();
  }

  return { recall, remember };
}

/** @param {string} store */
function load(store) {
  try {
    return { ...JSON.parse(localStorage.getItem(store) ?? "{}") };
  } catch {
    return {};
  }
}
