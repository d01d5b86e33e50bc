import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { button, form, numberField, tickBox } from "./controls.js";
import { closeAfter, mainButton, openSheet } from "./sheet.js";

/** The rules named in `unused` are not shown, and keep their values. */
export function openHouse(page, unused = []) {
  openSheet(page, msg("House rules"), () => houseForm(page, unused));
}

function houseForm(page, unused) {
  const set = (house) => closeAfter(() => page.act({ do: "set-house", house }));
  const sections = page.host.house_form;
  const save = (inputs, preset = {}) => {
    const read = ({ name, limits, value }) => [name, inputs[name]?.[limits ? "valueAsNumber" : "checked"] ?? value];
    const fields = sections.flatMap((section) => section.fields);
    set({ ...Object.fromEntries(fields.map(read)), ...preset });
  };
  const offered = (fields) => fields.filter(({ name }) => !unused.includes(name));
  const preset = (label, note, onclick) =>
    h("div", { class: "preset" }, button("", onclick, label), h("small", { class: "dim" }, note));
  const { short_game: short, short_game_note: cost } = page.host;
  const shorten = ({ currentTarget: { form: rules } }) => {
    // What the short game sets need not be filled in, but the other numbers must be.
    const kept = [...rules.elements].filter((input) => !(input.name in short));
    if (kept.every((input) => input.reportValidity())) save(rules.elements, short);
  };
  return [
    form(
      { id: "house", class: "stack" },
      save,
      preset(msg("Short game"), cost, shorten),
      preset(msg("Printed rules"), msg("Turns off every house rule below."), () => set({})),
      sections.map(({ title, fields }) => [h("h3", {}, title), offered(fields).map(field)]),
    ),
    mainButton(msg("Save"), { form: "house" }),
  ];
}

function field({ name, label, note, value, limits }) {
  if (limits) return numberField(label, { name, min: limits[0], max: limits[1], value });
  const text = h("span", {}, label, h("small", { class: "dim" }, note));
  return tickBox(text, { name, defaultChecked: value });
}
