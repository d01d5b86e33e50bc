"""Who a request is from, and the checks that keep other websites out."""

import hashlib
import re
import secrets
import socket
from ipaddress import ip_address
from typing import Literal

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from appledial.network.host_key import HostKey
from appledial.network.join_address import JoinAddress

Role = Literal["anyone", "phone", "host"]

_SEAT_COOKIE = "appledial_seat"
_A_YEAR = 365 * 24 * 3600
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _host_cookie(key: HostKey) -> str:
    # Cookies ignore the port, so two tables on one machine need two names.
    return f"appledial_host_{_digest(key.secret)[:8]}"


def is_host(connection: HTTPConnection, key: HostKey) -> bool:
    # A page on another port of this machine is "same-site", and so would be sent the cookie.
    ours = connection.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return ours and key.matches(connection.cookies.get(_host_cookie(key), ""))


def make_host(response: Response, key: HostKey) -> None:
    response.set_cookie(_host_cookie(key), key.secret, max_age=_A_YEAR, httponly=True)


def phone_of(connection: HTTPConnection) -> str | None:
    """Only the token's hash is kept, so the database holds no key to a seat."""
    token = connection.cookies.get(_SEAT_COOKIE, "")
    return _digest(token) if re.fullmatch(r"[\w-]{32}", token, re.ASCII) else None


def make_phone(response: Response) -> None:
    response.set_cookie(_SEAT_COOKIE, secrets.token_urlsafe(24), max_age=_A_YEAR, httponly=True)


def has_role(connection: HTTPConnection, key: HostKey, role: Role) -> bool:
    if role == "host":
        return is_host(connection, key)
    return role == "anyone" or phone_of(connection) is not None


def local_name() -> str:
    """The name by which this machine answers on its own network, if it speaks mDNS."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


class Guard:
    """Refuses a request for another site's name, or from another site's page."""

    def __init__(self, app: ASGIApp, address: JoinAddress) -> None:
        self._app, self._address = app, address
        own = socket.gethostname().lower().removesuffix(".local")
        self._own_names = {own, f"{own}.local", local_name()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = HTTPConnection(scope).headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            refusal = "This table answers only at its own address."
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            refusal = "Another website may not use this table."
        elif scope["type"] == "websocket":
            await self._app(scope, receive, send)
            return
        else:

            async def send_guarded(message: Message) -> None:
                if message["type"] == "http.response.start":
                    _protect(MutableHeaders(scope=message), host)
                await send(message)

            await self._app(scope, receive, send_guarded)
            return
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _is_ours(self, host: str) -> bool:
        """A hostile name can be pointed at this machine; a bare address cannot."""
        match = _HOST_HEADER.fullmatch(host)
        if match is None:
            return False
        name = match[1] or match[2]
        try:
            return ip_address(name).is_loopback or self._address.lan
        except ValueError:
            return name == "localhost" or (self._address.lan and name in self._own_names)


def _protect(headers: MutableHeaders, host: str) -> None:
    # Older Safari does not count a WebSocket to the same host as 'self'.
    headers["Content-Security-Policy"] = (
        f"default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host};"
        " frame-ancestors 'none'; base-uri 'none'"
    )
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "no-cache")
