"""A simulated builder, who sits the self-test by reading the panel model and working the pins."""

import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from appledial_firmware import frames, settings
from appledial_firmware.logic.knob import Edge
from appledial_firmware.protocol import RETRY, VERSION, Hello
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.tools import selftest


class SimulatedBuilder(selftest.Builder):
    def __init__(self, parts: Settings, echo: Callable[[str], None]) -> None:
        self.now = 0.0
        self.board = SimulatedBoard(parts, lambda: self.now)
        self.clicks = selftest.CLICKS
        """How many the builder really makes when asked to turn."""
        self._parts, self._echo = parts, echo
        self._heard_tone = False

    def tell(self, text: str) -> None:
        self._echo(text)
        if text == selftest.TURN.caption:
            for _ in range(self.clicks):
                self._play(self.board.click_edges(1, self.now, 0.2))
        if text in (selftest.PRESS.caption, selftest.TURN.caption):
            self._play(self.board.button_edges(True, self.now + 0.3))
            self._play(self.board.button_edges(False, self.now + 0.1))

    def ask(self, question: str) -> bool:
        seen, wanted = self.board.oled.picture(), selftest.framed_picture()
        answer = {
            selftest.FRAMED: seen.tobytes() in (wanted.tobytes(), wanted.rotate(180).tobytes()),
            selftest.UPRIGHT: seen.tobytes() == wanted.tobytes(),
            selftest.BUZZER_FITTED: self._parts.pin_buzzer == selftest.BUZZER_PIN,
            selftest.HEARD: self._heard_tone,
        }[question]
        self._echo(f"{question} {'yes' if answer else 'no'}")
        return answer

    def wait(self, seconds: float) -> None:
        self._heard_tone |= bool(self.board.tone)
        self.now += seconds

    def _play(self, edges: Iterable[Edge]) -> None:
        for edge in edges:
            self.now = edge[0]
            self.board.drive(edge)


def rehearse(path: Path | None, link: str | None, echo: Callable[[str], None]) -> None:
    """Run the self-test on the parts that the settings describe."""
    builder = SimulatedBuilder(settings.load(path) if path else Settings(), echo)
    with nullcontext(link) if link else table_saying(Hello(VERSION)) as address:
        selftest.run_selftest(builder.board, builder, path, address)


@contextmanager
def table_saying(hello: Hello) -> Iterator[str]:
    """The URL of a table that greets whoever connects, until they hang up."""

    def greet() -> None:
        with suppress(OSError), server.accept()[0] as dial:
            while True:
                dial.sendall(frames.encode(hello))
                time.sleep(RETRY)

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(10)
        threading.Thread(target=greet, daemon=True).start()
        yield f"socket://127.0.0.1:{server.getsockname()[1]}"
