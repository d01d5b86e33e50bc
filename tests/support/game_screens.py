"""Every screen of the games and menus, photographed from the simulated panel during real play."""

from contextlib import closing
from typing import get_args

from appledial.decks.cards import BrownCard, Pack
from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstacle, Obstructed
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Correct
from appledial.network.join_address import Hotspot
from appledial.network.wifi import Network
from appledial.players.claims import Claim
from appledial.store.settings import Losses
from appledial_firmware.sim import SimulatedDial
from appledial_languages import NOTHING
from tests.support.evening import NAMES, Evening
from tests.support.headers import dearie_header
from tests.support.rescues import with_two_backups
from tests.support.table_page import long_deck


def game_screens(folder):
    pictures = {}
    for name, dial in stops(folder):
        assert name not in pictures
        pictures[name] = dial.picture()
    return pictures


def stops(folder):
    """Walk through the screens. Yields the name of each, with the dial that is showing it."""
    for part in PARTS:
        with closing(standalone_evening(folder / part.__name__)) as evening:
            for name in part(evening):
                evening.dial.wait(0.4)
                yield name, evening.dial
    yield from _rescues(with_two_backups(folder / "rescue"))


def standalone_evening(folder):
    return Evening(folder, lan=True, standalone=True, hotspot=Hotspot("appledial", "crabapple-42"))


def _rescues(folder):
    for obstacle in get_args(Obstacle):
        rescue = Rescue(Site(folder, 8457), Obstructed(obstacle, NOTHING), print)
        with SimulatedDial(rescue, can_power_off=True) as dial:
            dial.settle()
            yield f"rescue-{obstacle.replace(' ', '-')}", dial
            if obstacle == "damaged":
                for name, act in (("choices", lambda: dial.turn(1)), ("backup", dial.press)):
                    act()
                    yield f"rescue-{name}", dial
                dial.press()
                yield "rescue-working", dial


def _setting_up(evening):
    yield "play-at-once"
    evening.dial.turn(1)
    yield "choose-a-game"
    evening.choose("Apple Dearie")
    yield "seat-players"
    evening.choose("+ Pippin", "+ Bot witch", "Spell a name", "J", "o")
    yield "spell-a-name"
    evening.choose("Done")
    yield "ready-to-start"
    evening.choose("Take someone out")
    yield "take-someone-out"
    evening.host("set-house", house={"offer_back": True})
    evening.choose("Back", "Rules: the house's")
    yield "rules"
    evening.choose("Short game")
    yield "short-game"
    evening.choose("No, go back", "As printed")
    yield "forget-house-rules"
    evening.choose("Yes")
    evening.menu("Pair a host's phone")
    dial = evening.dial
    assert evening.room.pair_host(dial.prompt.picture.text.rsplit("/", 1)[1])
    yield "paired"
    evening.address = "127.0.0.1"
    evening.room.look_up_address()
    evening.menu("Join address")
    dial.press()  # Past the hotspot's code.
    yield "no-network"
    dial.press()
    evening.choose("Apple Dearie", "Start with 3")
    yield "first-witch"
    evening.choose("Circe")
    yield "who-goes-first"
    dial.turn(1)
    yield "bot-thinking"
    evening.table.play(dearie.Pick(0))
    evening.table.play(dearie.Roll(4))
    dial.wait(0.7)
    yield "bot-spinning"
    evening.table.play(dearie.Spin("cw"))
    evening.table.play(dearie.Offer("Jo", tell="skull"))
    yield "bot-patter"
    evening.table.play(Correct("Pippin", poison=3))
    evening.host("add-player", bot=True)
    evening.host("remove-player", name="Jo")
    dial.wait(4.4)
    dial.turn(1)
    yield "only-bots-are-left"


def _start_dearie(evening, names=NAMES[:4]):
    ring = ("red", "skull", "red", "red", "skull", "skull", "red", "skull")
    evening.table.start(dearie_header((Apple(ring, 0),) * 8, players=tuple(names)))


def _apple_dearie(evening):
    dial, play = evening.dial, evening.table.play
    _start_dearie(evening)
    yield "pick"
    dial.press()
    yield "roll"
    play(dearie.Roll(3))
    dial.settle()
    yield "rolled"
    dial.turn(1)
    yield "reel"
    dial.turn(2)
    yield "reel-spent"
    dial.press()
    yield "offer"
    dial.press()
    yield "decide"
    dial.turn(1)
    yield "decide-turned"
    for move in (
        dearie.Pass(),
        dearie.Roll(1),
        dearie.Spin("cw"),
        dearie.Offer("Cy"),
        dearie.Pass(),
    ):
        play(move)
    yield "roll-after-passes"
    play(dearie.Roll(1))
    dial.settle()
    yield "no-steps"
    play(dearie.Offer("Dee"))
    yield "forced-bite"
    dial.press()
    yield "reveal"
    dial.wait(2)
    yield "scores-after-bite"
    dial.turn(1)
    play(Correct("Ben", points=11))
    yield "announcement"
    dial.wait(6)
    yield "winner"
    evening.choose("The story")
    yield "story-moment"
    dial.turn(-1)
    yield "story-award"
    dial.press()
    evening.choose("Rematch")
    play(Correct("Cy", points=11))
    dial.wait(6)
    dial.turn(1)
    yield "after-the-game"
    evening.choose("Tonight")
    yield "tonight"


