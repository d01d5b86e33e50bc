"""A host or a guest with no browser, for the parts of a journey that are not under test."""

from tests.support.clients import Client, fetch


class Remote:
    """Each message has a socket to itself, so a restart of the server changes nothing here."""

    def __init__(self, server, cookie, role):
        self._server, self._cookie, self._role = server, cookie, role

    def do(self, action, **fields):
        """Returns the newest view."""
        with Client(self._server, f"/ws/{self._role}", Cookie=self._cookie) as client:
            round_key = (client.view["table"]["game"] or {}).get("round_key")
            client.do(action, **{"round_key": round_key, **fields})
            return client.view

    def use_deck(self, prompts, answers):
        """Upload these cards, and play with them alone."""
        body = "\n".join(("[prompts]", *prompts, "[answers]", *answers)).encode()
        response = fetch(
            self._server, "/api/decks?name=ours.txt", "POST", body, Cookie=self._cookie
        )
        assert response.status == 200, response.body
        for pack in self.do("ping")["host"]["packs"]:
            self.do("choose-pack", pack=pack["id"], chosen=not pack["builtin"])


def host_of(server):
    return Remote(server, server.host_cookie(), "host")


def guest_at(server, name):
    guest = Remote(server, server.phone_cookie(), "seat")
    guest.do("sit", name=name)
    return guest
