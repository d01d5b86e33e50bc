"""JSON, refusals and downloads. None is cached: a deleted game must not live on in a browser."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from appledial.web.languages import language_of
from appledial.web.pages import page
from appledial_languages import Message

CSV = "text/csv; charset=utf-8"
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_UNCACHED = {"Cache-Control": "no-store"}


def as_json(request: Request, value: object, status: int = 200) -> Response:
    return Response(language_of(request).encode(value), status, _UNCACHED, "application/json")


def refuse(request: Request, why: Message, status: int) -> Response:
    """A person who followed a link gets a page, with links onward. A script gets JSON."""
    if "text/html" not in request.headers.get("accept", ""):
        return as_json(request, {"error": why}, status)
    return page(request, "refusal.html", status, why=why)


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
