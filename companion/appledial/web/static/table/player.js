// One player's sheet: the name and score to correct, and what the host can do for them.

import { LONGEST_TEXT } from "/constants.js";
import { h } from "../shared/dom.js";
import { complain } from "../shared/toast.js";
import { msg } from "../shared/words.js";
import { button, form, named, numberField, tickBox } from "./controls.js";
import { mendButtons } from "./mends.js";
import { askSamePerson } from "./same_person.js";
import { closeAfter, confirm, mainButton, openSheet } from "./sheet.js";

export function openPlayer(page, name) {
  openSheet(page, named(name), () => playerForm(page, name));
}

function playerForm(page, name) {
  const { game, lineup } = page.table;
  const player = game?.players.find((each) => each.name === name);
  const offered = page.host.mending.find((each) => each.name === name);
  if (!player && !lineup.some((each) => each.name === name)) return null;
  const input = h("input", {
    name: "to",
    value: name,
    required: true,
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
  });
  return [
    form(
      { id: "player", class: "stack" },
      (fields) => save(page, name, player, fields).catch(complain),
      h("label", { class: "field" }, h("span", {}, msg("Name")), input),
      player && scoreFields(page, player, offered),
    ),
    player && h("div", { class: "row" }, mendButtons(page, name), flatButton(page, name)),
    mainButton(msg("Save"), { form: "player" }),
  ];
}

function flatButton(page, name) {
  const flat = () => closeAfter(() => page.act({ do: "flat-phone", name }));
  return page.host.on_phones.includes(name) && button("", flat, msg("Their phone is flat"));
}

function scoreFields(page, player, offered) {
  const score = ({ name, label, most }) =>
    numberField(label, { name, min: 0, max: most, value: player[name] });
  return [
    offered.scores.map(score),
    page.host.can_correct_eden &&
      tickBox(msg("Garden of Eden is used"), { name: "eden_used", defaultChecked: player.eden_used }),
  ];
}

async function save(page, name, player, fields) {
  const typed = {
    points: fields.points?.valueAsNumber,
    poison: fields.poison?.valueAsNumber,
    eden_used: fields.eden_used?.checked,
  };
  const changes = Object.entries(typed).filter(
    ([field, value]) => value != null && value !== player[field],
  );
  const [correction, to] = [{ name, ...Object.fromEntries(changes) }, fields.to.value];
  // Both are tried first, so that a refused name does not leave the score saved alone.
  const { cost, same_person: question } = await page.send({ do: "weigh-correction", to, ...correction });
  const about = () => page.table.game?.round_key;
  const finish = async (same) => {
    const both = async () =>
      (!changes.length || (await page.act({ do: "correct", ...correction }))) &&
      (to === name || page.act({ do: "rename", name, to, same_person: same }));
    if (cost) confirm(page, cost, msg("Yes, correct it"), both, { about });
    else await closeAfter(both);
  };
  if (question) askSamePerson(page, question, finish);
  else await finish(false);
}