def _real_dials(evening):
    dial = evening.dial
    dial.turn(2)
    yield "dials-in-the-lobby"
    dial.press()
    evening.choose("+ Pippin", "+ Russet", "+ Gala")
    evening.host("add-player", bot=True)
    evening.choose("Why no start?")
    yield "dials-no-bots"
    evening.host("remove-player", name="Circe")
    dial.press()
    evening.choose("Start with 3", "Gala")
    dial.wait(6)
    yield "dials-first-round"
    dial.turn(1)
    yield "dials-who-ate"
    dial.press()
    yield "dials-which-face"
    dial.turn(1)
    yield "dials-faces"
    evening.choose("Red")
    yield "dials-after-bite"
    evening.table.play(Correct("Gala", poison=2))
    dial.wait(5)
    evening.choose("Gala", "Skull")
    yield "dials-who-offered"
    evening.choose("Russet")
    yield "dials-out"
    evening.choose("No apples left")
    dial.wait(6)
    yield "dials-no-apples"
    evening.choose("Change game or players", 2, "+ Bramley", "Let the dial roll")
    yield "dials-let-the-dial-roll"
    evening.choose("Yes", "Start with 4", "Gala")
    dial.wait(6)
    yield "dials-roll"
    for name, value in (("rolled", 4), ("one-pass", 2), ("last-roll", 6)):
        evening.table.play(dearie.Roll(value))
        dial.wait(1)
        yield f"dials-{name}"


def _menus(evening):
    dial = evening.dial
    _start_dearie(evening)
    evening.restart()
    yield "resume"
    dial.press()
    dial.hold()
    yield "menu"
    evening.choose("Help")
    yield "help"
    evening.menu("Back", "Red")
    evening.menu("Undo")
    yield "confirm-undo"
    evening.menu("Mend a mistake")
    yield "mend"
    evening.choose("Correct a score")
    yield "whose-score"
    evening.choose("Ben")
    yield "which-score"
    evening.choose("Points: 0")
    yield "new-score"
    evening.menu("Players")
    yield "players"
    evening.choose("Someone arrives")
    yield "who-arrives"
    evening.menu("Players", "Someone leaves")
    yield "who-leaves"
    evening.choose("Ben")
    yield "confirm-leaving"
    evening.menu("Mend a mistake", "Correct a name")
    yield "whose-name"
    evening.menu("Mend a mistake", "Void round 1")
    yield "confirm-void"
    evening.menu("End game")
    yield "confirm-ending"
    evening.menu("Scores")
    yield "menu-scores"
    evening.menu("Join address")
    yield "join-wifi"
    dial.press()
    yield "join-table"
    evening.room.address.networks = (
        Network("1", "appledial", is_hotspot=True, active=True),
        Network("2", "Orchard House", is_hotspot=False, active=False),
    )
    evening.menu("Wi-Fi")
    yield "wifi"
    evening.choose("Orchard House")
    yield "switch-wifi"
    evening.menu("Shut down")
    yield "shut-down"
    evening.menu("Back")
    evening.host("use", device="screen")
    dial.wait(6)
    yield "play-is-on-screen"
    evening.menu("Play on the dial")
    yield "take-play-back"


def _real_cards(evening):
    dial = evening.dial
    evening.host("add-player", bot=True)
    evening.choose("Rotten Apples", "+ Pippin", "Why no start?")
    yield "why-no-start"
    evening.host("remove-player", name="Circe")
    dial.press()
    evening.choose("+ Russet", "+ Gala", "Start with 3")
    yield "newton"
    evening.choose("Gala")
    dial.wait(6)
    yield "brown-card"
    dial.turn(1)
    yield "blanks"
    dial.press()
    yield "steves-draw"
    dial.turn(-1)
    yield "award"
    dial.press()
    yield "next-picker"
    evening.menu("Garden of Eden")
    yield "eden-for-whom"
    evening.choose("Russet")
    yield "eden"
    evening.menu("Mend a mistake", "Correct the Picker", "Russet")
    yield "correct-the-picker"
    evening.menu("Mend a mistake", "Give round 1 to…")
    yield "give-a-round"
    evening.host("set-birthday", name="Russet", text="May 5")
    evening.menu("Mend a mistake", "Correct a name", "Russet", "A", "l", "Done")
    yield "same-person"


