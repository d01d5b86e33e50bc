"""The packs in play follow the table's language and the children's switch, and lose no tick."""

import json
from contextlib import closing

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.decks.known_packs import FAMILY, pack_title
from appledial.decks.reading import builtin
from appledial.decks.translated import card_in
from appledial.decks.typed import as_cards
from appledial.errors import Refused
from appledial.shelf.packs import add_packs
from appledial.store import backup_files, integrity
from appledial.store.settings import Preferences
from appledial.upkeep.restoring import prepare, restore
from appledial.web.actions.base import Host
from appledial.web.actions.cards import FindCards
from appledial_languages import language, verbatim
from tests.support.evening import Evening
from tests.support.stored import run_sql

(FAMILY_PACK,) = [pack for pack in builtin() if pack.name == FAMILY]
ADULT = [pack.name for pack in builtin() if pack.name != FAMILY]
FAMILY_ID = builtin().index(FAMILY_PACK)
SHEDS = Pack("Sheds", (BrownCard("What is in the shed?", 1),), ("the old man of the shed",))
SCHUPPEN = Pack("Schuppen", (), ("ein sehr müder Igel", "eine viel zu große Gießkanne"))


@pytest.fixture
def night(evening):
    return evening(dial=False)


def in_play(night):
    integrity.check_file(night.database.path)  # This checks the stored counts too.
    return [pack.name for pack in night.host_view().packs if pack.chosen]


def upload(night, pack):
    add_packs(night.table, f"{pack.name}.txt", (pack,))
    return night.table.packs.listings[-1].id


def marks(night):
    return [(p.name, p.ticked, p.for_children, p.language) for p in night.table.packs.listings]


def has_only_family_cards(night):
    return set(as_cards(night.state.deck)) <= set(as_cards(FAMILY_PACK))


def test_the_packs_follow_the_language_there_and_back(night):
    upload(night, SHEDS)
    assert in_play(night) == [*ADULT, "Sheds"]
    night.host("set-language", language="de")
    upload(night, SCHUPPEN)
    assert in_play(night) == [FAMILY, "Schuppen"]
    night.host("set-language", language="fr")
    night.restart()
    assert in_play(night) == [FAMILY] and night.table.settings.language.code == "fr"
    night.host("set-language", language="en")
    assert in_play(night) == [*ADULT, "Sheds"]
    with pytest.raises(Refused, match="does not have that language"):
        night.host("set-language", language="tlh")


