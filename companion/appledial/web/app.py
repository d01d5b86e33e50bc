"""Every route, with who may use it."""

import asyncio
import io
import json
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from appledial.decks.draft import MAX_CARD_LENGTH, MAX_DECK_BYTES
from appledial.errors import Refused, Repaired
from appledial.games.dearie.box import POINTS
from appledial.games.names import STEVE
from appledial.room import Room
from appledial.table.in_use import IDLE_AFTER
from appledial.views.host import host_view
from appledial.views.public import table_view
from appledial.views.seat import seat_view
from appledial.web import (
    access,
    actions,
    backup_routes,
    deck_export,
    history_routes,
    host_actions,
    seat_actions,
    uploads,
)
from appledial.web.access import Role
from appledial.web.responses import as_json, refuse
from appledial.web.sockets import OpenSockets, Viewer

if TYPE_CHECKING:
    from appledial.web.emulator import Emulator

STATIC = Path(__file__).parent / "static"
CONSTANTS = {
    "POINTS": POINTS,
    "IDLE_AFTER": IDLE_AFTER,
    "LARGEST_FILE": MAX_DECK_BYTES,
    "LONGEST_CARD": MAX_CARD_LENGTH,
    "LONGEST_TEXT": actions.LONGEST_TEXT,
    "STEVE": STEVE,
    "LOCAL_NAME": access.local_name(),
}
"""The facts that never change, which pages import from `/constants.js`."""
_HOST_LINK = (
    "Open the host's link that appledial printed when it started or, with a standalone dial,"
    " pair this browser from the dial's menu."
)

Endpoint = Callable[[Any], Awaitable[Any]]


