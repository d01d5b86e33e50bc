"""Phones and their seats. A phone is known by its token's hash; a name is no key to anything."""

import secrets

from msgspec import Struct

from appledial.errors import Refused
from appledial.games.names import check_free, name_key, typed_name
from appledial.games.rotten import dealt_cards
from appledial.games.seats import Join
from appledial.table import seating
from appledial.table.table import Table

MAX_CLAIMS = 12
MAX_RETURNS = 10
"""Times that a phone can rejoin one game. Each is a move, and a record's length is limited."""


class Claim(Struct, frozen=True):
    name: str
    code: str
    """Shown on the phone and to the host, who can then tell two phones apart."""


class Guests:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.claims: dict[str, Claim] = {}
        """Phones that are waiting for the host's word."""

    def name_of(self, phone: str) -> str:
        name = self._table.company.phones.get(phone)
        if name is None or name not in self._table.company.names:
            raise Refused("This phone has no seat at the table.")
        return name

    def sit(self, phone: str, typed: str) -> None:
        table = self._table
        own = table.company.phones.get(phone)
        name = seating.spelling(table, typed) if typed.strip() else own or ""
        if own in table.company.names:
            if name == own:
                return
            raise Refused(f"This phone already has {own}'s seat.")
        if name != own:
            check_free(name, seating.game_names(table))
        if table.playing and table.current().moves.count(Join(name)) >= MAX_RETURNS:
            raise Refused("You have come and gone too often this game. Ask the host to seat you.")
        seating.add_player(table, name, phone=phone)
        self.withdraw(phone)

    def claim(self, phone: str, typed: str) -> None:
        table, key = self._table, name_key(typed_name(typed))
        seats = [*table.company.humans, *self._human_game_names()]
        name = next((seat for seat in seats if name_key(seat) == key), None)
        if name is None:
            raise Refused(f"Nobody called {typed} is at the table.")
        if table.company.phones.get(phone) in table.company.names:
            raise Refused("This phone already has a seat.")
        dealt = table.game is not None and isinstance(table.game.state, dealt_cards.State)
        at_stake = seating.game_names(table) if table.playing or dealt else []
        if name not in (*table.company.phones.values(), *at_stake):
            table.save_company(table.company.with_phone(name, phone))
            return
        self.claims.pop(phone, None)
        if len(self.claims) >= MAX_CLAIMS:
            del self.claims[next(iter(self.claims))]
        taken = {claim.code for claim in self.claims.values()}
        code = secrets.choice([code for n in range(100, 1000) if (code := str(n)) not in taken])
        self.claims[phone] = Claim(name, code)
        table.on_change()

    def settle(self, code: str, grant: bool) -> None:
        table = self._table
        phone = next((phone for phone, claim in self.claims.items() if claim.code == code), None)
        if phone is None:
            raise Refused("That phone is no longer asking.")
        name = self.claims[phone].name
        self.withdraw(phone)
        if not grant:
            return
        if name not in (*table.company.names, *seating.game_names(table)):
            raise Refused(f"{name} is no longer at the table. Ask that phone to choose again.")
        table.save_company(table.company.with_phone(name, phone), f"{name} has a new phone.")

    def leave(self, phone: str) -> None:
        if phone in self.claims:
            self.withdraw(phone)
        else:
            seating.remove_player(self._table, self.name_of(phone))

    def withdraw(self, phone: str) -> None:
        if self.claims.pop(phone, None):
            self._table.on_change()

    def _human_game_names(self) -> list[str]:
        game = self._table.game
        return [player.name for player in game.state.players if not player.bot] if game else []
