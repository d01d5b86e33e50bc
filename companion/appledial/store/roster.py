"""The people at the table, apart from any one game: the line-up, regulars, birthdays and phones."""

from collections.abc import Collection
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from appledial.games.names import check_free, name_key, unused
from appledial.games.rulebook import State
from appledial.games.seats import MAX_PLAYERS

MAX_REGULARS = 60
MAX_RENAMES = 500


class Person(Struct, frozen=True):
    name: str
    bot: bool = False


class Claim(Struct, frozen=True):
    """A phone's request for a seat."""

    name: str
    code: str
    """Shown on the phone and to the host, who can then tell two phones apart."""
    denied: bool = False


class Author(Struct, frozen=True):
    """A guest who has added cards."""

    name: str
    phone: str
    """The only one that is shown them: the one they were typed on, or one that the host granted."""


class Roster(Struct, frozen=True, omit_defaults=True, dict=True):
    """Stored as JSON, so its fields keep their names."""

    lineup: tuple[Person, ...] = ()
    """While a game is in progress, exactly its players."""
    regulars: tuple[str, ...] = ()
    """Who has played here, most recent first."""
    birthdays: dict[str, str] = field(default_factory=dict)
    """By the name's key."""
    phones: dict[str, str] = field(default_factory=dict)
    """The hash of a phone's token, to the name of its seat."""
    renames: tuple[tuple[str, str], ...] = ()
    """Each old name with its new one, so that someone can be made anonymous under all of them."""
    flat: tuple[str, ...] = ()
    """Those of the phones that are not being played on."""
    authors: dict[str, Author] = field(default_factory=dict)
    """By the token that their waiting cards are stored with."""

    @cached_property
    def names(self) -> list[str]:
        return [person.name for person in self.lineup]

    @property
    def full(self) -> bool:
        return len(self.lineup) >= MAX_PLAYERS

    @cached_property
    def humans(self) -> list[str]:
        return [person.name for person in self.lineup if not person.bot]

    @property
    def absent_regulars(self) -> list[str]:
        return unused(self.regulars, self.names)

    @property
    def known_birthdays(self) -> dict[str, str]:
        return {name: day for name in self.humans if (day := self.birthday(name))}

    def birthday(self, name: str) -> str | None:
        return self.birthdays.get(name_key(name))

    def with_birthday(self, name: str, birthday: str | None) -> "Roster":
        birthdays = {key: day for key, day in self.birthdays.items() if key != name_key(name)}
        return replace(self, birthdays=birthdays | ({name_key(name): birthday} if birthday else {}))

    def with_phone(self, name: str, phone: str | None) -> "Roster":
        """A seat has one phone and a phone one seat."""
        phones = {other: seat for other, seat in self.phones.items() if seat != name}
        flat = tuple(other for other in self.flat if other in phones and other != phone)
        return replace(self, phones=phones | ({phone: name} if phone else {}), flat=flat)

    def author_tokens(self, name: str) -> list[str]:
        key = name_key(name)
        return [token for token, author in self.authors.items() if name_key(author.name) == key]

    def with_author(self, of: str, **changes: str) -> "Roster":
        """Change the name, or the phone, that goes with someone's waiting cards."""
        changed = {
            token: replace(self.authors[token], **changes) for token in self.author_tokens(of)
        }
        return replace(self, authors=self.authors | changed)

    def adding(self, person: Person) -> "Roster":
        return replace(self, lineup=(*self.lineup, person))

    def without(self, name: str) -> "Roster":
        return replace(self, lineup=tuple(person for person in self.lineup if person.name != name))

    def forgetting(self, name: str) -> "Roster":
        regulars = tuple(unused(self.regulars, [name]))
        theirs = self.author_tokens(name)
        authors = {token: author for token, author in self.authors.items() if token not in theirs}
        return replace(self.with_birthday(name, None), regulars=regulars, authors=authors)

    def without_renames_of(self, names: Collection[str]) -> "Roster":
        keys = set(map(name_key, names))
        kept = (pair for pair in self.renames if keys.isdisjoint(map(name_key, pair)))
        return replace(self, renames=tuple(kept))

    def without_trace_of(self, names: Collection[str]) -> "Roster":
        """Less all that it holds of the person who had these names."""
        keys = set(map(name_key, names))
        roster = self.without_renames_of(names)
        for name in (*names, *self.names, *self.phones.values()):
            if name_key(name) in keys:
                roster = roster.forgetting(name).without(name).with_phone(name, None)
        return roster

    def renaming_person(self, old: str, new: str) -> "Roster":
        """Their birthday, their waiting cards and their place among the regulars."""
        key = name_key(old)
        birthday = self.birthday(new) or self.birthday(old)
        roster = self.with_birthday(old, None).with_birthday(new, birthday)
        regulars = (new if name_key(name) == key else name for name in self.regulars)
        return replace(
            roster.with_author(old, name=new).noting_rename(old, new),
            regulars=tuple({name_key(name): name for name in regulars}.values()),
        )

    def noting_rename(self, old: str, new: str) -> "Roster":
        renames = tuple(dict.fromkeys((*self.renames, (old, new))))
        return replace(self, renames=renames[-MAX_RENAMES:])

    def renaming_seat(self, old: str, new: str) -> "Roster":
        """Its place in the line-up, and its phone."""
        check_free(new, (name for name in self.names if name != old))
        return replace(
            self,
            lineup=tuple(replace(p, name=new) if p.name == old else p for p in self.lineup),
            phones={phone: new if seat == old else seat for phone, seat in self.phones.items()},
        )

    def following(self, before: State | None, after: State) -> "Roster":
        """The roster after a change to the game, or the start of one."""
        if before and before.players is after.players and not before.ending:
            return self
        roster = self
        was = before.players if before else ()
        for old, new in zip(was, after.players, strict=False):
            if old.name != new.name:
                roster = roster.renaming_seat(old.name, new.name)
        if before and before.ending and after.ending:
            return roster  # The line-up is the next game's by now.
        lineup = tuple(Person(p.name, p.bot) for p in after.players if p.present)
        if before and lineup == self.lineup and len(was) == len(after.players):
            return roster
        humans = [person.name for person in lineup if not person.bot]
        seats = {player.name for player in after.players}
        return replace(
            roster,
            lineup=lineup,
            regulars=(*humans, *unused(roster.regulars, humans))[:MAX_REGULARS],
            phones={phone: seat for phone, seat in roster.phones.items() if seat in seats},
        )
