"""Responses that several features send."""

import gzip
import secrets
from urllib.parse import quote

from litestar import Response
from litestar.datastructures import Cookie

from tourney.text.languages import unmarked
from tourney.web.live.cache import Rendered
from tourney.web.site import Connection

Reply = Response[bytes]

ANYONES_CSRF = secrets.token_hex(32)
"""Stands in a cached page's forms for the token of whoever is given it."""


def accepts_gzip(connection: Connection) -> bool:
    return "gzip" in connection.headers.get("accept-encoding", "")


def cached_reply(connection: Connection, rendered: Rendered, media_type: str, csrf: str = "") -> Reply:
    """`csrf` is this visitor's token, for the page's forms."""
    etag = rendered.etag[:-1] + csrf[:8] + '"'
    headers = {"etag": etag, "cache-control": "no-cache", "vary": "accept-encoding, accept-language, cookie"}
    if connection.headers.get("if-none-match") == etag:
        return Response(b"", status_code=304, headers=headers)
    own = csrf and rendered.body.replace(ANYONES_CSRF.encode(), csrf.encode())
    if accepts_gzip(connection):
        zipped = gzip.compress(own, 1) if own else rendered.zipped
        return Response(zipped, media_type=media_type, headers={**headers, "content-encoding": "gzip"})
    return Response(own or rendered.body, media_type=media_type, headers=headers)


def download(body: bytes, media_type: str, filename: str, *, inline: bool = False) -> Reply:
    """The name may be anything a user typed."""
    disposition = (
        f"{'inline' if inline else 'attachment'}; filename*=UTF-8''{quote(unmarked(filename), safe='')}"
    )
    # The page that asked stays open, and `look/working.js` can see nothing else of the answer.
    arrived = Cookie("tourney_download", value=secrets.token_hex(4), max_age=60)
    headers = {"content-disposition": disposition}
    return Response(body, status_code=200, media_type=media_type, headers=headers, cookies=[arrived])
