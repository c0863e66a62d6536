"""Students' requests, in threads of their own, so that nothing else stands in their queue."""

import asyncio
import io
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeVar

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from gameplay.site.request_limits import guest_limit
from gameplay.tables.push.streams import Receive, Scope, Send

T = TypeVar("T")
# In a rush, whoever has nothing to look at yet goes first. The rest give way for so many seconds.
FRAGMENT_GIVES_WAY = 5
STREAM_GIVES_WAY = 10


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def send_by(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


class Lane:
    """A thread pool with a priority queue. A whole request crosses to a thread and back once.

    a2wsgi streams both, at several crossings, each of which waits for Python's lock.
    """

    def __init__(self, site: WSGIHandler, name: str, threads: int) -> None:
        self.site = site
        self.threads = ThreadPoolExecutor(threads, name)
        self.queue: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = (
            PriorityQueue()
        )
        self.tickets = count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """`with_small_bodies_read` has the whole body waiting. A larger one is refused unread."""
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        body = (await receive())["body"] if 0 < length <= guest_limit(scope["path"]) else b""
        await (await self.reply(scope, body)).send_by(send)

    async def reply(self, scope: Scope, body: bytes = b"") -> Reply:
        environ = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        gives_way = FRAGMENT_GIVES_WAY if "HTTP_HX_REQUEST" in environ else 0
        return await self._in_turn(partial(self._run, environ), gives_way)

    async def lull(self) -> None:
        """Wait until no request for a page is queued."""
        if not self.queue.empty():
            await self._in_turn(lambda: None, STREAM_GIVES_WAY)

    async def _in_turn(self, job: Callable[[], T], gives_way: float) -> T:
        waiting: Future[T] = Future()
        self.queue.put((time.monotonic() + gives_way, next(self.tickets), job, waiting))
        self.threads.submit(self._take_one)
        return await asyncio.wrap_future(waiting)

    def _take_one(self) -> None:
        *_place, job, waiting = self.queue.get()
        if waiting.set_running_or_notify_cancel():
            try:
                waiting.set_result(job())
            except Exception as error:
                waiting.set_exception(error)

    def _run(self, environ: Any) -> Reply:
        headers: list[tuple[bytes, bytes]] = []

        def start(_status: str, lines: list[tuple[str, str]], *_error: object) -> Any:
            headers.extend(
                (name.encode(), value.strip().encode("latin-1")) for name, value in lines
            )

        response = self.site(environ, start)
        try:
            return Reply(response.status_code, headers, b"".join(response))
        finally:
            response.close()
