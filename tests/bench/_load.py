"""A light HTTP client and a server with a baseline route, both on loopback."""

import asyncio
import json
import os
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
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

    def __init__(self, port, token="", headers=""):
        self._port = port
        self._headers = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\n{headers}" + (
            token and f"Authorization: Bearer {token}\r\n"
        )

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def open(self, path, body=None, headers="", may_fail=False):
        """Send a request, and give the head of its answer."""
        content = b"" if body is None else json.dumps(body).encode()
        line = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nContent-Length: {len(content)}\r\n"
        self.writer.write(f"{line}{self._headers}{headers}\r\n".encode() + content)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert may_fail or head[9:10] == b"2", (path, head, await self.reader.read(500))
        return head

    async def fetch(self, path, headers="", body=None):
        """An answer's status, head and body."""
        head = await self.open(path, body, headers, may_fail=True)
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        return int(head[9:12]), head, await self.reader.readexactly(int(length or 0))

    async def ask(self, path, body=None):
        """The seconds that a whole answer took."""
        began = time.perf_counter()
        status, _head, answer = await self.fetch(path, body=body)
        assert status < 300, (path, answer)
        return time.perf_counter() - began


def megabytes(pid):
    """Resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def bench_folder():
    """Beside the code, because a temporary folder may be in memory, where a commit costs nothing."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as folder:
        yield Path(folder)


@post("/api/bare", guards=[anyone])
async def commit_one_row(visit: CurrentVisit) -> dict[str, str]:
    await visit.db.write(lambda tx: tx.add(Version(topic=new_id(), number=1)))
    return {}


if __name__ == "__main__":
    application().register(commit_one_row)
    serve()
