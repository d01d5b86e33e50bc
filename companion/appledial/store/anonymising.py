"""Taking one person's names out of a draft database.

The person becomes "Anonymous 1", or the next free number, in every game, and is dropped from the
roster. That alias is made in the table's language, and is then a name like any other. Cards are
left as they were written, but the caller is told if the name is still on one. The draft may be of
any format, and keeps that format.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.games.names import name_key
from appledial.store import records
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.record_names import names_in
from appledial.store.renaming import rename_in_game
from appledial.store.roster import ROSTER_SETTING, Roster, lineup_of
from appledial_languages import Language, msg

_FREE_TEXT_QUERIES = {
    "cards": "SELECT text FROM cards",
    "packs": "SELECT * FROM packs",
    "bans": "SELECT card FROM bans",
    "guest_cards": "SELECT card FROM guest_cards",
    "decks": "SELECT cards FROM decks",
    # A move's "written" field holds what a player wrote on blank Green Apples.
    "moves": """SELECT substr(move, instr(move, '"written":')) FROM moves
        WHERE instr(move, '"written":')""",
    "settings": "SELECT value FROM settings WHERE name = 'losses' OR name GLOB 'excerpt *'"
    " UNION ALL SELECT json_extract(CAST(value AS TEXT), '$.box_name') FROM settings"
    " WHERE name = 'preferences'",
}
"""For each SQL table of any format, a query for what users wrote there, other than their names."""


class Mentions(Struct, frozen=True):
    """Where a person's name was found."""

    as_player: bool = False
    """The name was in a game or in the roster, and has been taken out."""
    on_cards: bool = False
    """The name is still written on a card, or in the name of a pack or a file."""

    def combined_with(self, other: "Mentions") -> "Mentions":
        return Mentions(
            as_player=self.as_player or other.as_player,
            on_cards=self.on_cards or other.on_cards,
        )


def anonymise(path: Path, names: Sequence[str], language: Language) -> Mentions:
    """Rewrite the draft at `path` without the person who had these names. May raise `Damaged`."""
    clean_copy = path.with_name("rewritten")
    with DatabaseFile.open_draft(path) as draft:
        with draft.transaction():
            as_player = _remove_from_games_and_roster(draft, names, language)
        mentions = Mentions(as_player, on_cards=_is_on_cards(draft, names))
        # The draft is replaced by a fresh copy, since SQLite leaves old bytes in the unused parts
        # of pages, even with `secure_delete`.
        draft.copy_to(clean_copy)
    clean_copy.replace(path)
    return mentions


def _remove_from_games_and_roster(
    draft: DatabaseFile, names: Sequence[str], language: Language
) -> bool:
    """Take the names out of the games and the roster. Return whether anything changed."""
    history = FinishedGames(draft)
    keys = {name_key(name) for name in names}
    game_on_table = draft.setting("game", 0)
    old_roster = draft.setting(ROSTER_SETTING, Roster())
    keys_on_table = _name_keys_in_game(draft, game_on_table)
    # Every game uses the first alias. A game needs another only if two of its seats ended with
    # names of this person.
    new_names = _unused_aliases(history, keys_on_table, language, how_many=len(keys))

    games = set()
    for name in names:
        games.update(history.game_ids_with(name))
    if keys & keys_on_table:
        games.add(game_on_table)
    for game in sorted(games):
        # The birthdays are dropped, since one would show who the alias is.
        rename_in_game(draft, game, keys, iter(new_names), keep_birthdays=False)

    roster = old_roster.without_trace_of(names)
    if game_on_table in games:
        header, moves = records.load(draft, game_on_table)
        state = records.replay(draft, header, moves)
        # A backup may hold a game in progress. The person stays in that game, under the alias.
        if not state.ending:
            roster = replace(roster, lineup=lineup_of(state))
    draft.save_setting(ROSTER_SETTING, roster)
    return bool(games) or roster != old_roster


def _name_keys_in_game(draft: DatabaseFile, game: int) -> set[str]:
    """Return the `name_key` of every name that anyone has had in a game. Game 0 means no game."""
    if not game:
        return set()
    header, moves = records.load_without_deck(draft, game)
    return {name_key(name) for name in names_in(header, moves)}


def _unused_aliases(
    history: FinishedGames, keys_on_table: set[str], language: Language, how_many: int
) -> list[str]:
    """Return the first names such as "Anonymous 1" that are in no game, finished or not."""
    unused: list[str] = []
    number = 1
    while len(unused) < how_many:
        # Translators: a player's name, of at most 32 characters.
        alias = msg("Anonymous {number}", number=number).in_language(language)
        if not history.game_ids_with(alias) and name_key(alias) not in keys_on_table:
            unused.append(alias)
        number += 1
    return unused


def _is_on_cards(draft: DatabaseFile, names: Sequence[str]) -> bool:
    pattern = _whole_word_pattern(names)
    sql_tables = {name for (name,) in draft.run("SELECT name FROM sqlite_master")}
    for sql_table in sql_tables & _FREE_TEXT_QUERIES.keys():
        for row in draft.rows(_FREE_TEXT_QUERIES[sql_table]):
            for value in row:
                if isinstance(value, bytes):
                    value = value.decode(errors="replace")
                if isinstance(value, str) and pattern.search(value.casefold()):
                    return True
    return False


def _whole_word_pattern(names: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern that finds any of the names as a whole word in case-folded text."""
    # Some of the texts are JSON, in which a name is spelt with escapes and can follow a "\n".
    spellings = set(names)
    for name in names:
        quoted = msgspec.json.encode(name).decode()
        spellings.add(quoted[1:-1])
    any_name = "|".join(re.escape(spelling.casefold()) for spelling in spellings)
    word_start = r"(?<![a-z0-9])|(?<=\\n)"
    word_end = r"(?![a-z0-9])"
    return re.compile(f"(?:{word_start})(?:{any_name}){word_end}")
