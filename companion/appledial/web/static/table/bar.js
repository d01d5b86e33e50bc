import { glyph, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { inPageLanguage, msg } from "../shared/words.js";
import { languageMenu, withChosenLanguage } from "./language.js";
import { openMending, undo } from "./mending.js";
import { audible, awaitsTouch, canSpeak, narrating, readingAloud } from "./sound.js";

/**
 * The top of the page: what is being played, and what is always a tap away. The tools keep their
 * places for a whole game: one that cannot be used is greyed, and Join comes in at the free end.
 */
export function bar(page) {
  const { game, join_url: url } = page.table;
  const facts = game && [game.practice ? msg("Practice round") : msg("Round {number}", { number: game.round })];
  const join = withChosenLanguage("/join");
  return h(
    "header",
    { class: "bar" },
    h(
      "h1",
      {},
      plainApple(game?.game === "rotten-apples" ? "green" : "red"),
      game?.title ?? "appledial",
    ),
    game && h("p", { class: "facts" }, facts, houseTags(game.house_rules)),
    page.host && !game && languageMenu(page.table, page.act),
    h(
      "nav",
      { "aria-label": msg("Table") },
      url && link(join, "phone", msg("Join")),
      game?.dealt && canSpeak() && toggle(page, readingAloud, msg("Read aloud"), "voice", "voice"),
      soundTools(page),
      link(inPageLanguage(game ? `/rules#${game.game}` : "/rules"), "book", msg("Rules")),
      link(inPageLanguage("/history"), "hourglass", msg("History")),
      page.host && game && hostTools(page),
    ),
    url && h("a", { class: "button take-seat", href: join }, glyph("phone"), msg("Play on this phone")),
  );
}

/** Any touch wakes the sound, so the offer need do nothing. A TV's remote finds it in focus. */
function soundTools(page) {
  const offer = { key: "wake", type: "button", class: "primary", autofocus: !page.host };
  // A host is about to touch the lobby anyway.
  if (awaitsTouch() && (page.table.game || !page.host))
    return h("button", offer, tool("sound", msg("Turn the sound on")));
  return [
    canSpeak() && page.table.game && toggle(page, narrating, msg("Narrator"), "hat", "hat"),
    toggle(page, audible, msg("Sound"), "sound", "muted"),
  ];
}

function hostTools(page) {
  const deed = (look, usable, act, picture, label) => {
    const props = { key: label, type: "button", class: look, disabled: !usable };
    return h("button", { ...props, onclick: () => act(page) }, tool(picture, label));
  };
  return [
    deed("quiet", page.table.can_nudge, () => page.act({ do: "nudge" }), "bell", msg("Nudge")),
    deed("quiet", page.host.undo && !page.biter, undo, "undo", msg("Undo")),
    // Translators: a noun. This button opens the host's controls.
    deed("", true, openMending, "quill", msg("Host")),
  ];
}

export function houseTags(rules) {
  return rules.map((rule) => h("span", { class: "tag", title: msg("House rule") }, rule));
}

function tool(picture, label) {
  return [glyph(picture), h("span", { class: "tool-label" }, label)];
}

function link(href, picture, label) {
  return h("a", { key: label, class: "button quiet", href }, tool(picture, label));
}

function toggle(page, setting, label, on, off) {
  const onclick = () => {
    setting.flip();
    page.redraw();
  };
  const props = { key: label, type: "button", class: "quiet", "aria-pressed": setting.on };
  return h("button", { ...props, onclick }, tool(setting.on ? on : off, label));
}
