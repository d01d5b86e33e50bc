// What stands in the way of play, under the bar until it is settled.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { tapGuard } from "../shared/tap_guard.js";
import { complain } from "../shared/toast.js";
import { button, named } from "./controls.js";
import { letPhonesIn } from "./join.js";
import { offerButtons } from "./lesson.js";

let claimGuard = null;
let claimShown = null;

export function notices(page) {
  return h("div", { key: "notices", class: "notices", role: "status" }, current(page));
}

function notice(kind, picture, text, ...buttons) {
  return h(
    "div",
    { key: kind, class: `notice ${kind}` },
    glyph(picture),
    h("p", {}, text),
    buttons,
  );
}

function current(page) {
  if (!page.online) {
    return notice(
      "lost",
      "plug",
      "This page has lost the table and keeps trying. Is appledial still running?",
    );
  }
  return [page.table && dialNotice(page), shutOut(page), repair(page), claim(page), lessonOffer(page)];
}

function lessonOffer(page) {
  const text = page.host && page.table.lesson_offer;
  return text && notice("lesson-offer", "book", text, offerButtons(page, page.table.game));
}

function repair(page) {
  const seen = () => page.act({ do: "acknowledge-repair" });
  const text = page.table?.repair;
  return text && notice("repair", "quill", text, page.host && button("primary", seen, "OK"));
}

/** A table that is started again listens on this machine alone, even in a game on phones. */
function shutOut(page) {
  const stranded = page.host?.on_phones.length > 0 && !page.table.join_url;
  return stranded && notice("shut-out", "phone", "Phones cannot reach the table.", letPhonesIn(page));
}

function dialNotice(page) {
  const { dial, dial_note: note } = page.table;
  if (dial !== "disconnected") return note && notice("dial-note", "plug", note);
  const toScreen = () => page.act({ do: "use", device: "screen" });
  return notice(
    "unplugged",
    "plug",
    [h("b", {}, "The dial is disconnected. "), note || "Plug it in, and play goes on from here."],
    page.host && button("primary", toScreen, "Play on screen"),
  );
}

/** The oldest request for a seat. An open sheet shows it too, since the page is then out of reach. */
export function claim(page) {
  if (!page.host?.claims.length) return null;
  const [{ name, code }, ...others] = page.host.claims;
  const settle = (grant) => () => page.act({ do: "settle-claim", code, grant });
  // Grant may appear where a finger was heading for something else.
  claimGuard ??= tapGuard(page.redraw, complain);
  if (code !== claimShown) claimGuard.rest();
  claimShown = code;
  const answer = (look, grant, label) =>
    h("button", { class: look, ...claimGuard.buttonProps(settle(grant)) }, label);
  return notice(
    `claim claim-${code}`,
    "phone",
    [
      ["A phone asks for the seat of ", h("b", {}, named(name)), ". Check that it shows "],
      [
        h("b", { class: "code" }, code),
        ".",
        others.length > 0 && ` ${others.length} more to come.`,
      ],
    ],
    answer("primary", true, "Grant"),
    answer("", false, "Deny"),
  );
}
