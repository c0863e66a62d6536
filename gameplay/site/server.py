"""Uvicorn, as this site needs it."""

import asyncio
import contextlib
import socket
import sys

import uvicorn
from django.conf import settings

from gameplay.site.background import queued_logging
from gameplay.site.tuning import tune_process
from gameplay.site.windows import keep_accepting, stay_awake
from gameplay.tables.push.hub import hub


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        ours = (sockets or []) if sys.platform == "win32" else []
        await super().startup([] if ours else sockets)
        self.accepting = [asyncio.create_task(keep_accepting(s, self._protocol)) for s in ours]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self.accepting:
            task.cancel()
        hub.close()  # Or Ctrl-C would wait for streams, which never end.
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "gameplay.site.asgi:application",
        log_config=None,
        log_level="warning",
        access_log=False,
        lifespan="on",
        ws="none",
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        config.load()  # Which sets Django's logging up again.
        with queued_logging():
            tune_process()
            stay_awake()
            Server(config).run([listener])
