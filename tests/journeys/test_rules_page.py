import re

import pytest
from playwright.sync_api import expect

from scripts import rules_page
from tests.support.pages import assert_accessible


def test_the_committed_page_matches_its_source():
    fresh = rules_page.render(rules_page.SOURCE.read_text(encoding="utf-8"))
    assert rules_page.PAGE.read_text(encoding="utf-8") == fresh, "Run scripts/rules_page.py"


def test_every_link_within_the_page_has_its_heading():
    page = rules_page.PAGE.read_text(encoding="utf-8")
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert {"apple-dearie", "rotten-apples", *re.findall(r'href="#([^"]+)"', page)} <= set(ids)


def test_a_link_to_another_doc_keeps_only_its_words():
    page = rules_page.render("# Rules\n\n## One\n\nSee [the box](boxes.md), [one](#one) and <b>.\n")
    assert '<p>[[See the box, <a href="#one">one</a> and &lt;b&gt;.]]</p>' in page


@pytest.mark.browser
def test_the_rules_are_a_tap_from_a_phone_and_back(serve, pages):
    phone = pages(f"{serve('--no-dial').url}/join", (360, 740))
    phone.get_by_label("Your name").fill("An")
    phone.get_by_role("link", name="Rules").click()
    phone.get_by_role("link", name="Rotten Apples", exact=True).click()
    expect(phone.get_by_role("heading", name="Rotten Apples", exact=True)).to_be_in_viewport()
    assert_accessible(phone)
    phone.get_by_role("link", name="Back to the game").click()
    expect(phone.get_by_label("Your name")).to_have_value("An")
