"""Where each seat plays. One rule serves every game.

A seat plays on its phone if it has a usable one, and either the table has chosen phones or that
seat has. Every other seat plays on the shared device, which is the dial or the host's screen.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.rulebook import Rules
from appledial.store.settings import Device
from appledial.table.table import Table
from appledial.wording import notices
from appledial_languages import NOTHING, msg


class Places:
    def __init__(self, table: Table, has_dial: bool) -> None:
        self._table = table
        self.has_dial = has_dial
        self._open_sockets = Counter[str]()
        """How many sockets each phone has open."""
        self._on_phones: frozenset[str] = frozenset()
        self._on_phones_depends_on: object = None
        self.begin_evening()

    def begin_evening(self) -> None:
        """Count each phone that was seated on an earlier evening as no phone, until it connects.

        If a game is in progress, it is taken to be the same evening, and every phone still counts.
        """
        self._not_seen_tonight: frozenset[str] = frozenset()
        if not self._table.playing:
            self._not_seen_tonight = frozenset(self._table.roster.phones)

    def note_seen(self, phone: str) -> None:
        if phone in self._not_seen_tonight:
            self._not_seen_tonight -= {phone}
            self._table.changed.send()

    @contextmanager
    def socket_open(self, phone: str) -> Iterator[None]:
        """Count a phone as connected for as long as this is entered."""
        with self._table.changed.batch():
            self.note_seen(phone)
            self._open_sockets[phone] += 1
        try:
            yield
        finally:
            self._socket_closed(phone)

    def _socket_closed(self, phone: str) -> None:
        self._open_sockets[phone] -= 1
        if self._open_sockets[phone] == 0:
            del self._open_sockets[phone]
            if self._table.roster.phones.get(phone) in self.on_phones():
                self._table.changed.send()

    def connected(self) -> set[str]:
        """The names of the seats whose phones have a socket open."""
        phones = self._table.roster.phones
        return {name for phone, name in phones.items() if phone in self._open_sockets}

    @property
    def shared_device(self) -> Device:
        if not self.has_dial:
            return "screen"
        return self._table.settings.preferences.device

    def phones_chosen(self, rules: Rules) -> bool:
        """Whether phones are used. By default they are for dealt cards, or with no dial in use."""
        default = rules.dealt or self.shared_device == "screen"
        return self._table.settings.preferences.phones.get(rules.key, default)

    def with_phones(self) -> set[str]:
        """The names of the seats that have a phone which can be played on."""
        roster = self._table.roster
        unusable = self._not_seen_tonight.union(roster.flat_phones)
        return {name for phone, name in roster.phones.items() if phone not in unusable}

    def on_phones(self) -> frozenset[str]:
        """The names of the seats that play the current game on their phones.

        The answer is kept, since each move asks for it some twenty times, and seldom changes it.
        """
        table = self._table
        if table.game is None:
            return frozenset()
        rules = table.game.rules
        depends_on = (rules, table.roster, table.settings.preferences, self._not_seen_tonight)
        if depends_on != self._on_phones_depends_on:
            self._on_phones = frozenset(self._find_on_phones(rules))
            self._on_phones_depends_on = depends_on
        return self._on_phones

    def _find_on_phones(self, rules: Rules) -> set[str]:
        if self.phones_chosen(rules):
            return self.with_phones()
        roster = self._table.roster
        return self.with_phones().intersection(map(roster.phones.get, roster.always_on_phone))

    def playing_on_phones(self) -> list[str]:
        """The same as `on_phones`, but in seat order, and empty once the game is over."""
        if not self._table.playing:
            return []
        on_phones = self.on_phones()
        return [name for name in self._table.roster.names if name in on_phones]

    def share_device(self, device: Device) -> None:
        if device == "dial" and not self.has_dial:
            raise Refused(msg("This table was started with --no-dial."))
        self._table.settings.prefer(notices.PLAY_MOVED_TO[device], device=device)

    def choose_phones(self, rules: Rules, chosen: bool) -> None:
        table = self._table
        announcement = NOTHING
        if table.playing and table.current().rules is rules:
            announcement = notices.PLAY_MOVED_TO["phone" if chosen else self.shared_device]
        choices = table.settings.preferences.phones | {rules.key: chosen}
        table.settings.prefer(announcement, phones=choices)

    def keep_to_phone(self, name: str, phone: str, always: bool) -> None:
        """Let one seat play on its phone whatever the table chose, as a blind guest must."""
        roster = self._table.roster
        if always == (phone in roster.always_on_phone):
            return
        if always:
            phones = (*roster.always_on_phone, phone)
            announcement = notices.always_on_a_phone(name)
        else:
            phones = tuple(other for other in roster.always_on_phone if other != phone)
            announcement = notices.plays_like_the_rest(name)
        self._table.save_roster(replace(roster, always_on_phone=phones), announcement)

    def set_flat(self, name: str, flat: bool) -> None:
        """A phone with a flat battery keeps its seat, which meanwhile plays as if it had none."""
        roster = self._table.roster
        phone = next((phone for phone, seat in roster.phones.items() if seat == name), None)
        if phone is None:
            raise Refused(msg("{name} has no phone.", name=name))
        if flat and phone not in roster.flat_phones:
            roster = replace(roster, flat_phones=(*roster.flat_phones, phone))
            self._table.save_roster(roster, notices.plays_with_no_phone(name))
        elif not flat and phone in roster.flat_phones:
            roster = replace(
                roster, flat_phones=tuple(other for other in roster.flat_phones if other != phone)
            )
            self._table.save_roster(roster, notices.back_on_a_phone(name))
