"""Backups on the host's page: downloading one, and restoring one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from appledial.room.room import Room
from appledial.shelf import guest_cards
from appledial.store import backup_files
from appledial.store.database_file import Damaged
from appledial.store.folder import draft_folder, explain_os_errors
from appledial.table.table import Table
from appledial.upkeep import restoring
from appledial.web import uploads
from appledial.web.responses import as_json, attachment_headers
from appledial_languages import msg

MAX_UPLOAD = 2**30
"""The largest backup that the page can upload, in bytes. `appledial restore` has no limit."""


async def list_backups(request: Request) -> Response:
    table: Table = request.app.state.table
    return as_json(request, table.backups.listing())


async def download(request: Request) -> Response:
    room: Room = request.app.state.room
    table = room.table
    room.check_backup_allowed()
    with ExitStack() as stack:
        backup = stack.enter_context(draft_folder(table.database.folder)) / "backup"
        try:
            await asyncio.to_thread(backup_files.write, table.database.folder, backup)
        except Damaged:
            raise table.database.handle_damage() from None
        room.check_backup_allowed()  # A game may have begun meanwhile.
        file = stack.enter_context(backup.open("rb"))
        clean_up = stack.pop_all()  # The file must last until it has been sent.
    guest_cards.announce_export(table)

    async def chunks() -> AsyncIterator[bytes]:
        with clean_up:
            while chunk := file.read(65_536):
                yield chunk

    headers = attachment_headers(f"appledial-{table.clock.now():%Y-%m-%d}.backup")
    headers["Content-Length"] = str(backup.stat().st_size)
    return StreamingResponse(chunks(), headers=headers, media_type="application/octet-stream")


async def restore(request: Request) -> Response:
    """Restore the uploaded backup or, with `?kept=FILE`, one of the table's own."""
    room: Room = request.app.state.room
    table = room.table
    room.check_backup_allowed()
    with draft_folder(table.database.folder) as draft:
        if "kept" in request.query_params:
            name = request.query_params["kept"]
            backup = table.backups.path(name)
        else:
            name = uploads.file_name(request)
            backup = draft / "sent"
            await _receive(request, name, backup)
        prepared = await asyncio.to_thread(restoring.prepare, table, backup, name, draft)
        room.check_backup_allowed()  # A game may have begun meanwhile.
        room.restore(prepared)
    return as_json(request, {})


async def _receive(request: Request, name: str, to: Path) -> None:
    with explain_os_errors(msg("Cannot take in {name}", name=name)), to.open("xb") as file:
        async for chunk in uploads.chunks(request, name, MAX_UPLOAD):
            file.write(chunk)
