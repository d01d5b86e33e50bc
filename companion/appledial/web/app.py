"""Every route, with who may use it."""

import asyncio
import io
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from appledial.errors import Refused, Repaired
from appledial.room.room import Room
from appledial.web import (
    access,
    backup_routes,
    box_routes,
    constants,
    deck_routes,
    history_routes,
    host_routes,
    languages,
)
from appledial.web.access import Role
from appledial.web.host_routes import HOW_TO_BE_HOST
from appledial.web.live_pages import LivePages
from appledial.web.pages import page
from appledial.web.responses import as_json, refuse
from appledial_languages import in_a_row, msg

if TYPE_CHECKING:
    from appledial.web.emulator import Emulator

STATIC = Path(__file__).parent / "static"

Endpoint = Callable[[Any], Awaitable[Any]]


class Routes:
    def __init__(self, room: Room, emulator: "Emulator | None" = None) -> None:
        self._room = room
        self._emulator = emulator
        self._host_key = room.table.settings.host_key
        self._pages = LivePages(room)

    def routes(self) -> list[tuple[str, str, Role, Endpoint]]:
        return [
            ("GET", "/", "anyone", _page("table.html")),
            ("GET", "/join", "anyone", self._phone_page),
            ("GET", "/history", "anyone", _page("history.html")),
            ("GET", "/rules", "anyone", _page("rules.html")),
            ("GET", "/too-old", "anyone", _page("too_old.html")),
            ("GET", "/host", "anyone", host_routes.open_host_link),
            ("GET", "/pair", "anyone", host_routes.pairing_form),
            ("GET", "/pair/{code}", "anyone", host_routes.pairing_form),
            ("POST", "/pair", "anyone", host_routes.pair),
            ("GET", "/qr.svg", "anyone", self._join_qr_code),
            ("GET", "/constants.js", "anyone", constants.script),
            ("GET", "/words.js", "anyone", languages.words_script),
            ("GET", "/api/me", "anyone", self._who_am_i),
            ("GET", "/api/table", "anyone", self._public_view),
            ("GET", "/api/history", "anyone", history_routes.history),
            ("GET", "/api/history/{id}", "anyone", history_routes.game),
            ("GET", "/dial", "host", _page("dial.html")),
            ("POST", "/api/box", "host", box_routes.upload),
            ("POST", "/api/decks", "host", deck_routes.upload),
            ("GET", "/api/backups", "host", backup_routes.list_backups),
            ("POST", "/api/restore", "host", backup_routes.restore),
            ("GET", "/export/backup", "host", backup_routes.download),
            ("GET", "/export/box.toml", "host", box_routes.download_ours),
            ("GET", "/export/deck.csv", "host", deck_routes.download_csv),
            ("GET", "/export/history.csv", "host", history_routes.history_csv),
            ("GET", "/export/statistics.csv", "host", history_routes.statistics_csv),
            ("GET", "/export/games/{id}.jsonl", "host", history_routes.game_record),
            ("WS", "/ws/table", "anyone", self._pages.serve_watcher),
            ("WS", "/ws/seat", "phone", self._pages.serve_phone),
            ("WS", "/ws/host", "host", self._pages.serve_host),
            ("WS", "/ws/dial", "host", self._serve_emulator),
        ]

    def app(self) -> Starlette:
        # Windows takes media types from its registry, where .js is often plain text.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        routes: list[BaseRoute] = [Mount("/static", StaticFiles(directory=STATIC))]
        for method, path, role, endpoint in self.routes():
            if method == "WS":
                routes.append(WebSocketRoute(path, self._guard_socket(role, endpoint)))
            else:
                routes.append(Route(path, self._guard_request(role, endpoint), methods=[method]))
        guard = Middleware(access.Guard, address=self._room.address)
        app = Starlette(routes=routes, middleware=[guard], exception_handlers={404: _not_found})
        app.state.room = self._room
        app.state.table = self._room.table
        app.state.deck_upload_lock = asyncio.Lock()
        app.state.replay_lock = asyncio.Lock()
        return app

    def _guard_socket(self, role: Role, endpoint: Endpoint) -> Endpoint:
        async def guarded(socket: WebSocket) -> None:
            if access.has_role(socket, self._host_key, role):
                await endpoint(socket)
            else:
                await socket.close()

        return guarded

    def _guard_request(self, role: Role, endpoint: Endpoint) -> Endpoint:
        """Checks the role, and turns a refusal into a response."""

        async def guarded(request: Request) -> Response:
            if not access.has_role(request, self._host_key, role):
                why = in_a_row(msg("Only the host can do that."), HOW_TO_BE_HOST)
                return refuse(request, why, 403)
            try:
                languages.check_language_exists(request)
                return await _retry_after_repair(endpoint, request)
            except Refused as refusal:
                return refuse(request, refusal.message, 400)
            except asyncio.CancelledError:  # Only uvicorn cancels a request, when it is stopping.
                why = msg("The table is stopping. Try again once it is back.")
                return refuse(request, why, 503)

        return guarded

    async def _phone_page(self, request: Request) -> Response:
        response = page(request, "phone.html")
        if access.phone_of(request) is None:
            access.make_phone(response)
        return response

    async def _join_qr_code(self, request: Request) -> Response:
        import segno  # Imported late, since only a table with phones needs it.

        url = self._room.address.join_url()
        if url is None:
            return refuse(request, msg("The host has not let phones in."), 404)
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="#fff", border=3, omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _who_am_i(self, request: Request) -> Response:
        return as_json(request, {"host": access.is_host(request, self._host_key)})

    async def _public_view(self, request: Request) -> Response:
        return as_json(request, self._pages.public_view(languages.language_of(request)))

    async def _serve_emulator(self, socket: WebSocket) -> None:
        if self._emulator:
            await self._emulator.serve(socket)
        else:
            await socket.close()


async def _retry_after_repair(endpoint: Endpoint, request: Request) -> Response:
    try:
        response: Response = await endpoint(request)
    except Repaired:
        if request.method == "POST":  # An upload's body cannot be read twice.
            raise
        response = await endpoint(request)
    return response


async def _not_found(request: Request, error: Exception) -> Response:
    return refuse(request, msg("There is no such page at this table."), 404)


def _page(name: str) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return page(request, name)

    return endpoint
