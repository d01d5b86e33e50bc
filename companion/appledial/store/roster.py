"""The people at the table, apart from any one game: the line-up, regulars, birthdays and phones.

A `Roster` never changes. Each method that sounds like a change returns a new roster.
A phone is known by the hash of the token that its browser holds.
"""

from collections.abc import Collection
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from appledial.games.names import check_free, name_key, unused
from appledial.games.rulebook import State
from appledial.games.seats import MAX_PLAYERS

ROSTER_SETTING = "company"
"""The name of the setting that holds the roster."""
MAX_REGULARS = 60
MAX_RENAMES = 500


class Person(Struct, frozen=True):
    name: str
    bot: bool = False


class Author(Struct, frozen=True):
    """A guest who has added cards."""

    name: str
    phone: str
    """The only phone that is shown the cards.

    This is the phone that they were typed on, unless the host has since granted another phone's
    claim to the guest's seat.
    """


def lineup_of(state: State) -> tuple[Person, ...]:
    """Return a game's players, less those who have left."""
    return tuple(Person(player.name, player.bot) for player in state.players if player.present)


class Roster(Struct, frozen=True, omit_defaults=True, dict=True):
    """Stored as JSON in a setting, so a field's stored name must not change."""

    lineup: tuple[Person, ...] = ()
    """Who is seated, in order. During a game, these are its players, less those who have left."""
    regulars: tuple[str, ...] = ()
    """Who has played here, most recent first."""
    birthdays: dict[str, str] = field(default_factory=dict)
    """Each person's birthday, by the `name_key` of their name."""
    phones: dict[str, str] = field(default_factory=dict)
    """The name of the player who has each phone, by phone."""
    renames: tuple[tuple[str, str], ...] = ()
    """Each old name with its new one, so that someone can be made anonymous under all of them."""
    flat_phones: tuple[str, ...] = field(default=(), name="flat")
    """The phones whose battery was said to be flat. Each keeps its seat, but is not played on."""
    authors: dict[str, Author] = field(default_factory=dict)
    """Each guest who has added cards, by the token that is stored with those cards."""
    always_on_phone: tuple[str, ...] = ()
    """The phones that are played on even when the table passes the dial."""

    @cached_property
    def names(self) -> list[str]:
        """The names in the line-up."""
        return [person.name for person in self.lineup]

    @cached_property
    def humans(self) -> list[str]:
        """The names in the line-up, less the bots."""
        return [person.name for person in self.lineup if not person.bot]

    @property
    def has_bots(self) -> bool:
        return self.humans != self.names

    @property
    def full(self) -> bool:
        return len(self.lineup) >= MAX_PLAYERS

    @property
    def absent_regulars(self) -> list[str]:
        return unused(self.regulars, self.names)

    # The line-up and phones.

    def with_player(self, person: Person) -> "Roster":
        """Seat someone at the end of the line-up."""
        return replace(self, lineup=(*self.lineup, person))

    def without_player(self, name: str) -> "Roster":
        """Take someone out of the line-up. All else that is theirs stays."""
        return replace(self, lineup=tuple(person for person in self.lineup if person.name != name))

    def with_phone(self, name: str, phone: str | None) -> "Roster":
        """Give a seat this phone, or no phone. A seat has one phone, and a phone has one seat."""
        phones = {other: owner for other, owner in self.phones.items() if owner != name}
        still_flat = tuple(
            other for other in self.flat_phones if other in phones and other != phone
        )
        if phone:
            phones[phone] = name
        always = tuple(other for other in self.always_on_phone if other in phones)
        return replace(self, phones=phones, flat_phones=still_flat, always_on_phone=always)

    def after_game_change(self, before: State | None, after: State) -> "Roster":
        """Bring the roster into step with a change to the game. A new game has no `before`."""
        if before is None:
            return self._with_players_of(after)
        if before.players is after.players and not before.ending:
            return self  # Most moves change no player.

        roster = self
        for old, new in zip(before.players, after.players, strict=False):
            if old.name != new.name:
                roster = roster.with_seat_renamed(old.name, new.name)
        if before.ending and after.ending:
            return roster  # The game is over, so the line-up is already the next game's.
        has_same_seats = len(before.players) == len(after.players)
        if has_same_seats and lineup_of(after) == self.lineup:
            return roster
        return roster._with_players_of(after)

    def _with_players_of(self, state: State) -> "Roster":
        """Make a game's players the line-up and the most recent regulars.

        Only the game's players keep their phones, including any players who have left it.
        """
        lineup = lineup_of(state)
        humans = [person.name for person in lineup if not person.bot]
        regulars = (*humans, *unused(self.regulars, humans))
        names_in_game = {player.name for player in state.players}
        phones = {phone: owner for phone, owner in self.phones.items() if owner in names_in_game}
        return replace(self, lineup=lineup, regulars=regulars[:MAX_REGULARS], phones=phones)

    # Birthdays.

    def birthday(self, name: str) -> str | None:
        return self.birthdays.get(name_key(name))

    @property
    def known_birthdays(self) -> dict[str, str]:
        """The birthdays of the people in the line-up who have given one, by name."""
        known = {}
        for name in self.humans:
            birthday = self.birthday(name)
            if birthday:
                known[name] = birthday
        return known

    def with_birthday(self, name: str, birthday: str | None) -> "Roster":
        """Set someone's birthday, or remove it if `birthday` is None."""
        birthdays = dict(self.birthdays)
        birthdays.pop(name_key(name), None)
        if birthday:
            birthdays[name_key(name)] = birthday
        return replace(self, birthdays=birthdays)

    # Guests' waiting cards.

    def author_tokens(self, name: str) -> list[str]:
        """Return the tokens that are stored with this person's waiting cards."""
        key = name_key(name)
        return [token for token, author in self.authors.items() if name_key(author.name) == key]

    def with_author_changed(self, author_name: str, **changes: str) -> "Roster":
        """Change the `name` or the `phone` that goes with someone's waiting cards."""
        authors = dict(self.authors)
        for token in self.author_tokens(author_name):
            authors[token] = replace(authors[token], **changes)
        return replace(self, authors=authors)

    # Changing a name.

    def with_seat_renamed(self, old: str, new: str) -> "Roster":
        """Put a new name on a seat in the line-up. The seat keeps its place and its phone."""
        check_free(new, (name for name in self.names if name != old))
        lineup = []
        for person in self.lineup:
            if person.name == old:
                person = replace(person, name=new)
            lineup.append(person)
        phones = dict(self.phones)
        for phone, owner in self.phones.items():
            if owner == old:
                phones[phone] = new
        return replace(self, lineup=tuple(lineup), phones=phones)

    def with_person_renamed(self, old: str, new: str) -> "Roster":
        """Move a person's birthday, waiting cards and place among the regulars to a new name.

        The name on their seat does not change.
        """
        birthday = self.birthday(new) or self.birthday(old)
        roster = self.with_birthday(old, None).with_birthday(new, birthday)
        roster = roster.with_author_changed(old, name=new)
        roster = roster.with_rename_noted(old, new)
        regular_by_key = {}  # The new name may be a regular's already, and must be listed once.
        for name in self.regulars:
            if name_key(name) == name_key(old):
                name = new
            regular_by_key[name_key(name)] = name
        return replace(roster, regulars=tuple(regular_by_key.values()))

    def with_rename_noted(self, old: str, new: str) -> "Roster":
        """Add a pair of names to `renames`, which keeps only the latest pairs."""
        renames = self.renames
        if (old, new) not in renames:
            renames = (*renames, (old, new))
        return replace(self, renames=renames[-MAX_RENAMES:])

    # Forgetting a person.

    def without_regular(self, name: str) -> "Roster":
        """Drop someone from the regulars, the birthdays and the authors. Any seat stays."""
        regulars = tuple(unused(self.regulars, [name]))
        authors = dict(self.authors)
        for token in self.author_tokens(name):
            del authors[token]
        return replace(self.with_birthday(name, None), regulars=regulars, authors=authors)

    def without_renames_of(self, names: Collection[str]) -> "Roster":
        """Drop every rename from or to one of these names."""
        keys = {name_key(name) for name in names}
        kept = []
        for old, new in self.renames:
            if name_key(old) not in keys and name_key(new) not in keys:
                kept.append((old, new))
        return replace(self, renames=tuple(kept))

    def without_trace_of(self, names: Collection[str]) -> "Roster":
        """Drop all that the roster holds of the person who had these names."""
        keys = {name_key(name) for name in names}
        roster = self.without_renames_of(names)
        # `without_player` and `with_phone` need the exact spelling, so the spellings in the line-up
        # and in `phones` are tried as well.
        for name in (*names, *self.names, *self.phones.values()):
            if name_key(name) in keys:
                roster = roster.without_regular(name)
                roster = roster.without_player(name)
                roster = roster.with_phone(name, None)
        return roster
