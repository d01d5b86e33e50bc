"""The sockets of the table's page, the host's page and the phones: what each sees and may send."""

import msgspec
from starlette.websockets import WebSocket

from appledial.room.room import Room
from appledial.views.host import host_view
from appledial.views.public import table_view
from appledial.views.seat import seat_view
from appledial.views.shapes import TableView
from appledial.web import access, actions
from appledial.web.actions.base import Host, HostAction, Phone, PhoneAction, Ping
from appledial.web.sockets import OpenSockets, Viewer
from appledial_languages import Language


class LivePages:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._sockets = OpenSockets()
        self._public_view: TableView | None = None
        self._encoded: dict[Language, msgspec.Raw] = {}
        room.table.changed.watch(self._mark_stale)

    def _mark_stale(self) -> None:
        self._public_view = None
        self._encoded.clear()
        self._sockets.mark_stale()

    def public_view(self, language: Language) -> msgspec.Raw:
        """Built once for each change, and encoded once for each language that is being read."""
        if self._public_view is None:
            self._public_view = table_view(self._room)
        if language not in self._encoded:
            self._encoded[language] = msgspec.Raw(language.encode(self._public_view))
        return self._encoded[language]

    async def serve_watcher(self, socket: WebSocket) -> None:
        def build_view(viewer: Viewer) -> object:
            return {"table": self.public_view(viewer.language)}

        await self._sockets.serve(Viewer(socket, Ping, build_view, lambda viewer, ping: None))

    async def serve_host(self, socket: WebSocket) -> None:
        room = self._room

        def build_view(viewer: Viewer) -> object:
            return {"table": self.public_view(viewer.language), "host": host_view(room, viewer)}

        def perform(viewer: Viewer, action: HostAction) -> object:
            return Host(room, viewer).perform(action)

        viewer = Viewer(socket, actions.FROM_HOST, build_view, perform)
        try:
            await self._sockets.serve(viewer, "host")
        finally:
            room.pauses.set_for_page(viewer, on=False)  # A closed page must not hold up play.

    async def serve_phone(self, socket: WebSocket) -> None:
        room = self._room
        phone = access.phone_of(socket)
        assert phone is not None

        def build_view(viewer: Viewer) -> object:
            return {
                "table": self.public_view(viewer.language),
                "seat": seat_view(room, phone, viewer),
            }

        def perform(viewer: Viewer, action: PhoneAction) -> object:
            return Phone(room, phone, viewer).perform(action)

        viewer = Viewer(socket, actions.FROM_PHONE, build_view, perform)
        # A phone that has no seat counts as a watcher.
        group = phone if phone in room.table.roster.phones else ""
        with room.places.socket_open(phone):
            await self._sockets.serve(viewer, group)
