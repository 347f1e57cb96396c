"""Refuse what another site's page sends, what lacks the token, and what is too large."""

import hmac
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 1_000_000

_TOO_LARGE = f"a request may have at most {MOST_BYTES:,} bytes: send the text in parts"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "127.0.0.1", "::1", "0.0.0.0", "localhost.example.org")]
    [True, True, True, False, False]
    """
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    """ASGI middleware. With no token only a loopback Host passes, since any site can point its own name here."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > MOST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(scope["path"], Headers(scope=scope)) or self._app)(scope, counted, with_headers)
        return None

    def _refusal(self, path: str, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._token and not is_loopback(_name_in(host)):
            return JSONResponse({"detail": "without a token, this server answers only as localhost"}, 403)
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
        if is_foreign or (origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")):
            return JSONResponse({"detail": "another site's page may not use this server"}, 403)
        is_open = not self._token or path in ("/", "/health") or path.startswith("/static/")
        given = headers.get("authorization", "").encode("latin-1").partition(b" ")[2]
        if not is_open and not hmac.compare_digest(given, (self._token or "").encode()):
            detail = "the token is missing or wrong: send it as Authorization: Bearer TOKEN"
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return JSONResponse({"detail": _TOO_LARGE}, 413)
        return None


def _name_in(host: str) -> str:
    with suppress(ValueError):
        return (urlsplit(f"//{host}").hostname or "") if "@" not in host else ""
    return ""
