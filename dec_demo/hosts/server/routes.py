"""Our routes: the browser's files, the answer to a request, and the room."""

import asyncio
import gc
import json
import os
import time
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from dec_demo.hosts import assets
from dec_demo.hosts.server import answers
from dec_demo.hosts.server.lifetime import stopping
from dec_demo.hosts.server.room import Refused
from dec_demo.hosts.server.shared import shared
from dec_demo.hosts.server.turns import PendingView, start, start_large
from dec_demo.hosts.server.workers import later
from dec_demo.views import contents

JOIN_URL = "DEC_DEMO_JOIN_URL"
LARGEST_REQUEST = 48_000_000  # a visitor's largest file, in base64
LARGE_REQUEST = 1_000_000  # Parsing more than this in the server would delay other visitors.
MOST_LARGE_REQUESTS = 3  # in one process at once; the others wait, unread
_STALLED_SECONDS = 30  # with no bytes, after which an upload loses its place
_KILLED = answers.refusal("The server could not read that file. It may be short of memory.")
_REPORT_SECONDS, _REPEAT_SECONDS = 0.25, 2
_WARM_AFTER_SECONDS = 5
_YOUNG_OBJECTS = 20_000  # more than a view makes, so that few are examined before they are freed
# An event stream, because proxies and compressors pass one on as it is written.
_STREAM = "text/event-stream"
_FOR_GOOD = "max-age=31536000, immutable"
_UNBUFFERED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def routes(*host_folders: Path, dev: bool = False, warm: bool = False) -> list[Route]:
    """With `dev`, files are read afresh each time, and a fault shows its traceback.

    With `warm`, the first request also has every opening scene computed, at leisure.
    """
    folders = (Path(__file__).parent / "web", *host_folders)

    def find(name: str) -> tuple[bytes, str] | None:
        paths = (assets.sources(*folders) if dev else sources).get(name)
        body = paths and assets.read(paths)
        return (body, f'"{zlib.crc32(body):x}-{len(body):x}"') if body else None

    sources, kept = assets.sources(*folders), cache(find)

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        found = find(name) if dev or name not in sources else kept(name)
        if found is None:
            return Response(status_code=404)
        body, tag = found
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304)
        # Any other folder's are revalidated, so that an upgrade never mixes old and new modules.
        current = f"dec-assets-{request.path_params.get('version')}" == assets.folder()
        headers = {"Cache-Control": _FOR_GOOD if current else "no-cache", "ETag": tag}
        return Response(body, 200, headers, assets.TYPES[Path(name).suffix])

    places = asyncio.Semaphore(MOST_LARGE_REQUESTS)

    async def respond(request: Request) -> Response:
        if warm:
            _warm_soon()
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or int(length) > LARGE_REQUEST:
            return await respond_to_large(request)
        asked = await _read(request)
        if isinstance(asked, Response):
            return asked
        draft = asked.get("draft") is True
        return await _response(start(partial(answerer(), asked), draft))

    async def respond_to_large(request: Request) -> Response:
        """Reads the body once there is a place for it, and leaves even its parsing to a worker."""
        async with AsyncExitStack() as held:
            await held.enter_async_context(places)
            body = await _body(request, LARGEST_REQUEST)
            if isinstance(body, Response):
                return body
            turn = start_large(partial(answers.unparsed, answerer(), body), _KILLED)
            del body
            held.pop_all()  # The place is taken until the answer is there, or is abandoned.
        asyncio.wrap_future(turn.result).add_done_callback(lambda _: places.release())
        return await _response(turn)

    @cache
    def answerer() -> Callable[[dict[str, Any]], str]:
        classroom, is_presenter = shared().room_settings()
        join = _join(classroom)
        return partial(answers.screen, is_presenter=is_presenter, tracebacks=dev, join=join)

    async def room(request: Request) -> Response:
        asked = await _read(request)
        try:
            return asked if isinstance(asked, Response) else JSONResponse(shared().room(asked))
        except Refused as why:
            return JSONResponse({"refused": str(why)}, 409)

    # The prefix lets a route match under any base path.
    return [
        Route("/{base:path}dec-assets/{name:path}", asset),
        Route("/{base:path}dec-assets-{version}/{name:path}", asset),
        Route("/{base:path}dec-answer", respond, methods=["POST"]),
        Route("/{base:path}dec-room", room, methods=["POST"]),
    ]


