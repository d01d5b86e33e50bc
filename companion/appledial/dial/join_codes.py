"""The dial's QR codes: the Wi-Fi, the table's address, and pairing a host's phone."""

from appledial.dial.navigation import Navigation, notice
from appledial.dial.words import BACK, PRESS_FOR_NEXT, TURN_TO_CHOOSE
from appledial.errors import Refused
from appledial.network.host_key import Pairing
from appledial.steps.screens import OnPress, Screen, choose, show
from appledial_firmware.protocol import Code
from appledial_languages import Message, in_a_row, msg, verbatim

# Translators: To pair a host's phone. A title beside a QR code on the dial: about 12 characters.
_PAIR = msg("Pair")


def join_codes(nav: Navigation, back: OnPress) -> Screen:
    """The QR code for joining the hotspot, if there is one, and then the table's address."""
    hotspot = nav.address.hotspot
    if hotspot is None:
        # Translators: A title beside a QR code on the dial. About 12 characters.
        return _table_code(nav, msg("Scan it"), back)
    return show(
        # Translators: The second QR code, which opens the table's page. About 12 characters.
        nav.link_to(_table_code, msg("2. Table"), back),
        title=msg("1. Wi-Fi"),
        caption=verbatim(f"{hotspot.name}\n{hotspot.password}"),
        picture=Code(hotspot.qr_text),
        hint=PRESS_FOR_NEXT,
    )


def _table_code(nav: Navigation, title: Message, back: OnPress) -> Screen:
    url = nav.address.join_url()
    if url is None or nav.address.offline:
        return _no_network(nav, back)
    caption = verbatim(url.removeprefix("http://"))
    if nav.address.hotspot:  # Android offers to leave a network that has no internet.
        # Translators: Beside a QR code on the dial. Two lines of about 13 characters.
        caption = in_a_row(caption, msg("Android: stay connected"), between="\n")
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
        raise Refused(msg("The code has been used."))
    if nav.pairing.cancelled:
        caption = msg("Too many wrong codes were typed.")
        entries = [(msg("Show a new code"), begin_pairing(nav)), (BACK, nav.close)]
        return choose(entries, selected=None, title=_PAIR, caption=caption, hint=TURN_TO_CHOOSE)
    if to_type:
        address = nav.address.url("/pair").removeprefix("http://")
        code = msg("Code: {code}", code=nav.pairing.spaced_code)
        caption = in_a_row(verbatim(address), code, between="\n")
        return notice(nav, msg("Or type this in"), caption, nav.close)
    return show(
        nav.link_to(pairing_code, to_type=True),
        title=_PAIR,
        caption=msg("Host only:\n{code}", code=nav.pairing.spaced_code),
        picture=Code(nav.address.url(f"/pair/{nav.pairing.code}")),
        hint=PRESS_FOR_NEXT,
    )


def _no_network(nav: Navigation, back: OnPress) -> Screen:
    return notice(
        nav, msg("No Wi-Fi"), msg("Phones cannot reach the table. Check its Wi-Fi."), back
    )
