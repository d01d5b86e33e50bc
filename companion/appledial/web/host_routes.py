"""Becoming the host: by the link that the table prints, or by a standalone dial's pairing code."""

from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from appledial.network import host_key
from appledial.room.room import Room
from appledial.web import access, uploads
from appledial.web.responses import filled_page, refuse

HOW_TO_BE_HOST = (
    "Open the host's link that appledial printed when it started or, with a standalone dial,"
    " pair this browser from the dial's menu."
)
_WRONG_CODE = "The dial is not showing that code. Look at the dial, and try again."
_MAX_FORM_BYTES = 1024


async def open_host_link(request: Request) -> Response:
    if not host_key.matches(request.query_params.get("key", ""), _host_key(request)):
        return refuse(request, f"That is not this table's host link. {HOW_TO_BE_HOST}", 403)
    return _redirect_as_host(request)


async def pairing_form(request: Request) -> Response:
    """Ask for the code, which the QR code's link fills in.

    Opening the link does not try the code. A scanner may fetch the link for a preview, or open it
    in a window whose cookies are thrown away, and the code must then still work in a browser.
    """
    room: Room = request.app.state.room
    if not room.address.standalone:
        return refuse(request, f"This table has no pairing code. {HOW_TO_BE_HOST}", 403)
    return filled_page("pairing.html", 200, code=request.path_params.get("code", ""), problem="")


async def pair(request: Request) -> Response:
    room: Room = request.app.state.room
    body = await uploads.read_whole(request, "The form", _MAX_FORM_BYTES)
    code = dict(parse_qsl(body.decode(errors="replace"))).get("code", "")
    # A host who goes back and sends the form again has not made a mistake.
    if room.pair_host(code) or access.is_host(request, _host_key(request)):
        return _redirect_as_host(request)
    return filled_page("pairing.html", 403, code=code, problem=_WRONG_CODE)


def _host_key(request: Request) -> str:
    room: Room = request.app.state.room
    return room.table.settings.host_key


def _redirect_as_host(request: Request) -> Response:
    """Set the host's cookie, and redirect so that a TV's address bar does not show the key."""
    response = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
    access.make_host(response, _host_key(request))
    return response
