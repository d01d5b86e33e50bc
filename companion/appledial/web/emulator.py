"""The emulated dial in the host's browser: its pixels, its knob and its button.

The firmware covers and uncovers a secret as it would on a real dial. But several pages may show the
emulator, so an uncovered secret is sent only to the holder, which is the page that last turned the
knob, pressed it or lifted the page's own cover. Every other page shows that cover instead.
"""

import asyncio
from typing import Annotated

from msgspec import Meta
from starlette.websockets import WebSocket

from appledial.room.room import Room
from appledial.web.actions.base import Action, Ping
from appledial.web.actions.step import Cover, Lift
from appledial.web.sockets import OpenSockets, Viewer
from appledial_firmware.protocol import Direction
from appledial_firmware.sim import LiveDial


class Turn(Action):
    clicks: Annotated[int, Meta(ge=-30, le=30)]
    """Negative is counterclockwise."""


class Button(Action):
    down: bool


DialAction = Ping | Lift | Cover | Turn | Button


class Emulator:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._sockets = OpenSockets()
        self._holder: Viewer | None = None
        self._button_held_by: Viewer | None = None
        loop = asyncio.get_running_loop()
        self.dial = LiveDial(on_change=lambda: loop.call_soon_threadsafe(self._sockets.mark_stale))
        room.table.changed.watch(self._sockets.mark_stale)

    async def serve(self, socket: WebSocket) -> None:
        viewer = Viewer(socket, DialAction, self._build_view, self._perform, per_second=100)
        try:
            await self._sockets.serve(viewer, "host")
        finally:
            if self._button_held_by is viewer:
                self.dial.button(False)

    def _build_view(self, viewer: Viewer) -> object:
        snapshot = self.dial.snapshot()
        prompt = self._room.link.prompt
        is_holder = self._holder is viewer
        may_see = is_holder or not snapshot.secret
        return {
            "dial": {
                "pixels": snapshot.pixels if may_see else None,
                "text": snapshot.text if may_see else "",
                "brightness": snapshot.brightness,
                # The page does not animate a private turn, since the direction of a spin is secret.
                "private": snapshot.secret or isinstance(prompt, Direction),
                "lifted": snapshot.secret and is_holder,
                "who": prompt.who if prompt else "",
            }
        }

    def _perform(self, viewer: Viewer, action: DialAction) -> None:
        match action:
            case Turn():
                self._hand_to(viewer)
                self.dial.turn(action.clicks)
            case Button(down=True):
                self._button_held_by = viewer
                self._hand_to(viewer)
                self.dial.button(True)
            case Button(down=False):
                self._button_held_by = None
                self.dial.button(False)
            case Lift():
                self._hand_to(viewer)
            case Cover() if self._holder is viewer:
                self._hand_to(None)

    def _hand_to(self, viewer: Viewer | None) -> None:
        self._holder = viewer
        self._sockets.mark_stale()
