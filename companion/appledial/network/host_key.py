"""What makes a browser the host: the key, or on a standalone dial a one-use pairing code."""

import secrets

from appledial.store.database_file import DatabaseFile

_PAIRING_TRIES = 5


class HostKey:
    def __init__(self, database: DatabaseFile) -> None:
        self.secret = database.setting("host_key", "")
        if not self.secret:
            self.secret = secrets.token_urlsafe(24)
            self.save_in(database)
        self._code: str | None = None
        self._tries = 0
        self._paired = False

    def save_in(self, database: DatabaseFile) -> None:
        with database.transaction():
            database.save_setting("host_key", self.secret)

    def matches(self, given: str) -> bool:
        return _same(given, self.secret)

    def pairing_code(self) -> str | None:
        """It makes one phone a host; `None` once one has used it."""
        if self._code is None and not self._paired:
            self._code, self._tries = secrets.token_hex(5), 0
        return self._code

    def pair(self, given: str) -> bool:
        if self._code is None:
            return False
        self._paired = _same(given, self._code)
        self._tries += 1
        if self._paired or self._tries >= _PAIRING_TRIES:
            self._code = None
        return self._paired

    def stop_pairing(self) -> None:
        """A code lasts only while the dial shows it."""
        self._code, self._paired = None, False


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
