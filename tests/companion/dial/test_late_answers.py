"""An answer that a bad link holds up still counts, once, and uncovers nothing when it lands."""

from collections import deque
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_moves
from appledial_firmware import frames
from appledial_firmware.protocol import Choose, Direction, Hello, Reel
from appledial_firmware.settings import Settings
from appledial_firmware.sim import SimulatedDial
from appledial_languages import verbatim
from tests.support.evening import NAMES, labels

DROPS = [0.2, 2, 5]


def answering(night, blanks=1):
    """Nobody has a phone. Ana picks, and Ben is the first to answer."""
    gaps = " and ".join(["____"] * blanks)
    prompts = tuple(BrownCard(f"Rule {n}: {gaps}.", blanks) for n in range(20))
    night.use_pack(Pack("Geese", prompts, tuple(f"goose {n}" for n in range(100, 250))))
    for name in ("Ana", "Ben", "Dee"):
        night.host("add-player", name=name)
    night.host("start", game="rotten-apples", phones=True, first="Ana")
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    return night


def hand(night, seat):
    return [night.state.deck.answers[card] for card in night.state.hands[seat]]


def rolled(night):
    """Ana has three clicks to spin."""
    night.start(names=NAMES[:4])
    night.table.play(dearie.Pick(0))
    night.table.play(dearie.Roll(3))
    night.dial.settle()
    return night


class Wire:
    """Between the dial and the table. It can lose or delay what goes either way."""

    def __init__(self, night):
        self.night, night.dial.host = night, self
        self.loses, self.delay = (), 0
        self.knows_updates = True
        """If false, the dial is sent only the fields that the released firmware reads."""
        self._to_table, self._to_dial = deque(), deque()

    def receive(self, data, now):
        if "to table" not in self.loses:
            self._to_table.append((now + self.delay, data))

    def poll(self, now):
        room = self.night.room
        room.receive(self._arrived(self._to_table, now), now)
        for message in frames.dial_reader().feed(room.poll(now)):
            if not self.knows_updates and not isinstance(message, Hello):
                message = replace(message, updates="")
            if "to dial" not in self.loses:
                self._to_dial.append((now + self.delay, frames.encode(message)))
        return self._arrived(self._to_dial, now)

    def _arrived(self, queue, now):
        data = b""
        while queue and queue[0][0] <= now:
            data += queue.popleft()[1]
        return data


def stays_covered(dial, seconds):
    for _ in range(round(seconds / 0.1)):
        assert not dial.secret, dial.text()
        dial.wait(0.1)


def press_as_someone_joins(night, drop, loses, knows_updates=True):
    wire = Wire(night)
    wire.knows_updates = knows_updates
    night.dial.settle()
    wire.loses = loses
    night.dial.press()
    assert "Hidden" in night.dial.text()
    night.phone("Eli", "sit", name="Eli")
    stays_covered(night.dial, drop)
    wire.loses = ()
    stays_covered(night.dial, 3)


def at_hand_it_in(night):
    night.dial.press()
    night.choose(4)
    night.dial.turn(1)
    assert "> Hand it in" in night.dial.text()
    return night


@pytest.fixture(params=[("to table", "to dial"), ("to table",), ("to dial",)], ids=" and ".join)
def loses(request):
    return request.param


@pytest.mark.parametrize("drop", DROPS)
def test_a_hand_in_counts_and_stays_hidden(evening, drop, loses):
    night = at_hand_it_in(answering(evening()))
    press_as_someone_joins(night, drop, loses)
    assert night.state.round.cards_of(1) == night.state.hands[1][4:5]
    assert "For Dee's eyes only" in night.dial.text()


