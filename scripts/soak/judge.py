"""Holds everything that was shown and done during a game against the game's final record.

Each sight is placed at one of the referee's moments. A viewer never goes back to an earlier
moment, and after a restart nobody goes back before anything that anyone had been shown.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scripts.soak import Json, referee
from scripts.soak.referee import POINTS, Step, cards_in

Fault = tuple[str, str]
"""Its kind, and the evidence."""

LOST, TWICE, SECOND_LOOK = "a move was lost", "a move was made twice", "a second roll or look"
LEAK, STALL, CRASH = "a secret showed", "a game did not finish", "a program failed"

_SECRET_WORDS = {"skull", "cw", "ccw", "reel", *POINTS}
_FACE_ON_DIAL = re.compile(r"\[(?:skull|apple (\d))\]\n\d to go")
_SECRET_OUTPUT = re.compile(r"(?i)\b(?:skull|c?cw|reel|(?:brown|green)\d+)\b|apple\(|\[apple")
_AHEAD = 4
"""How many moments a prompt can be ahead of every page: the last three hand-ins, and one."""


class Event(NamedTuple):
    life: int
    """Which start of the companion it came from."""
    who: str
    kind: str
    data: Any


def judge(record: list[Json], game: int, events: list[Event]) -> list[Fault]:
    try:
        hearing = _Hearing(record, game)
    except AssertionError as breach:
        return [(TWICE, f"the record breaks the rules: {breach}")]
    for event in sorted(events, key=lambda event: event.life):
        hearing.hear(event)
    return hearing.verdict()


def judge_output(text: str, host_key: str) -> list[Fault]:
    lines = text.splitlines()
    leaks = [(LEAK, line) for line in lines if _SECRET_OUTPUT.search(line) or host_key in line]
    return leaks + (
        [(CRASH, text[text.index("Traceback") :][:3000])] if "Traceback" in text else []
    )


class _Hearing:
    def __init__(self, record: list[Json], game: int) -> None:
        self.game, self.names = game, record[0]["players"]
        self.moments = referee.moments(record[0], record[1:])
        self.faults: list[Fault] = []
        self.meant: set[Step] = set()
        self.life, self.furthest, self.before_restart = 0, -1, -1
        self.reached: dict[str, int] = {}
        self.prompts: dict[str, tuple[int, Json]] = {}
        self.on_dial, self.named, self.touched = -1, "", False

    def fault(self, kind: str, event: Event, why: str) -> None:
        self.faults.append((kind, f"{event.who}, start {event.life}: {why}"))

    def hear(self, event: Event) -> None:
        if event.life != self.life:
            self.life, self.before_restart = event.life, self.furthest
        getattr(self, f"_{event.kind}")(event, event.data)

    def verdict(self) -> list[Fault]:
        made = Counter((moment.round, *moment.deed) for moment in self.moments if moment.deed)
        for deed, times in made.items():
            if times > 1 or deed not in self.meant:
                self.faults.append((TWICE, f"nobody asked for {deed}, made {times} time(s)"))
        if self.furthest != len(self.moments) - 1:
            self.faults.append((STALL, "nobody was shown the end"))
        return self.faults

    def _floor(self, who: str) -> int:
        return max(self.reached.get(who, -1), self.before_restart)

    def _place(self, event: Event, places: list[int], what: object) -> int | None:
        """The first of `places` that is not a step back."""
        floor = self._floor(event.who)
        at = next((place for place in places if place >= floor), None)
        if at is None:
            self.fault(LOST, event, f"{what} is not in the record from moment {floor} on")
        else:
            self.reached[event.who], self.furthest = at, max(self.furthest, at)
        return at

    def _view(self, event: Event, data: tuple[Json, bool]) -> None:
        view, lifted = data
        game = view["table"]["game"]
        if game is None or game["id"] != self.game:
            self._place(event, [-1], "the time before the game")
            return
        facts = _facts(game)
        now = [(at, m.facts) for at, m in enumerate(self.moments) if m.round == game["round"]]
        places = [at for at, true in now if true == facts]
        if facts["roll"] and not any(true["roll"] == facts["roll"] for _, true in now):
            self.fault(SECOND_LOOK, event, f"round {game['round']} has no roll of {facts['roll']}")
        at = self._place(event, places, f"round {game['round']}, {facts}")
        if at is not None or places:
            self._private(event, view, lifted, places[0] if at is None else at)
        elif facts.get("bite") or facts.get("judged"):
            told = [(m.facts.get("bite"), m.facts.get("judged")) for m in self.moments]
            if (facts.get("bite"), facts.get("judged")) not in told[: self.furthest + _AHEAD]:
                self.fault(LEAK, event, f"told too soon: {facts}")

    def _private(self, event: Event, view: Json, lifted: bool, at: int) -> None:
        moment, own = self.moments[at], view.get("seat") or view.get("host") or {}
        hand = moment.hands.get(event.who, set())
        view, told = _apart_from_story(view)
        if not told <= moment.opened:
            self.fault(LEAK, event, f"was told {told - moment.opened} at moment {at}")
        if strays := set(cards_in(view)) - moment.public - hand:
            self.fault(LEAK, event, f"was sent {sorted(strays)} at moment {at}")
        if moment.facts["phase"] != "over" and not hand <= set(cards_in(own)):
            self.fault(LOST, event, f"the hand at moment {at} is not the record's")
        if own.get("own_answer") is not None and moment.authors[own["own_answer"]] != event.who:
            self.fault(LEAK, event, "was told of another's answer")
        prompt = (own.get("step") or {}).get("prompt")
        if words := set(_words(view, but=prompt)) & _SECRET_WORDS:
            self.fault(LEAK, event, f"was sent {words} at moment {at}")
        if prompt and prompt["t"] == "reel" and (prompt["who"] != event.who or not lifted):
            self.fault(LEAK, event, f"was sent {prompt['who']}'s reel")
        if prompt:
            self._step(event, prompt, range(at, at + 2))

    def _prompt(self, event: Event, prompt: Json) -> None:
        if prompt["id"] not in self.prompts:
            near = range(max(0, self.furthest - _AHEAD), self.furthest + _AHEAD + 1)
            self._step(event, prompt, sorted(near, key=lambda at: abs(at - self.furthest)))

    def _step(self, event: Event, prompt: Json, near: Iterable[int]) -> None:
        asks = _asks(prompt, self.names)
        if asks is None:
            return
        due = [(at, self.moments[at].asks) for at in near if at < len(self.moments)]
        places = [at for at, true in due if true == asks]
        if not places and any(true[:2] == asks[:2] for _, true in due):
            self.fault(SECOND_LOOK, event, f"{asks} is not what the record has")
        elif (at := self._place(event, places, asks)) is not None:
            self.prompts[prompt["id"]] = (at, prompt)

    def _answer(self, event: Event, answer: Json) -> None:
        if answer["id"] in self.prompts:
            at, prompt = self.prompts[answer["id"]]
            kind, who, shown = self.moments[at].asks
            choice = _choice(kind, shown, prompt, answer["value"], self.names)
            self.meant.add((self.moments[at].round, kind, who, choice))

    def _deed(self, event: Event, deed: Step) -> None:
        self.meant.add(deed)

    def _touch(self, event: Event, _: None) -> None:
        self.touched = True

    def _frame(self, event: Event, frame: Json) -> None:
        """A secret follows only a screen that named its owner, and then a touch of the knob."""
        text = frame["text"]
        if not text:
            return
        if not frame["whole"]:
            self.fault(LEAK, event, f"pixels of an earlier screen remain under {text!r}")
        at, _ = self.prompts.get(frame["prompt"].get("id"), (None, None))
        asks = self.moments[at].asks if at is not None else (None, None, None)
        who, face = text.partition("\n")[0], _FACE_ON_DIAL.search(text)
        public = set().union(*(m.public for m in self.moments[: self.furthest + 1]))
        cards = set(cards_in(text))
        if face or cards - public:
            shown = {int(face[1]) if face[1] else "skull"} if face else cards
            may = asks[2][1] if asks[0] == "reel" and asks[2] else ()
            if who != asks[1] or not shown <= set(may):
                self.fault(LEAK, event, f"{text!r} is not the secret that is due")
            elif at is None or at < self.on_dial or who != self.named or not self.touched:
                self.fault(LEAK, event, f"{text!r} showed while someone else may hold the dial")
        if who != self.named:
            self.named, self.touched = who, False
        self.on_dial = max(self.on_dial, -1 if at is None else at)


def _facts(game: Json) -> Json:
    scores = {player["name"]: (player["points"], player["poison"]) for player in game["players"]}
    facts = {"phase": game["phase"], "scores": scores}
    if game["game"] == "apple-dearie":
        roll, bite = game["roll"], game["bite"]
        facts |= {"held": game["held"], "offered": game["offered"], "roll": roll and roll["value"]}
        return facts | {"bite": bite and (bite["eater"], POINTS.get(bite["face"], "skull"))}
    facts |= {"picker": game["picker"], "roll": tuple(game["steve"]["rolls"])}
    if dealt := game["dealt"]:
        facts |= {"brown": cards_in(dealt["brown_card"]), "handed_in": sorted(dealt["handed_in"])}
        facts["face_up"] = cards_in(dealt["face_up"])
        facts["read"] = [cards_in(answer) for answer in dealt["answers"]]
        facts["judged"] = tuple((cards_in(a), a["author"], a["chosen"]) for a in dealt["judged"])
    return facts


def _apart_from_story(view: Json) -> tuple[Json, set[Step]]:
    """The rest of a view, and the faces and answers that its story opens."""
    game = view["table"]["game"]
    if not game["outcome"]:
        return view, set()
    story = game["outcome"]["story"]
    faces = (each for each in story["moments"] if each["emblem"] in _SECRET_WORDS)
    told: set[Step] = {(each["round"], each["emblem"]) for each in faces}
    for line in filter(None, (*story["lines"], story["steves_best"])):
        told.add((line["round"], cards_in(line["sentence"]), line["author"]))
    rest = game | {"outcome": game["outcome"] | {"story": None}}
    return view | {"table": view["table"] | {"game": rest}}, told


def _words(value: object, but: Json | None) -> Iterator[str]:
    """Every string in a view, apart from an apple's public colour and the face that was eaten."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _words(each, but)
    elif isinstance(value, dict) and value is not but:
        for key, each in value.items():
            if key not in ("colour", "bite"):
                yield from _words(each, but)


