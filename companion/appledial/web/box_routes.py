"""Uploading a box of apples for Apple Dearie, and downloading ours as an example."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from appledial.games.dearie.box import MAX_BOX_BYTES
from appledial.lobby.boxes import our_box_file, read_box
from appledial.table.table import Table
from appledial.web import uploads
from appledial.web.responses import as_json, download_text


async def upload(request: Request) -> Response:
    table: Table = request.app.state.table
    name = uploads.file_name(request)
    data = await uploads.read_whole(request, name, MAX_BOX_BYTES)
    box = await run_in_threadpool(read_box, name, data)
    table.settings.prefer(box=box, box_name=name)
    return as_json(request, {"dials": len(box)})


async def download_ours(request: Request) -> Response:
    return download_text(request, "box.toml", "application/toml", our_box_file())
