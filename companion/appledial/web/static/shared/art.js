// The pictures, each an <svg class="art"> one em square. They are decoration unless they carry a
// fact (points, a die's value), in which case they are labelled. Colours come from theme.css.

import { POINTS } from "/constants.js";
import { s } from "./dom.js";
import { msg, plural } from "./words.js";

const APPLE =
  "M50 29C42 21 25 19 16 31C5 45 9 68 21 84C28 93 37 98 44 95Q50 92 56 95C63 98 72 93 79 84" +
  "C91 68 95 45 84 31C75 19 58 21 50 29Z";
const SKULL =
  "M50 22C40 14 22 15 14 28C5 42 9 60 22 68Q27 71 27 77V86Q27 95 36 95H64Q73 95 73 86V77" +
  "Q73 71 78 68C91 60 95 42 86 28C78 15 60 14 50 22Z";
const SOCKETS =
  "M21 45Q22 36 32 39L43 44Q46 60 33 60Q21 59 21 45ZM79 45Q78 36 68 39L57 44Q54 60 67 60" +
  "Q79 59 79 45ZM50 60L57 73Q50 77 43 73Z";
const SPOTS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

function art(kind, label, ...shapes) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return s("svg", { class: `art ${kind}`, viewBox: "0 0 100 100", ...meaning }, shapes);
}

const path = (paint, d) => s("path", { class: paint, d });
const dot = (paint, cx, cy, r) => s("circle", { class: paint, cx, cy, r });
const box = (paint, x, y, width, height, rx, transform) =>
  s("rect", { class: paint, x, y, width, height, rx, transform });

function fruit() {
  return [
    path("skin", APPLE),
    path(
      "shade",
      "M84 31C95 45 91 68 79 84C72 93 63 98 56 95Q50 92 44 95C37 98 28 93 21 84C52 96 92 70 84 31Z",
    ),
    path("shine", "M19 50Q18 34 32 30Q37 30 35 34Q25 39 23 51Q20 54 19 50Z"),
    path("stem", "M50 31Q50 16 42 7"),
    path("leaf", "M52 20Q55 2 78 4Q75 22 52 20Z"),
  ];
}

/** An apple with its points. With no colour it is a mystery apple, with a question mark. */
export function apple(colour, points = POINTS[colour]) {
  const label = points == null ? msg("mystery apple") : appleWorth(colour, points);
  const figure = s("text", { x: 50, y: 78, "text-anchor": "middle" }, points ?? "?");
  return art(`apple ${colour ?? "mystery"}`, label, fruit(), figure);
}

function appleWorth(colour, points) {
  switch (colour) {
    case "green":
      // Translators: A screen reader says this of a picture. The count is of points.
      return plural("green apple worth {count}", "green apple worth {count}", points);
    case "yellow":
      return plural("yellow apple worth {count}", "yellow apple worth {count}", points);
    case "red":
      return plural("red apple worth {count}", "red apple worth {count}", points);
    case "purple":
      return plural("purple apple worth {count}", "purple apple worth {count}", points);
    default:
      return plural("apple worth {count}", "apple worth {count}", points);
  }
}

/** An apple that stands for nothing in a game: an emblem. */
export function plainApple(colour = "red") {
  return art(`apple ${colour}`, null, fruit());
}

export function skull() {
  return art(
    "skull",
    msg("skull"),
    path("stem", "M50 24Q51 11 44 4"),
    path("bone", SKULL),
    path(
      "shade",
      "M86 28C95 42 91 60 78 68Q73 71 73 77V86Q73 95 64 95Q68 84 67 70C82 62 90 46 86 28Z",
    ),
    path("hollow", SOCKETS),
    path("etch", "M39 84V94M50 84V94M61 84V94M50 22L47 29L52 33"),
    dot("venom", 34, 50, 3.4),
    dot("venom", 66, 50, 3.4),
  );
}

/** A dial's face: "skull" or a colour. */
export function face(name) {
  return name === "skull" ? skull() : apple(name);
}

/** With no value, a die that has not been rolled. */
export function die(value) {
  const spot = (at) => dot("hollow", 28 + 22 * (at % 3), 27 + 22 * Math.floor(at / 3), 7.5);
  return art(
    "die",
    value && msg("die showing {number}", { number: value }),
    box("bone", 7, 7, 86, 88, 18),
    path("shade", "M7 72Q9 88 25 88H75Q91 88 93 72V77Q93 95 75 95H25Q7 95 7 77Z"),
    value ? SPOTS[value].map(spot) : s("text", { x: 50, y: 68, "text-anchor": "middle" }, "?"),
  );
}

export function witch() {
  return art(
    "witch",
    null,
    path("cloak", "M27 58Q24 82 10 97H90Q76 82 73 58Z"),
    path("hollow", "M33 60Q32 84 50 91Q68 84 67 60Z"),
    path("venom", "M37 71L47 74Q40 80 37 71ZM63 71L53 74Q60 80 63 71Z"),
    path("hat", "M29 53Q39 32 44 12Q52 0 66 5Q77 10 82 23Q71 15 62 19Q62 36 72 53Z"),
    path("gold", "M33 44Q50 49 67 43L71 52Q50 59 29 53Z"),
    path("hat", "M2 62Q16 52 29 52Q50 58 71 51Q86 50 98 57Q82 68 50 67Q20 69 2 62Z"),
  );
}

export function crown() {
  return art(
    "crown",
    null,
    path("gold", "M16 78L7 32L31 52L50 19L69 52L93 32L84 78ZM16 82H84V91H16Z"),
    [7, 50, 93].map((x) => dot("gold", x, x === 50 ? 16 : 29, 6)),
    dot("ruby", 50, 62, 8),
  );
}

