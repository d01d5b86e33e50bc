"""The notice for a browser that cannot run the pages."""

import re

import pytest
from playwright.sync_api import expect

from appledial.web.app import STATIC
from tests.support.pages import PHONE

CHECK = '<script src="/static/shared/too_old.js"></script>'


def test_every_page_that_needs_its_modules_checks_the_browser_first():
    unchecked = {
        page.name
        for page in (STATIC.parent / "pages").glob("*.html")
        if CHECK not in page.read_text("utf-8").partition('type="module"')[0]
    }
    assert unchecked == {"rules.html", "pairing.html", "refusal.html"}


def test_the_check_has_none_of_the_syntax_that_came_after_es5():
    code = re.sub(r"//.*", "", (STATIC / "shared/too_old.js").read_text("utf-8"))
    assert not re.findall(r"`|=>|\?[.?]|\.\.\.|[&|]{2}=|\b(?:let|const|class|import|await)\b", code)


@pytest.mark.parametrize(
    "unreadable",
    [
        r"^(?!@supports|\s*--screen).*\ddvh",
        r"@media.*[<>]",
        r"\dcqw",
        r"var\([\w-]+,\s*\)",
        r"text-decoration: \S+ ",
    ],
)
def test_no_style_sheet_leans_on_what_the_oldest_browsers_drop(unreadable):
    sheets = STATIC.rglob("*.css")
    assert not [s.name for s in sheets if re.search(unreadable, s.read_text("utf-8"), re.M)]


@pytest.mark.browser
def test_a_browser_is_told_that_it_is_too_old_until_it_is_not(serve, pages):
    server = serve("--no-dial")
    for feature in ("Array.prototype.at", "window.HTMLDialogElement"):
        page = pages("about:blank", PHONE)
        page.add_init_script(f"if (!sessionStorage.updated) delete {feature}")
        page.goto(f"{server.url}/join", wait_until="commit")
        expect(page.get_by_role("heading", level=1)).to_have_text("This browser is too old")
        page.evaluate("sessionStorage.updated = true")
        page.reload(wait_until="commit")
        expect(page.get_by_label("Your name")).to_be_visible()
