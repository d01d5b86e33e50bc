// A table's first rows, with a choice of what each column holds.

import { h } from "../shared/dom.js";

/** @typedef {{ rows: string[][], columns: string[], header_rows: number }} Opening */

/**
 * The host's choices are written into `opening`.
 * @param {Opening} opening
 * @param {Record<string, string>} roles Each with its label.
 * @param {() => void} redraw
 */
export function columnChooser(opening, roles, redraw) {
  /**
   * @param {string | null} label
   * @param {string[][]} options
   * @param {string} chosen
   * @param {(value: string) => void} choose
   */
  const select = (label, options, chosen, choose) => {
    /** @param {{ currentTarget: HTMLSelectElement }} event */
    const onchange = (event) => {
      choose(event.currentTarget.value);
      redraw();
    };
    const each = options.map(([value, text]) =>
      h("option", { value, selected: value === chosen }, text),
    );
    return h("select", { "aria-label": label, onchange }, each);
  };
  const heads = opening.columns.map((role, at) =>
    select(`Column ${at + 1}`, Object.entries(roles), role, (value) => {
      opening.columns[at] = value;
    }),
  );
  const rows = opening.rows.map((cells, at) =>
    h(
      "tr",
      { class: at < opening.header_rows && "heading" },
      cells.map((cell) => h("td", { dir: "auto", title: cell }, cell)),
    ),
  );
  const starts = opening.rows.map((_, at) => [String(at), at ? `Row ${at + 1}` : "The first row"]);
  const start = select(null, starts, String(opening.header_rows), (value) => {
    opening.header_rows = Number(value);
  });
  const top = h(
    "tr",
    {},
    heads.map((head) => h("th", {}, head)),
  );
  return [
    h("div", { class: "columns" }, h("table", {}, h("thead", {}, top), h("tbody", {}, rows))),
    h("label", { class: "field" }, h("span", {}, "The cards start at"), start),
  ];
}
