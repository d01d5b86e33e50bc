"""Plays three games by the printed rules, and checks each ending and its page in the history."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from appledial.games.house import PRINTED
from scripts.browsers.window import PATIENCE, Driver, Failure, Window, wait_for
from tests.support.pages import LAPTOP, PHONE, TV
from tests.support.processes import Server

NAMES = ("Ana", "Ben", "Cy")
_ENTER = "\ue007"
_ASKS_FOR_A_TURN = ("& turn", "keep turning", "turn: ", "turn to", "turn for")


class Journey:
    def __init__(self, driver: Driver, server: Server, pictures: Path | None) -> None:
        """`pictures` is the start of each screenshot's path, or None to save none."""
        self._server, self._pictures = server, pictures
        self._pictured: set[str] = set()
        self._host, self._tv = Window(driver, LAPTOP), Window(driver, TV)
        self._phones = {name: Window(driver, PHONE) for name in NAMES}

    def play(self) -> Iterator[str]:
        """Play the three games, and yield each one's ending."""
        self._host.go(self._server.host_url)
        self._tv.go(self._address(2))
        for device, (name, phone) in enumerate(self._phones.items(), 3):
            phone.go(f"{self._address(device)}/join")
            phone.click(selector="#name")
            phone.type(name + _ENTER)
            self._tv.sees(name)
        self.picture("lobby")
        for game in (self._dealt_cards, self._real_cards, self._apple_dearie):
            yield self._ending(*game())
            self._host.click("New game")

    def picture(self, name: str) -> None:
        """Save screenshots under this name, unless the name has been used already."""
        if self._pictures and name not in self._pictured:
            self._pictured.add(name)
            time.sleep(1)  # For what is moving into place.
            for device, window in {"host": self._host, "tv": self._tv, **self._phones}.items():
                Path(f"{self._pictures}-{name}-{device.lower()}.png").write_bytes(window.png())

    def _address(self, device: int) -> str:
        """Each device has its own loopback address, because browsers keep cookies by address."""
        return f"http://127.0.0.{device}:{self._server.port}"

    def _game(self) -> Any:
        return self._server.table()["game"]

    def _start(self, tile: str) -> None:
        self._host.click(tile, ".game-tile")
        self._host.sees(tile, ".game-tile.chosen")
        self._host.click("Play ", ".start button")
        self._host.click(NAMES[0], ".sheet button")
        wait_for("the game to start", self._game)

    def _dealt_cards(self) -> tuple[list[str], list[int]]:
        self._start("dealt for you")
        picker = NAMES[0]
        for winner in ("Cy", "Ben", "Cy", "Ana", "Cy"):
            self._round(picker, winner)
            picker = winner
        return ["Cy"], [1, 1, 3]

    def _round(self, picker: str, winner: str) -> None:
        judge = self._phones[picker]
        judge.click(selector="button.option")
        self.picture("dealt-choose")
        judge.click("Play this card")
        others = [phone for phone in self._phones.values() if phone is not judge]
        for phone in others:
            phone.sees("Choose", "h1")
            for place in range(1, self._game()["blanks"] + 1):
                phone.click(selector=f"button.green-card:nth-child({place})")
                phone.sees("", f".green-card:nth-child({place}) .chosen-mark")
            self.picture("dealt-answer")
            phone.click("Hand it in")
        for place in range(1, len(NAMES) + 1):
            judge.click(f"Turn over answer {place}")
        judge.sees("Pick the funniest")
        self._phones[winner].sees("yours", ".answer .tag")
        answers = self._phones[winner].texts(".answer .place")
        place = next(at for at, marks in enumerate(answers, 1) if "yours" in marks)
        self._phones[winner].click("Pick this", f".answer:nth-child({place}) button")
        judge.sees("Pick this", f".answer:nth-child({place})")
        judge.click(selector=f"button.answer:nth-child({place})")
        self.picture("dealt-judge")
        judge.click(f"Pick answer {place}")
        self._tv.sees(winner, ".chosen .author")

    def _real_cards(self) -> tuple[list[str], list[int]]:
        self._start("with real cards")
        # Whoever takes a round picks next, and scores again by choosing Steve's answer.
        for blanks, answer in zip(cycle(["One", "Two"]), ["Ben", "Steve", "Cy", "Ben"]):
            self._host.click(f"{blanks} blank", ".step button")
            self._host.sees(answer, ".step button")
            self.picture("real-cards")
            self._host.click(answer, ".step button")
        return ["Ben"], [0, 3, 1]

    def _apple_dearie(self) -> tuple[list[str], list[int]]:
        self._start("Apple Dearie")
        host, beat, since = self._host, None, 0.0
        while not (game := self._game())["outcome"]:
            if game["beat"] != beat:
                beat, since = game["beat"], time.monotonic()
            screen = "".join(host.texts(".dial-text"))
            if time.monotonic() > since + PATIENCE:
                raise Failure(f"Stuck, with this on the dial: {screen}")
            if game["round"] == 2:
                self.picture(f"dearie-{game['phase']}")
            if screen:
                host.click(selector=_control(screen, game))
            time.sleep(0.25)  # The dial ignores a touch that comes too soon after a new screen.
        players = game["players"]
        alive = [player for player in players if player["poison"] < PRINTED.poison_limit]
        winners = [p for p in alive if len(alive) == 1 or p["points"] >= PRINTED.points_to_win]
        return [player["name"] for player in winners], [player["points"] for player in players]

    def _ending(self, winners: list[str], points: list[int]) -> str:
        """Check that the TV, the phones and the history all show this ending."""
        self._tv.sees("", ".outcome")
        self._tv.sees(" of ", ".leaf-number")
        game, reader = self._game(), self._phones[NAMES[0]]
        _same("the winners", self._tv.texts(".scorecard.won .name"), winners)
        scores = ["1 point" if n == 1 else f"{n} points" for n in points]
        _same("the scores", self._tv.texts(".scorecard .points"), scores)
        headline = f"{winners[0]} wins"
        self._tv.sees(headline, ".headline")
        self._host.sees(headline, ".headline")
        for name, phone in self._phones.items():
            phone.sees("You win" if name in winners else headline, "h1")
        self.picture(f"over-{game['id']}")

        entry = f"#game-{game['id']}"
        self._tv.click("History", "a")
        reader.go(f"{self._address(3)}/history")
        for window in (self._tv, reader):
            window.click(f"{winners[0]} won", f"{entry} summary")
            window.sees("", f"{entry} .round")
            _same("the rounds told", len(window.texts(f"{entry} .result")), game["round"])
        self.picture(f"history-{game['id']}")
        self._tv.click("Table", "a")
        reader.click("My seat", "a")
        return f"{game['title']}: {headline} after {game['round']} rounds"


def _control(screen: str, game: Any) -> str:
    """What to click on the emulated dial. Taking the richest apple keeps the game short."""
    if "> Scores" in screen:  # On a busy machine a press can last long enough to open the menu.
        return ".nudge.back"
    if "Pick an apple" in screen and game["apples"]:
        return ".cap" if game["apples"][-1]["colour"].title() in screen else ".nudge.on"
    if any(words in screen for words in _ASKS_FOR_A_TURN):
        return ".nudge.on" if game["round"] % 3 else ".nudge.back"
    return ".cap"


def _same(what: str, shown: object, right: object) -> None:
    if shown != right:
        raise Failure(f"A wrong ending. For {what} the page has {shown}, not {right}.")
