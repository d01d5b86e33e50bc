import { h } from "../shared/dom.js";
import { button, form, numberField, tickBox } from "./controls.js";
import { closeSheet, openSheet } from "./sheet.js";

export function openHouse(page) {
  openSheet(page, "House rules", houseForm);
}

function houseForm(page) {
  const set = async (house) => (await page.act({ do: "set-house", house })) && closeSheet();
  const sections = page.host.house_form;
  const save = (inputs) => {
    const read = ({ name, limits }) => [name, inputs[name][limits ? "valueAsNumber" : "checked"]];
    set(Object.fromEntries(sections.flatMap((section) => section.fields).map(read)));
  };
  const short = page.host.short_game;
  return form(
    { class: "stack" },
    save,
    h(
      "div",
      { class: "row" },
      button(
        "",
        () => set(short),
        `Short game: ${short.points_to_win} points or ${short.brown_cards_to_win} cards`,
      ),
      button("", () => set({}), "Printed rules"),
    ),
    sections.map(({ title, fields }) => [h("h3", {}, title), fields.map(field)]),
    h("button", { class: "primary" }, "Save"),
  );
}

function field({ name, label, note, value, limits }) {
  if (limits) return numberField(label, { name, min: limits[0], max: limits[1], value });
  const text = h("span", {}, label, h("small", { class: "dim" }, note));
  return tickBox(text, { name, defaultChecked: value });
}
