"""Who a request is from, and the checks that keep other websites out."""

import hashlib
import re
import secrets
import socket
from ipaddress import ip_address
from typing import Literal

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as ASGIMessage

from appledial.network import host_key
from appledial.network.join_address import JoinAddress
from appledial.web.languages import language_of
from appledial_languages import NOTHING, Message, msg

Role = Literal["anyone", "phone", "host"]

_SEAT_COOKIE = "appledial_seat"
_SEAT_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)
"""Matches a token from `make_phone`, whose 24 random bytes are 32 characters in base64."""
_A_YEAR = 365 * 24 * 3600
_HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _host_cookie_name(key: str) -> str:
    # Cookies ignore the port, so two tables on one machine need two names.
    return f"appledial_host_{_digest(key)[:8]}"


def is_host(connection: HTTPConnection, key: str) -> bool:
    # The cookie alone is not enough: a browser also sends it for a page from another port of this
    # machine, which counts as "same-site".
    if connection.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        return False
    return host_key.matches(connection.cookies.get(_host_cookie_name(key), ""), key)


def make_host(response: Response, key: str) -> None:
    response.set_cookie(_host_cookie_name(key), key, max_age=_A_YEAR, httponly=True)


def phone_of(connection: HTTPConnection) -> str | None:
    """The phone's id, which is the hash of its token. So the database holds no key to a seat."""
    token = connection.cookies.get(_SEAT_COOKIE, "")
    if not _SEAT_TOKEN.fullmatch(token):
        return None
    return _digest(token)


def make_phone(response: Response) -> None:
    response.set_cookie(_SEAT_COOKIE, secrets.token_urlsafe(24), max_age=_A_YEAR, httponly=True)


def has_role(connection: HTTPConnection, key: str, role: Role) -> bool:
    if role == "host":
        return is_host(connection, key)
    if role == "phone":
        return phone_of(connection) is not None
    return True


def local_name() -> str:
    """The name by which this machine answers on its own network, if it speaks mDNS."""
    first_part = socket.gethostname().lower().split(".")[0]
    return f"{first_part}.local"


class Guard:
    """ASGI middleware that refuses a request for another site's name, or from another site's page.

    It also adds the security headers to every response.
    """

    def __init__(self, app: ASGIApp, address: JoinAddress) -> None:
        self._app = app
        self._address = address
        own = socket.gethostname().lower().removesuffix(".local")
        self._own_names = {own, f"{own}.local", local_name()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        headers = connection.headers
        host_header = headers.get("host", "").lower()

        async def send_with_security_headers(message: ASGIMessage) -> None:
            if message["type"] == "http.response.start":
                _add_security_headers(MutableHeaders(scope=message), host_header)
            await send(message)

        refusal = self._refusal(host_header, headers)
        if not refusal:
            await self._app(scope, receive, send_with_security_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            text = refusal.in_language(language_of(connection))
            await PlainTextResponse(text, 403)(scope, receive, send)

    def _refusal(self, host_header: str, headers: Headers) -> Message:
        if not self._is_ours(host_header):
            return msg("This table answers only at its own address.")
        own_origin = f"http://{host_header}"
        if headers.get("origin", own_origin).lower() != own_origin:
            return msg("Another website may not use this table.")
        return NOTHING

    def _is_ours(self, host_header: str) -> bool:
        """Another site can point its own name at this machine, so only known names are answered."""
        match = _HOST_HEADER.fullmatch(host_header)
        if match is None:
            return False
        name = match["ipv6"] or match["name"]
        try:
            address = ip_address(name)
        except ValueError:
            return name == "localhost" or (self._address.lan and name in self._own_names)
        return address.is_loopback or self._address.lan


def _add_security_headers(headers: MutableHeaders, host_header: str) -> None:
    # Older Safari does not count a WebSocket to the page's own address as 'self'.
    headers["Content-Security-Policy"] = (
        f"default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host_header};"
        " frame-ancestors 'none'; base-uri 'none'"
    )
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "no-cache")
