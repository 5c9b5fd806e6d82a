"""What a server needs on Windows that other systems give it."""

import asyncio
import ctypes
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

_CONSOLE_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 2, 5, 6
_PAUSE_SECONDS = 0.01
_handlers: list[object] = []


async def until_accepted(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Python's loop closes the listener if one visitor resets while being accepted: CPython gh-93821."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> Any:
            return asyncio.ensure_future(until_accepted(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        """Not the selector loop, which holds only 512 connections."""
        return asyncio.ProactorEventLoop(_Proactor())

    def when_console_closes(stop: Callable[[], None]) -> None:
        """Windows ends the process when the handler returns, or after five seconds, so this one never does.

        See learn.microsoft.com/windows/console/handlerroutine.
        """

        def handle(event: int) -> bool:
            if event in (_CONSOLE_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
                stop()
                threading.Event().wait()
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
