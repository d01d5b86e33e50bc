import re
import subprocess
import sys

from appledial.decks.cards import BrownCard, mix
from appledial.decks.known_packs import FAMILY
from appledial.decks.reading import builtin, builtin_files, read_deck
from appledial.decks.sentence import fill, plain
from appledial.games.house import PRINTED
from appledial.games.rotten.dealt_cards import smallest_deck

PACKS = builtin()
DECK = mix(PACKS)


def test_it_is_large_and_reads_clean():
    assert len(DECK.prompts) >= 330
    assert sum(card.blanks == 2 for card in DECK.prompts) >= 70
    assert len(DECK.answers) >= 1200  # Six games of eight deal about 1,000.
    for reading in (read_deck(*file) for file in builtin_files()):
        assert reading.skipped == reading.warnings == ()
    assert len(DECK.answers) == sum(len(pack.answers) for pack in PACKS)
    assert len(DECK.prompts) == sum(len(pack.prompts) for pack in PACKS)


def test_each_pack_says_it_is_model_written_and_seats_a_full_table():
    for pack in PACKS:
        assert pack.name.endswith("(model-written)")
        assert len(pack.prompts) >= smallest_deck(12, PRINTED)[0]
        assert len(pack.answers) >= smallest_deck(12, PRINTED)[1]


def test_many_answers_are_short_enough_to_fit_most_prompts():
    for pack in PACKS:
        short = [answer for answer in pack.answers if len(answer.split()) <= 3]
        least = 1 / 3 if pack.name == FAMILY else 0.4
        assert len(short) / len(pack.answers) >= least, pack.name


def test_every_answer_stands_mid_sentence_as_written():
    card = BrownCard("I like ____ a lot.", 1)
    assert [fill(card, [answer])[1].text for answer in DECK.answers] == list(DECK.answers)


def test_no_prompt_needs_a_singular_or_a_plural():
    agreeing = re.compile(r"____ (is|are|was|were|has|have|does|do)\b|\b(an?|the) ____", re.I)
    assert [card.text for card in DECK.prompts if agreeing.search(card.text)] == []


def test_a_habitual_capital_and_full_stop_change_no_sentence():
    for card in DECK.prompts:
        assert plain(fill(card, ["A sad goose."] * card.blanks)) == plain(
            fill(card, ["a sad goose"] * card.blanks)
        )


def test_it_is_read_with_no_guessing_so_that_the_table_starts_quickly():
    script = "import sys, appledial.decks.reading as r; r.builtin(); sys.exit('bs4' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
