import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tourney.web.serving.windows import until_accepted


def accept_with(listener, answers):
    async def accept(_listener):
        if isinstance(answer := answers.pop(0), OSError):
            raise answer
        return answer

    # Playwright, once started, keeps an event loop running on this thread.
    with ThreadPoolExecutor() as threads:
        return threads.submit(asyncio.run, until_accepted(accept, listener)).result()


def test_a_visitor_who_resets_while_being_accepted_does_not_end_listening():
    with socket.socket() as listener:
        assert accept_with(listener, [ConnectionResetError(), OSError(64, "gone"), "next"]) == "next"
    with pytest.raises(OSError, match="closed"):
        accept_with(listener, [OSError("closed"), "next"])
