"""Firmware and companion as separate processes, with a pseudo-terminal at each end of a cable."""

import os
import re
import select
import threading

import pytest

from appledial.games import record
from tests.support import made_up_language
from tests.support.clients import fetch
from tests.support.page_words import plain
from tests.support.processes import Firmware, appledial
from tests.support.remote import begin, upload

tty = pytest.importorskip("tty", reason="pseudo-terminals need a Unix")
BOX = '[[dials]]\ncount = 3\nfaces = ["red", "skull", "purple", "green", "skull"]\n'


@pytest.fixture
def cable():
    ends = [os.openpty(), os.openpty()]
    masters, done = [master for master, _ in ends], threading.Event()
    for _, slave in ends:
        tty.setraw(slave)

    def carry():
        while not done.is_set():
            for master in select.select(masters, [], [], 0.1)[0]:
                os.write(masters[master == masters[0]], os.read(master, 4096))

    thread = threading.Thread(target=carry, daemon=True)
    thread.start()
    yield [os.ttyname(slave) for _, slave in ends]
    done.set()
    thread.join(5)
    for descriptor in (*ends[0], *ends[1]):
        os.close(descriptor)


@pytest.fixture
def dial(cable, tmp_path):
    dial = Firmware(cable[0], tmp_path / "settings.toml").start()
    yield dial
    dial.kill()


def answer(dial, screen, *verbs):
    dial.shows(screen)
    for verb in verbs:
        dial.do(verb)


def test_a_whole_game_with_each_side_killed_in_mid_spin(cable, dial, serve):
    assert "table" in dial.shows("Waiting").lower()
    server = serve("--dial", cable[1])
    cookie = server.host_cookie()
    upload(server, "/api/box", "three.toml", BOX)
    begin(server, "apple-dearie")

    def kill_the_companion():
        server.kill()
        server.start()
        answer(dial, "Resume round", "press")

    def kill_the_firmware():
        dial.kill()
        dial.start()

    rolls, faces = [], []
    for mishap in (kill_the_companion, kill_the_firmware, None):
        answer(dial, "Pick an apple", "press")
        answer(dial, "press to roll", "press")
        rolls.append(int(re.search(r"(\d) to go", dial.shows("to go"))[1]))
        dial.do("turn -1")
        first = dial.shows("keep turning", "press to hide")
        if mishap:
            mishap()
            answer(dial, "eyes only", "press", "turn 1")
            assert dial.shows("to go").split(" | ")[2] == first.split(" | ")[2]
        dial.do("turn -5")
        faces.append(dial.shows("press to hide").split(" | ")[2])
        dial.do("press")
        answer(dial, "Offer it to", "press")
        answer(dial, "turn to pick", "turn -1", "press")
        dial.shows("turn: next round", "turn: who won?")
        bite = server.table()["game"]["bite"]
        assert faces[-1] == ("[skull]" if bite["face"] == "skull" else f"[apple {bite['points']}]")
        dial.do("turn 1")

    outcome = server.table()["game"]["outcome"]
    headline = server.table(made_up_language.CODE)["game"]["headline"]
    assert outcome["ending"] == "no-apples" and dial.shows(plain(headline))
    state = record.replay(fetch(server, "/export/games/1.jsonl", Cookie=cookie).body.decode())
    assert [(r.turn.roll, r.turn.direction) for r in state.rounds] == [(n, "ccw") for n in rolls]

    second = appledial("play", "--no-dial", "--no-browser", "--data", server.data)
    assert second.returncode == 1 and "already running" in second.stderr
