import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { button, named } from "./controls.js";
import { closeAfter, mainButton, openSheet } from "./sheet.js";

/** For each name: the dates that its text can mean, or why it was refused. */
const doubts = new Map();
let sending = null;

export function openBirthdays(page) {
  doubts.clear();
  openSheet(page, msg("Birthdays"), birthdays, { unsaved: () => inDoubt(page) });
}

/** A field is sent when it is left, so the last may be unsent or still on its way. */
async function inDoubt(page) {
  document.activeElement?.blur();
  await sending;
  return page.table.lineup.some(({ name }) => doubts.has(name));
}

function birthdays(page) {
  const people = page.table.lineup.filter((player) => !player.bot);
  const done = async () => {
    if (await closeAfter(async () => !(await inDoubt(page)))) return;
    page.redraw();
    requestAnimationFrame(() =>
      document.querySelector(".birthday [role=alert]")?.scrollIntoView({ block: "center" }),
    );
  };
  return [
    h(
      "p",
      { class: "dim" },
      msg("The birthday nearest Sir Isaac Newton's, January 4, picks first. No year is needed."),
    ),
    people.length
      ? people.map(({ name }) => birthday(page, name))
      : h("p", {}, msg("Seat the players first.")),
    mainButton(msg("Done"), { type: "button", onclick: done }),
  ];
}

function birthday(page, name) {
  const send = async (text) => {
    const doubt = await page.send({ do: "set-birthday", name, text }).catch((error) => error);
    if (doubt instanceof Error || doubt?.length) doubts.set(name, doubt);
    else doubts.delete(name);
    page.redraw();
  };
  const set = (text) => (sending = send(text));
  const known = page.host.birthdays;
  const doubt = doubts.get(name);
  const input = h("input", {
    value: Object.keys(known).includes(name) ? known[name] : "",
    // Translators: two examples of a birthday, as people would type them.
    placeholder: msg("Jan 4, 30/12…"),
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
        msg("Which is it?"),
        doubt.map((date) => button("primary", choose(date), date)),
      ),
  );
}
