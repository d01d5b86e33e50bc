"""Undo, corrections, joining, leaving and Eden, as the host's page and the phones ask for them.

Each is tried once, if the game has room for it. The judge is told what was asked and what the
reply said.
"""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from scripts.soak import Json
from scripts.soak.browser import Browser
from scripts.soak.cards import cards_in
from scripts.soak.evidence import Note, Request
from scripts.soak.players import FOUNDERS, LATECOMERS


class Mender:
    def __init__(self, host: Browser, phones: dict[str, Browser], rng: Random, note: Note) -> None:
        self._host = host
        self._phones = phones
        self._rng = rng
        self._note = note
        self._seen: dict[int, set[str]] = {}
        """Who has been at the table in each game."""
        self.errands: dict[str, Callable[[Json, Json], Awaitable[None]]] = {
            "undo": self._undo,
            "correct": self._correct,
            "correct-to-win": self._correct_to_win,
            "reopen": self._reopen,
            "arrive": self._arrive,
            "leave": self._leave,
            "return": self._return,
            "eden": self._eden,
        }

    async def run(self, errand: str) -> None:
        view = await self._host.newest_view()
        if view and (game := view["table"]["game"]):
            self._seen.setdefault(game["id"], set(FOUNDERS)).update(_names(game))
            if not game["outcome"] or errand in ("undo", "reopen"):
                await self.errands[errand](game, view["host"])

    async def seat(self, name: str) -> None:
        """Put a player in the line-up, between games."""
        page, do = self._way_in(name)
        await page.ask(do, name=name)

    def _way_in(self, name: str) -> tuple[Browser, str]:
        if name in self._phones:
            return self._phones[name], "sit"
        return self._host, "add-player"

    async def _request(self, page: Browser, move: Json, do: str, **fields: Any) -> None:
        request = Request(move)
        self._note(page.name, "request", request)
        request.outcome = (await page.ask(do, **fields)).outcome
        # If the game ended first, joining or leaving only changed the line-up for the next one.
        may_be_over = not page.view or page.view["table"]["game"]["outcome"]
        if may_be_over and move["move"] in ("join", "leave") and request.outcome == "done":
            request.outcome = "unknown"

    async def _undo(self, game: Json, host: Json) -> None:
        """Ask for an undo. Half of these are double taps, which must take back only one move."""
        if host["undo"]:
            move = {"move": "undo", "game": game}
            taps = self._rng.choice((1, 2))
            await self._request(self._host, move, "undo", times=taps, mark=host["undo"]["mark"])

    async def _set(self, name: str, **scores: object) -> None:
        move = {"move": "correct", "player": name, **scores}
        await self._request(self._host, move, "correct", name=name, **scores)

    async def _correct(self, game: Json, host: Json) -> None:
        """Change a score in a way that does not end the game, or give a Garden of Eden back."""
        most_poison = game.get("poison_limit", 0)
        if len(_alive(game)) <= 2:
            most_poison -= 1
        values = {"points": range(game["points_to_win"]), "poison": range(most_poison + 1)}
        changes: list[tuple[str, Json]] = []
        for player in game["players"]:
            name = player["name"]
            for score, allowed in values.items():
                changes += [(name, {score: value}) for value in allowed if value != player[score]]
            if player["eden_used"]:
                changes.append((name, {"eden_used": False}))
        if changes:
            name, scores = self._rng.choice(changes)
            await self._set(name, **scores)

    async def _correct_to_win(self, game: Json, host: Json) -> None:
        await self._set(self._rng.choice(_alive(game)), points=game["points_to_win"])

    async def _reopen(self, game: Json, host: Json) -> None:
        if game["outcome"] and game["outcome"]["ending"] == "points":
            await self._set(game["outcome"]["winners"][0], points=game["points_to_win"] - 1)

    async def _join(self, name: str) -> None:
        page, do = self._way_in(name)
        await self._request(page, {"move": "join", "player": name}, do, name=name)

    async def _arrive(self, game: Json, host: Json) -> None:
        if late := [name for name in LATECOMERS if name not in self._seen[game["id"]]]:
            await self._join(late[0])

    async def _return(self, game: Json, host: Json) -> None:
        if away := sorted(self._seen[game["id"]].difference(_names(game))):
            await self._join(self._rng.choice(away))

    async def _leave(self, game: Json, host: Json) -> None:
        if len(_alive(game)) <= 2:
            return
        name = self._rng.choice(_names(game))
        move = {"move": "leave", "player": name}
        if name in self._phones and self._rng.random() < 0.5:
            await self._request(self._phones[name], move, "leave")
        else:
            await self._request(self._host, move, "remove-player", name=name)

    async def _eden(self, game: Json, host: Json) -> None:
        names = [player["name"] for player in game["players"] if not player["eden_used"]]
        if game.get("dealt"):
            if phones := [self._phones[name] for name in names if name in self._phones]:
                await self._swap_cards(self._rng.choice(phones))
        elif game["game"] == "rotten-apples" and names:
            name = self._rng.choice(names)
            move = {"move": "eden", "player": name}
            await self._request(self._host, move, "claim-eden", name=name)

    async def _swap_cards(self, phone: Browser) -> None:
        view = await phone.newest_view()
        if view and (free := view["seat"]["eden_cards"]):
            ids = self._rng.sample(free, self._rng.randint(1, len(free)))
            thrown = cards_in([card for card in view["seat"]["hand"] if card["id"] in ids])
            move = {"move": "eden", "player": phone.name, "cards": thrown}
            await self._request(phone, move, "eden", times=self._rng.choice((1, 2)), cards=ids)


def _names(game: Json) -> list[str]:
    return [player["name"] for player in game["players"]]


def _alive(game: Json) -> list[str]:
    return [player["name"] for player in game["players"] if player["alive"]]
