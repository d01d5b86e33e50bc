"""Which language a request or a socket is answered in.

An address with `?lang=CODE` is in that language. Without it, the screens that the whole table looks
at follow the table, and any other page follows its browser.
"""

from babel import negotiate_locale
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, Response

from appledial.errors import Refused
from appledial.table.table import Table
from appledial_languages import ENGLISH, Language, codes, language, msg
from appledial_languages.grammar import listed

_COOKIE = "appledial_language"
"""Holds the language that was chosen in a phone's menu."""
_SHARED_SCREENS = {"/", "/dial", "/api/table", "/ws/table", "/ws/host", "/ws/dial"}


def language_of(connection: HTTPConnection) -> Language:
    return own_language(connection) or table_language(connection)


def table_language(connection: HTTPConnection) -> Language:
    table: Table = connection.app.state.table
    return table.settings.language


def own_language(connection: HTTPConnection) -> Language | None:
    """`None` if this viewer reads whichever language the table has."""
    wishes = [connection.query_params.get("lang", "")]
    if connection.scope["path"] not in _SHARED_SCREENS:
        wishes.append(connection.cookies.get(_COOKIE, ""))
        # Browsers put these in order of preference, so the weights after ";" are not needed.
        for accepted in connection.headers.get("accept-language", "").split(","):
            wishes.append(accepted.partition(";")[0].strip())
    code = negotiate_locale(wishes, codes(), sep="-", aliases={})
    if code is None:
        return None
    return language(code.lower())


def check_language_exists(request: Request) -> None:
    asked = request.query_params.get("lang")
    if asked and not negotiate_locale([asked], codes(), sep="-", aliases={}):
        choices = listed(codes(), "or")
        raise Refused(msg("This table has no such language. Ask for {codes}.", codes=choices))


async def words_script(request: Request) -> Response:
    """The catalogue that `shared/words.js` reads."""
    wanted = language_of(request)
    if wanted is ENGLISH:
        return Response(media_type="text/javascript")
    return FileResponse(wanted.pages_script, media_type="text/javascript")
