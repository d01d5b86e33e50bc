"""Finding words on a page that were left in English, or are cut off, in the made-up language."""

import json
import re
from functools import cache

from appledial.games.names import BOT_NAMES, DEFAULT_NAMES
from scripts.catalogues import source_files
from tests.support.evening import NAMES
from tests.support.made_up_language import CODE, END, START

REPORT = "Outside a message: "
_NAMES = (*DEFAULT_NAMES, *BOT_NAMES, *NAMES, "Flo", r"Guest \d+", "Steve Jobs", "Steve")
_NEVER_TRANSLATED = re.compile(
    "appledial|Apple Dearie|Rotten Apples|English|Deutsch|Español|Français"
    f"|{'|'.join(_NAMES)}"
    r"|\S*\d/\S*|replaced-\d+|\w+\.toml|.*<.*>.*"  # Addresses, files, and markup typed as a name.
    r"|^(ours|Name|Won|twice|type|text)$|^Our own cards"  # The journeys' packs and cells.
)

# Each text that was ever on the page, less its messages. Users' whole texts have a `dir` or are in
# a `bdi`, and text in another language has a `lang`. A phone's spoken news quotes cards.
WATCH_FOR_PLAIN_TEXT = """{
  const [START, END, REPORT, CODE] = %s;
  const reported = new Set();
  let depth = 0;
  const read = (text, isOurs) => {
    let outside = "";
    for (const character of text.replaceAll(END, "\\0")) {
      if (character === START) depth++;
      else if (character === "\\0") depth = Math.max(0, depth - 1);
      else if (!depth) outside += character;
    }
    if (!isOurs || !/[a-z]{2}/i.test(outside) || reported.has(outside)) return;
    reported.add(outside);
    console.debug(REPORT + outside);
  };
  const NOT_OURS = "bdi, [dir], body [lang], code, noscript, textarea, main .unseen[aria-live]";
  const isOurs = (element) => !element.closest(NOT_OURS);
  const look = () => {
    if (document.documentElement.lang !== CODE) return;
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) read(text.data, isOurs(text.parentElement));
    depth = 0;
    for (const name of ["aria-label", "title", "placeholder"]) {
      for (const element of document.querySelectorAll(`[${name}]`)) {
        read(element.getAttribute(name), true);
        depth = 0;
      }
    }
  };
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(look).observe(document, changes);
}""" % json.dumps([START, END, REPORT, CODE])  # noqa: UP031

# A box that holds a message and is too narrow for it, or too low and hides the rest.
_CUT_OFF = """(START) => {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  }
  const found = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    let box = text.parentElement;
    if (!text.data.includes(START) || box.closest(".unseen, option")) continue;
    if (!box.checkVisibility()) continue;
    while (["inline", "contents"].includes(getComputedStyle(box).display)) box = box.parentElement;
    const { overflowX, overflowY } = getComputedStyle(box);
    const range = new Range();
    range.selectNode(text);
    const [words, room] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    const tooWide = words.right > room.right + 2 && overflowX !== "auto";
    const tooHigh = words.bottom > room.bottom + 4 && overflowY === "hidden";
    if (room.width > 1 && (tooWide || tooHigh)) found.add(`.${box.className}: ${text.data}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) found.add("The page scrolls sideways.");
  return [...found];
}"""


def english_in(text):
    """The phrases of a text that stand in our source. Names and cards seldom do."""
    return _phrases(_NEVER_TRANSLATED.sub("|", text)) & _our_phrases()


PLAIN_IN_A_PAGE = r"""window.plain = (text) =>
  text.replace(/[\u200b\xad]/g, "").replace(/\s+/g, " ").trim()"""


def cut_off(page):
    return [plain(text) for text in page.evaluate(_CUT_OFF, START)]


def plain(text):
    """A text of the made-up language as its English."""
    return " ".join(text.replace(END, "").replace(START, "").split())


@cache
def _our_phrases():
    return set().union(*(_phrases(path.read_text("utf-8")) for path in source_files()))


def _phrases(text):
    """Each run of words that no punctuation, number or code interrupts."""
    return {run.strip() for run in re.findall(r"[A-Za-z][A-Za-z' ]+", text)}
