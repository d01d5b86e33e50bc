"""Phones and their seats. A phone is known by its token's hash; a name is no key to anything."""

import secrets

from appledial.errors import Refused
from appledial.games.names import check_free, name_key, typed_name
from appledial.games.seats import Join
from appledial.table import seating
from appledial.table.roster import Claim
from appledial.table.table import Table
from appledial.wording.announcements import NEW_PHONE

MAX_CLAIMS = 12
MAX_RETURNS = 10
"""Times that a phone can rejoin one game. Each is a move, and a record's length is limited."""


def name_of(table: Table, phone: str) -> str:
    name = table.roster.phones.get(phone)
    if name is None or name not in table.roster.names:
        raise Refused("This phone has no seat at the table.")
    return name


def sit(table: Table, phone: str, typed: str) -> None:
    own = table.roster.phones.get(phone)
    name = seating.spelling(table, typed) if typed.strip() else own or ""
    if own in table.roster.names:
        if name == own:
            return
        raise Refused(f"This phone already has {own}'s seat.")
    if name != own:
        check_free(name, seating.game_names(table))
    if table.playing and table.current().moves.count(Join(name)) >= MAX_RETURNS:
        raise Refused("You have come and gone too often this game. Ask the host to seat you.")
    with table.changed.once():
        seating.add_player(table, name, phone=phone)
        table.set_claim(phone, None)


def claim(table: Table, phone: str, typed: str) -> None:
    key, game = name_key(typed_name(typed)), table.game
    in_game = [player.name for player in game.state.players if not player.bot] if game else []
    name = next((seat for seat in (*table.roster.humans, *in_game) if name_key(seat) == key), None)
    if name is None:
        raise Refused(f"Nobody called {typed} is at the table.")
    if table.roster.phones.get(phone) in table.roster.names:
        raise Refused("This phone already has a seat.")
    # A finished game on phones may be reopened, and its seats hold hands.
    at_stake = in_game if table.playing or (game and game.rules.on_phones) else []
    if name not in (*table.roster.phones.values(), *at_stake):
        table.save_roster(table.roster.with_phone(name, phone))
        return
    with table.changed.once():
        table.set_claim(phone, None)
        if len(table.claims) >= MAX_CLAIMS:
            table.set_claim(next(iter(table.claims)), None)
        taken = {claim.code for claim in table.claims.values()}
        code = secrets.choice([code for n in range(100, 1000) if (code := str(n)) not in taken])
        table.set_claim(phone, Claim(name, code))


def settle_claim(table: Table, code: str, grant: bool) -> None:
    phone = next((phone for phone, claim in table.claims.items() if claim.code == code), None)
    if phone is None:
        raise Refused("That phone is no longer asking.")
    name = table.claims[phone].name
    with table.changed.once():
        table.set_claim(phone, None)
        if not grant:
            return
        if name not in (*table.roster.names, *seating.game_names(table)):
            raise Refused(f"{name} is no longer at the table. Ask that phone to choose again.")
        table.save_roster(table.roster.with_phone(name, phone), NEW_PHONE.format(name))


def leave(table: Table, phone: str) -> None:
    if phone in table.claims:
        table.set_claim(phone, None)
    else:
        seating.remove_player(table, name_of(table, phone))
