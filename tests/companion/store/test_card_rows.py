"""Cards as rows: the counts stay true, and the size of the shelf does not matter."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from appledial.decks.cards import BrownCard, Pack, identity
from appledial.decks.typed import as_cards
from appledial.errors import Refused
from appledial.games.house import PRINTED
from appledial.games.rotten import stacking
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.lobby.stacked_deck import stacked_deck
from appledial.shelf.packs import add_packs
from appledial.store import integrity
from appledial.store.cards import BANNED
from appledial.store.settings import DeckCounts


def pack_of(name, cards):
    prompts = tuple(BrownCard(f"Why {name} {n} ____?", 1) for n in range(cards // 4))
    return Pack(name, prompts, tuple(f"{name} {n}" for n in range(cards - cards // 4)))


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_follow_any_run_of_changes_to_overlapping_packs(evening, seed):
    night, rng, dealt = evening(dial=False).use_pack(pack_of("base", 90)), Random(seed), set()
    night.start("rotten-apples", phones=True).host("stop")
    packs, done = night.table.packs, Counter()

    def card():
        text = rng.choice(("base {}", "Base {}.", "new {}")).format(rng.randrange(12))
        return {"text": text, "blanks": rng.choice((0, 0, 1))}

    for _ in range(150):
        own = rng.choice([pack.id for pack in packs.listings if not pack.builtin][1:] or [0])
        texts = tuple({card()["text"].lower().strip(".") for _ in range(4)})
        deeds = {
            "upload": lambda: add_packs(night.table, rng.choice("ab"), (Pack("P", (), texts),)),  # noqa: B023
            "choose": lambda: night.host("choose-pack", pack=own, chosen=rng.random() < 0.5),  # noqa: B023
        }
        messages = {
            "save-card": {"pack": own, "card": card(), "was": rng.choice((None, card()))},
            "delete-card": {"pack": own, "card": card()},
            "remove-pack": {"pack": own},
            "ban": {"card": card(), "on": rng.random() < 0.5},
            "keep-card": {"card": card()},
            "mark-for-children": {"pack": own, "on": rng.random() < 0.7},
            "set-children": {"on": rng.random() < 0.3},
            "set-language": {"language": rng.choice(("en", "de"))},
        }
        choice = rng.choice([*deeds, *messages, "save-card", "delete-card", "guest", "game"])
        with suppress(Refused):
            if choice == "guest":
                night.phone("Ana", rng.choice(("add-card", "take-back")), card=card())
            elif choice == "game":
                night.host("rematch")
                night.play_on()
            elif choice in deeds:
                deeds[choice]()
            else:
                night.host(choice, **messages[choice])
            done[choice] += 1
        dealt |= set(map(identity, dealt_texts(night.state.deck, night.table.game.moves)))
        assert packs.counts == counted_by_hand(night), choice
        assert {key for (key,) in night.database.run("SELECT card FROM dealt")} <= dealt
    assert len(done) == 12
    integrity.check_file(night.database.path)


def counted_by_hand(night):
    packs = night.table.packs
    held = [card for p in packs.listings if p.chosen for card in as_cards(packs.cards(p.id))]
    if not night.table.settings.preferences.children:
        held += [added.card for added in packs.waiting_cards]
    banned = {identity(card.text) for card in as_cards(packs.cards(BANNED))}
    seen = {key for (key,) in night.database.run("SELECT card FROM dealt")}
    prompts = {identity(card.text) for card in held if card.blanks} - banned
    answers = {identity(card.text) for card in held if not card.blanks} - banned
    return DeckCounts(len(prompts), len(answers), len(prompts - seen), len(answers - seen))


def test_sqlite_does_no_more_work_for_a_shelf_ten_times_the_size(evening):
    def steps_with(cards):
        night = evening(dial=False).use_pack(pack_of("big", cards))
        pack, steps = night.table.packs.listings[-1].id, Counter()
        for name, deed in {
            "save": lambda: night.host("save-card", pack=pack, card={"text": "wasps"}),
            "ban": lambda: night.host("ban", card={"text": "big 7"}, on=True),
            "choose another": lambda: night.host("choose-pack", pack=0, chosen=True),
            "start": lambda: night.start("rotten-apples", phones=True),
            "end": lambda: night.host("stop"),
            "tell": lambda: night.table.history.load(1),
        }.items():
            night.database._sqlite.set_progress_handler(lambda name=name: steps.update([name]), 1)
            deed()
        return steps

    small, large = steps_with(3_000), steps_with(30_000)
    assert len(small) == 6 and all(large[name] < 1.2 * small[name] for name in small)


def test_a_game_takes_only_the_top_of_each_pile_or_all_of_a_small_deck(evening):
    for cards, sizes in ((4_000, (52, 864)), (80, (20, 60))):
        night = evening(dial=False).use_pack(pack_of("some", cards))
        header = night.start("rotten-apples", phones=True).state.header
        assert (len(header.deck.prompts), len(header.deck.answers)) == sizes
        assert sorted(header.green_order) == list(range(sizes[1]))


def test_a_game_that_outlasts_its_cards_shuffles_its_discards(evening):
    night = evening(dial=False)
    night.host("set-house", house={"brown_cards_to_win": 1})
    night.start("rotten-apples", phones=True)
    for _ in range(3 * stacking.brown_depth(night.state.header.house)):
        night.play_on(lambda: night.state.round)
        night.host("void", round_key=night.table.game.round_key)
    night.play_on()
    assert len(night.state.deck.prompts) == 4 and night.state.winners


def test_every_unseen_card_is_as_likely_as_another_to_come_first(evening):
    night, rng = evening(dial=False).use_pack(pack_of("even", 400)), Random(1)
    firsts = Counter()
    for _ in range(400):
        fields = stacked_deck(night.table.packs, 3, PRINTED, rng)
        firsts.update(fields["deck"].prompts[card] for card in fields["brown_order"][:10])
    assert len(firsts) == 100 and min(firsts.values()) > 20 and max(firsts.values()) < 65


def test_a_few_typed_cards_are_not_buried_by_hundreds_of_uploaded_packs(evening):
    night = evening(dial=False)
    add_packs(night.table, "all.json", tuple(pack_of(f"pack {n}", 8) for n in range(200)))
    night.host("save-card", pack=night.host("name-pack", name="Ours"), card={"text": "wasps"})
    night.host("set-house", house={"no_steve": True})
    night.start("rotten-apples", phones=True)
    assert "wasps" in dealt_texts(night.state.deck, night.table.game.moves)
