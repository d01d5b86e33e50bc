"""The dial's QR codes: the Wi-Fi, the table's address, and pairing a host's phone."""

from appledial.dial.navigation import Navigation, notice
from appledial.errors import Refused
from appledial.network.host_key import Pairing
from appledial.steps.screens import OnPress, Screen, choose, show
from appledial_firmware.protocol import Code


def join_codes(nav: Navigation, back: OnPress) -> Screen:
    """The QR code for joining the hotspot, if there is one, and then the table's address."""
    hotspot = nav.address.hotspot
    if hotspot is None:
        return _table_code(nav, "Scan it", back)
    return show(
        nav.link_to(_table_code, "2. Table", back),
        title="1. Wi-Fi",
        caption=f"{hotspot.name}\n{hotspot.password}",
        picture=Code(hotspot.qr_text),
        hint="press: next",
    )


def _table_code(nav: Navigation, title: str, back: OnPress) -> Screen:
    url = nav.address.join_url()
    if url is None or nav.address.offline:
        return _no_network(nav, back)
    caption = url.removeprefix("http://")
    if nav.address.hotspot:  # Android offers to leave a network that has no internet.
        caption += "\nAndroid: stay connected"
    return notice(nav, title, caption, back, Code(url))


def begin_pairing(nav: Navigation) -> OnPress:
    """A press that makes a new pairing code, and shows it."""

    def make_code() -> None:
        nav.pairing = Pairing()

    return nav.action(make_code, then=nav.link_to(pairing_code))


def pairing_code(nav: Navigation, to_type: bool = False) -> Screen:
    """The QR code and then, for a phone that cannot scan it, what to type instead."""
    if nav.address.offline:
        return _no_network(nav, nav.close)
    if nav.pairing.used:
        raise Refused("The code has been used.")
    if nav.pairing.cancelled:
        caption = "Too many wrong codes were typed."
        entries = [("Show a new code", begin_pairing(nav)), ("Back", nav.close)]
        return choose(entries, selected=None, title="Pair", caption=caption, hint="turn to choose")
    if to_type:
        address = nav.address.url("/pair").removeprefix("http://")
        caption = f"{address}\nCode: {nav.pairing.spaced_code}"
        return notice(nav, "Or type this in", caption, nav.close)
    return show(
        nav.link_to(pairing_code, to_type=True),
        title="Pair",
        caption=f"Host only:\n{nav.pairing.spaced_code}",
        picture=Code(nav.address.url(f"/pair/{nav.pairing.code}")),
        hint="press: next",
    )


def _no_network(nav: Navigation, back: OnPress) -> Screen:
    return notice(nav, "No Wi-Fi", "Phones cannot reach the table. Check its Wi-Fi.", back)
