"""The dial's QR codes: the Wi-Fi, the table's address, and pairing a host's phone."""

from appledial.dial.navigation import Navigation, notice
from appledial.errors import Refused
from appledial.steps.prompts import Deed, Screen, show
from appledial_firmware.protocol import Code

_NO_NETWORK = "No Wi-Fi", "Phones cannot reach the table. Check its Wi-Fi."


def join_codes(nav: Navigation, back: Deed) -> Screen:
    """The network's code if the table has a hotspot, and then the table's."""
    if (wifi := nav.address.wifi) is None:
        return _table_code(nav, "Scan it", back)
    caption, code = f"{wifi.name}\n{wifi.password}", Code(wifi.code)
    then = nav.go(_table_code, "2. Table", back)
    return show(then, title="1. Wi-Fi", caption=caption, picture=code, hint="press: next")


def _table_code(nav: Navigation, title: str, back: Deed) -> Screen:
    url = nav.address.join_url()
    if url is None or nav.address.offline:
        return notice(nav, *_NO_NETWORK, back)
    advice = "\nAndroid: stay connected" if nav.address.wifi else ""
    return notice(nav, title, url.removeprefix("http://") + advice, back, Code(url))


def pairing_code(nav: Navigation) -> Screen:
    if nav.address.offline:
        return notice(nav, *_NO_NETWORK, nav.close)
    if (code := nav.table.host_key.pairing_code()) is None:
        raise Refused("The code has been used.")
    url = nav.address.url(f"/pair/{code}")
    return notice(nav, "Pair", "Host's phone only.", nav.close, Code(url))
