"""Many clients, and badly behaved ones, against a real server. `make soak` has the timings."""

import json
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import pairwise
from random import Random
from typing import get_args

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from appledial.decks.limits import MAX_DECK_BYTES
from appledial.games.dearie.box import MAX_BOX_BYTES
from appledial.web import actions
from appledial.web.emulator import DialAction
from appledial.web.sockets import MAX_MESSAGE, MAX_PER_GROUP, MAX_WATCHERS
from tests.support import pests
from tests.support.actions import EVERY_ACTION
from tests.support.clients import Client, fetch, host_client, open_socket
from tests.support.processes import Server
from tests.support.remote import guest_at, host_of


def with_open_files(folder, limit):
    limited = ("sh", "-c", f'ulimit {limit} && exec "$@"', "-") if sys.platform != "win32" else ()
    program = (*limited, sys.executable, "-m", "appledial")
    return Server(folder / "table", "--no-dial", program=program)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Ana picks and Ben and Cy answer, on phones. It has a Pi's limit on open files."""
    with with_open_files(tmp_path_factory.mktemp("crowds"), "-n 1024").running() as server:
        phones = {name: guest_at(server, name) for name in ("Ana", "Ben", "Cy")}
        server.cookies = {name: phone.cookie for name, phone in phones.items()}
        host_of(server).do("start", game="rotten-apples", phones=True, first="Ana")
        phones["Ana"].play_brown_card()
        yield server


@pytest.fixture
def server(running):
    logged = running.errors()
    yield running
    running.table()
    assert not running.errors()[len(logged) :][:3_000]


