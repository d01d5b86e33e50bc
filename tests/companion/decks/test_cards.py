"""The rules that hold in every format."""

import json

import pytest

from appledial.decks.cards import BrownCard, Deck, Pack, mix
from tests.support.decks import cards, read


def one(kind, card):
    return read("d.json", json.dumps({kind: [card], "responses": ["filler"]}))


@pytest.mark.parametrize(
    ("written", "pick", "text", "blanks"),
    [
        ("A _.", None, "A ____.", 1),
        ("_ and __________", 2, "____ and ____", 2),
        ("my_cat, _dog, 9_ and é_ ate _", None, "my_cat, _dog, 9_ and é_ ate ____", 1),
        ("un__able", None, "un____able", 1),
        ("_'s (_)", None, "____'s (____)", 2),
        ("Why?", None, "Why?", 1),
        ("Name two.", 2, "Name two.", 2),
        ("Name two.", "2", "Name two.", 2),
        ("Name two.", 2.0, "Name two.", 2),
        ("<i>_</i>", None, "____", 1),
        ("Mr_ and Mrs_", 2, "Mr____ and Mrs____", 2),
        ("my_catは_が好き", None, "my_catは____が好き", 1),
        ("ฉันชอบ_มาก my_cat", None, "ฉันชอบ____มาก my_cat", 1),
        ("＿と＿＿＿", "２", "____と____", 2),
        ("Name two. <b>[PICK 2]</b>", None, "Name two.", 2),
        ("_ and _ [[2]]", 2, "____ and ____", 2),
        ("(Pick 2) Name two.", None, "Name two.", 2),
        ("<b>[PICK 2]</b>: _ and _ (Pick 2)", 2, "____ and ____", 2),
        ("[[2]] ...and why?", None, "...and why?", 2),
        ("Why (pick 2) of these?", None, "Why (pick 2) of these?", 1),
    ],
)
def test_blanks(written, pick, text, blanks):
    assert cards(one("black", {"text": written, "pick": pick}))[0] == (text, blanks)


@pytest.mark.parametrize(
    ("card", "why"),
    [
        ({"text": "_, _ and _"}, "three blanks; the game takes one or two"),
        ({"text": "_ " * 9}, "many blanks"),
        ({"text": "Name three.", "pick": 3}, "a pick of 3"),
        ({"text": "Name none.", "pick": 0}, "a pick of 0"),
        ({"text": "_ and _", "pick": 1}, "the pick is 1, but two blanks"),
        ({"text": "Just _", "pick": 2}, "the pick is 2, but one blank"),
        ({"text": "Just _ (Pick 2)"}, "the pick is 2, but one blank"),
        ({"text": "Two. [[2]]", "pick": 1}, "the pick is 1, but the card says 2"),
        ({"text": "Three. (Draw 2, Pick 3)"}, "a pick of 3"),
        ({"text": "(Draw 2, Pick 3) Three."}, "a pick of 3"),
        ({"text": "Just _", "pick": "lots"}, '"lots", not 1 or 2'),
        ({"text": "Just _", "pick": True}, "not 1 or 2"),
        ({"text": "x" * 1000 + "?"}, "over 1,000 characters"),
        ({"text": " <b></b> "}, "no text"),
        ({"text": None}, "no text"),
    ],
)
def test_a_card_left_out_has_its_place_and_reason(card, why):
    reading = one("black", card)
    [skipped] = reading.skipped
    assert cards(reading) == ["filler"]
    assert skipped.where == "d.json:black[0]"
    assert why in str(skipped.why)


def test_a_card_may_have_exactly_1000_characters():
    reading = read("d.txt", "x" * 1000 + "\n" + "y" * 1001)
    assert cards(reading) == ["x" * 1000]
    assert [item.where for item in reading.skipped] == ["d.txt:2"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<I>a</I> <strong>b</strong><br/>c<BR />d", "a b\nc\nd"),
        ("<script>x</script> <3 <sigh>", "<script>x</script> <3 <sigh>"),
        ("&amp; &eacute; &#233; &#xE9; &amp &notchips; AT&T", "& é é é &amp &notchips; AT&T"),
        ("&lt;i&gt; &amp;amp;", "<i> &amp;"),
        ("  two\t\u00a0spaces ", "two spaces"),
        ("cafe\u0301", "café"),
        ("\x1b[32mgreen\x1b[0m\x07", "green"),
        ("👩\u200d🎨 гусь 鹅", "👩\u200d🎨 гусь 鹅"),
        ("snake_case __", "snake_case __"),
    ],
)
def test_cards_are_plain_text(written, text):
    assert cards(one("white", written))[0] == text


def test_a_repeat_ignores_case_and_one_final_full_stop():
    reading = read("d.txt", "[answers]\nStraße\nSTRASSE.\nstraße!\nstraße...\n[prompts]\nStraße")
    assert cards(reading) == [("Straße", 1), "Straße", "straße!", "straße..."]
    assert [(s.where, str(s.why)) for s in reading.skipped] == [
        ("d.txt:3", 'a repeat of d.txt:2: "STRASSE."')
    ]


def test_a_repeat_ignores_the_style_of_quotation_marks_and_of_the_full_stop():
    lines = ['a "b"', "a 'b'", "a „b“", "a « b »", "a 「b」。", "a b"]
    assert cards(read("d.txt", "\n".join(lines))) == ['a "b"', "a b"]


def test_mixing_keeps_the_first_of_each_card():
    first = Pack("a", (BrownCard("Why ____.", 1),), ("wasps", "geese"))
    second = Pack("b", (BrownCard("WHY ____", 1), BrownCard("How?", 1)), ("Wasps.", "owls"))
    assert mix([first, second]) == Deck(
        (BrownCard("Why ____.", 1), BrownCard("How?", 1)), ("wasps", "geese", "owls")
    )


@pytest.mark.parametrize("name", ["Party.txt", "decks/Party.txt", "C:\\decks\\Party.txt", "Party"])
def test_a_file_without_packs_is_one_pack_named_after_it(name):
    assert [pack.name for pack in read(name, "wasps").packs] == ["Party"]
