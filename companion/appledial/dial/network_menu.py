"""A standalone dial's pages for what a laptop would do: the Wi-Fi, and giving seats to phones."""

from collections.abc import Callable
from functools import partial

from appledial.dial.navigation import Entries, Navigation, confirm, notice
from appledial.errors import Refused
from appledial.network.wifi import Network
from appledial.players import phone_seats
from appledial.steps.prompts import Deed, Screen, choose
from appledial.store.roster import Claim


def networks(nav: Navigation, here: Deed) -> Entries:
    address = nav.address
    for network in address.networks:
        name = "Own hotspot" if network.own else network.name
        if address.moving_to == network:
            yield f"Joining: {name}", nav.go(notice, name, "Joining can take a minute.", here)
        elif network.active and not address.moving_to:
            yield f"On: {name}", nav.go(notice, "Wi-Fi", f"Phones must be on {network.name}.", here)
        elif not address.moving_to:
            yield name, nav.go(_switching, network, here)


def _switching(nav: Navigation, network: Network, back: Deed) -> Screen:
    def switch() -> None:
        nav.address.moving_to = network
        nav.table.announce(f"The table is moving to the Wi-Fi {network.name}.")

    cost = f"Every phone must then join {network.name}, and scan again."
    return confirm("Switch Wi-Fi?", cost, nav.finish(switch), back)


def claims(nav: Navigation, here: Deed) -> Entries:
    for claim in phone_seats.open_claims(nav.table).values():
        yield f"{claim.name}: {claim.code}", nav.go(_settling, claim, here)


def _settling(nav: Navigation, claim: Claim, back: Deed) -> Screen:
    if claim not in phone_seats.open_claims(nav.table).values():
        raise Refused("That phone is no longer asking.")
    settle: Callable[[bool], None] = partial(phone_seats.settle_claim, nav.table, claim.code)
    entries = [
        ("Go back", back),
        ("Yes, give the seat", nav.finish(partial(settle, True), back)),
        ("No, refuse it", nav.finish(partial(settle, False), back)),
    ]
    caption = f"Does {claim.name}'s own phone show {claim.code}?"
    return choose(
        entries, selected=None, title=f"Code {claim.code}?", caption=caption, hint="turn to choose"
    )
