"""Holds everything that was shown and done during a game against the game's history.

The history is the final record with the undone moves put back, so an undo that was asked for is a
step forward in it. Each sight is placed at the earliest of the history's moments that it fits. A
viewer never goes back to an earlier moment, and after a restart nobody goes back before anything
that anyone had been shown.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scripts.soak import Json, leaks, referee, sights
from scripts.soak.cards import cards_in
from scripts.soak.evidence import LEAK, LOST, SECOND_LOOK, STALL, TWICE, Event, Fault, miscounts
from scripts.soak.histories import Clue, History, histories, mends_asked
from scripts.soak.referee.game import Moment, Step

_FACE_ON_DIAL = re.compile(r"\[(?:skull|apple (\d))\]\n\d to go")
_APART = 10
"""How many moments a prompt can be from the furthest that any page has been shown."""


class Shown(NamedTuple):
    """A prompt that has been placed."""

    at: int
    step: Step
    prompt: Json


def judge(record: list[Json], game: int, events: list[Event]) -> History:
    """The history that explains the evidence best, with every fault that is left."""
    try:
        games = referee.replay(record)
    except AssertionError as breach:
        return History([], [(TWICE, f"the record breaks the rules: {breach}")])
    clues = list(_clues(game, events))
    asked, done = mends_asked(clues)
    in_order = sorted(events, key=lambda event: event.life)
    verdicts = []
    for history in histories(games, clues):
        hearing = _Hearing(history, game)
        for event in in_order:
            hearing.hear(event)
        made = Counter(turn.game.deed for turn in history.turns[1:] if not turn.undone)
        faults = history.faults + hearing.verdict() + miscounts(made, asked + hearing.asked, done)
        verdicts.append(History(history.turns, faults))
        if not faults:
            break
    return min(verdicts, key=lambda verdict: len(verdict.faults))


def _clues(game: int, events: list[Event]) -> Iterator[Clue]:
    for event in events:
        if event.kind == "request" and not _undoes_a_half_bite(event.data.move):
            yield event.data
        elif event.kind == "view" and event.who == "host":
            seen = event.data[0]["table"]["game"]
            if seen and seen["id"] == game:
                yield sights.facts(seen)


def _undoes_a_half_bite(move: Json) -> bool:
    """Once real dials' eater is named, and until the bite is whole, an undo takes back no move."""
    return move["move"] == "undo" and move["game"].get("eater") is not None


