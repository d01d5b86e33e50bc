import { apple, pip } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg, plural } from "../shared/words.js";

const MOST_KINDS = 8;

/** Apples by kind, each with its points, how many there are, and its odds where they are known. */
export function basket(apples) {
  const kinds = apples.length > MOST_KINDS ? byColour(apples) : apples;
  const item = (kind) =>
    h("li", {}, apple(kind.colour), h("b", { class: "count" }, `×${kind.count}`), odds(kind));
  return h("ul", { class: "basket", "aria-label": msg("Apples left") }, kinds.map(item));
}

export function odds({ skulls, faces }) {
  if (skulls == null) return null;
  const label = plural("{count} of {faces} faces is a skull", "{count} of {faces} faces are skulls", skulls, { faces });
  return h(
    "span",
    { class: "odds", role: "img", "aria-label": label },
    pip("skull", true),
    // Translators: the odds of poison, as in "2 in 6". Keep it short.
    msg("{skulls} in {faces}", { skulls, faces }),
  );
}

function byColour(apples) {
  const counts = new Map();
  for (const { colour, count } of apples) counts.set(colour, (counts.get(colour) ?? 0) + count);
  return [...counts].map(([colour, count]) => ({ colour, count }));
}
