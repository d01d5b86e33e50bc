"""Both games, played through in a browser, on the data folder that each release wrote."""

import shutil

import pytest
from playwright.sync_api import expect

from appledial.store.folder import FILE_NAME
from tests.support.pages import assert_accessible
from tests.support.phone_page import choose, sees, sit, tap, tap_on
from tests.support.processes import Server
from tests.support.remote import host_of
from tests.support.stored import PAGE, RELEASED, holding
from tests.support.table_page import STILL, click, expect_phase, step

pytestmark = pytest.mark.browser


def folder_of(released, tmp_path):
    (tmp_path / "table").mkdir()
    shutil.copy(released / FILE_NAME, tmp_path / "table")
    return tmp_path / "table"


def press(page, button):
    page.wait_for_function("() => !document.querySelector('.step [aria-disabled=true]')")
    button.click()


def play_dearie(server, page):
    """With one point to win and one skull to lose, every bite counts."""
    while not server.table()["game"]["outcome"]:
        expect_phase(page, "pick")
        press(page, page.locator(".step button").first)
        expect_phase(page, "roll")
        step(page, "Roll")
        expect_phase(page, "spin")
        game = server.table()["game"]
        press(page, page.get_by_role("button", name="Clockwise", exact=True))
        expect(page.locator(".step")).to_contain_text("Offer it to")
        step(
            page,
            next(p["name"] for p in game["players"] if p["alive"] and p["name"] != game["witch"]),
        )
        expect_phase(page, "decide")
        step(page, "Eat")
        expect(page.locator("main")).not_to_have_attribute("data-phase", "decide")
        if not server.table()["game"]["outcome"]:
            press(page, page.locator(".step button").first)


def play_one_round(server, picker, others):
    tap_on(picker.locator("button.option").last)
    tap(picker, "Play this card")
    for phone in others:
        sees(phone, "Choose")
        choose(phone, *range(server.table()["game"]["blanks"]))
        tap(phone, "Hand it in")
    for place in range(1, 4):
        tap(picker, f"Turn over answer {place} of 3")
    tap_on(picker.locator("button.answer").first)
    tap(picker, "Pick answer")


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_both_games_are_played_after_the_upgrade(released, tmp_path, pages):
    with Server(folder_of(released, tmp_path), "--no-dial", "--lan").running() as server:
        host, page = host_of(server), pages(server.host_url, **STILL)
        assert server.table()["game"]["dealt"] and server.table()["repair"] == ""
        host.do("stop")
        host.do("new-game")
        host.do("set-house", house={"points_to_win": 1, "poison_limit": 1, "brown_cards_to_win": 1})
        host.do("use-phones", game="apple-dearie", dealt=False, on=False)
        host.do("start", game="apple-dearie", first="Ana")
        play_dearie(server, page)
        expect(page.locator("body")).to_contain_text("wins")

        host.do("new-game")
        for name in ("Ana", "Ben", "Cy"):
            host.do("remove-player", name=name)
        picker, *others = (sit(pages, server, name) for name in ("Dee", "Eli", "Flo"))
        host.do("start", game="rotten-apples", phones=True, first="Dee")
        play_one_round(server, picker, others)
        expect(page.locator("body")).to_contain_text("wins")
        page.goto(f"{server.url}/history")
        expect(page.locator(".game")).to_have_count(6)
    assert server.errors() == ""


def test_the_host_is_told_of_damage_and_asked_about_the_damaged_file(tmp_path, pages):
    file = folder_of(RELEASED[1], tmp_path) / FILE_NAME
    data = file.read_bytes()
    start = data.rindex(b'"move":"offer"') // PAGE * PAGE
    file.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
    with Server(file.parent, "--no-dial").running() as server:
        page = pages(server.host_url, **STILL)
        notice = page.locator(".notice.repair")
        expect(notice).to_contain_text("lost")
        assert_accessible(page)
        click(notice, "OK")
        expect(notice).to_have_count(0)

        host_of(server).do("stop")
        page.goto(f"{server.url}/history")
        page.get_by_label("A player who wants to be forgotten").fill("Ben")
        page.keyboard.press("Enter")
        click(page, "Make anonymous for good")
        expect(page.locator(".forgetting li")).to_have_text(["replaced-1"])
        assert_accessible(page)
        click(page, "Delete them for good")
        expect(page.locator(".forgetting")).to_contain_text("The name is still on a card")
        assert holding(file.parent, '"Ben"') == []
    assert server.errors() == ""
