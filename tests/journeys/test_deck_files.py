"""Deck files that do not say what they hold, on the host's page."""

from playwright.sync_api import expect

from tests.support.clients import fetch
from tests.support.decks import cards, read, workbook
from tests.support.pages import PHONE, assert_accessible
from tests.support.table_page import STILL, click

TABLE = "Vorne;Notiz;Hinten\nWer war das?;<b>alt</b>;ein Igel\nSing.;neu;Quark\n;;Nebel\n"


def choose(page, name, content):
    data = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def test_the_host_says_which_file_and_which_column_is_which(serve, pages):
    server = serve("--no-dial")
    page = pages(server.host_url, PHONE, **STILL)
    sheet = page.locator(".sheet")

    def in_play():
        exported = fetch(server, "/export/deck.csv", Cookie=server.host_cookie()).body
        return cards(read("d.csv", exported))

    def own_cards():
        return [card for card in in_play() if card not in ours]

    ours = set(in_play())
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Decks…")
    choose(page, "ours.txt", "Name a smell.\nHum a tune.\n")
    expect(sheet.locator(".some-green li")).to_have_text(["Name a smell.", "Hum a tune."])
    click(sheet, "Close")
    click(page, "Decks…")
    choose(page, "karten.csv", TABLE)
    expect(sheet.locator(".asking")).to_have_count(2)
    expect(sheet.get_by_role("cell", name="<b>alt</b>")).to_be_visible()
    assert own_cards() == []
    assert_accessible(page)
    assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")

    click(sheet, "All Brown Cards")
    expect(sheet).to_contain_text("ours.txt: 2 Brown Cards and 0 Green Apples.")
    click(sheet, "Read it this way")
    expect(sheet.locator(".refusal")).to_contain_text("no column is said to hold cards")
    sheet.get_by_label("Column 1").select_option(label="Brown Cards")
    sheet.get_by_label("Column 3").select_option(label="Green Apples")
    click(sheet, "Read it this way")
    expect(sheet).to_contain_text("karten.csv: 2 Brown Cards and 3 Green Apples.")
    prompts = ["Name a smell.", "Hum a tune.", "Wer war das?", "Sing."]
    assert own_cards() == [*((text, 1) for text in prompts), "ein Igel", "Quark", "Nebel"]

    choose(page, "mixed.txt", "Who hid the ladle?\na damp ladle\n")
    click(sheet, "Yes, add them")
    expect(sheet).to_contain_text("from mixed.txt")
    choose(page, "notes.txt", "buy more ladles\n")
    click(sheet, "Leave it out")
    expect(sheet).not_to_contain_text("notes.txt")
    assert own_cards()[-1] == "a damp ladle"

    def added_by(name):
        """The cards that have come into play since this was last asked."""
        expect(sheet.locator(".pack", has_text=f"from {name}").first).to_be_visible()
        expect(sheet.locator(".asking")).to_have_count(0)
        added = own_cards()
        ours.update(added)
        return added

    added_by("mixed.txt")
    choose(page, "dots.txt", "Our prompts\n- Je dîne avec …\n- … a tout gâché.")
    click(sheet, "“...” marks a blank")
    click(sheet, "Take them off")
    click(sheet, "All Brown Cards")
    texts = ["Our prompts", "Je dîne avec ____", "____ a tout gâché."]
    assert added_by("dots.txt") == [(text, 1) for text in texts]

    choose(page, "stars.txt", "Beware of ***.")
    sheet.get_by_text("Name another mark for a blank").click()
    sheet.get_by_label("This file writes a blank as").fill("*")
    click(sheet, "Use this mark")
    assert added_by("stars.txt") == [("Beware of ____.", 1)]

    choose(page, "words.csv", "text,type\nName a ladle.,Setup\na bent ladle,Punchline")
    sheet.get_by_label("The type “Setup” marks").select_option(label="Brown Cards")
    sheet.get_by_label("The type “Punchline” marks").select_option(label="Green Apples")
    click(sheet, "Read it this way")
    assert added_by("words.csv") == [("Name a ladle.", 1), "a bent ladle"]

    titles = [[f"Title {number}"] for number in range(40)]
    sheets = {
        "Setups": [*titles, ["Setup", "By"], ["Ladles fear _.", "Ana"]],
        "Scores": [["Name", "Won"], ["Ana", "twice"]],
        "Jokes": [["Joke", "By"], ["a shy ladle", "Cy"]],
    }
    choose(page, "party.xlsx", workbook(sheets))
    expect(sheet.get_by_role("cell", name="Ladles fear _.")).to_be_visible()
    expect(sheet.get_by_label("The cards start at")).to_have_value("41")
    assert_accessible(page)
    sheet.get_by_label("Column 1").select_option(label="Brown Cards")
    click(sheet, "Read it this way")
    expect(sheet.locator(".refusal")).to_contain_text("Scores")
    click(sheet, "Leave this sheet out")
    expect(sheet.locator(".refusal")).to_contain_text("Jokes")
    sheet.get_by_label("Column 2").select_option(label="Green Apples")
    click(sheet, "Read it this way")
    assert added_by("party.xlsx") == [("Ladles fear ____.", 1), "Cy"]

    jokes = sheet.locator("details", has_text="Change the columns: Jokes")
    jokes.locator("summary").click()
    jokes.get_by_label("Column 1").select_option(label="Green Apples")
    jokes.get_by_label("Column 2").select_option(label="Ignore")
    click(jokes, "Read it this way")
    expect(sheet.locator(".some-green li")).to_have_text(["a shy ladle"])
    expect(sheet.locator(".pack", has_text="from party.xlsx")).to_have_count(2)
    assert added_by("party.xlsx") == ["a shy ladle"]
