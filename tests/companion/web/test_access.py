"""Every route and every message, with who may use it. A new one fails here until it is listed."""

import http.client
import json
import re
import socket
from typing import get_args

import pytest
from starlette.routing import Mount
from websockets.exceptions import InvalidStatus

from appledial.web import actions
from appledial.web.actions.base import HostAction, PhoneAction, Ping
from appledial.web.app import Routes
from appledial.web.emulator import DialAction
from tests.support.actions import EVERY_ACTION
from tests.support.clients import Client, fetch
from tests.support.processes import Server

ROUTES = {
    "/": "anyone",
    "/join": "anyone",
    "/history": "anyone",
    "/rules": "anyone",
    "/host": "key holder",
    "/pair": "key holder",
    "/pair/{code}": "key holder",
    "/qr.svg": "anyone",
    "/constants.js": "anyone",
    "/words.js": "anyone",
    "/too-old": "anyone",
    "/api/me": "anyone",
    "/api/table": "anyone",
    "/api/history": "anyone",
    "/api/history/{id}": "anyone",
    "/dial": "host",
    "/api/box": "host",
    "/api/decks": "host",
    "/api/backups": "host",
    "/api/restore": "host",
    "/export/backup": "host",
    "/export/box.toml": "host",
    "/export/deck.csv": "host",
    "/export/history.csv": "host",
    "/export/statistics.csv": "host",
    "/export/games/{id}.jsonl": "host",
    "/ws/table": "anyone",
    "/ws/seat": "phone",
    "/ws/host": "host",
    "/ws/dial": "host",
}
MESSAGES = {
    "table": "ping",
    "seat": "ping answer lift cover sit claim leave my-birthday preview play-brown hand-in read"
    " seed favour eden weigh-leaving not-me my-name charged try-card add-card take-back"
    " play-on weigh-renaming offer-to always-on-phone own-slides decline-slides guess start-clock"
    " skip-to-end",
    "host": "ping answer lift cover add-player remove-player rename set-birthday forget-regular"
    " settle-claim start rematch new-game undo void stop correct claim-eden skip use set-house"
    " reset-box choose-pack remove-pack delete-game other-names anonymise pause make-picker"
    " weigh-correction against-bots use-phones let-phones-in flat-phone set-clock name-pack"
    " find-cards try-card save-card delete-card ban played-cards keep-card let-guests-add"
    " drop-guests-cards put-back-card answer-for-copies acknowledge-repair play-on give"
    " weigh-giving leave-guests-cards-out offer-to teach turn-slide decline-slides nudge"
    " start-clock skip-to-end set-skill set-language set-children mark-for-children mark-language",
    "dial": "ping lift cover turn button",
}
UNIONS = {"table": Ping, "seat": actions.FROM_PHONE, "host": actions.FROM_HOST, "dial": DialAction}
EVERY_MESSAGE = {kind.__struct_config__.tag for kind in EVERY_ACTION}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("access") / "data", "--sim", "--lan").running() as server:
        yield server
    assert "Traceback" not in server.errors()


@pytest.fixture(scope="module")
def cookies(server):
    return {"anyone": "", "phone": server.phone_cookie(), "host": server.host_cookie()}


def test_every_route_and_message_is_listed(evening):
    routes = Routes(evening(dial=False).room).app().routes
    assert [route.path for route in routes if isinstance(route, Mount)] == ["/static"]
    assert {route.path for route in routes} == {"/static", *ROUTES}
    assert set(" ".join(MESSAGES.values()).split()) == EVERY_MESSAGE


def test_every_action_has_a_handler_for_each_role_that_may_send_it():
    assert [k for k in get_args(actions.FROM_HOST) if k.for_host is HostAction.for_host] == []
    assert [k for k in get_args(actions.FROM_PHONE) if k.for_phone is PhoneAction.for_phone] == []


def lets_in(server, path, **headers):
    if path.startswith("/ws/"):
        try:
            Client(server, path, **headers).close()
        except InvalidStatus:
            return False
        return True
    method = "POST" if path in ("/api/box", "/api/decks", "/api/restore") else "GET"
    return fetch(server, path.format(code="1", id="1"), method, **headers).status != 403


@pytest.mark.parametrize("path", ROUTES)
def test_each_route_lets_in_only_its_own(server, cookies, path):
    for who, cookie in cookies.items():
        assert lets_in(server, path, Cookie=cookie) == (ROUTES[path] in ("anyone", who)), who


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_no_route_serves_another_websites_page(server, cookies, origin):
    both = f"{cookies['host']}; {cookies['phone']}"
    assert not [path for path in ROUTES if lets_in(server, path, Cookie=both, Origin=origin)]


