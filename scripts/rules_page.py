"""Write the rules page that the table serves, from docs/rules.md, so that the two say the same.

Run it after any change to docs/rules.md, and commit the `rules.html` that it writes.
"""

import re
from collections import Counter
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "docs/rules.md"
PAGE = ROOT / "companion/appledial/web/pages/rules.html"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_TEMPLATE = """\
<!doctype html>
<!-- Written by scripts/rules_page.py from docs/rules.md. Edit those. -->
<html lang="{{lang}}">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="text-scale" content="scale" />
<meta name="theme-color" content="#0f0a1c" />
<title>[[{title}]] · appledial</title>
<link rel="icon" href="/static/favicon.svg" />
<link rel="stylesheet" href="/static/shared/theme.css" />
<link rel="stylesheet" href="/static/history/masthead.css" />
<link rel="stylesheet" href="/static/rules/rules.css" />
<script src="/words.js?lang={{lang}}"></script>
<script type="module" blocking="render" src="/static/shared/large_print.js"></script>
<script type="module" src="/static/rules/main.js"></script>
</head>
<body>
<header class="masthead">
<nav aria-label="[[Pages]]">
<a href="/">[[Table]]</a>
<a href="/join">[[My seat]]</a>
<a href="/history?lang={{lang}}">[[History]]</a>
<a href="/rules?lang={{lang}}" aria-current="page">[[Rules]]</a>
</nav>
<h1>[[{title}]]</h1>
</header>
<div class="book">
<nav class="contents panel" aria-label="[[Contents]]">
<ul>
{contents}</ul>
</nav>
<main>
{sections}</main>
</div>
</body>
</html>
"""


def render(markdown: str) -> str:
    """The HTML page for a document that opens with its title and has a `##` for each chapter."""
    _title_open, title, _title_close, *tokens = _MARKDOWN.parse(markdown)
    _add_heading_ids(tokens)
    _remove_links_to_other_pages(tokens)
    _mark_messages(tokens)
    introduction, *chapters = _split_at_chapters(tokens)
    sections = [_section(chapter) for chapter in chapters]
    if introduction:
        sections.insert(0, _section(introduction))
    return _TEMPLATE.format(
        title=escape(title.content),
        contents="".join(_contents_entry(chapter) for chapter in chapters),
        sections="".join(sections),
    )


def _split_at_chapters(tokens: list[Token]) -> list[list[Token]]:
    """The tokens before the first `##` heading, and then the tokens of each chapter."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "heading_open" and token.tag == "h2":
            parts.append([])
        parts[-1].append(token)
    return parts


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    """Each heading's opening tag, with the heading's text."""
    return [(tag, text.content) for tag, text in pairwise(tokens) if tag.type == "heading_open"]


def _add_heading_ids(tokens: list[Token]) -> None:
    """Give headings the ids that GitHub gives them, so that one link works in both places."""
    times_seen = Counter[str]()
    for heading, text in _headings(tokens):
        slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        if times_seen[slug]:
            heading.attrSet("id", f"{slug}-{times_seen[slug]}")
        else:
            heading.attrSet("id", slug)
        times_seen[slug] += 1


def _remove_links_to_other_pages(tokens: list[Token]) -> None:
    """The table serves no other page of the manual, so a link to one keeps only its words."""
    for token in tokens:
        leaves_page = False
        for child in token.children or ():
            if child.type == "link_open":
                leaves_page = not str(child.attrGet("href")).startswith("#")
            if child.type in ("link_open", "link_close"):
                child.hidden = leaves_page


def _mark_messages(tokens: list[Token]) -> None:
    """Make each heading, paragraph and cell that has words a message, for `web/pages/`."""
    for token in tokens:
        if token.children and any(character.isalpha() for character in token.content):
            token.children.insert(0, Token("text", "", 0, content="[["))
            token.children.append(Token("text", "", 0, content="]]"))


def _contents_entry(chapter: list[Token]) -> str:
    """A chapter's item in the table of contents, with a nested list of its subheadings."""
    chapter_link, *subheading_links = (
        f'<a href="#{heading.attrGet("id")}">[[{escape(text)}]]</a>'
        for heading, text in _headings(chapter)
    )
    if not subheading_links:
        return f"<li>{chapter_link}</li>\n"
    items = "".join(f"<li>{link}</li>\n" for link in subheading_links)
    return f"<li>{chapter_link}<ul>\n{items}</ul></li>\n"


def _section(tokens: list[Token]) -> str:
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return f'<section class="panel">\n{html}</section>\n'


if __name__ == "__main__":
    page = render(SOURCE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")