@pytest.fixture
def held():
    """Keeps a connection open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


def a_move_reaches(server, *pages):
    def points(view):
        return view["game"]["players"][1]["points"]

    score = 1 - points(server.table())
    with host_client(server) as host:
        host.do("correct", name="Ben", points=score)
    for page in pages:
        page.until(lambda view: points(view["table"]) == score)


def closed_with(server, path="/ws/table", send=(), cookie=""):
    with (
        open_socket(server, path, Cookie=cookie) as page,
        pytest.raises(ConnectionClosed) as closing,
    ):
        for message in send:
            page.send(message)
        while True:
            page.recv(30)
    return closing.value.rcvd.code, closing.value.rcvd.reason


def test_120_watchers_are_served_and_a_full_house_still_lets_the_players_in(server, held):
    watchers = [held(Client(server, "/ws/table")) for _ in range(120)]
    for _ in range(MAX_WATCHERS - len(watchers) + 10):
        held(pests.web_socket(server))
    too_many = (1013, "Too many pages are open on this table.")
    assert closed_with(server) == too_many
    bens = [
        held(Client(server, "/ws/seat", Cookie=server.cookies["Ben"])) for _ in range(MAX_PER_GROUP)
    ]
    assert closed_with(server, "/ws/seat", cookie=server.cookies["Ben"]) == too_many
    cy = held(Client(server, "/ws/seat", Cookie=server.cookies["Cy"]))
    a_move_reaches(server, *watchers, *bens, cy)


def test_a_page_that_stops_reading_holds_up_nobody_and_later_skips_to_the_newest_view(serve, held):
    server = serve("--no-dial")
    host = held(host_client(server))
    # So many packs make each of the host's views large enough to fill the kernel's buffers.
    deck = "type,text,pack\n" + "".join(f"answer,a{n},{n:x>40}\n" for n in range(999))
    fetch(server, "/api/decks?name=d.csv", "POST", deck, Cookie=server.host_cookie())
    asleep = held(pests.web_socket(server, "/ws/host", server.host_cookie()))
    tv, names = held(Client(server, "/ws/table")), [f"Witch{n}" for n in range(45)]
    host.do("add-player", name=names[0])
    for old, new in pairwise(names):
        host.do("rename", name=old, to=new)
        tv.until(lambda view, new=new: view["table"]["lineup"] and new in str(view))
    asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
    received = bytearray()
    while names[-1].encode() not in received[-70_000:]:
        received += asleep.recv(65_536)
    assert received.count(b'{"table"') < len(names)


@pytest.mark.parametrize(
    "flood",
    [pests.frame(b'{"do":"ping"}'), pests.frame(b"")],
    ids=["messages", "empty messages"],
)
def test_a_flood_is_left_waiting_while_others_play(server, held, flood):
    tv, pest = held(Client(server, "/ws/table")), held(pests.web_socket(server))
    pest.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
    began = time.monotonic()
    with ThreadPoolExecutor() as pool:
        taken = pool.submit(pests.pour, pest, flood, 0.3)
        a_move_reaches(server, tv)
    # A ceiling on its pace, beyond what the kernel holds. A slow machine only stays further under.
    assert taken.result() < 2**19 + 2**16 * (time.monotonic() - began)


def test_others_play_during_a_flood_of_protocol_pings(server, held):
    tv, pest = held(Client(server, "/ws/table")), held(pests.web_socket(server))
    with ThreadPoolExecutor() as pool:
        pool.submit(pests.pour, pest, pests.frame(b"x" * 125, pests.PING), 0.3)
        a_move_reaches(server, tv)


def test_a_page_that_never_lets_up_is_closed(serve):
    # The emulated knob has the highest allowance, and so comes to the end of it soonest.
    server = serve("--sim")
    flood = ['{"do":"ping"}'] * 2_000
    assert closed_with(server, "/ws/dial", flood, server.host_cookie()) == (
        1008,
        "Too many messages.",
    )


def test_a_message_over_the_limit_closes_its_socket(server):
    ping = '{"do":"ping"}'
    for message in (ping.ljust(MAX_MESSAGE + 1), ["x" * (MAX_MESSAGE // 4)] * 5):
        code, reason = closed_with(server, send=[ping.ljust(MAX_MESSAGE), message])
        assert code == 1009 and str(MAX_MESSAGE) in reason


@pytest.mark.parametrize(("path", "limit"), [("box", MAX_BOX_BYTES), ("decks", MAX_DECK_BYTES)])
def test_an_upload_over_the_limit_is_refused_before_it_is_sent(server, path, limit):
    headers = (f"Cookie: {server.host_cookie()}", "Connection: close")
    head = pests.request(f"/api/{path}", *headers, f"Content-Length: {limit + 1}", method="POST")
    reply = pests.the_rest(pests.dial_up(server, head))
    assert re.match(rb"(?s)HTTP/1.1 4.*too large: the limit is", reply)


def test_an_upload_that_hides_its_size_is_refused_at_the_limit(server):
    chunks = iter([b"#" * MAX_BOX_BYTES, b"#"])
    reply = fetch(server, "/api/box", "POST", chunks, Cookie=server.host_cookie())
    assert b"too large: the limit is" in reply.body


def test_endless_headers_are_cut_off(server):
    connection = pests.dial_up(server, b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000)
    assert pests.the_rest(connection).startswith(b"HTTP/1.1 400")


@pytest.fixture
def files():
    """Lets the test itself hold more connections than the server can."""
    resource = pytest.importorskip("resource", reason="it needs a limit on open files")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2_048), hard))


def leave_unfinished(count, server, held):
    beginnings = (b"", b"GET / HT", pests.request("/", "Content-Length: 9"))
    for number in range(count):
        held(pests.dial_up(server, beginnings[number % 3]))
        if number % 50 == 0:  # Keeps within the server's backlog.
            server.table()


def test_a_full_house_of_connections_fits_though_the_server_began_with_256_files(
    tmp_path, files, held
):
    with with_open_files(tmp_path, "-S -n 256").running() as server:
        for _ in range(MAX_WATCHERS):
            held(pests.web_socket(server))
        # As many as the host and twelve seats may open.
        leave_unfinished(13 * MAX_PER_GROUP, server, held)
        assert fetch(server, "/rules").status == 200


def test_more_unfinished_requests_than_the_table_has_files_shut_nobody_out(server, files, held):
    tv = held(Client(server, "/ws/table"))
    leave_unfinished(1_100, server, held)
    assert fetch(server, "/rules").status == 200
    a_move_reaches(server, tv, held(Client(server, "/ws/seat", Cookie=server.cookies["Cy"])))


def test_garbled_requests_and_frames_leave_nothing_in_the_log(server):
    rng, chunked = Random(1), "Transfer-Encoding: chunked"
    samples = [
        pests.request("/api/history?before=12"),
        pests.request("/static/table.html", "Range: bytes=0-1,5-", "If-Modified-Since: x"),
        pests.request("/static/%00/../" + "a" * 300),
        pests.request("/host?key=%ff%e9", 'Cookie: a="\xe9; appledial_seat=\xff'),
        pests.request("/pair/%e9"),
        pests.request("/api/table", chunked) + b"zz\r\n",
        pests.request("/api/box", chunked, f"Cookie: {server.host_cookie()}", method="POST")
        + b"z\n",
        pests.handshake("/static/table.html"),
        pests.handshake("/nowhere"),
    ]
    frames = [pests.frame(b"\xff\xfe"), pests.frame(b"\xff", pests.BINARY), pests.frame(b"", 0x88)]

    def garbled(data):
        at = rng.randrange(len(data))
        return data[:at] + rng.randbytes(rng.randint(0, 3)) + data[at + rng.randint(0, 2) :]

    def send(connection, data):
        with suppress(OSError):
            connection.sendall(data)
            connection.shutdown(socket.SHUT_WR)
        pests.the_rest(connection)

    for data in [*samples, *(garbled(rng.choice(samples)) for _ in range(150))]:
        send(pests.dial_up(server), data)
    for data in [*frames, *(garbled(b"".join(rng.choices(frames, k=3))) for _ in range(40))]:
        send(pests.web_socket(server), data)
    answered = pests.dial_up(server, pests.request("/api/me", chunked))
    assert answered.recv(12) == b"HTTP/1.1 200"
    send(answered, b"zz\r\n")


ODDITIES = [None, True, -1, 2**53, 2**70, 0.5, "", "\0", "\ud800", "<b>", "x" * 201, [], [[]], {}]


def fuzzed(rng, key, hand):
    """Mostly a well-formed message of any role's, with values that mean something just now."""
    action = msgspec.inspect.type_info(rng.choice(EVERY_ACTION))
    likely = {
        "round_key": [key],
        "name": ["Ana", "Ben", "Cy", "ana ", "Zed"],
        "cards": [hand[:1], hand[:2], hand[:1] * 2, [0], [10**6], []],
        "game": ["apple-dearie", "rotten-apples", 1],
        "kind": ["pick", "steve"],
        "device": ["dial", "screen"],
        "house": [{}, {"no_steve": True}, {"points_to_win": 0}],
        "text": ["4 Jan", "3/4", "31/2"],
        "written": [[], [], ["a kazoo"], ["", "<b>"]],
        "card": [0, 1, 2, {"text": "a kazoo", "blanks": 0}, {"text": "__ __ __", "blanks": 1}],
    }
    plain = {"StrType": ["Ben", "0-1", "٣"], "BoolType": [True, False]}
    message = {"do": action.tag}
    for field in action.fields:
        values = likely.get(field.name) or plain.get(type(field.type).__name__, range(4))
        message[field.encode_name] = rng.choice(ODDITIES if rng.random() < 0.08 else values)
    text = json.dumps(message)
    rubbish = [text[: rng.randrange(len(text))], rng.randbytes(9), '{"x":' + "[" * 2_000]
    return rng.choices([text, *rubbish], weights=(90, 5, 4, 1))[0]


