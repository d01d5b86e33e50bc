"""The history's routes: finished games, one game's play-by-play, a player's page, and exports."""

import asyncio
import re
from collections.abc import Sequence
from functools import cache

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from appledial.errors import Refused
from appledial.games.names import check_name
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Player
from appledial.history import sheets
from appledial.history.play_by_play import play_by_play
from appledial.history.player import find_player, profile
from appledial.history.statistics import boards
from appledial.history.story import story
from appledial.shelf import guest_cards
from appledial.spreadsheet import to_csv
from appledial.store.finished_games import FinishedGame, FinishedGames
from appledial.table.table import Table
from appledial.web.responses import CSV, as_json, download, download_text
from appledial.wording.by_game import WORDS
from appledial.wording.story import Story
from appledial_languages import msg

GAMES_PER_PAGE = 10
"""How many games with a round fill a page. Games that ended sooner are listed too, as extras."""
_MAX_LISTED = 200
"""The most games on a page, counting those that ended before their first round."""
_BATCH = 200
"""The most games that are read from the database in one go."""
_SEARCH_DEPTH = 3 * GAMES_PER_PAGE
"""How many games are read for a player's page. It needs spares, because it leaves out games with
no round, and games in which the name was changed before the end."""


async def history(request: Request) -> Response:
    """A page of games, newest first, or with `?player=` one player's page.

    `?before=` asks for an older page. Only the first page brings the statistics.
    """
    finished = _finished_games(request)
    query = request.query_params
    if "player" in query:
        async with _replay_lock(request):
            return await _players_page(request, query["player"])
    if "before" in query:
        games = _page_of_games(finished, _game_id(query["before"]))
        statistics = []
    else:
        games = _page_of_games(finished, None)
        statistics = boards(finished)
    older = None  # The `?before=` of the next page, if there is one.
    if games and finished.games(games[-1].id, limit=1):
        older = games[-1].id
    listings = [_listing(game) for game in games]
    return as_json(request, {"games": listings, "older": older, "statistics": statistics})


def _page_of_games(finished: FinishedGames, before: int | None) -> list[FinishedGame]:
    games: list[FinishedGame] = []
    still_wanted = GAMES_PER_PAGE
    while still_wanted and len(games) < _MAX_LISTED:
        more = finished.games(before, still_wanted)
        if not more:
            break
        games += more
        before = more[-1].id
        still_wanted -= len([game for game in more if _had_a_round(game)])
    return games


async def _players_page(request: Request, name: str) -> Response:
    """A player's last games, and their profile, which is empty if they have finished no game."""
    check_name(name)
    finished = _finished_games(request)
    latest = finished.games_with(name, _SEARCH_DEPTH)
    theirs = [game for game in latest if find_player(name, game.summary)]
    games = [game for game in theirs if _had_a_round(game)][:GAMES_PER_PAGE]
    player = find_player(name, theirs[0].summary) if theirs else None
    stories = await _stories(finished, games)
    return as_json(
        request,
        {
            "games": [_listing(game) for game in games],
            "player": profile(player or Player(name), finished, stories),
        },
    )


async def _stories(finished: FinishedGames, games: Sequence[FinishedGame]) -> dict[int, Story]:
    stories = {}
    for game in games:
        if finished.summary_of(game.id):  # It may have been reopened or deleted while we waited.
            header, moves = finished.load(game.id)
            stories[game.id] = await run_in_threadpool(story, header, moves)
    return stories


async def game(request: Request) -> Response:
    game_id = _game_id(request.path_params["id"])
    async with _replay_lock(request):
        header, moves = _finished_games(request).load(game_id)
        return as_json(request, await run_in_threadpool(play_by_play, header, moves))


def _replay_lock(request: Request) -> asyncio.Lock:
    """Some stored games hold a whole deck, and a Pi has the memory for only one at a time."""
    lock: asyncio.Lock = request.app.state.replay_lock
    return lock


async def history_csv(request: Request) -> Response:
    finished = _finished_games(request)
    display_name = cache(finished.display_name)
    rows = [sheets.GAME_COLUMNS]
    before = None
    while games := finished.games(before, _BATCH):
        for game in games:
            rows += sheets.game_rows(game.id, game.date, game.summary, display_name)
        before = games[-1].id
        await asyncio.sleep(0)  # A game may be in play: let its moves through between batches.
    return download("appledial-history.csv", CSV, await run_in_threadpool(to_csv, rows))


async def statistics_csv(request: Request) -> Response:
    finished = _finished_games(request)
    rows = list(sheets.statistics_rows(finished.totals(), cache(finished.display_name)))
    return download("appledial-statistics.csv", CSV, await run_in_threadpool(to_csv, rows))


async def game_record(request: Request) -> Response:
    game_id = _game_id(request.path_params["id"])
    table: Table = request.app.state.table
    header, _ = table.history.load(game_id)
    # An export is a change: the game can no longer be reopened. If the record shows any guest's
    # unread card, everyone is told that the host has it.
    with table.changed.batch():
        record = table.export(game_id)
        if isinstance(header, dealt_moves.Header):
            guest_cards.announce_export(table, header.deck)
    return download_text(request, f"appledial-game-{game_id}.jsonl", "application/jsonl", record)


def _finished_games(request: Request) -> FinishedGames:
    table: Table = request.app.state.table
    return table.history


def _game_id(given: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", given):
        raise Refused(msg("A game's number is a whole number of at most 15 digits."))
    return int(given)


def _had_a_round(game: FinishedGame) -> bool:
    return game.summary.rounds > 0


def _listing(game: FinishedGame) -> dict[str, object]:
    """A game as the history's list shows it."""
    summary = msgspec.structs.asdict(game.summary)
    del summary["tallies"], summary["house"]
    summary["house_rules"] = game.summary.house_changes
    title = WORDS[game.summary.game].title
    return {"id": game.id, "date": game.date, "time": game.time, "title": title, **summary}
