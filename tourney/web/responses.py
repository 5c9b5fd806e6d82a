"""Responses that several features send."""

from urllib.parse import quote

from litestar import Response

from tourney.text.languages import unmarked
from tourney.web.cache import Rendered
from tourney.web.site import Connection

Reply = Response[bytes]


def accepts_gzip(connection: Connection) -> bool:
    return "gzip" in connection.headers.get("accept-encoding", "")


def cached_reply(connection: Connection, rendered: Rendered, media_type: str) -> Reply:
    headers = {
        "etag": rendered.etag,
        "cache-control": "no-cache",
        "vary": "accept-encoding, accept-language, cookie",
    }
    if connection.headers.get("if-none-match") == rendered.etag:
        return Response(b"", status_code=304, headers=headers)
    if accepts_gzip(connection):
        return Response(
            rendered.zipped, media_type=media_type, headers={**headers, "content-encoding": "gzip"}
        )
    return Response(rendered.body, media_type=media_type, headers=headers)


def download(body: bytes, media_type: str, filename: str, *, inline: bool = False) -> Reply:
    """The name may be anything a user typed."""
    disposition = (
        f"{'inline' if inline else 'attachment'}; filename*=UTF-8''{quote(unmarked(filename), safe='')}"
    )
    return Response(
        body, status_code=200, media_type=media_type, headers={"content-disposition": disposition}
    )