async def _response(turn: PendingView) -> Response:
    """The screen, after reports of progress if it takes a while."""
    # As `asyncio.wait` on a wrapped future, which would take three more turns of the loop.
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    turn.result.add_done_callback(lambda _: loop.call_soon_threadsafe(woken.set))
    timer = loop.call_later(_REPORT_SECONDS, woken.set)
    await woken.wait()
    timer.cancel()
    if turn.result.done():
        return Response(_event(turn.result.result()), 200, _UNBUFFERED, _STREAM)
    reports = _reports(turn, asyncio.wrap_future(turn.result))
    return StreamingResponse(reports, 200, _UNBUFFERED, _STREAM)


async def _read(request: Request) -> dict[str, Any] | Response:
    """A small request's JSON, or its refusal."""
    body = await _body(request, LARGE_REQUEST)
    if isinstance(body, Response):
        return body
    asked = answers.parsed(body)
    return PlainTextResponse(answers.NO_REQUEST, 400) if asked is None else asked


async def _body(request: Request, most: int) -> bytearray | Response:
    """The request's bytes, at most `most` of them, or its refusal."""
    if not _is_from_our_page(request):
        return PlainTextResponse("Only the dashboard's own pages may ask.", 403)
    body = bytearray()
    try:
        async with asyncio.timeout(_STALLED_SECONDS) as deadline:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    return PlainTextResponse(f"A request holds at most {most // 10**6} MB.", 413)
                deadline.reschedule(asyncio.get_running_loop().time() + _STALLED_SECONDS)
    except (ClientDisconnect, TimeoutError):
        return PlainTextResponse("The request did not arrive whole.", 408)
    return body


def _is_from_our_page(request: Request) -> bool:
    """A form cannot send JSON, and a browser says where a script's request comes from."""
    headers = request.headers
    if not headers.get("content-type", "").startswith("application/json"):
        return False
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] == "same-origin"
    ours = (headers.get("host"), headers.get("x-forwarded-host"))
    return "origin" not in headers or urlsplit(headers["origin"]).netloc in ours


def openings() -> Iterator[dict[str, Any]]:
    """A request for each page's opening scene, and then for each of their sections."""
    yield from ({"page": slug} for slug in contents.ENTRIES)
    for slug in contents.ENTRIES:
        page = contents.load(slug)
        for section in page.sections:
            yield {"page": slug, "link": f"{page.selector}={section}"}


@cache
def _warm_soon() -> None:
    """Fills the cache with every opening scene, behind any visitor's request."""

    def warm() -> None:
        for request in openings():
            start(partial(answers.screen, request, lambda _: False), draft=True).result.result()
        # A full collection of all that is now imported would stall every visitor for 100 ms.
        gc.collect()
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)

    later(_WARM_AFTER_SECONDS, warm)


def _event(data: str) -> str:
    """`data` as a server-sent event."""
    return f"data: {data}\n\n"


async def _reports(turn: PendingView, result: asyncio.Future[str]) -> AsyncIterator[str]:
    """Progress, which also shows that the connection is alive, and then the screen."""
    told, told_at = None, 0.0
    try:
        while not result.done() and not stopping.is_set():
            news = {"progress": turn.progress, "queued": turn.queued}
            # Telling a crowd the same thing again and again would slow its answers.
            if news != told or time.monotonic() - told_at >= _REPEAT_SECONDS:
                told, told_at = news, time.monotonic()
                yield _event(json.dumps(news))
            await asyncio.wait([result], timeout=_REPORT_SECONDS)
        if result.done():
            yield _event(result.result())
    finally:
        turn.abandon()
        result.cancel()


def _join(classroom: bool) -> dict[str, Any] | None:
    """The address that the room joins at, with its QR code as a data URL, if there is one."""
    if not (address := os.environ.get(JOIN_URL)):
        return None
    import segno

    picture = segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
    return {"address": address, "picture": picture, "room": classroom}