def test_a_link_on_another_site_is_not_the_host(server, cookies):
    headers = {"Cookie": cookies["host"], "Sec-Fetch-Site": "same-site"}
    assert not lets_in(server, "/export/history.csv", **headers)


@pytest.mark.parametrize(
    ("host", "with_lan", "without"),
    [
        ("localhost:80", 200, 200),
        ("[::1]:80", 200, 200),
        ("192.168.1.20:8457", 200, 403),
        ("evil.example", 403, 403),
        ("127.0.0.1.evil.example", 403, 403),
        ("localhost; script-src *", 403, 403),
    ],
)
def test_only_the_tables_own_names_are_answered(server, private, host, with_lan, without):
    assert fetch(server, "/api/table", Host=host).status == with_lan
    assert fetch(private, "/api/table", Host=host).status == without


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("private") / "data", "--no-dial").running() as server:
        yield server


def reachable(table):
    # Another loopback address reaches a socket bound to all, but not one bound to 127.0.0.1.
    connection = http.client.HTTPConnection("127.0.0.2", table.port, timeout=5)
    try:
        connection.connect()
    except OSError:
        return False
    connection.close()
    return True


def test_the_host_lets_phones_in_with_no_restart_and_until_the_table_stops(server, serve):
    if not reachable(server):
        pytest.skip("this system has only one loopback address")
    table, by_address = serve("--no-dial", "--address", "192.168.1.20"), {"Host": "192.168.1.20"}
    with Client(table, "/ws/host", Cookie=table.host_cookie()) as host:
        with socket.create_server(("127.0.0.2", table.port)):
            assert "another program is using it" in host.ask("let-phones-in")["error"]
        assert table.table()["join_url"] is None and not reachable(table)
        assert fetch(table, "/join", **by_address).status == 403
        for _ in range(2):
            host.do("let-phones-in")
        assert host.view["table"]["join_url"] == f"http://192.168.1.20:{table.port}/join"
    assert reachable(table) and fetch(table, "/join", **by_address).status == 200
    table.kill()
    assert not reachable(table.start())


def test_without_lan_only_loopback_is_listened_on(server, private):
    if not reachable(server):
        pytest.skip("this system has only one loopback address")
    assert not reachable(private)


@pytest.mark.parametrize("role", MESSAGES)
def test_each_socket_takes_only_its_own_messages(server, cookies, role):
    union = UNIONS[role]
    assert {kind.__struct_config__.tag for kind in get_args(union) or [union]} == set(
        MESSAGES[role].split()
    )
    with Client(server, f"/ws/{role}", Cookie="; ".join(cookies.values())) as client:
        for do in EVERY_MESSAGE - set(MESSAGES[role].split()):
            assert client.ask(do)["error"] == f"'{do}' is not allowed in \"do\"."


def test_the_host_key_is_swapped_for_a_cookie_and_survives_a_restart(serve):
    server = serve("--no-dial")
    link, key = server.host_url, server.host_url.split("=")[1]
    response = fetch(server, f"/host?key={key}")
    assert (response.status, response.headers["Location"]) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    cookie = server.host_cookie()
    server.kill()
    server.start()
    assert server.host_url == link
    assert json.loads(fetch(server, "/api/me", Cookie=cookie).body) == {"host": True}
    assert json.loads(fetch(server, "/api/me", Cookie=cookie + "x").body) == {"host": False}
    assert key not in server.errors()


def test_a_standalone_unit_prints_no_key(serve):
    assert (
        serve("--no-dial", "--lan", "--standalone").host_url == "pair a phone from the dial's menu"
    )


def test_the_emulated_face_goes_only_to_the_socket_that_works_the_knob(serve):
    server = serve("--sim")
    cookie = server.host_cookie()
    with (
        Client(server, "/ws/host", Cookie=cookie) as host,
        Client(server, "/ws/dial", Cookie=cookie) as holder,
        Client(server, "/ws/dial", Cookie=cookie) as onlooker,
    ):
        for _ in range(3):
            host.do("add-player")
        host.do("start", game="apple-dearie")
        host.do("use", device="screen")
        for value in (0, 0, 1):
            host.do("answer", prompt=host.view["host"]["step"]["id"], value=value)
        host.do("use", device="dial")
        holder.until(lambda view: "eyes only" in view["dial"]["text"])
        while not holder.view["dial"]["lifted"]:
            holder.do("button", down=True)
            holder.do("button", down=False)
            holder.wait(0.5)
        onlooker.until(lambda view: view["dial"]["pixels"] is None)
        face = re.compile(r"\[(skull|apple \d)\]\n\d to go")
        assert face.search(holder.view["dial"]["text"])
        assert not any(face.search(view["dial"]["text"]) for view in onlooker.views)
        onlooker.do("lift")
        holder.until(lambda view: view["dial"]["pixels"] is None)
