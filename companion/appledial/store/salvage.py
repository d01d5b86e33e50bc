"""Making an undamaged database out of whatever can be read of a damaged one.

The readable rows are copied into a draft of the same format. Then each game, card and setting that
is not intact is dropped, and whatever is worked out from the rest, such as the totals, is worked
out again. No other code repairs damage.
"""

from datetime import datetime
from pathlib import Path

from appledial.errors import is_accepted
from appledial.games.rulebook import State
from appledial.history.summary import Summary, summarise
from appledial.store import cards, packs, records, settings
from appledial.store.choosing import FIRST_OWN_ID
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.records import StoredGame
from appledial.store.row_recovery import copy_readable_rows
from appledial.store.settings import Losses

_TABLES_THAT_LOSE_ROWS_UNSEEN = {"settings", "packs", "dealt", "bans", "guest_cards"}
"""The SQL tables for which no checksum or count would show that a row is missing."""


def salvage(folder: Path, version: int, target: Path) -> Losses:
    """Write all that can be saved of a folder's database to a new file. Return what was lost.

    `version` is the format of both files. The folder's database is only read. Raise `Damaged` if
    nothing at all can be read.
    """
    with DatabaseFile.create_draft(target, version) as draft:
        broken_tables = copy_readable_rows(folder, draft)
        in_doubt = broken_tables & _TABLES_THAT_LOSE_ROWS_UNSEEN
        if "games" in broken_tables and "moves" in broken_tables:
            in_doubt.add("games")  # A game may have gone, with no row left that has its id.

        with draft.transaction():
            lost_a_setting = _drop_bad_settings(draft)
            if lost_a_setting:
                in_doubt.add("settings")
            lost_games = _drop_bad_games(draft, broken_tables)
            game_on_table = _find_game_on_table(draft)
            draft.save_setting("game", game_on_table)

        packs_that_lost_cards: tuple[str, ...] = ()
        if draft.has_checksums:
            packs_that_lost_cards = _drop_bad_cards(draft)
        elif "moves" in broken_tables and _is_in_progress(draft, game_on_table):
            # With no checksum and no summary, nothing would show that its latest moves are gone.
            in_doubt.add("moves")
    return Losses(
        games=lost_games, packs=packs_that_lost_cards, tables_in_doubt=tuple(sorted(in_doubt))
    )


def _can_decode(draft: DatabaseFile, stored: bytes, value_type: type) -> bool:
    return is_accepted(draft.decode, stored, value_type)


def _drop_bad_settings(draft: DatabaseFile) -> bool:
    """Drop each setting that is unknown or cannot be decoded. Return whether that is a loss."""
    lost_a_setting = False
    for name, stored in draft.run("SELECT name, value FROM settings"):
        if name in settings.TYPES and _can_decode(draft, stored, settings.TYPES[name]):
            continue
        draft.run("DELETE FROM settings WHERE name = ?", name)
        # An excerpt is format 2's copy of the cards that one game played, and is no loss.
        if not name.startswith("excerpt "):
            lost_a_setting = True
    return lost_a_setting


# Games.


def _drop_bad_games(draft: DatabaseFile, broken_tables: set[str]) -> tuple[int, ...]:
    """Drop each game that is not intact, and add the others to the totals. Return the lost ids."""
    games = _find_game_ids(draft, broken_tables)
    lost = []
    for game in games:
        try:
            _recover_game(draft, game, is_newest=(game == games[-1]))
        except Damaged:
            records.erase(draft, game)
            lost.append(game)
    draft.run("DELETE FROM moves WHERE game NOT IN (SELECT id FROM games)")
    draft.run("DELETE FROM decks WHERE hash NOT IN (SELECT deck FROM games WHERE deck NOT NULL)")
    draft.reserve_ids("games", up_to=max(games, default=0))
    return tuple(lost)


def _find_game_ids(draft: DatabaseFile, broken_tables: set[str]) -> list[int]:
    """Return every game's id, in order.

    A game that has lost its row in `games` is found by its checksums, or else by its moves.
    """
    sql = "SELECT id FROM games"
    has_checksums = draft.has_checksums
    if has_checksums:
        sql += " UNION SELECT game FROM checksums"
    if "checksums" in broken_tables or not has_checksums:
        sql += " UNION SELECT game FROM moves"
    return [game for (game,) in draft.run(f"{sql} ORDER BY 1")]


