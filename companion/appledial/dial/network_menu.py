"""A standalone dial's pages for what a laptop would do: switching Wi-Fi, and granting claims."""

from functools import partial

from appledial.dial.navigation import Entries, Navigation, confirm, notice
from appledial.errors import Refused
from appledial.network.wifi import Network
from appledial.players.claims import Claim
from appledial.steps.screens import OnPress, Screen, choose


def networks(nav: Navigation, here: OnPress) -> Entries:
    moving_to = nav.address.moving_to
    for network in nav.address.networks:
        name = "Own hotspot" if network.is_hotspot else network.name
        if moving_to:
            if network == moving_to:
                yield (
                    f"Joining: {name}",
                    nav.link_to(notice, name, "Joining can take a minute.", here),
                )
        elif network.active:
            yield (
                f"On: {name}",
                nav.link_to(notice, "Wi-Fi", f"Phones must be on {network.name}.", here),
            )
        else:
            yield name, nav.link_to(_confirm_switch, network, here)


def _confirm_switch(nav: Navigation, network: Network, back: OnPress) -> Screen:
    def switch() -> None:
        nav.address.moving_to = network
        nav.table.announcer.say(f"The table is moving to the Wi-Fi {network.name}.")

    warning = f"Every phone must then join {network.name}, and scan again."
    return confirm("Switch Wi-Fi?", warning, nav.action(switch), back)


def claims(nav: Navigation, here: OnPress) -> Entries:
    for claim in nav.claims.pending().values():
        yield f"{claim.name}: {claim.code}", nav.link_to(_decide_claim, claim, here)


def _decide_claim(nav: Navigation, claim: Claim, back: OnPress) -> Screen:
    if claim not in nav.claims.pending().values():
        raise Refused("That phone is no longer asking.")
    grant = partial(nav.claims.decide, claim.code, grant=True)
    deny = partial(nav.claims.decide, claim.code, grant=False)
    entries = [
        ("Go back", back),
        ("Yes, give the seat", nav.action(grant, then=back)),
        ("No, refuse it", nav.action(deny, then=back)),
    ]
    caption = f"Does {claim.name}'s own phone show {claim.code}?"
    return choose(
        entries, selected=None, title=f"Code {claim.code}?", caption=caption, hint="turn to choose"
    )
