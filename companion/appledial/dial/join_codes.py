"""The dial's QR codes: the Wi-Fi, the table's address, and pairing a host's phone."""

from functools import partial

from appledial.dial.navigation import Navigation, Page
from appledial.errors import Refused
from appledial.steps.prompts import Screen, show
from appledial.table.join_address import Door
from appledial_firmware.protocol import Code


class JoinCodes:
    def __init__(self, pages: Navigation, door: Door) -> None:
        self._pages, self._door = pages, door

    def codes(self, back: Page | None) -> Screen:
        """The network's code if the table has a hotspot, and then the table's."""
        wifi = self._door.wifi
        if wifi is None:
            return self._address(back)
        caption, code = f"{wifi.name}\n{wifi.password}", Code(wifi.code)
        then = self._pages.go(partial(self._address, back))
        return show(then, title="1. Wi-Fi", caption=caption, picture=code, hint="press: next")

    def pair(self) -> Screen:
        if self._pages.table.playing:
            raise Refused("A host's phone is paired between games.")
        if self._door.offline:
            return self._no_network(None)
        url = self._door.pairing_url()
        if url is None:
            return self._pages.notice("Paired", "That phone is now a host.", None)
        return self._pages.notice("Pair", "For the host's phone only.", None, Code(url))

    def _address(self, back: Page | None) -> Screen:
        url = self._door.join_url()
        if url is None or self._door.offline:
            return self._no_network(back)
        title = "2. Table" if self._door.wifi else "Scan to join"
        return self._pages.notice(title, url.removeprefix("http://"), back, Code(url))

    def _no_network(self, back: Page | None) -> Screen:
        caption = "The table is on no network, so phones cannot reach it. Check its Wi-Fi."
        return self._pages.notice("No Wi-Fi", caption, back)
