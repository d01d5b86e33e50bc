"""The endpoints of the history: finished games, their accounts, players, and the exports."""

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
from appledial.history.chronicle import chronicle
from appledial.history.player import profile, seated_as
from appledial.history.statistics import boards
from appledial.history.story import story
from appledial.shelf import guest_cards
from appledial.spreadsheet import to_csv
from appledial.store.finished_games import Finished, FinishedGames
from appledial.table.table import Table
from appledial.web.responses import CSV, as_json, download, download_text
from appledial.wording.by_game import WORDS
from appledial.wording.story import Story

PAGE = 10
"""Games that had a round. Those that had none come along with them, up to a batch in all."""
_BATCH = 200
_SEARCHED = 3 * PAGE
"""How far back a player's page looks, past false starts and games finished under another name."""


async def history(request: Request) -> Response:
    """A page of games, newest first. The first page brings the statistics."""
    kept = _finished(request)
    if (name := request.query_params.get("player")) is not None:
        async with _one_at_a_time(request):
            return await _player(kept, name)
    before = request.query_params.get("before")
    games: list[Finished] = []
    older = None if before is None else _game_id(before)
    while (wanted := PAGE - sum(map(_had_a_round, games))) and len(games) < _BATCH:
        if not (more := kept.games(older, wanted)):
            break
        games, older = games + more, more[-1].id
    return as_json(
        {
            "games": [_listing(finished) for finished in games],
            "older": older if games and kept.games(older, 1) else None,
            "statistics": boards(kept) if before is None else [],
        }
    )


async def _player(kept: FinishedGames, name: str) -> Response:
    """A player's last games, with their profile. That is empty if they have finished none."""
    check_name(name)
    latest = kept.latest_of(name, _SEARCHED)
    theirs = [each for each in latest if seated_as(name, each.summary)]
    games = [each for each in theirs if _had_a_round(each)][:PAGE]
    seats = (seated_as(name, each.summary) for each in theirs)
    player = next(filter(None, seats), Player(name))
    stories = await _stories(kept, games)
    return as_json(
        {"games": [_listing(each) for each in games], "player": profile(player, kept, stories)}
    )


async def _stories(kept: FinishedGames, games: Sequence[Finished]) -> dict[int, Story]:
    """Of those that are still there: a game may be reopened or deleted meanwhile."""
    stories = {}
    for each in games:
        if kept.summary_of(each.id):
            stories[each.id] = await run_in_threadpool(story, *kept.load(each.id))
    return stories


async def game(request: Request) -> Response:
    game_id = _game_id(request.path_params["id"])
    async with _one_at_a_time(request):
        return as_json(await run_in_threadpool(chronicle, *_finished(request).load(game_id)))


def _one_at_a_time(request: Request) -> asyncio.Lock:
    """A game from an older release holds its whole deck, which a Pi could not load many times."""
    lock: asyncio.Lock = request.app.state.telling_game
    return lock


async def history_csv(request: Request) -> Response:
    kept, rows, before = _finished(request), [sheets.GAME_COLUMNS], None
    spelling = cache(kept.spelling)
    while games := kept.games(before, _BATCH):
        for finished in games:
            rows += sheets.game_rows(finished.id, finished.date, finished.summary, spelling)
        before = games[-1].id
        # A game may be in play: let its moves through between batches.
        await asyncio.sleep(0)
    return download("appledial-history.csv", CSV, await run_in_threadpool(to_csv, rows))


async def statistics_csv(request: Request) -> Response:
    kept = _finished(request)
    rows = list(sheets.statistics_rows(kept.totals(), cache(kept.spelling)))
    return download("appledial-statistics.csv", CSV, await run_in_threadpool(to_csv, rows))


async def game_record(request: Request) -> Response:
    game_id = _game_id(request.path_params["id"])
    table: Table = request.app.state.table
    header, _ = table.history.load(game_id)
    with table.changed.once():
        record = table.export(game_id)
        if isinstance(header, dealt_moves.Header):
            guest_cards.announce_export(table, header.deck)
    return download_text(request, f"appledial-game-{game_id}.jsonl", "application/jsonl", record)


def _finished(request: Request) -> FinishedGames:
    kept: FinishedGames = request.app.state.table.history
    return kept


def _game_id(given: str | int) -> int:
    if not re.fullmatch("[0-9]{1,15}", str(given)):
        raise Refused("A game's number is a whole number of at most 15 digits.")
    return int(given)


def _had_a_round(finished: Finished) -> bool:
    return finished.summary.rounds > 0


def _listing(finished: Finished) -> dict[str, object]:
    facts = {"id": finished.id, "date": finished.date, "time": finished.time}
    summary = msgspec.structs.asdict(finished.summary)
    summary.pop("tallies")
    return facts | {"title": WORDS[finished.summary.game].title} | summary
