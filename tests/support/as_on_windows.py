"""`appledial`, with the two ways in which Python's sockets differ on Windows.

The default event loop closes a listener when accepting one connection fails, and select() takes at
most 512 sockets. Here, accepting fails for a client whose address is `RESETTING`.
"""

import asyncio
import errno
import selectors
import socket

from appledial.cli import main

RESETTING = "127.0.0.2"
_accept = socket.socket.accept


class LikeTheProactor(asyncio.SelectorEventLoop):
    pass


class SmallSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


def accept(listener):
    connection, address = _accept(listener)
    if address[0] != RESETTING:
        return connection, address
    connection.close()
    if isinstance(asyncio.get_running_loop(), LikeTheProactor):
        listener.close()
    raise ConnectionResetError(errno.ECONNRESET, "The connection was reset")


if __name__ == "__main__":
    socket.socket.accept = accept
    selectors.DefaultSelector = SmallSelector
    asyncio.events.new_event_loop = LikeTheProactor
    main()