@pytest.mark.parametrize("drop", DROPS)
def test_a_swap_in_eden_counts_and_the_new_hand_is_covered(evening, drop, loses):
    night = answering(evening())
    before = hand(night, 1)
    night.dial.press()
    night.choose("Garden of Eden", before[1])
    night.dial.turn(-3)
    assert "> Swap 1 card" in night.dial.text()
    press_as_someone_joins(night, drop, loses)
    assert set(before) - set(hand(night, 1)) == {before[1]}
    assert "For Ben's eyes only" in night.dial.text()


@pytest.mark.parametrize("drop", DROPS)
def test_a_reel_that_was_shut_stays_shut(evening, drop, loses):
    night = rolled(evening())
    night.dial.turn(3)
    press_as_someone_joins(night, drop, loses)
    assert "Offer it to" in night.dial.text()


def test_a_dial_that_knows_nothing_of_updates_keeps_the_answer_covered(evening):
    night = at_hand_it_in(answering(evening()))
    press_as_someone_joins(night, 0.2, ("to table",), knows_updates=False)
    night.dial.press()
    night.choose("Hand it in")
    assert night.state.round.cards_of(1)


def test_a_locked_direction_stands_and_its_late_reel_is_covered(evening):
    night = rolled(evening())
    night.dial.unplug()
    night.dial.turn(-1)
    night.phone("Eli", "sit", name="Eli")
    night.dial.plug()
    stays_covered(night.dial, 2)
    assert night.table.game.moves[-1] == dearie.Spin("ccw")
    assert "For Ana's eyes only" in night.dial.text()


def test_an_announcement_leaves_a_reel_open_at_its_face_and_a_press_just_after_it_counts(evening):
    night = rolled(evening())
    night.dial.turn(3)
    night.dial.settle()
    night.phone("Eli", "sit", name="Eli")
    assert "0 to go" in night.dial.text() and "Eli" in night.dial.text()
    night.dial.press(at_once=True)
    assert "Offer it to" in night.dial.text()


@pytest.mark.parametrize(("leaver", "phase"), [("Ben", "decide"), ("Cy", "offer")])
def test_a_late_choice_follows_its_option_or_is_refused_if_that_has_gone(evening, leaver, phase):
    night = rolled(evening())
    night.dial.turn(3)
    night.dial.press()
    night.dial.turn(1)
    assert "> Cy" in night.dial.text()
    night.dial.unplug()
    night.dial.press()
    night.host("remove-player", name=leaver)
    night.dial.plug()
    night.dial.wait(1)
    assert night.state.phase == phase
    if phase == "decide":
        assert night.table.game.moves[-1] == dearie.Offer("Cy")
    else:
        assert "Play has moved on." in night.dial.text() and labels(night.dial) == ["Ben", "Dee"]
        night.choose("Dee")
        assert night.table.game.moves[-1] == dearie.Offer("Dee")


def test_a_late_press_is_not_carried_to_another_question(evening):
    night = at_hand_it_in(answering(evening()))
    night.dial.unplug()
    night.dial.press()
    night.host("add-player", name="Eli")
    night.host("remove-player", name="Ben")
    night.dial.plug()
    stays_covered(night.dial, 2)
    assert night.state.round.cards_of(2) == () and night.room.passing.hand_choice().cards == ()


def test_a_late_press_counts_once_though_it_leads_back_to_the_same_screen(evening):
    night = answering(evening())
    night.dial.press()
    night.choose("Garden of Eden", 2)
    marked = night.room.passing.hand_choice().cards
    night.dial.turn(1)
    press_as_someone_joins(night, 1, ("to table",))
    assert night.room.passing.hand_choice().cards == (*marked, night.state.hands[1][3])


def test_a_browser_keeps_its_cover_up_only_through_its_own_answers(evening):
    night = answering(evening(dial=False))
    night.host("lift")
    night.host("answer", prompt=night.host_view().step.id, value=4)
    step = night.host_view().step
    assert step.prompt
    night.host("cover")
    night.phone("Eli", "sit", name="Eli")
    assert night.host_view().step.prompt is None
    night.host("answer", prompt=step.id, value=0)
    assert night.state.round.cards_of(1) and night.host_view().step.prompt is None


