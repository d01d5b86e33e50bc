"""What makes a browser the host.

On a laptop the host opens a link that holds the host key. A standalone dial has nowhere to print
that link, so it shows a pairing code that one phone can swap for the key.
"""

import secrets

_PAIRING_TRIES = 5


def new_host_key() -> str:
    return secrets.token_urlsafe(24)


def matches(given: str, secret: str) -> bool:
    """Compare in constant time."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Pairing:
    """A code that makes one phone a host. A few wrong guesses replace it with a new code."""

    def __init__(self) -> None:
        self.used = False
        self.renew()

    def renew(self) -> None:
        self.code = secrets.token_hex(5)
        self._wrong_guesses = 0

    def accept(self, given: str) -> bool:
        """Use the code up, if `given` is the code. Otherwise count a wrong guess."""
        if self.used:
            return False
        if matches(given, self.code):
            self.used = True
            return True
        self._wrong_guesses += 1
        if self._wrong_guesses >= _PAIRING_TRIES:
            self.renew()
        return False
