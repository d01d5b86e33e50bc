"""The host's cards: typed, mended, found, banned and kept, through the page's messages."""

import msgspec
import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.decks.limits import MAX_CARDS
from appledial.decks.sentence import plain
from appledial.errors import Refused
from appledial.shelf.packs import add_packs, edit_shelf
from appledial.store.packs import MAX_BYTES
from tests.support.random_play import smallest_deck
from tests.support.reading import as_read

GOOSE = {"text": "a goose called Gerald"}
PICNIC = {"text": "The picnic had ____.", "blanks": 1}


@pytest.fixture
def night(evening):
    night = evening(dial=False)
    night.pack = night.host("name-pack", name="  Our   cards ")
    return night


def save(night, card, **fields):
    night.host("save-card", pack=night.pack, card=card, **fields)


def listed(night, among=None, **fields):
    found = night.host("find-cards", among=night.pack if among is None else among, **fields)
    return [(each.card.text, each.card.blanks) for each in found.cards]


def test_cards_are_typed_mended_in_place_deleted_and_kept_over_a_restart(night):
    for card in ({"text": "wasp"}, GOOSE, {"text": "Why _ and __?", "blanks": 1}):
        save(night, card)
    save(night, {"text": "Wasp."}, was={"text": "wasp"})
    assert listed(night) == [("Why ____ and ____?", 2), (GOOSE["text"], 0), ("Wasp.", 0)]
    save(night, {"text": "Wasp?", "blanks": 2}, was={"text": "Wasp."})
    night.host("delete-card", pack=night.pack, card=GOOSE)
    night.host("name-pack", pack=night.pack, name="Ours")
    night.restart()
    assert listed(night) == [("Wasp?", 2), ("Why ____ and ____?", 2)]
    pack = night.host_view().packs[-1]
    assert (pack.id, pack.name, pack.prompts, pack.answers) == (night.pack, "Ours", 2, 0)


@pytest.mark.parametrize(
    "text",
    ["<b>bold</b> &amp; <3", "# no comment", '"quoted"', "=1+1", "a\\nb", "my_cat", "-_-", "שלום"],
)
def test_what_is_typed_stays_as_typed(night, text):
    save(night, {"text": text})
    assert listed(night) == [(text, 0)]


@pytest.mark.parametrize(
    ("card", "why"),
    [
        ({"text": " \u200b "}, "no text"),
        ({"text": "x" * 1_001}, "over 1,000 characters"),
        ({"text": "_ _ _", "blanks": 1}, "three blanks"),
        ({"text": "I like ____."}, "A Green Apple has no blank"),
        ({"text": "A GOOSE CALLED GERALD."}, "has that card already"),
    ],
)
def test_what_is_no_card_is_refused_and_the_card_that_it_would_replace_stays(night, card, why):
    save(night, GOOSE)
    save(night, {"text": "wasps"})
    with pytest.raises(Refused, match=why):
        save(night, card, was={"text": "wasps"})
    assert listed(night) == [("wasps", 0), (GOOSE["text"], 0)]


def test_a_stale_page_a_built_in_pack_and_a_second_name_are_refused(night):
    with pytest.raises(Refused, match="no longer in this pack"):
        save(night, GOOSE, was={"text": "gone"})
    with pytest.raises(Refused, match="built-in pack cannot be changed"):
        night.host("save-card", pack=0, card=GOOSE)
    with pytest.raises(Refused, match="already a pack called Our cards"):
        night.host("name-pack", name="OUR CARDS")
    with pytest.raises(Refused, match="1 to 100 characters"):
        night.host("name-pack", name=" ")
    night.host("remove-pack", pack=night.pack)
    with pytest.raises(Refused, match="no longer on the shelf"):
        save(night, GOOSE)


