"""The HTTP server, and what runs beside it for as long as it does."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import uvicorn
from litestar.types import ASGIApp

from engine.refusals import NotNow
from engine.words import _
from tourney.settings import Settings
from tourney.storage.connections import is_file
from tourney.storage.server_lock import alone_with
from tourney.web.live.listening import listening
from tourney.web.serving import windows
from tourney.web.site import BackgroundJob, Site


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        message = _(
            "Cannot listen on %(host)s port %(port)s: %(why)s. Choose another --port or --host.",
            host=host,
            port=port,
            why=(error.strerror or "").partition(" (")[0],
        )
        raise NotNow(message) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(
        self, settings: Settings, app_for: Callable[[Site], ASGIApp], jobs: Sequence[BackgroundJob]
    ) -> None:
        self._jobs = jobs
        self._beside = AsyncExitStack()
        if is_file(settings.database):
            self._beside.enter_context(alone_with(settings.database))
        self.site = site = Site.open(settings)
        app = app_for(site)

        async def serve(scope: Any, receive: Any, send: Any) -> None:
            scope["site"] = site
            await app(scope, receive, send)

        config = uvicorn.Config(
            serve,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # Paths hold private links.
            server_header=False,
            backlog=4096,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=10,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        if sys.platform == "win32":
            with asyncio.Runner(loop_factory=windows.new_loop) as runner:
                runner.run(self.serve(sockets))
        else:
            super().run(sockets)

    def stop_now(self) -> None:
        """Without waiting for visitors. What has begun to be written is finished."""
        self.should_exit = self.force_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._beside.enter_async_context(_running(self.site, self._jobs))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.hub.close()
        await super().shutdown(sockets)
        await self._beside.aclose()


@asynccontextmanager
async def _running(site: Site, jobs: Sequence[BackgroundJob]) -> AsyncIterator[None]:
    async with listening(site.db, site.hub):
        tasks = [asyncio.create_task(job(site)) for job in jobs]
        tasks.append(asyncio.create_task(site.cache.catch_up()))
        yield
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    site.close()
