import { glyph } from "../shared/art.js";
import { h } from "../shared/dom.js";
import { msg } from "../shared/words.js";
import { button } from "./controls.js";

/** The join code and its address. */
export function joinCode({ join_url: url, join_note: note }, invitation) {
  // The query makes the browser fetch the picture again when the address changes.
  const src = `/qr.svg?for=${encodeURIComponent(url)}`;
  return h(
    "figure",
    { key: "join", class: "join" },
    h("img", { src, alt: msg("QR code to join") }),
    h(
      "figcaption",
      {},
      h("b", {}, invitation),
      h("span", {}, url.replace("http://", "")),
      note && h("span", { class: "join-note" }, note),
    ),
  );
}

export function letPhonesIn(page) {
  return button("", () => page.act({ do: "let-phones-in" }), glyph("phone"), msg("Let phones in"));
}

export function phonesAreOff(page) {
  return h(
    "div",
    { class: "phones-off" },
    h("b", {}, msg("Phones are off")),
    letPhonesIn(page),
    h("span", {}, msg("Anyone on your Wi-Fi can then watch and join.")),
  );
}
