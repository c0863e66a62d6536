"""Holds event streams open on the event loop, so that none keeps a thread or a connection."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import InterfaceError, OperationalError, close_old_connections
from django.http import HttpResponseBase
from django.utils import translation

from gameplay.tables.push.feeds import EventStream, Frame
from gameplay.tables.push.hub import Elsewhere, Watcher, browser_topic, hub

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
T = TypeVar("T")

HEARTBEAT_SECONDS = 10  # live.js takes a longer silence for a lost connection.
RETRY_SECONDS = 1
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
PING = b"event: ping\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"

# A teacher's page grows with the class, so it rests this many times as long as it took to draw.
RESTS = 9
LONGEST_REST_SECONDS = 5

_threads = ThreadPoolExecutor(2, "streams")
_staff_thread = ThreadPoolExecutor(1, "staff streams")


async def serve_stream(site: BaseHandler, scope: Scope, receive: Receive, send: Send) -> None:
    """Let an ordinary Django view check the session and the seat, then take over."""
    response = await _in_thread(lambda: _ask(site, scope))
    if not isinstance(response, EventStream):
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        status = response.status_code
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": b"".join(response)})
        return
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})

    async def is_still_let_in() -> bool:
        again = await _in_thread(lambda: _ask(site, scope))
        if again.status_code >= 500:
            raise OperationalError
        return isinstance(again, EventStream) and again.learners == response.learners

    with (
        hub.watch({*response.feed.topics, response.browser_topic}, response.learners) as watcher,
        hub.watch([response.browser_topic]) as browser,
    ):
        watcher.tell(None)  # Every stream opens with the whole screen, which is how it catches up.
        leaving = asyncio.create_task(_close_on_disconnect(receive, watcher))
        try:
            await _push(response, watcher, browser, is_still_let_in, send)
        finally:
            leaving.cancel()
    await send({"type": "http.response.body", "body": b""})


def _ask(site: BaseHandler, scope: Scope) -> HttpResponseBase:
    request = ASGIRequest(scope, io.BytesIO())
    response = site.get_response(request)
    if isinstance(response, EventStream):
        response.browser_topic = browser_topic(request)
        response.is_for_staff = request.user.is_authenticated
        response.close()  # Or it would keep its request in memory for as long as the stream.
    return response


async def _push(
    stream: EventStream,
    watcher: Watcher,
    browser: Watcher,
    is_still_let_in: Callable[[], Awaitable[bool]],
    send: Send,
) -> None:
    """Staff can lose access in many ways and are few, so their view checks it at every change."""

    async def write(body: bytes) -> None:
        await send({"type": "http.response.body", "body": body, "more_body": True})

    shown: Frame | None = None
    is_in_doubt = stream.is_for_staff
    while True:
        try:
            async with asyncio.timeout(stream.every or HEARTBEAT_SECONDS):
                await watcher.changed.wait()
        except TimeoutError:
            if not (stream.every or stream.is_for_staff):
                await write(PING)
                continue
        if watcher.closed:
            return
        is_in_doubt |= browser.changed.is_set()
        subject, _cleared = watcher.take(), browser.take()
        began = time.monotonic()
        try:
            is_let_in = not is_in_doubt or await is_still_let_in()
            frame = await _frame(stream, subject) if is_let_in else None
        except (InterfaceError, OperationalError):
            # The database is away. Hanging up would only bring every phone back at once.
            await write(PING)
            await asyncio.sleep(RETRY_SECONDS)
            watcher.tell(None)
            continue
        is_in_doubt = stream.is_for_staff
        if frame is None:
            await write(GONE)
            return
        if shown is None or frame.version is None or frame.version > (shown.version or 0):
            await write(frame.event(since=shown) or PING)
            shown = frame
        elif stream.is_for_staff:
            await write(PING)
        if stream.every:
            await _rest(watcher, min(RESTS * (time.monotonic() - began), LONGEST_REST_SECONDS))


async def _rest(watcher: Watcher, seconds: float) -> None:
    until = time.monotonic() + seconds
    while not watcher.closed and (left := until - time.monotonic()) > 0:
        await asyncio.sleep(min(left, 0.25))


async def _frame(stream: EventStream, subject: object) -> Frame | None:
    def load() -> object:
        with translation.override(stream.language):
            return stream.feed.load()

    if isinstance(subject, Elsewhere):
        subject.fetching = subject.fetching or asyncio.ensure_future(_in_thread(load))
        subject = await asyncio.shield(subject.fetching)
    elif subject is None:
        subject = await _in_thread(load, _staff_thread if stream.every else _threads)
    with translation.override(stream.language):
        return stream.feed.frame(subject) if subject else None


async def _close_on_disconnect(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.close()


async def _in_thread(job: Callable[[], T], threads: ThreadPoolExecutor = _threads) -> T:
    def with_database() -> T:
        close_old_connections()
        return job()

    return await asyncio.get_running_loop().run_in_executor(threads, with_database)