def test_the_limits_on_cards_and_bytes_hold_for_typed_cards_and_never_stop_a_deletion(night):
    save(night, GOOSE)
    # A pack's row keeps its counts, so a full one can be had without making its cards.
    with edit_shelf(night.table) as shelf:
        many = shelf.create_pack("Many", "")
        night.database.run("UPDATE packs SET answers = ? WHERE id = ?", MAX_CARDS, many)
    with pytest.raises(Refused, match="at most 100,000 cards"):
        night.host("save-card", pack=many, card=GOOSE)
    with edit_shelf(night.table):
        night.database.run("UPDATE packs SET bytes = ? WHERE id = ?", MAX_BYTES - 24, many)
    night.phone("Ana", "sit", name="Ana")
    for deed in (
        lambda: save(night, PICNIC),
        lambda: night.host("keep-card", card={"text": "wasps"}),
        lambda: night.phone("Ana", "add-card", card={"text": "nine wasps in a jar"}),
    ):
        with pytest.raises(Refused, match="24 MB of cards"):
            deed()
    night.host("delete-card", pack=night.pack, card=GOOSE)
    assert listed(night) == []


@pytest.mark.parametrize(
    "card",
    ["the face -_-", "a ____ in an answer", BrownCard("Why _ (Pick 2)", 1), BrownCard("Sing.", 2)],
)
def test_deleting_any_card_that_a_file_can_give_can_be_undone(night, card):
    pack = Pack("Odd", (card,), ()) if isinstance(card, BrownCard) else Pack("Odd", (), (card,))
    add_packs(night.table, "odd.json", (pack,))
    odd = night.table.packs.listings[-1].id
    (shown,) = night.host("find-cards", among=odd).cards
    for do, left in (("delete-card", []), ("put-back-card", [shown])):
        night.host(do, pack=odd, card=msgspec.to_builtins(shown.card))
        assert night.host("find-cards", among=odd).cards == left


def test_a_card_is_previewed_in_a_sentence(night):
    def tried(**card):
        return plain(night.host("try-card", card=card))

    assert tried(text="A sad goose.") == "The picnic was ruined by a sad goose."
    assert tried(text="_ met _.", blanks=1) == "A very small goose met the vicar."
    assert tried(text="Name two.", blanks=2) == "Name two. A very small goose. The vicar."


def test_cards_are_found_by_their_words_a_page_at_a_time(night):
    add_packs(night.table, "x.txt", (Pack("X", (), tuple(f"Zorb no. {n}" for n in range(120))),))
    pages = [night.host("find-cards", among="all", words="NO zorb", page=n) for n in range(3)]
    assert [(len(page.cards), page.skipped) for page in pages] == [(50, 0), (50, 50), (20, 100)]
    assert {(page.total, page.page_count) for page in pages} == {(120, 3)}
    assert night.host("find-cards", among="all", page=2**53).cards == []
    assert len({each.card for page in pages for each in page.cards}) == 120
    assert pages[0].cards[0].editable and not night.host("find-cards", among=0).cards[0].editable


def test_a_search_ignores_case_in_any_script(night):
    for text in ("Ärger in der Straße", "strasse", "100%"):
        save(night, {"text": text})
    assert [len(listed(night, words=words)) for words in ("STRASSE", "äRGER", "%", "_")] == [
        2,
        1,
        1,
        0,
    ]


def test_a_ban_holds_in_every_pack_however_it_is_spelt_until_it_is_undone(night):
    ours = night.host("find-cards", among=0, page=4).cards[0].card
    before = night.host_view().deck_answers
    for _ in range(2):
        night.host("ban", card=msgspec.to_builtins(ours), on=True)
    save(night, {"text": f"{ours.text.upper()}."})
    night.restart()
    assert (night.host_view().deck_answers, night.host_view().banned) == (before - 1, 1)
    assert ours.text not in night.table.packs.deck().answers
    assert night.host("find-cards", among=night.pack).cards[0].banned
    assert listed(night, "banned") == [(ours.text, 0)]
    night.host("ban", card={"text": ours.text.upper()}, on=False)
    assert ours.text in night.table.packs.deck().answers and listed(night, "banned") == []


