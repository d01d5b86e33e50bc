"""Finds what a page was sent, or a program printed, that it may not know."""

import re
from collections.abc import Iterator

from scripts.soak import Json
from scripts.soak.cards import cards_in, is_from
from scripts.soak.evidence import CRASH, LEAK, Fault
from scripts.soak.referee.dearie import POINTS
from scripts.soak.referee.game import Moment, Step

_SECRET_WORDS = {"skull", "cw", "ccw", "reel", *POINTS}
_SECRET_OUTPUT = re.compile(r"(?i)\b(?:skull|c?cw|reel|(?:brown|green)\d+)\b|apple\(|\[apple")


def in_output(text: str, host_key: str) -> list[Fault]:
    lines = text.splitlines()
    faults = [(LEAK, line) for line in lines if _SECRET_OUTPUT.search(line) or host_key in line]
    if "Traceback" in text:
        faults.append((CRASH, text[text.index("Traceback") :][:3000]))
    return faults


def own_part(view: Json) -> Json:
    """The part of a view that only this phone, or only the host, is sent."""
    return view.get("seat") or view.get("host") or {}


def in_view(who: str, view: Json, lifted: bool, moment: Moment) -> Iterator[str]:
    """`lifted` says whether this page has asked to uncover its step."""
    own = own_part(view)
    waiting = [card["text"] for card in (own.get("adding") or {}).get("cards", ())]
    added = cards_in([text for text in waiting if is_from(who, text)])
    view, told = _apart_from_story(view)
    if not told <= moment.opened:
        yield f"was told {told - moment.opened}"
    if strays := set(cards_in(view)).difference(moment.public, moment.hands.get(who, ()), added):
        yield f"was sent {sorted(strays)}"
    if own.get("own_answer") is not None and moment.authors[own["own_answer"]] != who:
        yield "was told of another's answer"
    prompt = (own.get("step") or {}).get("prompt")
    if words := _words(view, but=prompt) & _SECRET_WORDS:
        yield f"was sent {words}"
    if prompt and prompt["t"] == "reel" and (prompt["who"] != who or not lifted):
        yield f"was sent {prompt['who']}'s reel"


def _apart_from_story(view: Json) -> tuple[Json, set[Step]]:
    """The rest of a view, and the faces and answers that its story opens."""
    game = view["table"]["game"]
    if not game or not game["outcome"]:
        return view, set()
    story = game["outcome"]["story"]
    faces = (each for each in story["moments"] if each["emblem"] in _SECRET_WORDS)
    told: set[Step] = {(each["round"], each["emblem"]) for each in faces}
    for line in filter(None, (*story["lines"], story["steves_best"])):
        told.add((line["round"], cards_in(line["sentence"]), line["author"]))
    rest = game | {"outcome": game["outcome"] | {"story": None}}
    return view | {"table": view["table"] | {"game": rest}}, told


def _words(view: Json, but: Json | None) -> set[str]:
    """Every string in a view, apart from an apple's public colour and the face that was eaten."""
    words = set[str]()
    unread: list[object] = [view]
    while unread:
        value = unread.pop()
        if isinstance(value, str):
            words.add(value)
        elif isinstance(value, list):
            unread += value
        elif isinstance(value, dict) and value is not but:
            unread += [each for key, each in value.items() if key not in ("colour", "bite")]
    return words