class Party:
    """Random touches and mishaps, with an eye on the panel every tenth of a second."""

    def __init__(self, night, seed):
        self.night, self.rng = night, Random(seed)
        # A secret can then outlast the screen's blanking, and must not come back when it wakes.
        settings = Settings(cover_after=15, dim_after=10, blank_after=10)
        night.dial.close()
        night.dial = self.dial = SimulatedDial(night.room, settings=settings, seed=seed)
        self.wire = Wire(night)
        self.touched_at, self.was_secret, self.uncoverings = self.dial.now, False, 0
        self.asked = None
        """The prompt that the last touch was made on."""

    def look(self, touching=False):
        secret = self.dial.secret
        if secret and not self.was_secret:
            self.uncoverings += 1
            assert touching or self._follows_the_touch(), self.dial.text()
        self.was_secret = secret

    def _follows_the_touch(self):
        """The one exception: the next secret may reach the holder a moment after they asked."""
        prompt, asked = self.dial.prompt, self.asked
        if prompt.who != asked.who or (prompt.note and prompt.title == asked.title):
            return False  # It is someone else's, or it is the answered one come back.
        return self.dial.now - self.touched_at <= (1.1 if isinstance(asked, Direction) else 0.6)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.dial.wait(0.1)
            self.look()

    def touch(self, verb, *arguments):
        self.asked = self.dial.prompt or self.asked
        verb(*arguments, at_once=True)
        self.touched_at = self.dial.now
        self.look(touching=True)

    def play(self):
        self.wait(0.7)
        prompt = self.dial.prompt
        if isinstance(prompt, Direction | Reel):
            self.touch(self.dial.turn, 3 * getattr(prompt, "direction", 1))
        elif isinstance(prompt, Choose) and prompt.who:
            self.touch(self.dial.turn, self.rng.choice((1, 1, 2, -2)))
        self.touch(self.dial.press)

    def announce(self):
        with suppress(Refused):  # The table may be full.
            self.night.phone(f"guest {self.dial.now}", "sit", name=f"Guest {self.dial.now:.0f}")
        self.night.table.announcer.say(verbatim("A card was added."))

    def play_on_a_bad_link(self):
        self.wire.loses = self.rng.choice(
            [("to table", "to dial"), ("to table",), ("to dial",), ()]
        )
        self.wire.delay = self.rng.choice((0, 0, 0.2, 0.8))
        self.play()
        if self.rng.random() < 0.5:
            self.announce()
        self.wait(self.rng.choice((0.1, 0.2, 0.5, 1, 1.5, 2, 4)))
        self.wire.loses, self.wire.delay = (), 0
        self.wait(0.6)

    def open_the_menu(self):
        self.touch(self.dial.hold)

    def idle(self):
        self.wait(1)
        self.dial.wait(10)
        self.look()
        self.announce()

    def restart_the_firmware(self):
        self.dial.restart()
        self.was_secret = False

    def restart_the_table(self):
        self.night.dial = None  # so that the wire stays in place
        self.night.restart()
        self.night.dial = self.dial

    def run(self, steps):
        often = [self.play, self.play_on_a_bad_link] * 5
        rare = [self.announce, self.open_the_menu, self.idle]
        for _ in range(steps):
            if isinstance(self.dial.prompt, Direction):  # the one step that leads to a reel
                self.play_on_a_bad_link()
            self.rng.choice([*often, *rare, self.restart_the_firmware, self.restart_the_table])()
            self.look()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["hands", "reels"])
def test_nothing_is_uncovered_without_a_touch(evening, game, seed):
    night = evening(seed=seed)
    if game == "hands":
        answering(night, blanks=1 + seed % 2)
    else:
        night.start()
    party = Party(night, seed)
    party.run(steps=70)
    assert party.uncoverings >= 2, "the run never reached a secret"
