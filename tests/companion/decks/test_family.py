"""The Family pack, which is the same card for card in each language."""

import re

import pytest

from appledial.decks.capitals import uncapitalise
from appledial.decks.cards import BLANK, identity
from appledial.decks.known_packs import FAMILY, family_translations
from appledial.decks.reading import builtin
from appledial.decks.sentence import plain
from appledial.decks.translated import Sentence, card_in
from appledial.shelf import audience
from appledial_languages import ENGLISH, language
from languages.compiling import LANGUAGES, read_catalogue
from tests.support.evening import NAMES

(PACK,) = (pack for pack in builtin() if pack.name == FAMILY)
TEXTS = [card.text for card in PACK.prompts] + list(PACK.answers)
CODES = ("en", *family_translations())


def test_it_is_large_enough_and_in_four_languages():
    assert len(PACK.prompts) >= 120 and len(PACK.answers) >= 450
    assert sum(card.blanks == 2 for card in PACK.prompts) >= 20
    assert {"en", "de", "es", "fr"} <= set(CODES)
    # Other packs' answers lose a capital in mid-sentence. These are already written as they stand.
    assert [uncapitalise(answer) for answer in PACK.answers] == list(PACK.answers)


@pytest.mark.parametrize("code", family_translations())
def test_each_card_has_one_translation_with_the_same_blanks(code):
    catalogue = read_catalogue(LANGUAGES / code / "LC_MESSAGES/family.po")
    translations = {card.id: card.string for card in catalogue if card.id}
    assert list(translations) == TEXTS
    shown = [card_in(language(code), text) for text in TEXTS]
    assert shown == list(translations.values())
    assert [text.count(BLANK) for text in shown] == [text.count(BLANK) for text in TEXTS]
    assert len(set(map(identity, shown))) == len(TEXTS)


@pytest.mark.parametrize("code", CODES)
def test_every_prompt_is_filled_with_clean_punctuation_and_its_answers_whole(code):
    reader = language(code)
    for place, card in enumerate(PACK.prompts):
        answers = PACK.answers[3 * place : 3 * place + card.blanks]
        parts = Sentence(card, answers).in_language(reader)
        filled = [part.text[1:] for part in parts if part.answer]
        assert filled == [card_in(reader, answer)[1:] for answer in answers]
        assert not re.search(r"__|\s\s|\s[.,](?!\.)|[!?:,]\.(?!\.)|,,|^[a-z]", plain(parts)), plain(
            parts
        )


def test_a_hand_is_read_in_german_and_judged_in_english(evening):
    night = evening()
    audience.set_children(night.table, True)
    night.start("rotten-apples", NAMES[:3], phones=True)
    german = language("de")
    hand = night.seat("Ben").hand
    assert [card.text for card in night.seat("Ben", "de").hand] == [
        card_in(german, card.text) for card in hand
    ]
    assert night.seat("Ben", "de").hand != hand
    night.play_on(until=lambda: night.state.phase == "judge")

    # Every answer, Steve's too, is in the reader's language, whoever played it.
    round = night.state.round
    for reader in (ENGLISH, german):
        read_out = night.public(reader.code).game.dealt.answers
        for shown, answer in zip(read_out, round.answers, strict=True):
            cards = [card_in(reader, text)[1:] for text in night.state.words(answer)]
            assert [part.text[1:] for part in shown.sentence if part.answer] == cards
    assert set(night.state.deck.answers) <= set(PACK.answers)


def test_with_blanks_to_write_on_every_reader_is_read_the_same_answers(evening):
    """Or a written answer would be the only one that is not in the Picker's language."""
    night = evening()
    night.host("set-language", language="de")
    night.host("set-house", house={"blank_apples": 1})
    night.start("rotten-apples", NAMES[:3], phones=True)
    night.play_on(until=lambda: night.state.phase == "judge")
    german, french = (night.public(code).game.dealt for code in ("de", "fr"))
    assert french.answers == german.answers and french.brown_card != german.brown_card
