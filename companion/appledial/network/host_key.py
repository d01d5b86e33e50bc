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
    """A code of six digits that makes one phone a host.

    A few wrong guesses cancel the code, and only the dial's holder can ask for another. If a new
    code came by itself, a program could go on guessing until it won.
    """

    def __init__(self) -> None:
        self.used = False
        self.renew()

    def renew(self) -> None:
        self.code = f"{secrets.randbelow(1_000_000):06}"
        self._wrong_guesses = 0

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    @property
    def cancelled(self) -> bool:
        return self._wrong_guesses >= _PAIRING_TRIES

    def accept(self, given: str) -> bool:
        """Use the code up, if `given` is the code. Otherwise count a wrong guess."""
        if self.used or self.cancelled:
            return False
        digits = "".join(character for character in given if character.isdecimal())
        if matches(digits, self.code):
            self.used = True
        else:
            self._wrong_guesses += 1
        return self.used
