"""Noticing that a phone has got through, which is the only proof that the network and firewall allow it."""

import asyncio
import contextlib
from dataclasses import replace
from datetime import datetime, timedelta

from litestar.types import ASGIApp, Receive, Scope, Send
from sqlalchemy import bindparam, text

from engine.refusals import Refusal
from tourney.access.schemas import ConnectionView
from tourney.access.tables import ReachedAddress
from tourney.events.tables import Event
from tourney.settings import Settings
from tourney.storage.columns import Moment
from tourney.storage.transaction import Tx
from tourney.web.serving.network import (
    is_loopback,
    is_out_of_reach,
    listens_everywhere,
    local_addresses,
    own_address,
)
from tourney.web.site import Site
from tourney.web.urls import url

DEVICES = "devices"
"""The topic of a device getting through."""

# A full hall must not turn into a stream of writes.
_QUIET = timedelta(seconds=20)
_STORE = text(
    "INSERT INTO reached_addresses (address, at) VALUES (:address, :at) "
    "ON CONFLICT (address) DO UPDATE SET at = :at"
).bindparams(bindparam("at", type_=Moment()))


class ConnectionCheck:
    """Wraps the app, and never makes a request wait."""

    def __init__(self, site: Site, app: ASGIApp) -> None:
        self._site, self._app = site, app
        self._noted_at: datetime | None = None
        self._probes = (url("health"), url("ready"))
        self._own = {"127.0.0.1", "::1"}
        self._noting: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        # A visitor whom a tunnel forwards says nothing of the venue's Wi-Fi.
        is_direct = self._site.settings.public_url or b"x-forwarded-for" not in dict(scope["headers"])
        if (
            client
            and is_direct
            and client[0] not in self._own
            and scope["path"] not in self._probes
            and self._is_due()
        ):
            self._noting = asyncio.create_task(self._note(client[0]))
        await self._app(scope, receive, send)

    def _is_due(self) -> bool:
        if self._noting and not self._noting.done():
            return False
        return self._noted_at is None or abs(self._site.db.clock() - self._noted_at) >= _QUIET

    async def _note(self, host: str) -> None:
        if is_loopback(host) or host in await asyncio.to_thread(local_addresses):
            self._own.add(host)
            return
        self._noted_at = self._site.db.clock()
        # The request itself will report a failing database.
        with contextlib.suppress(Refusal):
            await self._site.db.write(_store, await asyncio.to_thread(own_address, self._site.settings))


def _store(tx: Tx, address: str) -> None:
    tx.execute(_STORE, {"address": address, "at": tx.now})
    tx.touch(DEVICES)


def connection(tx: Tx, event: Event, address: str, settings: Settings) -> ConnectionView:
    hosts = local_addresses() if listens_everywhere(settings) and not settings.public_url else []
    others = [own_address(replace(settings, host=host)) for host in hosts]
    reached = tx.get(ReachedAddress, own_address(settings))
    return ConnectionView(
        address=address,
        to_follow=event.address_to_follow(address),
        to_enter=event.address_to_enter(address),
        is_local_only=is_out_of_reach(event.address_to_follow(address)),
        other_addresses=[other for other in others if other != address],
        reached_at=reached.at if reached else None,
        printed_address=event.printed_address if event.printed_address != address else None,
    )
