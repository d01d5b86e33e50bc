"""A simulated builder, who takes the self-test by reading the panel model and working the pins."""

import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from appledial_firmware import frames, settings
from appledial_firmware.logic.knob import Edge
from appledial_firmware.protocol import CCW, CW, RETRY, VERSION, Hello
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.tools import selftest


class SimulatedBuilder(selftest.Builder):
    def __init__(self, parts: Settings, echo: Callable[[str], None]) -> None:
        self.now = 0.0
        self.board = SimulatedBoard(parts, lambda: self.now)
        self.clicks = selftest.CLICKS
        """How many clicks the builder really makes when asked to turn."""
        self._parts = parts
        self._echo = echo
        self._heard_tone = False

    def tell(self, text: str) -> None:
        self._echo(text)
        if text == selftest.TURN.caption:
            for _ in range(self.clicks):
                self.turn(CW)
        if text == selftest.PUSH_KEYS.caption:
            self.turn(CW)
            self.turn(CCW)
        requests = (selftest.PRESS, selftest.PRESS_CENTRE, selftest.TURN, selftest.PUSH_KEYS)
        if text in [request.caption for request in requests]:
            self.press()

    def turn(self, direction: int) -> None:
        self._play(self.board.click_edges(direction, self.now, 0.2))

    def press(self) -> None:
        self._play(self.board.button_edges(True, self.now + 0.3))
        self._play(self.board.button_edges(False, self.now + 0.1))

    def ask(self, question: str) -> bool:
        if self._answer(question):
            self._echo(f"{question} yes")
            return True
        self._echo(f"{question} no")
        return False

    def _answer(self, question: str) -> bool:
        seen = self.board.oled.picture().tobytes()
        upright = selftest.framed_picture()
        match question:
            case selftest.ASK_FRAMED:
                return seen in (upright.tobytes(), upright.rotate(180).tobytes())
            case selftest.ASK_UPRIGHT:
                return seen == upright.tobytes()
            case selftest.ASK_BUZZER_FITTED:
                return self._parts.pin_buzzer == selftest.BUZZER_PIN
            case selftest.ASK_TUNE_HEARD:
                return self._heard_tone
        raise ValueError(f"The simulated builder cannot answer {question!r}.")

    def wait(self, seconds: float) -> None:
        if self.board.tone:
            self._heard_tone = True
        self.now += seconds

    def _play(self, edges: Iterable[Edge]) -> None:
        for edge in edges:
            self.now, _, _ = edge
            self.board.drive(edge)


def run_simulated_selftest(
    path: Path | None, link: str | None, echo: Callable[[str], None]
) -> None:
    """Run the self-test on the parts that the settings describe. With no link, fake a table."""
    parts = settings.load(path) if path else Settings()
    builder = SimulatedBuilder(parts, echo)
    if link:
        selftest.run_selftest(builder.board, builder, path, link)
    else:
        with fake_table(Hello(VERSION)) as url:
            selftest.run_selftest(builder.board, builder, path, url)


@contextmanager
def fake_table(hello: Hello) -> Iterator[str]:
    """The URL of a table that greets whoever connects, until they hang up."""

    def greet() -> None:
        with suppress(OSError):
            dial, _ = server.accept()
            with dial:
                while True:
                    dial.sendall(frames.encode(hello))
                    time.sleep(RETRY)

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(10)
        threading.Thread(target=greet, daemon=True).start()
        _, port = server.getsockname()
        yield f"socket://127.0.0.1:{port}"
