"""The dial's QR codes: the Wi-Fi, the table's address, and pairing a host's phone."""

from functools import partial

from appledial.dial.navigation import Navigation, Page
from appledial.errors import Refused
from appledial.steps.prompts import Screen, show
from appledial.table.join_address import JoinAddress
from appledial_firmware.protocol import Code


class JoinCodes:
    def __init__(self, nav: Navigation, address: JoinAddress) -> None:
        self._nav, self._address = nav, address

    def codes(self, back: Page | None) -> Screen:
        """The network's code if the table has a hotspot, and then the table's."""
        wifi = self._address.wifi
        if wifi is None:
            return self._table_code(back)
        caption, code = f"{wifi.name}\n{wifi.password}", Code(wifi.code)
        then = self._nav.go(partial(self._table_code, back))
        return show(then, title="1. Wi-Fi", caption=caption, picture=code, hint="press: next")

    def pair(self) -> Screen:
        if self._nav.table.playing:
            raise Refused("A host's phone is paired between games.")
        if self._address.offline:
            return self._no_network(None)
        code = self._nav.table.host_key.pairing_code()
        if code is None:
            return self._nav.notice("Paired", "That phone is now a host.", None)
        url = self._address.url(f"/pair/{code}")
        return self._nav.notice("Pair", "For the host's phone only.", None, Code(url))

    def _table_code(self, back: Page | None) -> Screen:
        url = self._address.join_url()
        if url is None or self._address.offline:
            return self._no_network(back)
        title = "2. Table" if self._address.wifi else "Scan to join"
        return self._nav.notice(title, url.removeprefix("http://"), back, Code(url))

    def _no_network(self, back: Page | None) -> Screen:
        caption = "The table is on no network, so phones cannot reach it. Check its Wi-Fi."
        return self._nav.notice("No Wi-Fi", caption, back)