class Routes:
    def __init__(self, room: Room, emulator: "Emulator | None" = None) -> None:
        self._room, self._key, self._emulator = room, room.table.host_key, emulator
        self._sockets = OpenSockets()
        self._public: msgspec.Raw | None = None
        room.table.changed.watch(self._refresh)

    def routes(self) -> list[tuple[str, str, Role, Endpoint]]:
        return [
            ("GET", "/", "anyone", _page("table.html")),
            ("GET", "/join", "anyone", self._join),
            ("GET", "/history", "anyone", _page("history.html")),
            ("GET", "/rules", "anyone", _page("rules.html")),
            ("GET", "/host", "anyone", self._swap_key),
            ("GET", "/pair/{code}", "anyone", self._pair),
            ("GET", "/qr.svg", "anyone", self._qr),
            ("GET", "/constants.js", "anyone", _constants),
            ("GET", "/api/me", "anyone", self._me),
            ("GET", "/api/table", "anyone", self._table),
            ("GET", "/api/history", "anyone", history_routes.history),
            ("GET", "/api/history/{id}", "anyone", history_routes.game),
            ("GET", "/dial", "host", _page("dial.html")),
            ("POST", "/api/box", "host", uploads.box),
            ("POST", "/api/decks", "host", uploads.decks),
            ("GET", "/api/backups", "host", backup_routes.kept),
            ("POST", "/api/restore", "host", backup_routes.restore),
            ("GET", "/export/backup", "host", backup_routes.download),
            ("GET", "/export/box.toml", "host", uploads.box_template),
            ("GET", "/export/deck.csv", "host", deck_export.deck_csv),
            ("GET", "/export/history.csv", "host", history_routes.history_csv),
            ("GET", "/export/statistics.csv", "host", history_routes.statistics_csv),
            ("GET", "/export/games/{id}.jsonl", "host", history_routes.game_record),
            ("WS", "/ws/table", "anyone", self._table_socket),
            ("WS", "/ws/seat", "phone", self._seat_socket),
            ("WS", "/ws/host", "host", self._host_socket),
            ("WS", "/ws/dial", "host", self._dial_socket),
        ]

    def app(self) -> Starlette:
        # Windows takes types from its registry, where .js is often plain text.
        for suffix, kind in {".js": "text/javascript", ".css": "text/css"}.items():
            mimetypes.add_type(kind, suffix)
        routes: list[BaseRoute] = [Mount("/static", StaticFiles(directory=STATIC))]
        for method, path, role, endpoint in self.routes():
            guarded = self._only(role, endpoint)
            routes.append(
                WebSocketRoute(path, guarded)
                if method == "WS"
                else Route(path, guarded, methods=[method])
            )
        guard = Middleware(access.Guard, address=self._room.address)
        app = Starlette(routes=routes, middleware=[guard], exception_handlers={404: _not_found})
        app.state.table = self._room.table
        app.state.reading_deck = asyncio.Lock()
        app.state.telling_game = asyncio.Lock()
        return app

    def _refresh(self) -> None:
        self._public = None
        self._sockets.refresh()

    def _only(self, role: Role, endpoint: Endpoint) -> Endpoint:
        async def guarded(connection: Request | WebSocket) -> Response | None:
            allowed = access.has_role(connection, self._key, role)
            if isinstance(connection, WebSocket):
                await (endpoint(connection) if allowed else connection.close())
                return None
            if not allowed:
                return refuse(connection, f"Only the host can do that. {_HOST_LINK}", 403)
            try:
                response = await _answer(endpoint, connection)
            except Refused as refusal:
                return refuse(connection, str(refusal), 400)
            except asyncio.CancelledError:  # Only uvicorn does this, when it has waited enough.
                return refuse(connection, "The table is stopping. Try again once it is back.", 503)
            return response

        return guarded

    def _public_view(self) -> msgspec.Raw:
        """Built and encoded once for each change, however many are watching."""
        if self._public is None:
            self._public = msgspec.Raw(msgspec.json.encode(table_view(self._room)))
        return self._public

    async def _join(self, request: Request) -> Response:
        response = FileResponse(STATIC / "phone.html", headers={"Cache-Control": "no-store"})
        if access.phone_of(request) is None:
            access.make_phone(response)
        return response

    async def _swap_key(self, request: Request) -> Response:
        if not self._key.matches(request.query_params.get("key", "")):
            return refuse(request, f"That is not this table's host link. {_HOST_LINK}", 403)
        return self._as_host()

    async def _pair(self, request: Request) -> Response:
        if not self._room.table.pair_host(request.path_params["code"]):
            return refuse(request, "That code has expired. Pair again from the dial's menu.", 403)
        return self._as_host()

    def _as_host(self) -> Response:
        """The redirect takes the key out of the address bar, which may be on a TV."""
        response = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
        access.make_host(response, self._key)
        return response

    async def _qr(self, request: Request) -> Response:
        import segno  # Only a table with phones needs it.

        url = self._room.address.join_url()
        if url is None:
            return refuse(request, "The host has not let phones in.", 404)
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="#fff", border=3, omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _me(self, request: Request) -> Response:
        return as_json({"host": access.is_host(request, self._key)})

    async def _table(self, request: Request) -> Response:
        return as_json(self._public_view())

    async def _table_socket(self, socket: WebSocket) -> None:
        viewer = Viewer(
            socket, actions.TableAction, lambda _: {"table": self._public_view()}, lambda *_: None
        )
        await self._sockets.admit(viewer)

    async def _host_socket(self, socket: WebSocket) -> None:
        room = self._room
        viewer = Viewer(
            socket,
            actions.HostAction,
            lambda me: {"table": self._public_view(), "host": host_view(room, me)},
            lambda me, action: host_actions.perform(room, me, action),
        )
        try:
            await self._sockets.admit(viewer, "host")
        finally:
            room.pause(viewer, False)

    async def _seat_socket(self, socket: WebSocket) -> None:
        room, phone = self._room, access.phone_of(socket)
        assert phone is not None
        viewer = Viewer(
            socket,
            actions.SeatAction,
            lambda me: {"table": self._public_view(), "seat": seat_view(room, phone, me)},
            lambda me, action: seat_actions.perform(room, phone, me, action),
        )
        with room.phone_connected(phone):
            await self._sockets.admit(viewer, phone if phone in room.table.roster.phones else "")

    async def _dial_socket(self, socket: WebSocket) -> None:
        await (self._emulator.serve(socket) if self._emulator else socket.close())


async def _answer(endpoint: Endpoint, request: Request) -> Response:
    """A request that only reads is tried again after a repair. An upload's body has been spent."""
    try:
        response: Response = await endpoint(request)
    except Repaired:
        if request.method == "POST":
            raise
        response = await endpoint(request)
    return response


async def _not_found(request: Request, error: Exception) -> Response:
    return refuse(request, "There is no such page at this table.", 404)


async def _constants(request: Request) -> Response:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in CONSTANTS.items())
    return Response("".join(lines), media_type="text/javascript")


def _page(name: str) -> Endpoint:
    async def page(request: Request) -> Response:
        return FileResponse(STATIC / name)

    return page
