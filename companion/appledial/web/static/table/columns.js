// A table's first rows, with a choice of what each column holds and each type word means.

import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";

/**
 * @typedef {object} Opening
 * @property {string} sheet Empty for a table that is not in a workbook.
 * @property {string[][]} rows
 * @property {string[]} columns
 * @property {number} header_rows
 * @property {Record<string, string | null>} types
 * @property {boolean} left_out
 */
/** @typedef {{ roles: Record<string, string>, type_meanings: Record<string, string> }} Labels */

const ROWS_ABOVE = 12;
const ROWS_BELOW = 5;

/**
 * The host's choices are written into `opening`.
 * @param {Opening} opening
 * @param {Labels} labels
 * @param {() => void} redraw
 */
export function columnChooser(opening, labels, redraw) {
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
  const roles = Object.entries(labels.roles);
  const heads = opening.columns.map((role, at) =>
    select(msg("Column {number}", { number: at + 1 }), roles, role, (value) => {
      opening.columns[at] = value;
    }),
  );
  const starts = opening.rows.map((_, at) => [
    String(at),
    at ? msg("Row {number}", { number: at + 1 }) : msg("The first row"),
  ]);
  const start = select(null, starts, String(opening.header_rows), (value) => {
    opening.header_rows = Number(value);
  });
  const meanings = [["", msg("Choose…")], ...Object.entries(labels.type_meanings)];
  const types = Object.entries(opening.types).map(([word, meaning]) =>
    field(
      // Translators: the label of a menu of kinds of card. {word} is from a file's "type" column.
      msg("The type “{word}” marks", { word }),
      select(null, meanings, meaning ?? "", (value) => {
        opening.types[word] = value || null;
      }),
    ),
  );
  const top = h(
    "tr",
    {},
    h("th", { class: "dim", "aria-label": msg("Row") }, "#"),
    heads.map((head) => h("th", {}, head)),
  );
  const table = h("table", {}, h("thead", {}, top), h("tbody", {}, rowsNearStart(opening)));
  return [
    h("div", { class: "columns" }, table),
    // Translators: the label of a menu of a spreadsheet's rows.
    field(msg("The cards start at"), start),
    opening.columns.includes("type") && types,
  ];
}

/**
 * The host's choices as the table takes them, in a `Layout`.
 * @param {Opening} opening
 */
export function layoutOf({ columns, header_rows, types }) {
  const settled = Object.entries(types).filter(([, meaning]) => meaning);
  return { columns, header_rows, types: Object.fromEntries(settled) };
}

/**
 * The rows follow the host's choice, so that any number of title lines can be passed.
 * @param {Opening} opening
 */
function rowsNearStart({ rows, header_rows: start }) {
  const drawn = rows.map((cells, at) =>
    h(
      "tr",
      { key: at, class: at < start && "heading" },
      h("td", { class: "dim" }, at + 1),
      cells.map((cell) => h("td", { dir: "auto", title: cell }, cell)),
    ),
  );
  return drawn.slice(Math.max(start - ROWS_ABOVE, 0), start + ROWS_BELOW);
}

/**
 * @param {string} label
 * @param {Element} control
 */
function field(label, control) {
  return h("label", { key: label, class: "field" }, h("span", {}, label), control);
}
