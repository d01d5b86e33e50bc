"""The facts that never change, which pages import from `/constants.js`."""

import json

from starlette.requests import Request
from starlette.responses import Response

from appledial.decks.cards import BLANK
from appledial.decks.limits import MAX_CARD_LENGTH, MAX_DECK_BYTES
from appledial.games.dearie.box import POINTS
from appledial.games.names import STEVE
from appledial.table.in_use import IDLE_AFTER
from appledial.web.access import local_name
from appledial.web.actions.base import LONGEST_TEXT
from appledial_languages import codes, language

CONSTANTS = {
    "BLANK": BLANK,
    "POINTS": POINTS,
    "IDLE_AFTER": IDLE_AFTER,
    "LARGEST_FILE": MAX_DECK_BYTES,
    "LONGEST_CARD": MAX_CARD_LENGTH,
    "LONGEST_TEXT": LONGEST_TEXT,
    "STEVE": STEVE,
    "LOCAL_NAME": local_name(),
    "LANGUAGES": {code: language(code).own_name for code in codes()},
}


async def script(request: Request) -> Response:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in CONSTANTS.items())
    return Response("".join(lines), media_type="text/javascript")