def test_the_packs_follow_the_systems_language_from_one_start_to_the_next(night, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_ES")
    night.restart()
    assert in_play(night) == [FAMILY]
    assert has_only_family_cards(night.start("rotten-apples", phones=True))


def test_no_language_overrules_a_tick_and_a_pack_added_in_any_language_is_in_play(night):
    night.host("choose-pack", pack=0, chosen=False)
    night.host("set-language", language="de")
    night.host("choose-pack", pack=1, chosen=True)
    upload(night, SHEDS)
    assert in_play(night) == [ADULT[1], FAMILY, "Sheds"]
    night.host("set-language", language="en")
    assert in_play(night) == [*ADULT[1:], "Sheds"]


@pytest.mark.parametrize(
    ("code", "guesses"), [("en", ["en", "", "en"]), ("de", ["en", "de", "de"])]
)
def test_a_packs_language_is_guessed_until_the_host_says(night, code, guesses):
    night.host("set-language", language=code)
    packs = [upload(night, SHEDS), upload(night, SCHUPPEN), night.host("name-pack", name="Ours")]
    assert [pack.language for pack in night.host_view().packs[-3:]] == guesses
    night.host("mark-language", pack=packs[1], language="fr")
    marked = night.host_view().packs[-2]
    assert marked.languages == "Français" and marked.chosen
    with pytest.raises(Refused, match="does not have that language"):
        night.host("mark-language", pack=packs[1], language="tlh")


def test_children_get_family_and_the_marked_packs_and_the_hosts_choice_comes_back(night):
    night.host("choose-pack", pack=0, chosen=False)
    night.host("choose-pack", pack=FAMILY_ID, chosen=False)
    sheds, schuppen = upload(night, SHEDS), upload(night, SCHUPPEN)
    before = in_play(night)
    night.host("set-children", on=True)
    assert in_play(night) == [FAMILY]
    assert night.host_view().deck_answers == len(FAMILY_PACK.answers)
    night.host("mark-for-children", pack=sheds, on=True)
    night.host("choose-pack", pack=schuppen, chosen=True)
    night.restart()
    assert in_play(night) == [FAMILY, "Sheds"]
    assert [pack.id for pack in night.host_view().packs if not pack.fixed] == [sheds]
    with pytest.raises(Refused, match="built-in pack cannot be changed"):
        night.host("mark-for-children", pack=0, on=True)
    night.host("set-children", on=False)
    assert in_play(night) == before


def test_no_unmarked_card_reaches_a_childrens_rematch(night):
    night.phone("Ana", "sit", name="Ana")
    night.start("rotten-apples", ("Ben", "Cy"), phones=True)
    night.host("set-children", on=True)
    assert "This game keeps its cards" in str(night.table.announcer.text)
    assert not has_only_family_cards(night)
    night.host("stop")
    with pytest.raises(Refused, match="off while children are playing"):
        night.phone("Ana", "add-card", card={"text": "a rude word"})
    night.host("set-children", on=False)
    night.phone("Ana", "add-card", card={"text": "a rude word"})
    night.host("set-children", on=True)
    sheds = upload(night, SHEDS)
    night.host("choose-pack", pack=0, chosen=True)
    night.host("leave-guests-cards-out", on=False)
    note = night.host("save-card", pack=sheds, card={"text": "a ruder word"})
    assert "Sheds is not marked for children" in note
    for _ in range(2):  # The end of a game ticks the guests' cards again.
        night.host("rematch")
        assert has_only_family_cards(night)
        night.play_on()
    night.host("set-children", on=False)
    night.host("rematch")
    assert "a rude word" in night.state.deck.answers


def test_a_pack_that_the_table_adds_to_loses_its_mark_for_children(night):
    night.host("keep-card", card={"text": "a kitten"})
    night.host("mark-for-children", pack=night.table.packs.listings[-1].id, on=True)
    night.host("keep-card", card={"text": "a rude word"})
    night.host("set-children", on=True)
    assert in_play(night) == [FAMILY]


def test_only_the_very_same_upload_keeps_its_marks_and_the_earlier_one_stays_unticked(night):
    night.host("mark-for-children", pack=upload(night, SHEDS), on=True)
    night.host("set-children", on=True)
    upload(night, SHEDS)
    assert in_play(night) == [FAMILY, "Sheds"]
    for answer in ("a rude word", "a ruder word"):
        upload(night, Pack("Sheds", (), (answer,)))
        assert in_play(night) == [FAMILY]
    night.host("set-children", on=False)
    assert [pack.chosen for pack in night.host_view().packs[-3:]] == [False, False, True]


def test_a_change_to_english_in_mid_game_brings_no_adult_card_into_the_rematch(night):
    night.host("set-language", language="de")
    night.start("rotten-apples", phones=True)
    night.host("set-language", language="en")
    night.play_on()
    night.host("rematch")
    assert has_only_family_cards(night) and in_play(night) == [FAMILY]


def test_a_restore_from_the_page_leaves_the_children_playing(night, tmp_path):
    backup_files.write(night.database.folder, tmp_path / "saved")
    night.host("set-children", on=True)
    (tmp_path / "draft").mkdir()
    night.room.restore(prepare(night.table, tmp_path / "saved", "saved", tmp_path / "draft"))
    assert night.host_view().children and in_play(night) == [FAMILY]


def test_a_backup_and_a_repair_keep_the_marks_and_the_switch(night, tmp_path):
    sheds = upload(night, SHEDS)
    night.host("mark-for-children", pack=sheds, on=True)
    night.host("mark-language", pack=sheds, language="fr")
    night.host("choose-pack", pack=1, chosen=False)
    night.host("set-children", on=True)
    backup_files.write(night.database.folder, tmp_path / "saved")
    restore(tmp_path / "saved", tmp_path / "new")
    run_sql(tmp_path / "new", "INSERT INTO settings VALUES ('damage', x'00')")
    with closing(Evening(tmp_path / "new", dial=False)) as later:
        assert later.public().repair
        assert marks(later) == marks(night) and in_play(later) == [FAMILY, "Sheds"]


@pytest.mark.parametrize(
    "sql", ["UPDATE packs SET language = CAST(x'ff' AS TEXT)", "DELETE FROM packs WHERE id < 0"]
)
def test_damage_that_no_check_finds_does_not_stop_play(night, sql):
    night.database.run(sql)
    night.restart()
    night.start("rotten-apples", phones=True).play_on()
    assert night.state.winners and night.host_view().packs[0].languages


def test_a_repair_that_loses_the_switch_lets_no_adult_pack_in(night):
    night.host("set-children", on=True)
    night.database.run("UPDATE settings SET value = x'7b' WHERE name = 'preferences'")
    night.database.repair()
    assert night.database.setting("preferences", Preferences()).children
    assert in_play(night) == [FAMILY]


def test_the_host_sees_finds_and_bans_a_family_card_in_their_own_language(night):
    german = language("de")
    english = max(FAMILY_PACK.answers, key=len)
    shown = card_in(german, english)

    def found(among, words):
        result = FindCards(among=among, words=words, language="de").for_host(
            Host(night.room, "host")
        )
        return [each["card"] for each in json.loads(german.encode(result))["cards"]]

    (card,) = found("all", shown.upper())
    assert card == {"text": english, "blanks": 0, "shown": shown} and found("all", english) == []
    night.host("ban", card=card, on=True)
    night.host("set-language", language="de")
    assert found("banned", shown) == [card] and english not in night.table.packs.deck().answers
    upload(night, SCHUPPEN)
    assert [each["shown"] for each in found("all", "zu GROSSE gießkanne")] == [SCHUPPEN.answers[1]]


def test_each_built_in_pack_has_a_name_to_translate_and_says_who_it_suits(night):
    packs = night.host_view().packs
    assert [pack.suits for pack in packs] == ["For adults"] * 3 + ["Suitable for children"]
    assert [pack.languages for pack in packs[:3]] == ["English"] * 3
    assert all(name in packs[3].languages for name in ("English", "Deutsch", "Français"))
    assert all(pack_title(pack.name) != verbatim(pack.name) for pack in builtin())
