"""The network between a page and the table, which a test can take away or slow down."""


class WiFi:
    """Carries the sockets that a page opens from now on."""

    def __init__(self, page, up=True):
        self.up = up
        self.opened = 0
        self._sockets = []
        self._held = None
        page.route_web_socket("**/ws/*", self._carry)

    def switch(self, up):
        """Close the open sockets. While the Wi-Fi is down, new ones reach nothing."""
        self.up = up
        while self._sockets:
            self._sockets.pop().close()

    def hold(self):
        """Keep back what the page sends, until `release`."""
        self._held = []

    def release(self):
        held = self._held
        self._held = None
        for table, message in held:
            table.send(message)

    def _carry(self, socket):
        self._sockets.append(socket)
        if self.up:
            self.opened += 1
            table = socket.connect_to_server()
            socket.on_message(lambda message: self._send(table, message))

    def _send(self, table, message):
        if self._held is None:
            table.send(message)
        else:
            self._held.append((table, message))
