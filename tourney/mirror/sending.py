"""The venue's end: what there is to send, and what to make of the answer."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Table, delete, select, update

from tourney.access.actors import digest
from tourney.entries.tables import Member, Substitution
from tourney.events.copies import MAY_CHANGE_COPIES
from tourney.events.tables import Event
from tourney.mirror.pushes import (
    EVENTS,
    OWN,
    PLAYERS,
    Answer,
    Push,
    having_keys,
    key_of,
    packed,
    players_named,
    sent_columns,
)
from tourney.mirror.tables import Mirror, State
from tourney.sol import identities
from tourney.sol.tables import SolIdentity
from tourney.storage.columns import Changed, new_id
from tourney.storage.migrate import head_revision
from tourney.storage.transaction import Tx, batches, event_topic
from tourney.storage.watching import is_watching, watch

_IDENTITIES = SolIdentity.metadata.tables[SolIdentity.__tablename__]
MIRRORS = "mirrors"
"""The topic of a mirror starting, stopping, or having trouble."""
REPLACING = "replacing"
"""The mark of a mirror that has just been started, which replaces whatever its link's copy holds."""


@dataclass(frozen=True)
class Parcel:
    mirror_id: str
    address: str
    key: str
    next_mark: str
    body: bytes
    changes: list[str]
    has_rows: bool


def keep_watch(tx: Tx) -> None:
    """Changes may have passed unnoted while there were no triggers, so then everything is sent."""
    if not is_watching(tx.connection()):
        tables = dict.fromkeys(OWN, "event_id") | {EVENTS: "id", PLAYERS: None, _IDENTITIES: None}
        watch(tx.connection(), Mirror.metadata.tables[Mirror.__tablename__], tables)
        tx.execute(update(Mirror).values(sends_all=True))


def greeting(event: Event) -> Push:
    return Push(event.id, head_revision(), digest(event.organization_id))


def parcel_for(tx: Tx, mirror_id: str, *, only_greeting: bool = False) -> Parcel:
    mirror = tx.find(Mirror, mirror_id)
    push = greeting(tx.find(Event, mirror.event_id))
    waiting = select(Changed.id, Changed.table_name, Changed.key).filter_by(watcher=push.event)
    changes = [] if only_greeting else tx.execute(waiting).all()
    if changes or (mirror.sends_all and not only_greeting):
        push.after, push.number, push.mark = mirror.mark, mirror.number + 1, mirror.next_mark
        push.is_whole = mirror.sends_all
        keys: dict[Table, set[str]] = defaultdict(set)
        for _id, name, key in () if push.is_whole else changes:
            keys[Event.metadata.tables[name]].add(key)
        _fill(tx, push, keys)
    ids = [change.id for change in changes]
    return Parcel(mirror.id, mirror.address, mirror.key, mirror.next_mark, packed(push), ids, bool(push.mark))


def _fill(tx: Tx, push: Push, keys: dict[Table, set[str]]) -> None:
    def read(table: Table, *where: Any) -> list[Any]:
        return [
            *tx.connection().execute(select(*(table.c[name] for name in sent_columns(table))).where(*where))
        ]

    def by_key(table: Table, wanted: set[str], *where: Any) -> list[Any]:
        return [
            row for batch in batches(sorted(wanted)) for row in read(table, having_keys(table, batch), *where)
        ]

    rows = {EVENTS: read(EVENTS, EVENTS.c.id == push.event)} if push.is_whole or EVENTS in keys else {}
    for table in OWN:
        if push.is_whole:
            rows[table] = read(table, table.c.event_id == push.event)
        elif table in keys:
            rows[table] = by_key(table, keys[table])
            if gone := keys[table] - {key_of(table, row._mapping) for row in rows[table]}:
                push.deleted[table.name] = sorted(gone)
    named = players_named({table: [row._mapping for row in own] for table, own in rows.items()})
    is_here = PLAYERS.c.id.in_(select(Member.player_id).filter_by(event_id=push.event)) | PLAYERS.c.id.in_(
        select(Substitution.leaving_id).filter_by(event_id=push.event)
    )
    rows[PLAYERS] = by_key(PLAYERS, named) + by_key(PLAYERS, keys[PLAYERS] - named, is_here)
    if push.is_whole or _IDENTITIES in keys or Member.__table__ in keys:
        push.identities = identities.of_event(tx.connection(), push.event)
    push.rows = {
        table.name: msgspec.Raw(msgspec.json.encode([*map(tuple, own)])) for table, own in rows.items() if own
    }


def take_answer(tx: Tx, parcel: Parcel, answer: Answer, *, was_sent_by_us: bool) -> None:
    """`was_sent_by_us` says that this process has itself sent a push with the parcel's mark."""
    mirror = tx.lock(Mirror, parcel.mirror_id)
    if mirror.next_mark != parcel.next_mark:
        return  # Another server has dealt with it.
    if answer.outcome == "taken_over":
        tx.info[MAY_CHANGE_COPIES] = True
        set_trouble(tx, mirror.id, "", "taken_over")
        return
    if answer.outcome == "applied":
        for batch in batches(parcel.changes):
            tx.execute(delete(Changed).where(Changed.id.in_(batch)))
        mirror.sends_all = False
    elif answer.outcome == "wants_all":
        mirror.sends_all = True
    elif answer.mark == mirror.next_mark:
        # Its answer was lost. From before a start, it may also hold what an older database file never knew.
        mirror.sends_all = mirror.sends_all or not was_sent_by_us
    elif answer.mark != mirror.mark:
        if mirror.mark != REPLACING and answer.number >= mirror.number:
            set_trouble(tx, mirror.id, "", "diverged")
            return
        mirror.sends_all = True
    if answer.mark != mirror.mark:
        mirror.number, mirror.mark, mirror.next_mark = answer.number, answer.mark, new_id()
    mirror.heard_at = tx.now
    set_trouble(tx, mirror.id, "")


def set_trouble(tx: Tx, mirror_id: str, trouble: str, state: State = "sending") -> None:
    mirror = tx.lock(Mirror, mirror_id)
    if (mirror.trouble, mirror.state) != (trouble, state):
        mirror.trouble, mirror.state = trouble, state
        tx.touch(MIRRORS, event_topic(mirror.event_id))
