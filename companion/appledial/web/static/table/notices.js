// What stands in the way of play, under the bar until it is settled.

import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { tapGuard } from "../shared/tap_guard.js";
import { complain } from "../shared/toast.js";
import { msg, msgWith, plural } from "../shared/words.js";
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
      msg("This page has lost the table and keeps trying. Is appledial still running?"),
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
  return text && notice("repair", "quill", text, page.host && button("primary", seen, msg("OK")));
}

/** A table that is started again listens on this machine alone, even in a game on phones. */
function shutOut(page) {
  const stranded = page.host?.on_phones.length > 0 && !page.table.join_url;
  return stranded && notice("shut-out", "phone", msg("Phones cannot reach the table."), letPhonesIn(page));
}

function dialNotice(page) {
  const { dial, dial_note: note } = page.table;
  if (dial !== "disconnected") return note && notice("dial-note", "plug", note);
  const toScreen = () => page.act({ do: "use", device: "screen" });
  return notice(
    "unplugged",
    "plug",
    [h("b", {}, msg("The dial is disconnected.")), " ", note || msg("Plug it in, and play goes on from here.")],
    page.host && button("primary", toScreen, msg("Play on screen")),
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
      msgWith("A phone asks for the seat of {name}. Check that it shows {code}.", {
        name: h("b", {}, named(name)),
        code: h("b", { class: "code" }, code),
      }),
      // Translators: further requests for a seat.
      others.length > 0 && [" ", plural("{count} more to come.", "{count} more to come.", others.length)],
    ],
    answer("primary", true, msg("Grant")),
    answer("", false, msg("Deny")),
  );
}