/** A Brown Card, or with "green" a Green Apple card. */
export function card(kind = "brown") {
  return art(
    `playing-card ${kind}`,
    null,
    box("pasteboard", 18, 5, 64, 90, 9),
    path("script", "M31 28H69M31 43H58M31 72H69"),
  );
}

export function cards() {
  return art(
    "playing-card brown",
    null,
    box("leaf", 10, 14, 52, 74, 8, "rotate(-14 36 51)"),
    box("pasteboard", 36, 12, 52, 74, 8, "rotate(10 62 49)"),
    path("script", "M51 30L77 35M49 43L67 46M45 66L71 71"),
  );
}

/** "pick" is a seed that has sprouted, "steve" one with Steve's glasses. */
export function seed(kind = "pick") {
  const mark =
    kind === "steve"
      ? [dot("lens", 35, 64, 13), dot("lens", 65, 64, 13)]
      : path("leaf", "M50 30Q26 32 19 8Q46 4 50 24Q55 2 82 5Q77 30 50 30Z");
  const pip = "M50 20C62 38 76 52 76 70C76 87 63 96 50 96C37 96 24 87 24 70C24 52 38 38 50 20Z";
  return art(`seed ${kind}`, null, path("kernel", pip), mark);
}

/** Steve: a rotten apple in round glasses. */
export function steve() {
  return art(
    "apple rotten",
    null,
    fruit(),
    dot("lens", 34, 56, 12),
    dot("lens", 66, 56, 12),
    dot("hollow", 36, 57, 3),
    dot("hollow", 64, 57, 3),
    path("etch", "M46 55H54M40 78Q52 84 62 76"),
  );
}

/** The Garden of Eden token: a tree with one fruit. */
export function eden() {
  const leaves = "M24 64C2 62 2 32 22 29C22 4 58 -2 68 18C94 12 104 46 84 56C80 72 40 70 24 64Z";
  return art(
    "eden",
    null,
    path("kernel", "M44 56H56Q55 84 68 96H32Q45 84 44 56Z"),
    path("leaf", leaves),
    dot("ruby", 62, 42, 10),
  );
}

/** A point or a poison on a score card: solid once it is had, else an outline. */
export function pip(kind, had) {
  const shape = {
    apple: `${APPLE}M52 21Q55 2 78 4Q75 23 52 21Z`,
    skull: SKULL + SOCKETS,
    card: "M27 5H73Q82 5 82 14V86Q82 95 73 95H27Q18 95 18 86V14Q18 5 27 5Z",
  }[kind];
  return art(`pip pip-${kind}${had ? " had" : ""}`, null, path("", shape));
}

const GLYPHS = {
  phone: "M34 8H66Q74 8 74 16V84Q74 92 66 92H34Q26 92 26 84V16Q26 8 34 8ZM45 79H55",
  power: "M50 10V48M30 24A35 35 0 1 0 70 24",
  sound: "M12 38H28L50 18V82L28 62H12ZM65 36Q74 50 65 64M78 24Q96 50 78 76",
  muted: "M12 38H28L50 18V82L28 62H12ZM66 38L90 62M90 38L66 62",
  voice:
    "M20 16H80Q90 16 90 26V60Q90 70 80 70H48L28 88V70H20Q10 70 10 60V26Q10 16 20 16ZM30 36H70M30 51H56",
  book: "M50 26Q32 12 8 18V78Q32 72 50 86Q68 72 92 78V18Q68 12 50 26V86",
  hourglass: "M24 10H76M24 90H76M30 10Q30 38 50 50Q70 62 70 90M70 10Q70 38 50 50Q30 62 30 90",
  key: "M44 56A20 20 0 1 0 43.9 56.1ZM44 56L86 14M72 28L86 42M60 40L70 50",
  undo: "M34 16L12 38L34 60M14 38H62A24 24 0 0 1 62 86H40",
  cw: "M82 40A34 34 0 1 0 80 68M86 14V42H58",
  ccw: "M18 40A34 34 0 1 1 20 68M14 14V42H42",
  eye: "M6 50Q50 0 94 50Q50 100 6 50ZM50 38A12 12 0 1 0 50.1 38Z",
  tick: "M16 54L40 78L86 24",
  cross: "M24 24L76 76M76 24L24 76",
  plus: "M50 18V82M18 50H82",
  onward: "M12 50H86M58 22L86 50L58 78",
  bell: "M14 76H86Q74 64 74 42A24 26 0 0 0 26 42Q26 64 14 76ZM42 90H58",
  hat: "M8 80H92M26 80L48 16L74 26L62 36L74 80",
  minus: "M18 50H82",
  quill: "M14 86L20 62L66 16L84 34L38 80ZM56 26L74 44",
  globe: "M50 8A42 42 0 1 0 50.1 8ZM50 8Q14 50 50 92Q86 50 50 8M12 36H88M12 64H88",
  letters: "M4 84L32 16L60 84M14 62H50M64 84L80 44L96 84M70 73H90",
  plug: "M36 8V28M64 8V28M22 28H78V46Q78 70 50 70Q22 70 22 46ZM50 70V92",
};

/** A line drawing in the colour of the text round it. */
export function glyph(name) {
  return art("glyph", null, path("", GLYPHS[name]));
}

const ICONS = { witch, crown, card, cards, die: () => die() };

/** The picture of a dial's prompt or option. Unknown ones draw nothing, as on the dial. */
export function picture(value) {
  switch (value?.t) {
    case "apple": {
      const colour = Object.keys(POINTS).find((name) => POINTS[name] === value.points);
      return apple(colour, value.points);
    }
    case "skull":
      return skull();
    case "dice":
      return value.values.map(die);
    case "icon":
      return ICONS[value.name]?.() ?? (value.name in GLYPHS ? glyph(value.name) : null);
    default:
      return null;
  }
}