def fuzz(server, path, cookie, count, skip=(), hand=(1, 2)):
    """Returns the messages that were not refused."""
    rng, obeyed = Random(path + str(skip)), set()
    for _ in range(count // 40):  # A new socket, before this one is slowed.
        key = (server.table()["game"] or {}).get("round_key", "")
        with open_socket(server, path, Cookie=cookie) as page:
            for _ in range(40):
                message = fuzzed(rng, key, list(hand))
                if any(f'"do": "{name}"' in str(message) for name in skip):
                    continue
                page.send(message)
                while "reply" not in (reply := json.loads(page.recv(30))):
                    pass
                if reply["error"] is None:
                    obeyed.add(json.loads(message)["do"])
    return obeyed


def seats(server):
    views = {}
    for name, cookie in server.cookies.items():
        with Client(server, "/ws/seat", Cookie=cookie) as phone:
            views[name] = phone.view["seat"]
    return views


def test_fuzz_from_a_watcher_or_a_phone_with_no_seat_changes_nothing(server):
    before = server.table(), seats(server)
    assert fuzz(server, "/ws/table", "", 400) == {"ping"}
    obeyed = fuzz(server, "/ws/seat", server.phone_cookie(), 400, skip=["sit"])
    assert obeyed <= {"ping", "claim", "leave", "cover", "try-card", "take-back"}
    assert (server.table(), seats(server)) == before


def test_fuzz_from_a_seat_changes_only_that_seat(server):
    def others():
        game = server.table()["game"]
        players = [
            player | {"eden_used": player["name"] != "Ben" and player["eden_used"]}
            for player in game["players"]
        ]
        return game["round_key"], game["phase"], players, seats(server) | {"Ben": None}

    before, hand = others(), [card["id"] for card in seats(server)["Ben"]["hand"]]
    unseating = ["leave", "not-me", "my-name"]
    obeyed = fuzz(server, "/ws/seat", server.cookies["Ben"], 600, skip=unseating, hand=hand)
    assert {"preview", "my-birthday"} <= obeyed
    own = {"sit", "weigh-leaving", "my-birthday", "preview", "hand-in", "eden", "charged"}
    own |= {"weigh-renaming", "always-on-phone", "own-slides", "decline-slides", "start-clock"}
    assert obeyed <= {"ping", "cover", "try-card", *own}
    assert others() == before


def test_fuzz_from_the_host_and_the_emulated_dial_gets_only_replies(serve):
    server = serve("--sim")
    for path, allowed, count in (
        ("host", actions.FROM_HOST, 800),
        ("dial", DialAction, 400),
    ):
        obeyed = fuzz(server, f"/ws/{path}", server.host_cookie(), count)
        assert {"ping", "lift"} < obeyed <= {a.__struct_config__.tag for a in get_args(allowed)}
    assert server.errors() == ""
