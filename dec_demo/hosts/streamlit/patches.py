"""What no setting of Streamlit's offers. requirements.txt admits only versions tested with it."""

import asyncio
import socket
from collections.abc import Sequence
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dec_demo.hosts import assets

_HEAD = assets.head("host/streamlit.js", "host/streamlit.css", base=assets.folder())
_PAGE = b"</head>", f"{_HEAD}</head>".encode()
# The stage says when it is offline, and needs no websocket. Streamlit's dialog would block it.
_SETTINGS = b'"blockErrorDialogs":false', b'"blockErrorDialogs":true'


def keep_offline() -> None:
    """Stop Streamlit from asking other hosts for this machine's addresses.

    It would do so for its banner, and whenever a connection comes from another origin. No
    setting turns that off. Without the answers, such a connection is simply refused.
    """
    from streamlit import net_util

    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


@cache
def send_at_once() -> None:
    """Turn off Nagle's algorithm, which holds some answers back for 40 ms.

    asyncio does so by itself, but not on a socket that is made as Streamlit makes its own.
    """
    from uvicorn.protocols.http.auto import AutoHTTPProtocol

    connected = AutoHTTPProtocol.connection_made

    def connection_made(protocol: asyncio.Protocol, transport: asyncio.BaseTransport) -> None:
        if (link := transport.get_extra_info("socket")).family != getattr(socket, "AF_UNIX", None):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        connected(protocol, transport)

    AutoHTTPProtocol.connection_made = connection_made  # type: ignore[method-assign, assignment]


def with_shortcut(app: ASGIApp, routes: Sequence[Route]) -> ASGIApp:
    """Takes a POST to one of our `routes` past Streamlit's middleware, which it has no use for."""
    posts = [route for route in routes if "POST" in (route.methods or ())]

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST":
            for route in posts:
                if route.path_regex.match(scope["path"]):
                    return await route.app(scope, receive, send)
        return await app(scope, receive, send)

    return serve


def with_our_additions(app: ASGIApp) -> ASGIApp:
    """Names our files in Streamlit's page, so that they load while it starts."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        if scope["path"].endswith("/_stcore/host-config"):
            kind, (old, new) = "application/json", _SETTINGS
        elif "text/html" in Headers(scope=scope).get("accept", ""):
            kind, (old, new) = "text/html", _PAGE
        else:
            return await app(scope, receive, send)
        asked = MutableHeaders(scope=scope)
        for name in ("accept-encoding", "if-none-match", "if-modified-since", "range"):
            del asked[name]
        editing = False

        async def edit(message: Message) -> None:
            nonlocal editing
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if editing := headers.get("content-type", "").startswith(kind):
                    del headers["content-length"]
            elif editing and "body" in message:
                message["body"] = message["body"].replace(old, new)
            await send(message)

        return await app(scope, receive, edit)

    return serve
