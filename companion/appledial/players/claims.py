"""A phone's request for a seat that already exists, which it makes by tapping "That's me".

The seat is given at once if nothing is at stake. Otherwise the phone shows a code and waits for the
host, who sees the same code. Claims are not stored, so a restart forgets them.
"""

import secrets
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused, is_accepted
from appledial.games.names import name_key
from appledial.players import phone_seats, seating
from appledial.table.table import Table
from appledial.wording import notices
from appledial_languages import NOTHING, Message, in_a_row, msg

MAX_CLAIMS = 12
"""How many claims are kept. One more drops the oldest."""
_CODES = [str(number) for number in range(100, 1000)]


class Claim(Struct, frozen=True):
    name: str
    code: str
    """Shown on the phone and to the host, who can then tell two phones apart."""
    denied: bool = False


class Claims:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.by_phone: dict[str, Claim] = {}
        """Each phone's latest claim, even if it was denied or can no longer be granted."""

    def pending(self) -> dict[str, Claim]:
        """The claims that the host can still grant, by phone."""
        pending = {}
        for phone, claim in self.by_phone.items():
            if claim.denied or phone_seats.is_seated(self._table, phone):
                continue
            if claim.name in phone_seats.claimable_names(self._table, phone):
                pending[phone] = claim
        return pending

    def make(self, phone: str, typed: str) -> None:
        table = self._table
        name = phone_seats.find_claimable(table, phone, typed)
        if name is None:
            raise Refused(msg("Nobody called {name} is at the table.", name=typed))
        if phone_seats.is_seated(table, phone):
            raise Refused(msg("This phone already has a seat."))
        with table.changed.batch():
            self.withdraw(phone)
            if _needs_approval(table, phone, name):
                self._add(phone, name)
            else:
                _give_seat(table, name, phone)

    def _add(self, phone: str, name: str) -> None:
        if len(self.by_phone) >= MAX_CLAIMS:
            oldest = next(iter(self.by_phone))
            self.withdraw(oldest)
        taken = {claim.code for claim in self.by_phone.values()}
        code = secrets.choice([code for code in _CODES if code not in taken])
        self.by_phone[phone] = Claim(name, code)

    def decide(self, code: str, grant: bool) -> None:
        table = self._table
        phone = next((phone for phone, c in self.pending().items() if c.code == code), None)
        if phone is None:
            raise Refused(msg("That phone is no longer asking."))
        claim = self.by_phone[phone]
        with table.changed.batch():
            if grant:
                _give_seat(table, claim.name, phone, notices.new_phone(claim.name))
                table.save_roster(table.roster.with_author_changed(claim.name, phone=phone))
                self.withdraw(phone)
            else:
                self.by_phone[phone] = replace(claim, denied=True)

    def withdraw(self, phone: str) -> None:
        self.by_phone.pop(phone, None)
        self._table.changed.send()

    def withdraw_all(self) -> None:
        self.by_phone.clear()
        self._table.changed.send()

    def withdraw_for(self, names: Collection[str]) -> None:
        """Drop every claim to a seat with one of these names."""
        keys = set(map(name_key, names))
        for phone, claim in list(self.by_phone.items()):
            if name_key(claim.name) in keys:
                self.withdraw(phone)


def _needs_approval(table: Table, phone: str, name: str) -> bool:
    """Whether a phone that was given this seat could learn a secret, or change a game."""
    if name in table.roster.phones.values():
        return True
    if table.belongings.has_waiting_cards(name, ignored_phone=phone):
        return True
    if name not in seating.names_in_game(table):
        return False
    # A finished game with dealt cards may be reopened, and its seats hold hands.
    return table.playing or table.current().rules.dealt or name == seating.who_can_play_on(table)


def _give_seat(table: Table, name: str, phone: str, announcement: Message = NOTHING) -> None:
    """Give the seat to this phone. A player who is not seated is also seated, if there is room."""
    if not is_accepted(seating.check_arrival, table, name):
        table.save_roster(table.roster.with_phone(name, phone), announcement)
    else:
        seating.add_player(table, name, phone=phone)
        table.announcer.say(in_a_row(announcement, table.announcer.text))
