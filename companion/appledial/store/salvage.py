"""Making a sound database out of whatever can be read of a damaged one. Damage is mended only here.

The readable rows are copied into a fresh file of the same format. Then each game, card and setting
that is not whole is dropped, and all that is only a count of the rest is counted again.
"""

from datetime import datetime
from pathlib import Path

from appledial.errors import refusal
from appledial.games.rulebook import State
from appledial.history.summary import Summary, summarise
from appledial.store import cards, formats, packs, readable_rows, records, settings
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.packs import FIRST_OWN
from appledial.store.settings import Losses

_UNCOUNTED = {"settings", "packs", "dealt", "bans", "guest_cards"}
"""The tables whose missing rows nothing else would show."""


def salvage(folder: Path, version: int, target: Path) -> Losses:
    """From the folder's database, which is of this format and is left alone, into a new file.

    Raises `Damaged` if nothing at all can be read.
    """
    with DatabaseFile.create(target, version) as fresh:
        broken = readable_rows.copy(folder, fresh)
        perhaps = broken & _UNCOUNTED
        if {"games", "moves"} <= broken:
            perhaps.add("games")  # A game may have gone with no row left to name it.
        with fresh.transaction():
            if _drop_bad_settings(fresh):
                perhaps.add("settings")
            games = _drop_bad_games(fresh, broken)
            on_table = _find_game_on_table(fresh)
        if version < formats.FIRST_WITH_CHECKSUMS:
            if "moves" in broken and on_table and not FinishedGames(fresh).summary_of(on_table):
                perhaps.add("moves")  # With no checksum, its latest moves may be missing unseen.
            return Losses(games=games, perhaps=tuple(sorted(perhaps)))
        short_packs = _drop_bad_cards(fresh)
        return Losses(games=games, packs=short_packs, perhaps=tuple(sorted(perhaps)))


def _drop_bad_settings(fresh: DatabaseFile) -> bool:
    """Returns whether any was dropped."""
    dropped = False
    for name, stored in fresh.run("SELECT name, value FROM settings"):
        shape = settings.SHAPES.get(name)
        if shape is None or refusal(fresh.decode, stored, shape):
            fresh.run("DELETE FROM settings WHERE name = ?", name)
            # Format 2 kept here a copy of the cards that each game played.
            dropped |= not name.startswith("excerpt ")
    return dropped


def _drop_bad_games(fresh: DatabaseFile, broken: set[str]) -> tuple[int, ...]:
    """Returns their numbers."""
    sql = "SELECT id FROM games"
    has_checksums = fresh.version >= formats.FIRST_WITH_CHECKSUMS
    if has_checksums:
        sql += " UNION SELECT game FROM checksums"
    if "checksums" in broken or not has_checksums:
        sql += " UNION SELECT game FROM moves"
    numbers = [game for (game,) in fresh.run(f"{sql} ORDER BY 1")]
    lost = []
    for game in numbers:
        try:
            _take_up(fresh, game, is_newest=game == numbers[-1])
        except Damaged:
            records.erase(fresh, game)
            lost.append(game)
    fresh.run("DELETE FROM moves WHERE game NOT IN (SELECT id FROM games)")
    fresh.run("DELETE FROM decks WHERE hash NOT IN (SELECT deck FROM games WHERE deck NOT NULL)")
    fresh.use_numbers_up_to("games", max(numbers, default=0))
    return tuple(lost)


def _take_up(fresh: DatabaseFile, game: int, is_newest: bool) -> None:
    """Enter a game in the totals. Raises `Damaged` unless its record is whole."""
    stored = records.read_unchecked(fresh, game)
    saved = records.saved_checksums(fresh, game)
    present = records.present_checksums(fresh, game)
    if stored.has_gap or (saved and saved.record != present.record):
        raise Damaged
    if stored.deck_hash:
        records.read_deck(fresh, stored.deck_hash)
    if saved != present:
        records.save_checksums(fresh, game)  # So that it can be loaded. If it fails, it is erased.
        state = records.replayed(fresh, *records.load(fresh, game))
        if saved is None:
            _check_against_summary(fresh, stored, state)
        _summarise_again(fresh, stored, state)
    history = FinishedGames(fresh)
    if summary := history.summary_of(game):
        history.add_to_totals(game, summary, records.decode(fresh, stored)[1])
    elif not is_newest:  # Another game followed it, so it has lost its ending.
        raise Damaged


def _check_against_summary(fresh: DatabaseFile, stored: records.StoredGame, state: State) -> None:
    """With no checksum, a record is whole if it is legal and comes to its summary's scores."""
    if stored.summary and not state.ending:
        raise Damaged
    if not refusal(fresh.decode, stored.summary, Summary):
        summary = fresh.decode(stored.summary, Summary)
        if (summary.ending, summary.players) != (state.ending, state.players):
            raise Damaged


def _summarise_again(fresh: DatabaseFile, stored: records.StoredGame, state: State) -> None:
    in_history = state.ending and not state.header.practice
    records.put_summary(fresh, stored.id, summarise(state) if in_history else None)
    try:
        datetime.fromisoformat(stored.date.decode())
    except ValueError:
        records.put_date(fresh, stored.id, datetime.now())


def _find_game_on_table(fresh: DatabaseFile) -> int:
    game = records.unfinished(fresh) or 0
    if not game and records.exists(fresh, fresh.setting("game", 0)):
        game = fresh.setting("game", 0)
    fresh.save_setting("game", game)
    return game


def _drop_bad_cards(fresh: DatabaseFile) -> tuple[str, ...]:
    """Returns the names of the packs that are left with fewer cards than they had."""
    with fresh.transaction():
        fresh.run(f"DELETE FROM cards WHERE NOT {cards.SOUND}")
        short = fresh.run(
            "SELECT name FROM packs WHERE id NOT BETWEEN 0 AND ? AND prompts + answers >"
            " (SELECT count(*) FROM cards WHERE pack = packs.id)",
            FIRST_OWN - 1,
        )
        fresh.run(
            "INSERT OR IGNORE INTO packs (id, name, source, chosen)"
            " SELECT DISTINCT pack, 'Pack ' || pack, '', 1 FROM cards WHERE pack >= ?",
            FIRST_OWN,
        )
        fresh.run("DELETE FROM settings WHERE name = 'builtin_cards'")
    packs.stock(fresh)
    with fresh.transaction():
        for (pack,) in fresh.run("SELECT id FROM packs"):
            cards.recount(fresh, pack)
    return tuple(name for (name,) in short)
