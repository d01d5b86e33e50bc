// The packs on the shelf.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { counted, iconButton, tickBox } from "./controls.js";
import { confirm } from "./sheet.js";

/** @import { HostAction } from "appledial/actions" */
/** @import { HostView, PackListing } from "appledial/views" */
/** @typedef {{ host: HostView, act: (action: HostAction) => Promise<unknown> }} Page */

/** @param {{ prompts: number, answers: number }} pack */
export function cardCounts({ prompts, answers }) {
  return `${counted(prompts, "Brown Card")} and ${counted(answers, "Green Apple")}`;
}

/** @param {Page} page */
export function packList(page) {
  const rows = page.host.packs.map((pack) => packRow(page, pack));
  return h("ul", { class: "rows", "aria-label": "Packs" }, rows);
}

/**
 * @param {Page} page
 * @param {PackListing} pack
 */
function packRow(page, pack) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = (event) =>
    page.act({ do: "choose-pack", pack: pack.id, chosen: event.currentTarget.checked });
  const remove = () =>
    confirm(
      page,
      `Remove the pack ${pack.name}?`,
      "Remove",
      { do: "remove-pack", pack: pack.id },
      { stay: true },
    );
  const detail = `${cardCounts(pack)}, ${pack.builtin ? "built in" : `from ${pack.source}`}`;
  return h(
    "li",
    { key: pack.id },
    tickBox(h("span", {}, pack.name, h("small", { class: "dim" }, detail)), {
      checked: pack.chosen,
      onchange,
    }),
    !pack.builtin && iconButton(`Remove ${pack.name}`, remove, glyph("cross")),
  );
}
