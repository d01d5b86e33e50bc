"""Taking one person's names out of a draft database, of any format, which keeps that format."""

import re
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.games.names import name_key
from appledial.store import records
from appledial.store.aliases import names_in
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.renaming import rename_in_game
from appledial.store.roster import Person, Roster

_CARD_TEXTS = {
    "cards": "SELECT text FROM cards",
    "packs": "SELECT * FROM packs",
    "bans": "SELECT card FROM bans",
    "guest_cards": "SELECT card FROM guest_cards",
    "decks": "SELECT cards FROM decks",
    "moves": """SELECT substr(move, instr(move, '"written":')) FROM moves
        WHERE instr(move, '"written":')""",
    "settings": "SELECT value FROM settings WHERE name = 'losses' OR name GLOB 'excerpt *'"
    " UNION ALL SELECT json_extract(CAST(value AS TEXT), '$.box_name') FROM settings"
    " WHERE name = 'preferences'",
}
"""By table, where users' words are kept that are not a player's name."""


class Mentions(Struct, frozen=True):
    as_player: bool = False
    on_cards: bool = False
    """The name is still written on a card, or in the name of a pack or a file."""

    def __or__(self, other: "Mentions") -> "Mentions":
        return Mentions(self.as_player or other.as_player, self.on_cards or other.on_cards)


def anonymise(path: Path, names: Sequence[str]) -> Mentions:
    """Give the person who had these names one alias throughout. Raises `Damaged`."""
    rewritten = path.with_name("rewritten")
    with DatabaseFile.draft(path) as draft:
        with draft.transaction():
            as_player = _rewrite(draft, names)
        found = Mentions(as_player, _is_on_cards(draft, names))
        # SQLite leaves old bytes in the unused parts of pages, even with `secure_delete`.
        draft.copy_to(rewritten)
    rewritten.replace(path)
    return found


def _rewrite(draft: DatabaseFile, names: Sequence[str]) -> bool:
    """Returns whether there was anything to change."""
    history = FinishedGames(draft)
    keys = set(map(name_key, names))
    numbered = (f"Anonymous {number}" for number in count(1))
    on_table = draft.setting("game", 0)
    before = draft.setting("company", Roster())
    seated = _seats(draft, on_table)
    unused = (a for a in numbered if not history.games_of(a) and name_key(a) not in seated)
    # A game has a second only if two of the names turn out to have played it side by side.
    aliases = list(islice(unused, len(keys)))
    games = {game for name in names for game in history.games_of(name)}
    if keys & seated:
        games.add(on_table)
    for game in sorted(games):
        # A birthday would give its owner away.
        rename_in_game(draft, game, keys, iter(aliases), keep_birthdays=False)
    roster = before.without_trace_of(names)
    if on_table in games:
        state = records.replayed(draft, *records.load(draft, on_table))
        if not state.ending:  # A copy may hold a game in progress, which they play on in.
            lineup = tuple(Person(p.name, p.bot) for p in state.players if p.present)
            roster = replace(roster, lineup=lineup)
    draft.save_setting("company", roster)
    return bool(games) or roster != before


def _seats(draft: DatabaseFile, game: int) -> set[str]:
    """The key of every name that anyone has had in this game."""
    if not game:
        return set()
    header, moves = records.load_without_deck(draft, game)
    return set(map(name_key, names_in(header, moves)))


def _is_on_cards(draft: DatabaseFile, names: Sequence[str]) -> bool:
    # Some of the texts are JSON, in which a name is spelt with escapes and can follow a "\n".
    spellings = {*names, *(msgspec.json.encode(name)[1:-1].decode() for name in names)}
    either = "|".join(re.escape(spelling.casefold()) for spelling in spellings)
    written = re.compile(rf"(?:(?<![a-z0-9])|(?<=\\n))(?:{either})(?![a-z0-9])")
    tables = {name for (name,) in draft.run("SELECT name FROM sqlite_master")}
    for table in tables & _CARD_TEXTS.keys():
        for row in draft.rows(_CARD_TEXTS[table]):
            for value in row:
                text = value.decode(errors="replace") if isinstance(value, bytes) else value
                if isinstance(text, str) and written.search(text.casefold()):
                    return True
    return False
