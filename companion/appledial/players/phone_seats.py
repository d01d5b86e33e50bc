"""Phones and their seats. A phone is known by its token's hash; a name is no key to anything."""

import secrets

from msgspec.structs import replace

from appledial.errors import Refused, refusal
from appledial.games.names import check_free, name_key, typed_name, unused
from appledial.games.seats import Join
from appledial.players import renaming, seating
from appledial.store.roster import Claim
from appledial.table.table import Table
from appledial.wording.announcements import NEW_PHONE, NO_PHONE, REGULAR_KEEPS

MAX_CLAIMS = 12
MAX_RETURNS = 10
"""Times that a phone can rejoin one game. Each is a move, and a record's length is limited."""
MAX_RENAMES = 40
"""In one game, past which only the host can change a name."""


def name_of(table: Table, phone: str) -> str:
    if not _seated(table, phone):
        raise Refused("This phone has no seat at the table.")
    return table.roster.phones[phone]


def _seated(table: Table, phone: str) -> bool:
    return table.roster.phones.get(phone) in table.roster.names


def claimable(table: Table, phone: str) -> list[str]:
    """Who a phone can ask to be: the line-up, this game's leavers, and anyone whose cards wait
    on another phone."""
    players = table.game.state.players if table.game else ()
    left = [p.name for p in players if not p.bot and p.name not in table.roster.names]
    names = [*table.roster.humans, *left]
    return names + unused(table.people.with_waiting_cards(unless_on=phone), names)


def check_sitting(table: Table, name: str) -> None:
    seating.check_arrival(table, name)
    if table.playing:
        _check_returns(table, name)


def _check_returns(table: Table, name: str) -> None:
    if table.current().moves.count(Join(name)) >= MAX_RETURNS:
        raise Refused("You have come and gone too often this game. Ask the host to seat you.")


def sit(table: Table, phone: str, typed: str) -> None:
    own = table.roster.phones.get(phone)
    name = own if own and not typed else seating.spelling(table, typed)
    if own in table.roster.names:
        if name == own:
            return
        raise Refused(f"This phone already has {own}'s seat.")
    if name != own and (taken := _claimable_as(table, phone, name)):
        raise Refused(
            f"There is already a player called {taken}. If that is you, tap “That's me” below."
            " If not, add an initial."
        )
    check_free(name, (other for other in seating.game_names(table) if other != own))  # A bot's.
    check_sitting(table, name)
    with table.changed.once():
        seating.add_player(table, name, phone=phone)
        table.set_claim(phone, None)


def _claimable_as(table: Table, phone: str, typed: str) -> str | None:
    names = claimable(table, phone)
    return next((name for name in names if name_key(name) == name_key(typed)), None)


def claim(table: Table, phone: str, typed: str) -> None:
    if (name := _claimable_as(table, phone, typed)) is None:
        raise Refused(f"Nobody called {typed} is at the table.")
    if _seated(table, phone):
        raise Refused("This phone already has a seat.")
    with table.changed.once():
        table.set_claim(phone, None)
        if not _is_guarded(table, phone, name):
            _give(table, name, phone)
            return
        if len(table.claims) >= MAX_CLAIMS:
            table.set_claim(next(iter(table.claims)), None)
        taken = {claim.code for claim in table.claims.values()}
        code = secrets.choice([code for n in range(100, 1000) if (code := str(n)) not in taken])
        table.set_claim(phone, Claim(name, code))


def _is_guarded(table: Table, phone: str, name: str) -> bool:
    """Whether a phone that was given this seat could learn a secret, or change a game."""
    if name in table.roster.phones.values() or table.people.has_waiting_cards(name, phone):
        return True
    if name not in seating.game_names(table):
        return False
    # A finished game with dealt cards may be reopened, and its seats hold hands.
    return table.playing or table.current().rules.dealt or name == seating.can_play_on(table)


def open_claims(table: Table) -> dict[str, Claim]:
    """Those that the host can still grant."""
    claims = ((phone, claim) for phone, claim in table.claims.items() if not _seated(table, phone))
    return {phone: c for phone, c in claims if not c.denied and c.name in claimable(table, phone)}


def settle_claim(table: Table, code: str, grant: bool) -> None:
    for phone, claim in open_claims(table).items():
        if claim.code == code:
            with table.changed.once():
                if grant:
                    _give(table, claim.name, phone, NEW_PHONE.format(claim.name))
                    table.save_roster(table.roster.with_author(claim.name, phone=phone))
                table.set_claim(phone, None if grant else replace(claim, denied=True))
            return
    raise Refused("That phone is no longer asking.")


def _give(table: Table, name: str, phone: str, news: str = "") -> None:
    """Someone who had left is brought back as well, if there is room."""
    if refusal(seating.check_arrival, table, name):
        table.save_roster(table.roster.with_phone(name, phone), news)
    else:
        seating.add_player(table, name, phone=phone)
        table.announce(f"{news} {table.announcement}".strip())


def check_playing_on(table: Table, phone: str) -> None:
    """Whether this phone can reopen the game that its leaving ended."""
    name = table.roster.phones.get(phone)
    if name is None or name != seating.can_play_on(table):
        raise Refused("That game cannot go on now.")
    _check_returns(table, name)


def give_up(table: Table, phone: str) -> None:
    """The seat stays at the table for whoever it belongs to."""
    name = name_of(table, phone)
    news = NO_PHONE.format(name) if table.playing else None
    table.save_roster(table.roster.with_phone(name, None), news)


def check_renaming(table: Table, name: str) -> None:
    if table.playing:
        if table.current().renames >= MAX_RENAMES:
            raise Refused("Names have changed too often this game. Ask the host to change yours.")
    elif name in seating.game_names(table):
        raise Refused("This game is in the history now, so ask the host to change your name.")


def renaming_note(table: Table, phone: str) -> str:
    name = name_of(table, phone)
    return REGULAR_KEEPS.format(name) if table.people.has_played_before(name) else ""


def rename(table: Table, phone: str, typed: str) -> None:
    """Anyone can sit down under a regular's name, so a phone changes nobody's past games."""
    name = name_of(table, phone)
    check_renaming(table, name)
    renaming.check(table, name, typed)
    new = typed_name(typed)
    people = table.people
    if people.can_take_name(name, new) and not people.has_played_before(name):
        renaming.rename_person(table, name, new)
    else:
        renaming.rename_seat(table, name, new, table.roster.noting_rename(name, new))


def leave(table: Table, phone: str) -> None:
    with table.changed.once():
        if _seated(table, phone) or phone not in table.claims:
            seating.remove_player(table, name_of(table, phone))
        table.set_claim(phone, None)