def _face(picture: Json) -> object:
    return picture.get("points", "skull")


def _asks(prompt: Json, names: list[str]) -> Step | None:
    """Which step a prompt is, told by its shape so that its wording is free to change."""
    who, picture = prompt.get("who"), prompt.get("picture") or {}
    labels = [option["label"] for option in prompt.get("options", ())]
    if "reveal" in prompt:
        return "reveal", "", _face(prompt["reveal"])
    if not who or prompt.get("passive"):
        return None
    if prompt["t"] == "direction":
        return "spin", who, (*picture["values"], prompt["steps"])
    if prompt["t"] == "reel":
        return "reel", who, (prompt["direction"], tuple(map(_face, prompt["faces"])))
    if prompt.get("title") == "Brown Card":
        return "brown", who, cards_in(labels)
    if prompt.get("layout") == "cards":
        return "favour" if cards_in(labels) else "pick", who, None
    if picture.get("t") == "apple":
        return "decide", who, None
    if picture.get("t") == "dice":
        return "award", who, tuple(picture["values"])
    if labels:
        return "offer" if labels[0] in names else "blanks", who, None
    return ("roll", who, None) if picture.get("name") == "die" else ("read", who, cards_in(prompt))


def _choice(kind: str, shown: object, prompt: Json, value: int, names: list[str]) -> object:
    """What an answer means, in the referee's words."""
    option: Json = prompt["options"][value] if "options" in prompt else {"label": "eat"}
    label = option["label"]
    return {
        "pick": option.get("picture", {}).get("points"),
        "spin": value,
        "offer": label,
        "decide": label.lower(),
        "blanks": value + 1,
        "award": label if label in names else None,
        "brown": cards_in(label),
        "read": shown,
        "favour": value,
    }.get(kind)
