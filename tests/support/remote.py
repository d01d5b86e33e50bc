"""A host or a guest with no browser, for the parts of a journey that are not under test."""

from tests.support.clients import Client, fetch, host_client


class Remote:
    """Each message has a socket to itself, so a restart of the server changes nothing here."""

    def __init__(self, server, cookie, role):
        self._server, self.cookie, self._role = server, cookie, role

    def do(self, action, **fields):
        """Returns the newest view."""
        with Client(self._server, f"/ws/{self._role}", Cookie=self.cookie) as client:
            round_key = (client.view["table"]["game"] or {}).get("round_key")
            client.do(action, **{"round_key": round_key, **fields})
            return client.view

    def seat(self):
        return self.do("ping")["seat"]

    def play_brown_card(self):
        self.do("play-brown", card=self.seat()["brown_cards"][0]["id"])

    def hand_in(self):
        view = self.do("ping")
        cards = view["seat"]["hand"][: view["table"]["game"]["blanks"]]
        self.do("hand-in", cards=[card["id"] for card in cards])


def host_of(server):
    return Remote(server, server.host_cookie(), "host")


def phone_at(server):
    return Remote(server, server.phone_cookie(), "seat")


def guest_at(server, name):
    guest = phone_at(server)
    guest.do("sit", name=name)
    return guest


def upload(server, route, name, body):
    response = fetch(server, f"{route}?name={name}", "POST", body, Cookie=server.host_cookie())
    assert response.status == 200, response.body


def use_deck(server, prompts, answers):
    """Upload these cards, and play with them alone."""
    body = "\n".join(("[prompts]", *prompts, "[answers]", *answers)).encode()
    upload(server, "/api/decks", "ours.txt", body)
    with host_client(server) as host:
        for pack in host.view["host"]["packs"]:
            host.do("choose-pack", pack=pack["id"], chosen=not pack["builtin"])


def begin(server, game, names=("Ana", "Ben", "Cy"), **house):
    with host_client(server) as host:
        host.do("set-house", house=house)
        for name in names:
            host.do("add-player", name=name)
        host.do("start", game=game, first=names[0])
