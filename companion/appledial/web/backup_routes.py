"""Backups on the host's page: saving one, and restoring one that is sent up or was kept."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from appledial.shelf import guest_cards
from appledial.store import backup_files
from appledial.store.database_file import Damaged
from appledial.store.folder import drafts, explained
from appledial.table.table import Table
from appledial.upkeep import restoring
from appledial.web import uploads
from appledial.web.responses import as_json, attachment

MAX_UPLOAD = 2**30
"""Bytes of a backup that the page sends up. `appledial restore` takes one of any size."""


async def kept(request: Request) -> Response:
    table: Table = request.app.state.table
    return as_json(table.backups.listing())


async def download(request: Request) -> Response:
    table: Table = request.app.state.table
    restoring.check_cleared(table)
    with ExitStack() as stack:
        backup = stack.enter_context(drafts(table.folder)) / "backup"
        try:
            await asyncio.to_thread(backup_files.write, table.folder, backup)
        except Damaged:
            raise table.database.handle_damage() from None
        restoring.check_cleared(table)  # One may have begun meanwhile.
        file, tidy = stack.enter_context(backup.open("rb")), stack.pop_all()
    guest_cards.announce_export(table)

    async def chunks() -> AsyncIterator[bytes]:
        with tidy:
            while chunk := file.read(65_536):
                yield chunk

    headers = attachment(f"appledial-{table.clock.now():%Y-%m-%d}.backup")
    headers["Content-Length"] = str(backup.stat().st_size)
    return StreamingResponse(chunks(), headers=headers, media_type="application/octet-stream")


async def restore(request: Request) -> Response:
    table: Table = request.app.state.table
    restoring.check_cleared(table)
    with drafts(table.folder) as draft:
        if "kept" in request.query_params:
            name, backup = "That backup", table.backups.path(request.query_params["kept"])
        else:
            name, backup = uploads.file_name(request), draft / "sent"
            await _receive(request, name, backup)
        database, backed_up = await asyncio.to_thread(restoring.stage, table, backup, name, draft)
        restoring.check_cleared(table)
        table.restore(database, keep_old=not backed_up)
    return as_json({})


async def _receive(request: Request, name: str, to: Path) -> None:
    with explained(f"Cannot take in {name}"), to.open("xb") as file:
        async for chunk in uploads.chunks(request, name, MAX_UPLOAD):
            file.write(chunk)