class _Hearing:
    def __init__(self, history: History, game: int) -> None:
        self.game = game
        self.names = list({name for turn in history.turns for name in turn.game.seats})
        self.moments = [moment for turn in history.turns for moment in turn.game.moments()]
        self.faults: list[Fault] = []
        self.asked = Counter[Step]()
        """The moves that the players asked for, counted once for each prompt that they answered."""
        self.answered: set[tuple[str, int]] = set()
        self.life = 0
        self.furthest = self.before_restart = -1
        self.reached: dict[str, int] = {}
        self.shut = Counter[str]()
        """For each viewer, the last reel or bite that they know has been put away."""
        self.shut_before_restart = 0
        self.prompts: dict[str, Shown] = {}
        self.on_dial = -1
        self.named = ""
        self.touched = False

    def fault(self, kind: str, event: Event, why: str) -> None:
        self.faults.append((kind, f"{event.who}, start {event.life}: {why}"))

    def hear(self, event: Event) -> None:
        if event.life != self.life:
            self.life = event.life
            self.before_restart = self.furthest
            self.shut_before_restart = max(self.shut.values(), default=0)
        if event.kind != "request":
            getattr(self, f"_{event.kind}")(event, event.data)

    def verdict(self) -> list[Fault]:
        if self.furthest < 0 or self.moments[self.furthest] != self.moments[-1]:
            return [*self.faults, (STALL, "nobody was shown the end")]
        return self.faults

    def _floor(self, who: str) -> int:
        return max(self.reached.get(who, -1), self.before_restart)

    def _near(self) -> range:
        end = min(self.furthest + _APART + 1, len(self.moments))
        return range(max(0, self.furthest - _APART), end)

    def _place(self, event: Event, places: list[int], what: object) -> int | None:
        """The first of `places` that is not a step back."""
        floor = self._floor(event.who)
        ahead = [at for at in places if at >= floor]
        if not ahead:
            self.fault(LOST, event, f"{what} is not in the record from moment {floor} on")
            return None
        shut = max(self.shut[event.who], self.shut_before_restart)
        for at in ahead:
            moment = self.moments[at]
            if moment.showing is None or moment.showing > shut:
                self.reached[event.who] = at
                self.furthest = max(self.furthest, at)
                self.shut[event.who] = max(shut, moment.shut)
                return at
        self.fault(SECOND_LOOK, event, f"{what} had been put away")
        return None

    def _view(self, event: Event, data: tuple[Json, bool]) -> None:
        view, lifted = data
        game = view["table"]["game"]
        own = leaks.own_part(view)
        if game is None or game["id"] != self.game:
            if self._floor(event.who) >= 0:
                self.fault(LOST, event, "went back to the time before the game")
            if game is None:
                for leak in leaks.in_view(event.who, view, lifted, Moment({})):
                    self.fault(LEAK, event, f"{leak} before the game")
            return
        facts = sights.facts(game)
        places = [at for at, moment in enumerate(self.moments) if moment.facts == facts]
        if not places:
            self._unknown_view(event, facts)
            return
        hand = set(cards_in(own.get("hand")))
        fitting = [at for at in places if self.moments[at].hands.get(event.who, set()) == hand]
        if not fitting:
            self.fault(LOST, event, f"the hand {sorted(hand)} is not the record's")
        at = self._place(event, fitting or places, facts)
        if at is None:
            at = places[0]
        for leak in leaks.in_view(event.who, view, lifted, self.moments[at]):
            self.fault(LEAK, event, f"{leak} at moment {at}")
        if prompt := (own.get("step") or {}).get("prompt"):
            self._step(event, prompt, places)

    def _unknown_view(self, event: Event, facts: Json) -> None:
        self.fault(LOST, event, f"{facts} is not in the record")
        rolls = [m.facts["roll"] for m in self.moments if m.facts["round"] == facts["round"]]
        if facts["roll"] and facts["roll"] not in rolls:
            self.fault(SECOND_LOOK, event, f"round {facts['round']} has no roll of {facts['roll']}")
        for result in ("bite", "judged"):
            told = [moment.facts.get(result) for moment in self.moments[: self._near().stop]]
            if facts.get(result) and facts[result] not in told:
                self.fault(LEAK, event, f"told too soon: {facts}")

    def _prompt(self, event: Event, prompt: Json) -> None:
        if prompt["id"] not in self.prompts:
            self._step(event, prompt, self._near())

    def _step(self, event: Event, prompt: Json, near: Iterable[int]) -> None:
        step = sights.asks(prompt, self.names)
        if step is None:
            return
        due = [(at, true) for at in near for true in self.moments[at].asks]
        places = [at for at, true in due if true == step]
        if not places and any(true[:2] == step[:2] for _, true in due):
            self.fault(SECOND_LOOK, event, f"{step} is not what the record has")
            return
        if places and step[0] == "hand":
            cards = set(cards_in(prompt))
            places = [at for at in places if cards <= self._known_to(step[1], at)]
            if not places:
                self.fault(LEAK, event, f"{sorted(cards)} are not all {step[1]}'s to see")
                return
        if (at := self._place(event, places, step)) is not None:
            self.prompts[prompt["id"]] = Shown(at, step, prompt)

    def _known_to(self, who: str, at: int) -> frozenset[str]:
        return self.moments[at].public | self.moments[at].hands[who]

    def _answer(self, event: Event, answer: Json) -> None:
        """An answer that counts is first sent while its step is still due."""
        id = answer["id"]
        value = answer["value"]
        if id not in self.prompts or (id, value) in self.answered:
            return
        self.answered.add((id, value))
        _, step, prompt = self.prompts[id]
        for moment in self.moments[self.furthest : self._near().stop]:
            if step in moment.asks:
                if deed := sights.deed(moment.facts["round"], step, prompt, value, self.names):
                    self.asked[deed] += 1
                return

    def _deed(self, event: Event, deed: Step) -> None:
        """A phone's move with dealt cards. It counts once, however often it is sent."""
        self.asked[deed] = 1

    def _touch(self, event: Event, _: None) -> None:
        self.touched = True

    def _frame(self, event: Event, frame: Json) -> None:
        """A secret follows only a screen that named its owner, and then a touch of the knob."""
        text = frame["text"]
        if not text:
            return
        if not frame["whole"]:
            self.fault(LEAK, event, f"pixels of an earlier screen remain under {text!r}")
        shown = self.prompts.get(frame["prompt"].get("id"))
        who = text.partition("\n")[0]
        if secrets := self._secrets_in(text):
            if shown is None or not secrets <= self._secrets_for(who, shown):
                self.fault(LEAK, event, f"{text!r} is not the secret that is due")
            elif shown.at < self.on_dial or who != self.named or not self.touched:
                self.fault(LEAK, event, f"{text!r} showed while someone else may hold the dial")
        if who != self.named:
            self.named = who
            self.touched = False
        if shown:
            self.on_dial = max(self.on_dial, shown.at)

    def _secrets_in(self, text: str) -> set[object]:
        """The face on a panel, or those of its cards that the table has not been shown."""
        if face := _FACE_ON_DIAL.search(text):
            return {int(face[1]) if face[1] else "skull"}
        public = set().union(*(moment.public for moment in self.moments[: self.furthest + 1]))
        return {card for card in cards_in(text) if card not in public}

    def _secrets_for(self, who: str, shown: Shown) -> set[object]:
        kind, owner, reel = shown.step
        if who == owner and kind == "reel":
            return set(reel[1])
        if who == owner and kind == "hand":
            return set(self.moments[shown.at].hands[who])
        return set()
