"""JSON, refusals and downloads. None is cached: a deleted game must not live on in a browser."""

from html import escape
from importlib.resources import files
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

CSV = "text/csv; charset=utf-8"
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_UNCACHED = {"Cache-Control": "no-store"}


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, _UNCACHED, "application/json")


def refuse(request: Request, why: str, status: int) -> Response:
    """A person who followed a link gets a page, with links onward. A script gets JSON."""
    if "text/html" not in request.headers.get("accept", ""):
        return as_json({"error": why}, status)
    return filled_page("refusal.html", status, why=why)


def filled_page(name: str, status: int, **texts: str) -> Response:
    """One of this folder's HTML files, with each `{field}` replaced by its text."""
    page = (files("appledial.web") / name).read_text("utf-8")
    escaped = {field: escape(text) for field, text in texts.items()}
    return HTMLResponse(page.format(**escaped), status, _UNCACHED)


def attachment_headers(name: str) -> dict[str, str]:
    """The headers that make a browser save a response as a file of this name."""
    quoted = quote(name, safe="")
    if quoted == name:
        disposition = f'attachment; filename="{name}"'
    else:
        disposition = f"attachment; filename*=utf-8''{quoted}"
    return {"Content-Disposition": disposition, **_UNCACHED}


def download(name: str, media_type: str, body: bytes) -> Response:
    return Response(body, headers=attachment_headers(name), media_type=media_type)


def download_text(request: Request, name: str, media_type: str, body: bytes) -> Response:
    """Download text that is not CSV. Over the network, ".txt" is added to its name.

    Chrome holds back a download from a plain HTTP address of another machine, unless its extension
    is on a short list. That list has txt and csv, but neither jsonl nor toml.
    """
    if request.url.hostname in _THIS_MACHINE:
        return download(name, media_type, body)
    return download(f"{name}.txt", "text/plain", body)