def _phones(evening):
    dial, table = evening.dial, evening.table
    # A deck of its own, so that these pictures do not change with the built-in one.
    evening.use_pack(pack()).start("rotten-apples", phones=True)
    dial.wait(5)
    yield "two-brown-cards"
    dial.turn(1)
    yield "brown-cards"
    dial.press()
    yield "waiting-for-answers"
    for seat in (1, 2):
        table.play(dealt_moves.HandIn(NAMES[seat], evening.state.hands[seat][:1]))
    yield "all-are-in"
    dial.press()
    yield "reading"
    dial.press()
    dial.press()
    yield "last-answer"
    dial.turn(1)
    yield "funniest"
    evening.menu("Players", "Skip someone")
    yield "skip-whom"
    evening.choose("Ana")
    yield "confirm-skip"
    evening.choose("No, go back")
    evening.menu("Back", 0)
    evening.host("stop")
    dial.wait(6)
    evening.choose("The story")
    yield "story-line"


def _a_hand(evening):
    dial, table = evening.dial, evening.table
    evening.use_pack(pack()).start("rotten-apples", phones=True)
    evening.menu("Players", "A phone is flat")
    yield "whose-phone"
    evening.choose("Ben")
    table.play(dealt_moves.PlayBrown(evening.state.face_up_browns[0]))
    dial.wait(5)
    yield "hand-covered"
    dial.press()
    yield "hand-brown-card"
    dial.turn(1)
    yield "hand-card"
    dial.turn(-2)
    yield "hand-eden"
    dial.press()
    yield "hand-eden-begun"
    evening.choose(0)
    yield "hand-eden-marked"
    evening.choose("Keep them all", 0)
    yield "hand-in"
    dial.turn(1)
    yield "hand-in-turned"


def _long_card(evening):
    dial, (prompts, answers) = evening.dial, long_deck()
    pack = Pack("Long", tuple(BrownCard(text, 1) for text in prompts), tuple(answers))
    evening.use_pack(pack).start("rotten-apples", phones=True)
    evening.play_on(until=lambda: evening.state.round and evening.state.round.read)
    dial.wait(0)
    for page in range(3):
        yield f"long-card-{page + 1}"
        dial.turn(1)


def _twelve(evening):
    dial = evening.dial
    for _ in range(12):
        evening.host("add-player")
    evening.choose("Apple Dearie")
    yield "twelve-seated"
    evening.choose("Try the short game")
    yield "try-the-short-game"
    _start_dearie(evening, evening.table.roster.names)
    for move in (Correct("Gala", 10, 2), dearie.Pick(0), dearie.Roll(1), dearie.Spin("cw")):
        evening.table.play(move)
    evening.table.mark_seen()
    dial.turn(1)
    yield "offer-of-twelve"
    evening.menu("Scores")
    yield "scores-of-twelve"
    dial.press()
    evening.phone("p", "claim", name="Pippin")
    evening.room.claims.by_phone["p"] = Claim("Pippin", "417")
    evening.menu("Give a seat")
    yield "whose-seat"
    dial.press()
    yield "give-a-seat"
    evening.choose("Yes, give the seat")
    evening.host("use-phones", game="apple-dearie", dealt=False, on=True)
    evening.menu("Back")
    yield "on-a-phone"
    evening.database.save_setting("losses", Losses("replaced-1", games=(3, 7, 8)))
    evening.restart()
    evening.choose(0)
    yield "repaired"


def _one_press(evening):
    evening.choose("Rotten Apples", "+ Pippin", "+ Russet", "+ Gala", "One press a round")
    yield "one-press-a-round"
    evening.choose("Yes", "Start with 3", "Gala", "Pippin")
    yield "top-cards"


def _learning(evening):
    dial = evening.dial
    evening.choose("Apple Dearie", "+ Pippin", "+ Russet", "+ Gala", "Practice round", "Gala")
    yield "tip-pick"
    for move in (dearie.Pick(0), dearie.Roll(2), dearie.Spin("cw"), dearie.Offer("Pippin")):
        evening.table.play(move)
    yield "tip-decide"
    evening.menu("Nudge")
    yield "nudge"
    for game in ("apple-dearie", "rotten-apples"):
        evening.host("teach", game=game)
        dial.wait(6)
        for number in range(1, 6):
            yield f"slide-{game}-{number}"
            dial.press()


def _against_the_clock(evening):
    evening.host("set-house", house={"hands_of_five": True, "answer_seconds": 30})
    evening.use_pack(pack()).start("rotten-apples", phones=True)
    evening.host("flat-phone", name="Ben")
    evening.table.play(dealt_moves.PlayBrown(evening.state.face_up_browns[0]))
    evening.dial.wait(8)
    evening.dial.press()
    evening.dial.turn(1)
    yield "hand-against-the-clock"
    evening.dial.wait(11)
    yield "ten-seconds-left"


PARTS = (
    *(_setting_up, _apple_dearie, _menus, _real_cards, _phones),
    *(_a_hand, _long_card, _twelve, _one_press, _real_dials, _learning, _against_the_clock),
)


def pack(blanks=1):
    gaps = " and ".join(["____"] * blanks)
    prompts = (BrownCard(f"Orchard rule {n}: never trust {gaps}.", blanks) for n in range(2, 12))
    return Pack("Pictures", tuple(prompts), tuple(f"{n} polite wasps" for n in range(2, 60)))