def test_no_edit_changes_the_game_in_progress_or_a_stored_one(evening):
    deck = smallest_deck(3)
    night = evening(dial=False).use_pack(Pack("Few", deck.prompts, deck.answers))
    pack = night.table.packs.listings[-1].id
    night.start("rotten-apples", phones=True).play_on(lambda: night.state.rounds)

    def seen():
        return night.public(), [night.seat(name).hand for name in night.table.roster.names]

    night.restart()
    before, (one, two, three, *_) = seen(), night.seat("Ben").hand
    night.host("save-card", pack=pack, card=GOOSE, was={"text": one.text})
    night.host("delete-card", pack=pack, card={"text": two.text})
    night.host("ban", card={"text": three.text}, on=True)
    night.restart()
    assert seen() == before
    night.play_on()
    record = night.table.export(night.table.game.id)
    night.host("remove-pack", pack=pack)
    assert night.table.export(night.table.game.id) == record and one.text.encode() in record


@pytest.mark.parametrize("void", [False, True])
def test_the_history_offers_the_cards_that_were_read_out_and_no_others(evening, void):
    prompts = tuple(BrownCard(f"Why {n}?", 1) for n in range(9))
    night = evening(dial=False).use_pack(Pack("Few", prompts, smallest_deck(3).answers))
    night.start("rotten-apples", phones=True).play_on(lambda: night.state.rounds)
    sentences = [as_read(answer.sentence) for answer in night.state.judged_answers]
    night.play_on(lambda: night.state.round and night.state.round.read)
    sentences += [answer.sentence for answer in night.public().game.dealt.answers]
    heard = {text for each in sentences for text in plain(each).lower()[:-1].split("? ")}
    with pytest.raises(Refused, match="no finished game"):
        night.host("played-cards", game=night.table.game.id)
    if void:
        night.host("void", round_key=night.public().game.round_key)
    night.host("stop")
    night.host("ban", card={"text": min(heard)}, on=True)
    played = night.host("played-cards", game=night.table.game.id)
    assert {each.card.text.lower().rstrip("?") for each in played} == heard and len(heard) == 6
    assert [each.card.text for each in played if each.banned] == [min(heard)]


def test_the_host_is_told_of_a_saved_card_that_will_not_be_dealt(evening):
    night = evening(dial=False)
    pack = night.host("name-pack", name="Ours")
    assert night.host("save-card", pack=pack, card={"text": "a goose"}) == ""
    assert night.host("keep-card", card={"text": "a swan"}) == ""
    for listing in night.table.packs.listings:
        night.host("choose-pack", pack=listing.id, chosen=False)
    assert "Ours is not in play" in night.host("save-card", pack=pack, card={"text": "a duck"})
    assert "Kept answers is not in play" in night.host("keep-card", card={"text": "a coot"})


def test_editing_a_banned_card_leaves_it_banned(evening):
    night = evening(dial=False)
    pack, was = night.host("name-pack", name="Ours"), {"text": "Gerald's kyak"}
    night.host("save-card", pack=pack, card=was)
    night.host("ban", card=was, on=True)
    assert "banned" in night.host("save-card", pack=pack, card={"text": "Gerald's kayak"}, was=was)
    assert [each.banned for each in night.host("find-cards", among=pack).cards] == [True]
    assert not any("Gerald" in text for text in night.table.packs.deck().answers)


def test_a_ban_in_mid_game_says_when_it_starts_whether_or_not_the_game_has_the_card(evening):
    night = evening(dial=False)
    assert night.host("ban", card={"text": "a goose"}, on=True) == ""
    night.start("rotten-apples", phones=True)
    cards = (night.seat("Ana").hand[0].text, "in no deck")
    (note,) = {night.host("ban", card={"text": text}, on=True) for text in cards}
    assert "next game" in note


def test_a_run_of_typed_cards_makes_one_backup_once_it_pauses(night):
    backups = night.table.backups
    for second in range(0, 300, 60):
        save(night, {"text": f"card {second}"})
        assert not backups.is_due(second)
    assert [backups.is_due(second) for second in (359, 360, 361, 1_000)] == [
        False,
        True,
        False,
        False,
    ]
