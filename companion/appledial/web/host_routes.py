"""Becoming the host: by the link that the table prints, or by a standalone dial's pairing code."""

from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from appledial.network import host_key
from appledial.room.room import Room
from appledial.web import access, uploads
from appledial.web.pages import page
from appledial.web.responses import refuse
from appledial_languages import NOTHING, in_a_row, msg, verbatim

HOW_TO_BE_HOST = msg(
    "Open the host's link that appledial printed when it started or, with a standalone dial,"
    " pair this browser from the dial's menu."
)
_WRONG_CODE = msg("The dial is not showing that code. Look at the dial, and try again.")
_MAX_FORM_BYTES = 1024


async def open_host_link(request: Request) -> Response:
    if not host_key.matches(request.query_params.get("key", ""), _host_key(request)):
        why = msg("That is not this table's host link.")
        return refuse(request, in_a_row(why, HOW_TO_BE_HOST), 403)
    return _redirect_as_host(request)


async def pairing_form(request: Request) -> Response:
    """Ask for the code, which the QR code's link fills in.

    Opening the link does not try the code. A scanner may fetch the link for a preview, or open it
    in a window whose cookies are thrown away, and the code must then still work in a browser.
    """
    room: Room = request.app.state.room
    if not room.address.standalone:
        why = msg("This table has no pairing code.")
        return refuse(request, in_a_row(why, HOW_TO_BE_HOST), 403)
    code = request.path_params.get("code", "")
    return page(request, "pairing.html", 200, code=verbatim(code), problem=NOTHING)


async def pair(request: Request) -> Response:
    room: Room = request.app.state.room
    body = await uploads.read_whole(request, request.url.path, _MAX_FORM_BYTES)
    code = dict(parse_qsl(body.decode(errors="replace"))).get("code", "")
    # A host who goes back and sends the form again has not made a mistake.
    if room.pair_host(code) or access.is_host(request, _host_key(request)):
        return _redirect_as_host(request)
    return page(request, "pairing.html", 403, code=verbatim(code), problem=_WRONG_CODE)


def _host_key(request: Request) -> str:
    room: Room = request.app.state.room
    return room.table.settings.host_key


def _redirect_as_host(request: Request) -> Response:
    """Set the host's cookie, and redirect so that a TV's address bar does not show the key."""
    response = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
    access.make_host(response, _host_key(request))
    return response
