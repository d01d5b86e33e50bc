// The rules read well with no script. This adds their pictures and a way back to the game.

import { cards, die, glyph, plainApple, witch } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";

const EMBLEMS = { "apple-dearie": witch, "rotten-apples": cards, practice: () => die(5) };

for (const heading of document.querySelectorAll("h2")) {
  heading.prepend((EMBLEMS[heading.id] ?? plainApple)());
}

const from = document.referrer && new URL(document.referrer);
if (from?.origin === location.origin && ["/", "/join"].includes(from.pathname)) {
  const back = h(
    "a",
    { class: "button primary back", href: from.pathname + from.search },
    glyph("undo"),
    msg("Back to the game"),
  );
  document.querySelector("main").append(back);
}
