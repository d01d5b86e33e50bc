"""Write the rules page from docs/rules.md, so that the table and the manual say the same."""

import re
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "docs/rules.md"
PAGE = ROOT / "companion/appledial/web/static/rules.html"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_TEMPLATE = """\
<!doctype html>
<!-- Written by scripts/rules_page.py from docs/rules.md. Edit those. -->
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="text-scale" content="scale" />
<meta name="theme-color" content="#0f0a1c" />
<title>{title} · appledial</title>
<link rel="icon" href="/static/favicon.svg" />
<link rel="stylesheet" href="/static/shared/theme.css" />
<link rel="stylesheet" href="/static/history/masthead.css" />
<link rel="stylesheet" href="/static/rules/rules.css" />
<script type="module" src="/static/rules/main.js"></script>
</head>
<body>
<header class="masthead">
<nav aria-label="Pages">
<a href="/">Table</a>
<a href="/join">My seat</a>
<a href="/history">History</a>
<a href="/rules" aria-current="page">Rules</a>
</nav>
<h1>{title}</h1>
</header>
<div class="book">
<nav class="contents panel" aria-label="Contents">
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
    """The page for a document that opens with its title and has a `##` for each chapter."""
    _, title, _, *tokens = _MARKDOWN.parse(markdown)
    _name_headings(tokens)
    _unlink_other_docs(tokens)
    starts = [at for at, t in enumerate(tokens) if (t.type, t.tag) == ("heading_open", "h2")]
    parts = [tokens[start:end] for start, end in pairwise([0, *starts, len(tokens)])]
    return _TEMPLATE.format(
        title=escape(title.content),
        contents="".join(_contents(chapter) for chapter in parts[1:]),
        sections="".join(_section(part) for part in parts if part),
    )


def _headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    return [(tag, text.content) for tag, text in pairwise(tokens) if tag.type == "heading_open"]


def _name_headings(tokens: list[Token]) -> None:
    """Give headings the ids that GitHub gives them, so that one link works in both places."""
    seen: list[str] = []
    for heading, text in _headings(tokens):
        slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        heading.attrSet("id", f"{slug}-{seen.count(slug)}" if slug in seen else slug)
        seen.append(slug)


def _unlink_other_docs(tokens: list[Token]) -> None:
    """The table serves no other page of the manual, so a link to one keeps only its words."""
    for token in tokens:
        outward = False
        for child in token.children or ():
            if child.type == "link_open":
                outward = not str(child.attrGet("href")).startswith("#")
            child.hidden = outward and child.type in ("link_open", "link_close")


def _contents(chapter: list[Token]) -> str:
    first, *rest = (
        f'<a href="#{heading.attrGet("id")}">{escape(text)}</a>'
        for heading, text in _headings(chapter)
    )
    inner = "".join(f"<li>{link}</li>\n" for link in rest)
    return f"<li>{first}<ul>\n{inner}</ul></li>\n" if rest else f"<li>{first}</li>\n"


def _section(tokens: list[Token]) -> str:
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return f'<section class="panel">\n{html}</section>\n'


if __name__ == "__main__":
    PAGE.write_text(render(SOURCE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
