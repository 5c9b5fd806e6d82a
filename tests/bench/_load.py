"""A light HTTP client and a server with a baseline route, both on loopback."""

import asyncio
import json
import sys
import time
from pathlib import Path

from litestar import post

from tourney.access.guards import anyone
from tourney.app import application
from tourney.serve import serve
from tourney.storage.columns import Version, new_id
from tourney.web.visit import CurrentVisit

PROGRAM = (sys.executable, "-m", "tests.bench._load")


class Connection:
    """Kept alive. httpx would cost more than the server does."""

    def __init__(self, port, token=""):
        self._port = port
        self._headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\n" + (
            token and f"Authorization: Bearer {token}\r\n"
        )

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def open(self, path, body=None):
        """Send a request, and give the head of its answer."""
        content = b"" if body is None else json.dumps(body).encode()
        line = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nContent-Length: {len(content)}\r\n"
        self.writer.write(f"{line}{self._headers}\r\n".encode() + content)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head[9:10] == b"2", (path, head, await self.reader.read(500))
        return head

    async def ask(self, path, body=None):
        """The seconds that a whole answer took."""
        began = time.perf_counter()
        head = await self.open(path, body)
        await self.reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        return time.perf_counter() - began


def megabytes(pid):
    """Resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000


@post("/api/bare", guards=[anyone])
async def commit_one_row(visit: CurrentVisit) -> dict[str, str]:
    await visit.db.write(lambda tx: tx.add(Version(topic=new_id(), number=1)))
    return {}


if __name__ == "__main__":
    application().register(commit_one_row)
    serve()
