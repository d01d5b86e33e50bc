"""Times a move from the host's message to the table page, alone and among badly behaved clients.

The time includes the sync to disk. A flood is `FLOODERS` processes that send as fast as they can,
on the same cores as the table.
"""

import multiprocessing
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path
from socket import socket

from tests.support import pests
from tests.support.clients import Client
from tests.support.processes import Server

MOVES, ROUNDS, FLOODERS = 30, 5, 4

Connect = Callable[[Server], socket]


def many(count: int, connect: Connect, server: Server, stack: ExitStack) -> None:
    for _ in range(count):
        stack.enter_context(connect(server))


def flooding(connect: Connect, data: bytes, server: Server, stack: ExitStack) -> None:
    def flood(begun: Event) -> None:
        """Send `data` for at most a minute, reconnecting whenever the table hangs up."""
        until = time.monotonic() + 60
        while (left := until - time.monotonic()) > 0:
            with suppress(OSError), connect(server) as connection:
                begun.set()
                pests.pour(connection, data, left)

    forking = multiprocessing.get_context("fork")
    for _ in range(FLOODERS):
        begun = forking.Event()
        pest = forking.Process(target=flood, args=(begun,))
        pest.start()
        stack.callback(pest.join)
        stack.callback(pest.kill)
        begun.wait(30)


BIRTHDAYS = b"".join(pests.frame(b'{"do":"my-birthday","text":"%d May"}' % day) for day in (1, 2))


def companies(seat_cookie: str) -> dict[str, Callable[[Server, ExitStack], None]]:
    seat = partial(pests.web_socket, path="/ws/seat", cookie=seat_cookie)
    return {
        "alone": lambda server, stack: None,
        "120 watchers that never read": partial(many, 120, pests.web_socket),
        "400 unfinished requests": partial(many, 400, partial(pests.dial_up, data=b"G")),
        "floods of empty messages": partial(flooding, pests.web_socket, pests.frame(b"")),
        "floods of pings": partial(flooding, pests.web_socket, pests.frame(b"", pests.PING)),
        "floods of saved changes from a seat": partial(flooding, seat, BIRTHDAYS),
        "floods of page requests": partial(flooding, pests.dial_up, pests.request("/api/history")),
    }


def moves(server: Server) -> Iterator[float]:
    cookie = server.host_cookie()
    with Client(server, "/ws/host", Cookie=cookie) as host, Client(server, "/ws/table") as tv:
        for number in range(1, MOVES + 1):
            time.sleep(0.02)
            began, points = time.perf_counter(), number % 2
            host.do("correct", name="Ana", points=points)
            tv.until(lambda view, p=points: view["table"]["game"]["players"][0]["points"] == p)
            yield 1_000 * (time.perf_counter() - began)


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "table", "--no-dial")
        try:
            seat_cookie = server.start().phone_cookie()
            with Client(server, "/ws/host", Cookie=server.host_cookie()) as host:
                for name in ("Ana", "Ben", "Cy"):
                    host.do("add-player", name=name)
                with Client(server, "/ws/seat", Cookie=seat_cookie) as phone:
                    phone.do("sit", name="Dee")
                host.do("start", game="apple-dearie")
            for company, gather in [*companies(seat_cookie).items()] * ROUNDS:
                with ExitStack() as stack:
                    gather(server, stack)
                    times[company] += moves(server)
        finally:
            server.kill()
    print(f"{'A move to the table page, in ms':<38}  median      p95")
    for company, taken in times.items():
        median, p95 = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        print(f"{company:<38}{median:8.1f} {p95:8.1f}")


if __name__ == "__main__":
    main()
