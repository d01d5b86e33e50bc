import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { button, named } from "./controls.js";
import { closeSheet, openSheet } from "./sheet.js";

/** For each name: the dates that its text can mean, or why it was refused. */
const doubts = new Map();

export function openBirthdays(page) {
  doubts.clear();
  openSheet(page, "Birthdays", birthdays);
}

function birthdays(page) {
  const people = page.table.lineup.filter((player) => !player.bot);
  const done = async () => {
    // The last field is still on its way when the click that left it lands here.
    await page.act({ do: "ping" });
    if (!doubts.size) closeSheet();
  };
  return [
    h(
      "p",
      { class: "dim" },
      "The birthday nearest Sir Isaac Newton's, January 4, picks first. No year is needed.",
    ),
    people.length
      ? people.map(({ name }) => birthday(page, name))
      : h("p", {}, "Seat the players first."),
    button("primary", done, "Done"),
  ];
}

function birthday(page, name) {
  const set = async (text) => {
    const doubt = await page.send({ do: "set-birthday", name, text }).catch((error) => error);
    if (doubt instanceof Error || doubt?.length) doubts.set(name, doubt);
    else doubts.delete(name);
    page.redraw();
  };
  const known = page.host.birthdays;
  const doubt = doubts.get(name);
  const input = h("input", {
    value: Object.keys(known).includes(name) ? known[name] : "",
    placeholder: "Jan 4, 30/12…",
    maxlength: LONGEST_TEXT,
    onchange: (event) => set(event.currentTarget.value),
  });
  const choose = (date) => (event) => {
    event.currentTarget.closest(".birthday").querySelector("input").value = date;
    set(date);
  };
  return h(
    "div",
    { key: name, class: "birthday" },
    h("label", { class: "field" }, named(name), input),
    doubt instanceof Error && h("p", { class: "refusal", role: "alert" }, doubt.message),
    Array.isArray(doubt) &&
      h(
        "p",
        { class: "row", role: "alert" },
        "Which is it?",
        doubt.map((date) => button("primary", choose(date), date)),
      ),
  );
}
