"""Phones and their seats. A phone is known by its token's hash; a name is no key to anything."""

import secrets

from msgspec.structs import replace

from appledial.errors import Refused, refusal
from appledial.games.names import check_free, name_key, typed_name
from appledial.games.seats import Join
from appledial.store.roster import Claim
from appledial.table import seating
from appledial.table.table import Table
from appledial.wording.announcements import NEW_PHONE, NO_PHONE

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


def claimable(table: Table) -> list[str]:
    """The seats that a phone can ask for: those in the line-up, and those who left this game."""
    players = table.game.state.players if table.game else ()
    left = [p.name for p in players if not p.bot and p.name not in table.roster.names]
    return [*table.roster.humans, *left]


def check_sitting(table: Table, name: str) -> None:
    seating.check_arrival(table, name)
    if table.playing and table.current().moves.count(Join(name)) >= MAX_RETURNS:
        raise Refused("You have come and gone too often this game. Ask the host to seat you.")


def sit(table: Table, phone: str, typed: str) -> None:
    own = table.roster.phones.get(phone)
    name = own if own and not typed else seating.spelling(table, typed)
    if own in table.roster.names:
        if name == own:
            return
        raise Refused(f"This phone already has {own}'s seat.")
    if name != own and (taken := _claimable_as(table, name)):
        raise Refused(
            f"There is already a player called {taken}. If that is you, tap “That's me” below."
            " If not, add an initial."
        )
    check_free(name, (other for other in seating.game_names(table) if other != own))  # A bot's.
    check_sitting(table, name)
    with table.changed.once():
        seating.add_player(table, name, phone=phone)
        table.set_claim(phone, None)


def _claimable_as(table: Table, typed: str) -> str | None:
    return next((name for name in claimable(table) if name_key(name) == name_key(typed)), None)


def claim(table: Table, phone: str, typed: str) -> None:
    if (name := _claimable_as(table, typed)) is None:
        raise Refused(f"Nobody called {typed} is at the table.")
    if _seated(table, phone):
        raise Refused("This phone already has a seat.")
    # A finished game with dealt cards may be reopened, and its seats hold hands.
    at_stake = seating.joins_game(table, name) or (table.game and table.game.rules.dealt)
    guarded = (*table.roster.phones.values(), *(seating.game_names(table) if at_stake else ()))
    with table.changed.once():
        table.set_claim(phone, None)
        if name not in guarded:
            _give(table, name, phone)
            return
        if len(table.claims) >= MAX_CLAIMS:
            table.set_claim(next(iter(table.claims)), None)
        taken = {claim.code for claim in table.claims.values()}
        code = secrets.choice([code for n in range(100, 1000) if (code := str(n)) not in taken])
        table.set_claim(phone, Claim(name, code))


def open_claims(table: Table) -> dict[str, Claim]:
    """Those that the host can still grant."""
    claims = ((phone, claim) for phone, claim in table.claims.items() if not _seated(table, phone))
    return {phone: c for phone, c in claims if not c.denied and c.name in claimable(table)}


def settle_claim(table: Table, code: str, grant: bool) -> None:
    for phone, claim in open_claims(table).items():
        if claim.code == code:
            with table.changed.once():
                if grant:
                    _give(table, claim.name, phone, NEW_PHONE.format(claim.name))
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


def rename(table: Table, phone: str, typed: str) -> None:
    name, roster = name_of(table, phone), table.roster
    check_renaming(table, name)
    if table.playing or name not in roster.regulars:
        seating.rename(table, name, typed)
        return
    # The slip may have been to type a regular's name, so that regular keeps name and birthday.
    seating.check_rename(table, name, typed)
    renamed = roster.renaming(name, typed_name(typed))
    table.save_roster(replace(renamed, regulars=roster.regulars, birthdays=roster.birthdays))


def leave(table: Table, phone: str) -> None:
    with table.changed.once():
        if _seated(table, phone) or phone not in table.claims:
            seating.remove_player(table, name_of(table, phone))
        table.set_claim(phone, None)
