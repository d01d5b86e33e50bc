"""The picture of a game's best lines, against what the browser itself draws."""

import io

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

from tests.support.pages import PHONE, assert_accessible

pytestmark = pytest.mark.browser

# The proof is laid out for a moment only, so a copy is caught as it passes, and shown.
_MOUNT = """async (lines) => {
  const { pictureButton } = await import("/static/shared/picture.js");
  const button = pictureButton({ title: "Rotten Apples", subtitle: "1/2 <b>", lines });
  document.body.replaceChildren(button);
  new MutationObserver((changes) => {
    const nodes = changes.flatMap((change) => [...change.removedNodes]);
    window.proof = nodes.find((node) => node.matches(".proof")) ?? window.proof;
  }).observe(document.body, { childList: true });
}"""
_SHOW_PROOF = """() => {
  proof.style.visibility = "visible";
  proof.style.background = "#0a0615";
  document.body.replaceChildren(proof);
}"""


def line(*runs, credit="Ana"):
    parts = [{"text": text, "answer": at % 2 == 1} for at, text in enumerate(runs)]
    return {"sentence": parts, "credit": credit}


AWKWARD = [
    line("אני אוהב (מאוד) את ", "iPhone 15 של סבתא", ", אבל לא 100 פעמים ביום, כי זה יותר מדי!"),
    line("He said שלום,  ", "עולם", " טוב (ok)\n\n" + "一只生气的鹅" * 6, credit="W" * 40),
    line("ما الذي أفسد حفل الزفاف في عام 2024؟ ", "إوزة غاضبة " * 4 + "word" * 50),
    {"sentence": "Ben passed up a purple five from שרה לוי, and <i>Cy</i> ate it."},
]


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert download.value.suggested_filename == "appledial-rotten-apples-1-2-b.png"
    return Image.open(io.BytesIO(download.value.path().read_bytes()), formats=["PNG"])


def test_the_picture_has_the_ticked_lines_just_as_a_page_sets_them(serve, pages):
    page = pages(f"{serve('--no-dial').url}/rules", PHONE)
    page.evaluate(_MOUNT, [*AWKWARD, line("x\n" * 500)])
    page.wait_for_function("() => [...document.styleSheets].at(-1).href.endsWith('picture.css')")
    page.get_by_role("button", name="Make a picture").click()
    assert_accessible(page)
    page.get_by_role("checkbox").last.check()
    assert saved(page).height == 8192
    page.get_by_role("checkbox").last.uncheck()
    traced = saved(page)

    page.get_by_role("button", name="Make a picture", include_hidden=True).evaluate(
        "(button) => button.remove()"
    )
    expect(page.locator("dialog")).to_have_count(0)

    page.set_viewport_size({"width": traced.width, "height": traced.height})
    page.evaluate(_SHOW_PROOF)
    shown = Image.open(io.BytesIO(page.screenshot()))
    cards = (64, round(page.locator(".proof-line").first.bounding_box()["y"]), 1016, traced.height)
    ours, theirs = (
        each.convert("L").crop(cards).filter(ImageFilter.GaussianBlur(5))
        for each in (traced, shown)
    )
    # Blurred, a pixel's rounding is faint, while a word that is a space out of place is not.
    assert ImageChops.difference(ours, theirs).getextrema()[1] < 55
