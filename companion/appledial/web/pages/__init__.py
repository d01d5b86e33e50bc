"""The HTML pages in this folder, which are put into the viewer's language as they are sent.

In a page, `[[English]]` is a message of the catalogue, and may hold inline tags. `{lang}` is the
code of the viewer's language, and any other `{field}` is a text that the route gives.
"""

import re
from functools import cache
from html import escape
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from appledial.web.languages import language_of
from appledial_languages import Language, Message

MESSAGE = re.compile(r"\[\[(.+?)\]\]", re.DOTALL)


def english_of(mark: re.Match[str]) -> str:
    """A marked message as the catalogue has it, however its lines are broken in the page."""
    return " ".join(mark[1].split())


def page(request: Request, name: str, status: int = 200, **fields: Message) -> Response:
    language = language_of(request)
    texts = {field: escape(message.in_language(language)) for field, message in fields.items()}
    html = _translated(name, language).format(lang=language.code, **texts)
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})


@cache
def _translated(name: str, language: Language) -> str:
    template = (files(__name__) / name).read_text("utf-8")
    return MESSAGE.sub(lambda mark: language.messages.gettext(english_of(mark)), template)
