"""Speaking to a running table as a page does, without a browser."""

import http.client
import json
from contextlib import closing, suppress

from websockets.sync.client import connect


def fetch(server, path, method="GET", body=None, **headers):
    """The response, with its `body` read. Redirects are not followed."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def open_socket(server, path, max_queue=16, **headers):
    url = f"ws://127.0.0.1:{server.port}{path}"
    return connect(url, additional_headers=headers, proxy=None, max_queue=max_queue)


def host_client(server):
    return Client(server, "/ws/host", Cookie=server.host_cookie())


class Client:
    def __init__(self, server, path, **headers):
        """It reads English, whatever the table's language is, unless the path has a query."""
        if "?" not in path:
            path += "?lang=en"
        # With its queue of unread views full, it would miss the table's pings, and be cut off.
        self._socket = open_socket(server, path, max_queue=None, **headers).__enter__()
        self.views = []
        self._receive()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self._socket.close()

    @property
    def view(self):
        return self.views[-1]

    def ask(self, do, **fields):
        self._socket.send(json.dumps({"do": do, "ref": 1, **fields}))
        while "reply" not in (message := self._receive()):
            pass
        return message

    def do(self, do, **fields):
        reply = self.ask(do, **fields)
        assert reply["error"] is None, reply
        return reply["result"]

    def until(self, wanted):
        while not wanted(self.view):
            self._receive()
        return self.view

    def wait(self, seconds):
        """Take in views until none has come for this long."""
        with suppress(TimeoutError):
            while True:
                self._receive(seconds)

    def _receive(self, timeout=30):
        message = json.loads(self._socket.recv(timeout))
        if "reply" not in message:
            self.views.append(message)
        return message
