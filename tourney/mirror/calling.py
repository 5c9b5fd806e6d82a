"""Calling the hosted server: one address, no redirect, and https unless the network is private."""

import asyncio
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.backups.files import MOST_BYTES
from tourney.mirror.pushes import KEY_HEADER
from tourney.text.languages import language
from tourney.text.refusals import NotSignedIn, Unavailable
from tourney.web.serving.network import is_private, origin_of
from tourney.web.urls import url

if TYPE_CHECKING:
    import httpx


class _Problem(msgspec.Struct):
    detail: str


def read_link(link: str) -> tuple[str, str]:
    """The hosted server's address, and the key."""
    before = url("mirror_link_page", "key").removesuffix("key")
    address, _before, key = link.strip().partition(before)
    if not (origin := origin_of(address)) or not re.fullmatch(r"[\w-]{20,100}", key, re.ASCII):
        raise Impossible(
            _("That is not a mirror link. Copy it whole from the hosted server's Mirrors page."), "link"
        )
    return origin, key


def new_client() -> "httpx.AsyncClient":
    import httpx  # Most servers never call out.

    return httpx.AsyncClient(follow_redirects=False, trust_env=False, timeout=httpx.Timeout(120, connect=5))


async def call(client: "httpx.AsyncClient", address: str, key: str, route: str, body: bytes = b"") -> bytes:
    """`Unavailable` is worth trying again."""
    import httpx

    parts = urlsplit(address)
    headers = {
        KEY_HEADER: key,
        "host": parts.netloc,
        "accept-language": language().code,
        "accept-encoding": "identity",
    }
    patience = httpx.Timeout(10 + len(body) / 10_000 if body else 300, connect=5)
    try:
        target = httpx.URL(address + url(route))
        if parts.scheme == "http":
            target = target.copy_with(host=await _private_address(parts.hostname or ""))
        async with client.stream("POST", target, content=body, headers=headers, timeout=patience) as reply:
            answer = bytearray()
            async for piece in reply.aiter_raw():
                answer += piece
                if len(answer) > MOST_BYTES:
                    raise Unavailable(_("That address does not answer as a Tourney server does."))
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise Unavailable(_("The hosted server cannot be reached.")) from error
    if reply.is_success:
        return bytes(answer)
    if reply.status_code in (400, 401, 409) and "problem+json" in reply.headers.get("content-type", ""):
        with suppress(msgspec.DecodeError):
            detail = msgspec.json.decode(answer, type=_Problem).detail[:300]
            raise NotSignedIn(detail) if reply.status_code == 401 else NotNow(detail, "link")
    raise Unavailable(_("That address does not answer as a Tourney server does."))


async def _private_address(host: str) -> str:
    """It is looked up once, so that the address that was checked is the one that is called."""
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = sorted((ip_address(one[4][0]) for one in found), key=lambda one: one.version)
    if not all(map(is_private, addresses)):
        raise Impossible(
            _("A mirror link must start with https, unless the server is on your own network."), "link"
        )
    return str(addresses[0])
