"""What comes and goes on a screen by itself: pages, hints and notes, and their times."""

from msgspec.structs import replace

from appledial_firmware.protocol import Choose, Option, Show
from appledial_firmware.settings import Settings
from tests.support.prompt_host import DECIDE, REEL, SPIN, dial_with, menu


def test_long_text_pages_by_itself_and_by_the_knob():
    dial, _ = dial_with(Show(caption=" ".join(map(str, range(90)))))
    first = dial.picture()
    dial.wait(4)
    second = dial.picture()
    dial.turn(-1)
    assert second != first == dial.picture()


def test_a_note_passes_by_itself_and_blocks_nothing():
    dial, host = dial_with(menu(3, note="Too late"), menu(3, note="Undone"))
    assert "Too late" in dial.text()
    dial.press()
    assert host.values == [0]
    assert "Undone" in dial.text()
    dial.wait(3)
    assert "Undone" not in dial.text()


def test_the_cover_and_the_pages_keep_the_times_in_the_settings():
    slow = Settings(cover_after=12, page_after=1.5)
    dial, _ = dial_with(SPIN, REEL, settings=slow)
    dial.turn(1)
    dial.wait(11.9)
    assert dial.secret
    dial.wait(0.2)
    assert not dial.secret
    dial, _ = dial_with(Show(caption=" ".join(map(str, range(80)))), settings=slow)
    first = dial.picture()
    dial.wait(1.4)
    assert dial.picture() == first
    dial.wait(0.2)
    assert dial.picture() != first


def test_a_hint_that_has_no_line_takes_turns_with_the_title():
    def header(prompt):
        dial, _ = dial_with(prompt)
        seen = [dial.picture().crop((0, 0, 128, 16))]
        dial.wait(4)
        return [*seen, dial.picture().crop((0, 0, 128, 16))]

    title = header(Show(title="Menu"))[0]
    hint = header(menu(4, hint="turn"))[0]
    assert header(menu(3, title="Menu", hint="turn")) == [title, title]
    assert header(menu(4, title="Menu", hint="turn")) == [title, hint]
    assert hint.getbbox() and hint != title


def test_a_press_with_nothing_selected_turns_to_the_hint_and_answers_nothing():
    dial, host = dial_with(replace(DECIDE, title="Sure?", caption="one\ntwo\nthree\nfour"))
    first = dial.picture()
    dial.press()
    assert dial.picture() != first and host.values == []


def test_a_secret_cards_pages_all_come_round_however_short_the_cover():
    card = Choose(options=(Option("\n".join("abcdef")),), layout="cards", secret=True)
    dial, _ = dial_with(card, settings=Settings(cover_after=2, page_after=6))
    seen = set()
    for _ in range(2):
        dial.press()
        seen.add(dial.picture().tobytes())
        dial.wait(20)
    assert len(seen) == 2
