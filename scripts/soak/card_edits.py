"""Edits to the shelf, by the host's page and from guests' phones, and readings of the whole shelf.

Each edit is tried once, after a reading, if the shelf has something for it to work on.
"""

import csv
from collections import Counter
from collections.abc import Awaitable, Callable
from itertools import count
from random import Random
from typing import Any

from scripts.soak import Json, cards
from scripts.soak.browser import Browser
from scripts.soak.shelf_judge import Edit, Entry, Item, Reading

_UPLOAD = "marked"
_MOST_PACKS = 3


class Unreachable(Exception):
    """The connection broke, or the shelf changed, in the middle of a reading."""


class CardEditor:
    """`on_edit` is called as each edit is sent."""

    def __init__(
        self,
        host: Browser,
        phones: dict[str, Browser],
        rng: Random,
        counts: Counter[str],
        on_edit: Callable[[], None],
    ) -> None:
        self.entries: list[Entry] = []
        self._host = host
        self._phones = phones
        self._rng = rng
        self._counts = counts
        self._on_edit = on_edit
        self._numbers = count(1_000)
        self._items: list[Item] = []
        self._typed_packs: dict[int, str] = {}
        self._in_game = False
        self.errands: dict[str, Callable[[], Awaitable[None]]] = {
            "make-pack": self._make_pack,
            "rename-pack": self._rename_pack,
            "type-card": self._type_card,
            "change-card": self._change_card,
            "delete-card": self._delete_card,
            "ban": self._ban,
            "unban": self._unban,
            "guest-adds": self._guest_adds,
        }

    async def upload_the_deck(self) -> None:
        """Make the marked cards the only ones in play. No mishap has begun yet."""
        host = self._host
        assert await host.fetch(f"/api/decks?name={_UPLOAD}.txt", cards.DECK.encode())
        view = await host.newest_view()
        assert view
        for pack in view["host"]["packs"]:
            await host.ask("choose-pack", pack=pack["id"], chosen=not pack["builtin"])
            if not pack["builtin"]:
                items = [Item("card", text, pack["id"]) for text in cards.BROWNS + cards.GREENS]
                self.entries.append(Edit((Item("pack", _UPLOAD), *items), outcome="done"))

    async def run(self, errand: str) -> None:
        if await self.read_the_shelf():
            await self.errands[errand]()

    async def read_the_shelf(self) -> bool:
        """Returns whether the reading was finished."""
        try:
            self._items = await self._read()
        except Unreachable:
            return False
        self.entries.append(Reading(self._items))
        self._counts["checked: readings of the shelf"] += 1
        return True

    async def _read(self) -> list[Item]:
        waiting = await self._waiting()
        view = await self._host.newest_view()
        if not view:
            raise Unreachable
        game = view["table"]["game"]
        self._in_game = bool(game and not game["outcome"])
        packs = [pack for pack in view["host"]["packs"] if not pack["builtin"]]
        self._typed_packs = {pack["id"]: pack["name"] for pack in packs if pack["typed"]}
        items = [Item("guest's card", text) for text in waiting]
        items += [Item("ban", text) for text in await self._find("banned")]
        for pack in packs:
            texts = await self._find(pack["id"])
            if pack["id"] in self._typed_packs or pack["name"] == _UPLOAD:
                items.append(Item("pack", pack["name"]))
                items += [Item("card", text, pack["id"]) for text in texts]
            else:
                items += [Item("guest's card", text) for text in texts]
        # The end of a game moves the guests' cards that it dealt into a pack of their own.
        if await self._waiting() != waiting:
            raise Unreachable
        return items

    async def _waiting(self) -> list[str]:
        exported = await self._host.fetch("/export/deck.csv?pack=guests")
        if exported is None:
            raise Unreachable
        return [row["text"] for row in csv.DictReader(exported.decode("utf-8-sig").splitlines())]

    async def _find(self, among: int | str) -> list[str]:
        texts = []
        page = 0
        while True:
            reply = await self._host.ask("find-cards", among=among, page=page)
            if reply.outcome != "done":
                raise Unreachable
            texts += [found["card"]["text"] for found in reply.result["cards"]]
            page += 1
            if page >= reply.result["page_count"]:
                return texts

    async def _edit(self, page: Browser, edit: Edit, what: str, do: str, **fields: Any) -> None:
        self.entries.append(edit)
        self._on_edit()
        edit.outcome = (await page.ask(do, **fields)).outcome
        if edit.outcome == "unknown":
            self._counts["cards: edits left with no reply"] += 1
        elif edit.outcome == "done":
            self._counts[f"cards: {what}"] += 1
            if self._in_game:
                self._counts["cards: edits in mid-game"] += 1

    def _new_text(self) -> str:
        number = next(self._numbers)
        return self._rng.choice((cards.brown(number), f"green{number}"))

    def _typed_card(self) -> Item | None:
        typed = [item for item in self._items if item.pack in self._typed_packs]
        return self._rng.choice(typed) if typed else None

    async def _make_pack(self) -> None:
        if len(self._typed_packs) < _MOST_PACKS:
            name = f"Pack {next(self._numbers)}"
            edit = Edit((Item("pack", name),))
            await self._edit(self._host, edit, "packs made", "name-pack", name=name)

    async def _rename_pack(self) -> None:
        if self._typed_packs:
            pack, old = self._rng.choice(list(self._typed_packs.items()))
            name = f"Pack {next(self._numbers)}"
            edit = Edit((Item("pack", name),), (Item("pack", old),))
            await self._edit(self._host, edit, "packs renamed", "name-pack", name=name, pack=pack)

    async def _type_card(self) -> None:
        if self._typed_packs:
            new = Item("card", self._new_text(), self._rng.choice(list(self._typed_packs)))
            fields = {"pack": new.pack, "card": _card(new)}
            await self._edit(self._host, Edit((new,)), "typed", "save-card", **fields)

    async def _change_card(self) -> None:
        if old := self._typed_card():
            new = old._replace(text=self._new_text())
            fields = {"pack": old.pack, "card": _card(new), "was": _card(old)}
            adds = [new]
            if Item("ban", old.text) in self._items:  # The ban goes with the card.
                adds.append(Item("ban", new.text))
            await self._edit(
                self._host, Edit(tuple(adds), (old,)), "changed", "save-card", **fields
            )

    async def _delete_card(self) -> None:
        if old := self._typed_card():
            fields = {"pack": old.pack, "card": _card(old)}
            await self._edit(self._host, Edit(removes=(old,)), "deleted", "delete-card", **fields)

    async def _ban(self) -> None:
        card = self._typed_card()
        if card and (ban := Item("ban", card.text)) not in self._items:
            await self._edit(self._host, Edit((ban,)), "banned", "ban", card=_card(ban), on=True)

    async def _unban(self) -> None:
        if bans := [item for item in self._items if item.kind == "ban"]:
            ban = self._rng.choice(bans)
            edit = Edit(removes=(ban,))
            await self._edit(self._host, edit, "unbanned", "ban", card=_card(ban), on=False)

    async def _guest_adds(self) -> None:
        """Add a guest's card. In mid-game the table must refuse it, and store nothing."""
        phones = self._phones.values()
        if seated := [each for each in phones if each.view and each.view["seat"]["name"]]:
            phone = self._rng.choice(seated)
            new = Item("guest's card", cards.guests_card(next(self._numbers), phone.name))
            await self._edit(phone, Edit((new,)), "added by guests", "add-card", card=_card(new))


def _card(item: Item) -> Json:
    return {"text": item.text, "blanks": item.text.count("____")}
