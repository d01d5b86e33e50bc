import { glyph, plainApple } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { button } from "./controls.js";
import { openMending, undo } from "./mending.js";
import { openDecks } from "./shelf.js";
import { audible, canSpeak, hush } from "./sound.js";
import { readAloud } from "./switches.js";

/** The top of the page: what is being played, and what is always a tap away. */
export function bar(page) {
  const { game, join_url: url } = page.table;
  const facts = game && [game.practice ? "Practice round" : `Round ${game.round}`];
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
    h(
      "nav",
      { "aria-label": "Table" },
      game?.dealt && canSpeak && toggle(page, readAloud, "Read aloud", "voice", "voice"),
      toggle(page, audible, "Sound", "sound", "muted"),
      link(`/rules${game ? `#${game.game}` : ""}`, "book", "Rules"),
      url && link("/join", "phone", "Join"),
      link("/history", "hourglass", "History"),
      page.host && game?.dealt && game.outcome && button("quiet", () => openDecks(page), tool("plus", "Cards")),
      page.host?.undo && !page.biter && button("quiet", () => undo(page), tool("undo", "Undo")),
      page.host && game && button("", () => openMending(page), tool("quill", "Host")),
    ),
    url && h("a", { class: "button take-seat", href: "/join" }, glyph("phone"), "Play on this phone"),
  );
}

export function houseTags(rules) {
  return rules.map((rule) => h("span", { class: "tag", title: "House rule" }, rule));
}

function tool(picture, label) {
  return [glyph(picture), h("span", { class: "tool-label" }, label)];
}

function link(href, picture, label) {
  return h("a", { class: "button quiet", href }, tool(picture, label));
}

function toggle(page, setting, label, on, off) {
  const onclick = () => {
    setting.flip();
    if (!readAloud.on) hush();
    page.redraw();
  };
  const props = { key: label, type: "button", class: "quiet", "aria-pressed": setting.on };
  return h("button", { ...props, onclick }, tool(setting.on ? on : off, label));
}
