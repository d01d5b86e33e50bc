"""The emulated dial in the host's browser: its pixels, its knob and its cover.

The cover is the firmware's own. What it opens on goes only to the page that last worked the knob,
and any other page shows a lid in its place, so there is never more than one thing to lift.
"""

import asyncio

from starlette.websockets import WebSocket

from appledial.room import Room
from appledial.web import actions
from appledial.web.sockets import OpenSockets, Viewer
from appledial_firmware.protocol import Direction
from appledial_firmware.sim import LiveDial


class Emulator:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._sockets = OpenSockets()
        self._holder: Viewer | None = None
        self._pressing: Viewer | None = None
        loop = asyncio.get_running_loop()
        self.dial = LiveDial(on_change=lambda: loop.call_soon_threadsafe(self._sockets.refresh))
        room.table.changed.watch(self._sockets.refresh)

    async def serve(self, socket: WebSocket) -> None:
        viewer = Viewer(socket, actions.DialAction, self._view, self._act, per_second=100)
        try:
            await self._sockets.admit(viewer, "host")
        finally:
            if self._pressing is viewer:
                self.dial.button(False)

    def _view(self, viewer: Viewer) -> object:
        snapshot, prompt = self.dial.snapshot(), self._room.link.prompt
        lifted = snapshot.secret and self._holder is viewer
        shown = lifted or not snapshot.secret
        return {
            "dial": {
                "pixels": snapshot.pixels if shown else None,
                "text": snapshot.text if shown else "",
                "brightness": snapshot.brightness,
                "private": snapshot.secret or isinstance(prompt, Direction),
                "lifted": lifted,
                "who": prompt.who if prompt else "",
            }
        }

    def _act(self, viewer: Viewer, action: actions.DialAction) -> None:
        match action:
            case actions.Turn():
                self._hand_to(viewer)
                self.dial.turn(action.clicks)
            case actions.Button():
                self._pressing = viewer if action.down else None
                if action.down:
                    self._hand_to(viewer)
                self.dial.button(action.down)
            case actions.Lift():
                self._hand_to(viewer)
            case actions.Cover() if self._holder is viewer:
                self._hand_to(None)

    def _hand_to(self, viewer: Viewer | None) -> None:
        self._holder = viewer
        self._sockets.refresh()
