"""Where each seat plays. One rule serves every game.

A seat plays on its phone if it has one and the table has chosen phones. Otherwise it plays on the
dial or, with no dial, on the host's screen.
"""

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.rulebook import Rules
from appledial.store.settings import Device
from appledial.table.table import Table
from appledial.wording import announcements


def shared(table: Table) -> Device:
    """What the seats that are not on phones pass round."""
    return table.preferences.device if table.has_dial else "screen"


def phones_chosen(table: Table, rules: Rules) -> bool:
    """Until the table says, it is taken to want phones for dealt cards, and if it has no dial."""
    return table.preferences.phones.get(rules.key, rules.dealt or shared(table) == "screen")


def with_phones(table: Table) -> frozenset[str]:
    roster = table.roster
    silent = table.unheard.union(roster.flat)
    return frozenset(name for phone, name in roster.phones.items() if phone not in silent)


def on_phones(table: Table) -> frozenset[str]:
    """Those who play the game on the table on their phones."""
    chosen = table.game and phones_chosen(table, table.game.rules)
    return with_phones(table) if chosen else frozenset()


def in_turn(table: Table, on_phones: frozenset[str]) -> list[int]:
    """The awaited seats of people who are not on phones, round the table from its leader.

    Whoever has their hand stays first, or their next press could uncover someone else's.
    """
    game, choosing = table.current(), table.choosing
    state, players = game.state, game.state.players
    holder = choosing.seat if choosing and choosing.round_key == game.round_key else None
    seats = [s for s in state.awaited if not (players[s].bot or players[s].name in on_phones)]
    return sorted(seats, key=lambda seat: (seat != holder, (seat - state.leader) % len(players)))


def use(table: Table, device: Device) -> None:
    if device == "dial" and not table.has_dial:
        raise Refused("This table was started with --no-dial.")
    table.prefer(announcements.MOVED[device], device=device)


def choose_phones(table: Table, rules: Rules, chosen: bool) -> None:
    moves = table.playing and table.current().rules is rules
    news = announcements.MOVED["phone" if chosen else shared(table)] if moves else None
    table.prefer(news, phones=table.preferences.phones | {rules.key: chosen})


def playing_on_phones(table: Table) -> list[str]:
    """In seat order, and nobody once the game is over."""
    names = on_phones(table) if table.playing else frozenset()
    return [name for name in table.roster.names if name in names]


def set_flat(table: Table, name: str, flat: bool) -> None:
    """A flat phone keeps its seat, which plays as if it had none until the phone takes it back."""
    roster = table.roster
    phone = next((phone for phone, seat in roster.phones.items() if seat == name), None)
    if phone is None:
        raise Refused(f"{name} has no phone.")
    if flat != (phone in roster.flat):
        news = announcements.FLAT if flat else announcements.CHARGED
        phones = tuple(set(roster.flat) ^ {phone})
        table.save_roster(replace(roster, flat=phones), news.format(name))
