"""What the venue's owner does: starting and stopping a mirror, and bringing an event."""

import asyncio
from contextlib import suppress

import msgspec
from sqlalchemy import delete, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.backups import event_files, files
from tourney.backups.service import check_runs_the_server
from tourney.events.copies import only_a_copy
from tourney.events.tables import Event
from tourney.mirror import calling, sending
from tourney.mirror.pushes import Answer, packed
from tourney.mirror.schemas import NewHandover, NewMirror
from tourney.mirror.sending import MIRRORS, REPLACING
from tourney.mirror.tables import Mirror
from tourney.storage.columns import Changed
from tourney.storage.transaction import Tx, not_found
from tourney.storage.watching import stop_watching
from tourney.text.refusals import NotSignedIn, Unavailable
from tourney.web.actor import Actor
from tourney.web.visit import Visit


async def start(visit: Visit, event_id: str, new: NewMirror) -> None:
    """A hosted server that cannot be reached now is tried until it can."""
    await check_runs_the_server(visit)
    address, key = calling.read_link(new.link)
    greeting = await visit.db.read(lambda tx: sending.greeting(_mirrorable(tx.find(Event, event_id))))
    with suppress(Unavailable, msgspec.DecodeError):
        answer = msgspec.json.decode(
            await _call_once(address, key, "take_push", packed(greeting)), type=Answer
        )
        if answer.outcome == "taken_over":
            raise NotNow(
                _("The hosted server has taken this event over, so this link no longer works."), "link"
            )
    await visit.db.write(_begin, event_id, address, key, visit.actor)


async def bring(visit: Visit, new: NewHandover) -> str:
    """Fetch the hosted server's event, which becomes its mirror. Gives its id."""
    await check_runs_the_server(visit)
    address, key = calling.read_link(new.link)
    body = await _call_once(address, key, "hand_event_over")
    with files.scratch_file() as path:
        await asyncio.to_thread(path.write_bytes, body)

        def take(tx: Tx) -> str:
            event = event_files.import_event(tx, visit.site.settings.database, path, new.replace, visit.actor)
            _begin(tx, event.id, address, key, visit.actor)
            return event.id

        return await visit.db.write(take)


async def _call_once(address: str, key: str, route: str, body: bytes = b"") -> bytes:
    try:
        async with await asyncio.to_thread(calling.new_client) as client:
            return await calling.call(client, address, key, route, body)
    except NotSignedIn as refusal:
        raise Impossible(refusal.message, "link") from refusal


def _mirrorable(event: Event) -> Event:
    if event.mirrored_at:
        raise only_a_copy()
    if event.is_rehearsal:
        raise NotNow(_("A rehearsal cannot be mirrored."))
    return event


def _begin(tx: Tx, event_id: str, address: str, key: str, by: Actor) -> None:
    event = tx.lock(Event, event_id)
    tx.execute(delete(Mirror).filter_by(event_id=event_id))
    tx.insert(Mirror(event_id=event_id, address=address, key=key, mark=REPLACING))
    event.mirror_address = address
    sending.keep_watch(tx)
    note(tx, event_id, by, Action.started_mirror, address=address)
    tx.touch(MIRRORS)


def send_all_again(tx: Tx, event_id: str, by: Actor) -> None:
    """The copy had more than this server, whose owner says that this server is right."""
    mirror = _mirror_of(tx, event_id)
    if mirror.state != "diverged":
        raise NotNow(_("The mirror has not stopped over a difference, so there is nothing to replace."))
    _begin(tx, event_id, mirror.address, mirror.key, by)


def stop(tx: Tx, event_id: str, by: Actor) -> None:
    tx.lock(Event, event_id).mirror_address = None
    tx.delete(_mirror_of(tx, event_id))
    tx.flush()
    tx.execute(delete(Changed).where(Changed.watcher.not_in(select(Mirror.event_id))))
    if not tx.has(Mirror):
        stop_watching(tx.connection())
    note(tx, event_id, by, Action.stopped_mirror)


def _mirror_of(tx: Tx, event_id: str) -> Mirror:
    if mirror := tx.scalar(select(Mirror).filter_by(event_id=event_id)):
        return mirror
    raise not_found()
