"""The real web server and stream handler, run in this process so that their buffers can be seen."""

import asyncio
import socket
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import uvicorn
from django.contrib.auth.models import AnonymousUser

from gameplay.site.network import listen
from gameplay.tables.push.feeds import EventStream, Frame, QueryFeed
from gameplay.tables.push.hub import hub
from gameplay.tables.push.streams import serve_stream

pytestmark = pytest.mark.slow
FRAME_BYTES = 50_000
CHANGES = 1000


async def change_often_while_nobody_reads():
    frames, latest = weakref.WeakValueDictionary(), [Frame({"part": "first"}, 0)]
    feed = QueryFeed(["stalled"], lambda: latest[0])

    def let_in(request):
        request.session, request.user = SimpleNamespace(session_key=None), AnonymousUser()
        return EventStream(feed)

    site = SimpleNamespace(get_response=let_in)

    async def application(scope, receive, send):
        await serve_stream(site, scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None, ws="none"))
    with listen("127.0.0.1", 0) as listener, socket.socket() as phone:
        serving = asyncio.create_task(server.serve([listener]))
        loop = asyncio.get_running_loop()
        phone.setblocking(False)
        await loop.sock_connect(phone, listener.getsockname())
        await loop.sock_sendall(phone, b"GET /stream HTTP/1.1\r\nHost: localhost\r\n\r\n")

        async def read_up_to(text):
            heard = b""
            while text not in heard:
                more = await loop.sock_recv(phone, 2**20)
                assert more, "The server hung up."
                heard = heard[-100:] + more

        await read_up_to(b"first")
        [connection] = server.server_state.connections
        for version in range(1, CHANGES + 1):
            latest[0] = frames[version] = Frame({"part": f"{version:>{FRAME_BYTES}}"}, version)
            hub.tell("stalled", latest[0])
            await asyncio.sleep(0.001)
        held = connection.transport.get_write_buffer_size(), len(frames)
        await read_up_to(f"id: {CHANGES}\n".encode())
        phone.close()
        server.should_exit = True
        await serving
    return held


def test_a_client_that_stops_reading_holds_a_few_frames_and_later_catches_up():
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        scene = asyncio.wait_for(change_often_while_nobody_reads(), 60)
        buffered, frames = thread.submit(asyncio.run, scene).result()
    assert 0 < buffered < 3 * FRAME_BYTES
    assert frames <= 3
