"""The emulated dial in the host's browser: its pixels, its knob and its cover."""

import asyncio

from starlette.websockets import WebSocket

from appledial.room import Room
from appledial.web import actions
from appledial.web.sockets import OpenSockets, Viewer
from appledial_firmware.protocol import Direction, is_secret
from appledial_firmware.sim import LiveDial


class Emulator:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._sockets = OpenSockets()
        self._lifted: Viewer | None = None
        self._pressing: Viewer | None = None
        self._who = ""
        loop = asyncio.get_running_loop()
        self.dial = LiveDial(on_change=lambda: loop.call_soon_threadsafe(self.refresh))
        room.table.changed.watch(self.refresh)

    def refresh(self) -> None:
        prompt = self._room.link.prompt
        who = prompt.who if prompt else ""
        if not self._private() or who != self._who:
            self._lifted, self._who = None, who
        self._sockets.refresh()

    async def serve(self, socket: WebSocket) -> None:
        viewer = Viewer(socket, actions.DialAction, self._view, self._act, per_second=100)
        try:
            await self._sockets.admit(viewer, "host")
        finally:
            if self._pressing is viewer:
                self.dial.button(False)

    def _private(self) -> bool:
        prompt = self._room.link.prompt
        return prompt is not None and (isinstance(prompt, Direction) or is_secret(prompt))

    def _view(self, viewer: Viewer) -> object:
        snapshot, lifted = self.dial.snapshot(), self._lifted is viewer
        shown = lifted or not snapshot.secret
        return {
            "dial": {
                "pixels": snapshot.pixels if shown else None,
                "text": snapshot.text if shown else "",
                "brightness": snapshot.brightness,
                "private": self._private() or snapshot.secret,
                "lifted": lifted,
                "who": self._who,
            }
        }

    def _act(self, viewer: Viewer, action: actions.DialAction) -> None:
        match action:
            case actions.Turn():
                self.dial.turn(action.clicks)
            case actions.Button():
                self._pressing = viewer if action.down else None
                self.dial.button(action.down)
            case actions.Lift():
                self._lifted = viewer
                self.refresh()
            case actions.Cover() if self._lifted is viewer:
                self._lifted = None
                self.refresh()
