"""Connections that only hold on are closed, and slow honest ones are not. Against a real server."""

import select
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from appledial.web.connections import MAX_CONNECTIONS, READING_TIMEOUT, REQUEST_TIMEOUT
from tests.support import as_on_windows, pests
from tests.support.clients import Client, fetch, host_client
from tests.support.processes import Server

PING = pests.frame(b"x" * 125, pests.PING)


def send_until_closed(connection, data, pause):
    """How many bytes were taken. The limits are for a table that never closes it, not a speed."""
    taken, deadline = 0, time.monotonic() + 30
    with connection, pytest.raises(ConnectionError):
        while taken < 2**27 and time.monotonic() < deadline:
            connection.sendall(data)
            taken += len(data)
            time.sleep(pause)
    return taken


def test_those_that_only_hold_on_are_closed_and_slow_honest_ones_are_not(serve):
    """All at once, since each must outlast the table's patience."""
    server = serve("--no-dial")
    cookie = server.host_cookie()
    deck = "answers\n" + "".join(f"{number} {'goose ' * 150}\n" for number in range(800))
    fetch(server, "/api/decks?name=d.csv", "POST", deck, Cookie=cookie)
    box = fetch(server, "/export/box.toml", Cookie=cookie).body
    export = fetch(server, "/export/deck.csv", Cookie=cookie).body
    ask_for_export = pests.request("/export/deck.csv", f"Cookie: {cookie}", "Connection: close")

    def leave_unfinished(beginning):
        pests.the_rest(pests.dial_up(server, beginning))

    def trickle(beginning):
        send_until_closed(pests.dial_up(server, beginning), b"x", 0.2)

    def flood_with_pings():
        assert send_until_closed(pests.web_socket(server), PING * 500, 0) < 2**25

    def ping_gently_behind_a_backlog():
        connection = pests.web_socket(server)
        connection.sendall(PING * 4_000)
        send_until_closed(connection, PING, 0.2)

    def never_read_a_download():
        connection = pests.dial_up(server, ask_for_export)
        select.select([connection], [], [], 30)
        send_until_closed(connection, b"\r\n", 0.2)

    def upload_slowly():
        def pieces():
            yield box[:100]
            time.sleep(REQUEST_TIMEOUT + 1)
            yield box[100:]

        assert fetch(server, "/api/box", "POST", pieces(), Cookie=cookie).status == 200

    def download_slowly():
        connection, received = pests.dial_up(server, ask_for_export), b""
        began = time.monotonic()
        while more := connection.recv(65_536):
            received += more
            due = began + (READING_TIMEOUT + 1) * len(received) / (len(export) - 200_000)
            if due < began + READING_TIMEOUT + 1:
                time.sleep(max(0, due - time.monotonic()))
        connection.close()
        assert received.endswith(export)

    unfinished = [b"", b"GET / HT", pests.request("/api/me") + b"GET / HT"]
    endless = [b"GET / HTTP/1.1\r\nX: ", pests.request("/api/me", "Content-Length: 9999")]
    with (
        Client(server, "/ws/table") as quiet_tv,
        pests.web_socket(server) as sleeping_phone,
        ThreadPoolExecutor(10) as pool,
    ):
        jobs = [pool.submit(leave_unfinished, beginning) for beginning in unfinished]
        jobs += [pool.submit(trickle, beginning) for beginning in endless]
        unread = (flood_with_pings, ping_gently_behind_a_backlog, never_read_a_download)
        jobs += [pool.submit(job) for job in (*unread, upload_slowly, download_slowly)]
        for job in jobs:
            job.result()
        with host_client(server) as host:
            host.do("add-player", name="Zoe")
        quiet_tv.until(lambda view: view["table"]["lineup"])
        received = b""
        while b"Zoe" not in received:
            more = sleeping_phone.recv(65_536)
            assert more
            received += more
    assert server.errors() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="it connects from 127.0.0.2")
def test_as_on_windows_the_port_outlives_a_reset_and_a_crowd_and_ctrl_c_stops_it(tmp_path):
    program = (sys.executable, as_on_windows.__file__)
    with (
        Server(tmp_path / "table", "--no-dial", program=program).running() as server,
        ExitStack() as held,
    ):
        source = (as_on_windows.RESETTING, 0)
        pests.the_rest(socket.create_connection(("127.0.0.1", server.port), 30, source))
        assert fetch(server, "/rules").status == 200

        tv = held.enter_context(Client(server, "/ws/table"))
        for number in range(MAX_CONNECTIONS + 100):
            held.enter_context(pests.dial_up(server, b"GET / HT"))
            if number % 50 == 0:  # Keeps within the server's backlog.
                server.table()
        with host_client(server) as host:
            host.do("add-player", name="Ana")
        tv.until(lambda view: view["table"]["lineup"])

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert server.errors() == ""