def _recover_game(draft: DatabaseFile, game: int, is_newest: bool) -> None:
    """Add a game to the totals, with a new summary if need be. Raise `Damaged` if it is lost."""
    stored = records.read_unchecked(draft, game)
    saved = records.saved_checksums(draft, game)
    actual = records.compute_checksums(draft, game)
    if stored.has_missing_moves:
        raise Damaged
    if saved is not None and saved.record != actual.record:
        raise Damaged
    if stored.deck_hash:
        records.read_deck(draft, stored.deck_hash)  # Reading a deck checks it against its hash.

    if saved != actual:  # The game has no checksums, or its date or summary has changed.
        # Loading needs checksums that match. If the game then fails, the caller erases it.
        records.save_checksums(draft, game)
        header, moves = records.load(draft, game)
        state = records.replay(draft, header, moves)
        if saved is None:
            _check_against_summary(draft, stored, state)
        _summarise_again(draft, game, state)
        _mend_date(draft, stored)

    history = FinishedGames(draft)
    summary = history.summary_of(game)
    if summary:
        _, moves = records.decode(draft, stored)
        history.add_to_totals(game, summary, moves)
    elif not is_newest:
        raise Damaged  # Another game came after this one, so this one has lost its ending.


def _check_against_summary(draft: DatabaseFile, stored: StoredGame, state: State) -> None:
    """Raise `Damaged` unless the replayed game has the ending and scores that its summary gives.

    This takes the place of the checksum, for a game that has none.
    """
    if stored.summary and not state.ending:
        raise Damaged
    if _can_decode(draft, stored.summary, Summary):
        summary = draft.decode(stored.summary, Summary)
        if summary.ending != state.ending or summary.players != state.players:
            raise Damaged


def _summarise_again(draft: DatabaseFile, game: int, state: State) -> None:
    summary = None
    if state.ending and not state.header.practice:
        summary = summarise(state)
    records.save_summary(draft, game, summary)


def _mend_date(draft: DatabaseFile, stored: StoredGame) -> None:
    """Replace a game's date with the present time, if the date cannot be read."""
    try:
        datetime.fromisoformat(stored.date.decode())
    except ValueError:
        records.save_date(draft, stored.id, datetime.now())


def _find_game_on_table(draft: DatabaseFile) -> int:
    """Return the id of the game that should be on the table, or 0 for none."""
    unfinished = records.unfinished_game(draft)
    if unfinished:
        return unfinished
    finished_but_not_put_away = draft.setting("game", 0)
    if records.exists(draft, finished_but_not_put_away):
        return finished_but_not_put_away
    return 0


def _is_in_progress(draft: DatabaseFile, game: int) -> bool:
    return game != 0 and FinishedGames(draft).summary_of(game) is None


# Cards.


def _drop_bad_cards(draft: DatabaseFile) -> tuple[str, ...]:
    """Drop each card that is not intact. Return the names of the packs that have lost cards.

    The built-in packs are stored afresh, so they lose nothing.
    """
    with draft.transaction():
        draft.run(f"DELETE FROM cards WHERE NOT {cards.IS_INTACT}")
        last_builtin_id = FIRST_OWN_ID - 1
        packs_missing_cards = draft.run(
            "SELECT name FROM packs WHERE id NOT BETWEEN 0 AND ? AND prompts + answers >"
            " (SELECT count(*) FROM cards WHERE pack = packs.id)",
            last_builtin_id,
        )
        # Cards whose pack has lost its own row get a new one, with a name such as "Pack 102".
        draft.run(
            "INSERT OR IGNORE INTO packs (id, name, source)"
            " SELECT DISTINCT pack, 'Pack ' || pack, '' FROM cards WHERE pack >= ?",
            FIRST_OWN_ID,
        )
        # Without this setting, the next step stores the built-in packs again.
        draft.run("DELETE FROM settings WHERE name = 'builtin_cards'")
    packs.store_standard_packs(draft)
    with draft.transaction():
        for (pack_id,) in draft.run("SELECT id FROM packs"):
            cards.recount(draft, pack_id)
    return tuple(name for (name,) in packs_missing_cards)
