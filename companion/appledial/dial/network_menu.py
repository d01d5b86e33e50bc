"""A standalone dial's pages for what a laptop would do: switching Wi-Fi, and granting claims."""

from functools import partial

from appledial.dial.navigation import Entries, Navigation, confirm, notice
from appledial.dial.words import TURN_TO_CHOOSE
from appledial.errors import Refused
from appledial.network.wifi import Network
from appledial.players.claims import Claim
from appledial.steps.screens import OnPress, Screen, choose
from appledial_languages import msg, verbatim


def networks(nav: Navigation, here: OnPress) -> Entries:
    moving_to = nav.address.moving_to
    for network in nav.address.networks:
        name = msg("Own hotspot") if network.is_hotspot else verbatim(network.name)
        if moving_to:
            if network == moving_to:
                yield (
                    msg("Joining: {network}", network=name),
                    nav.link_to(notice, name, msg("Joining can take a minute."), here),
                )
        elif network.active:
            advice = msg("Phones must be on {network}.", network=network.name)
            # Translators: The Wi-Fi network that the dial is on now.
            label = msg("On: {network}", network=name)
            yield label, nav.link_to(notice, msg("Wi-Fi"), advice, here)
        else:
            yield name, nav.link_to(_confirm_switch, network, here)


def _confirm_switch(nav: Navigation, network: Network, back: OnPress) -> Screen:
    def switch() -> None:
        nav.address.moving_to = network
        nav.table.announcer.say(
            msg("The table is moving to the Wi-Fi {network}.", network=network.name)
        )

    warning = msg("Every phone must then join {network}, and scan again.", network=network.name)
    return confirm(msg("Switch Wi-Fi?"), warning, nav.action(switch), back)


def claims(nav: Navigation, here: OnPress) -> Entries:
    for claim in nav.claims.pending().values():
        yield verbatim(f"{claim.name}: {claim.code}"), nav.link_to(_decide_claim, claim, here)


def _decide_claim(nav: Navigation, claim: Claim, back: OnPress) -> Screen:
    if claim not in nav.claims.pending().values():
        raise Refused(msg("That phone is no longer asking."))
    grant = partial(nav.claims.decide, claim.code, grant=True)
    deny = partial(nav.claims.decide, claim.code, grant=False)
    entries = [
        (msg("Go back"), back),
        (msg("Yes, give the seat"), nav.action(grant, then=back)),
        (msg("No, refuse it"), nav.action(deny, then=back)),
    ]
    caption = msg("Does {name}'s own phone show {code}?", name=claim.name, code=claim.code)
    title = msg("Code {code}?", code=claim.code)
    return choose(entries, selected=None, title=title, caption=caption, hint=TURN_TO_CHOOSE)
