"""The hosted end: putting a push into the copy, whole or not at all, and into nothing else."""

from collections.abc import Collection
from contextlib import nullcontext
from graphlib import CycleError
from typing import Any

from sqlalchemy import ColumnElement, Table, bindparam, select
from sqlalchemy.exc import IntegrityError

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actors import digest
from tourney.backups.event_files import replacing
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match, Side
from tourney.entries.recognition import forget_unused
from tourney.entries.tables import Entry, Member
from tourney.events.copies import MAY_CHANGE_COPIES
from tourney.events.service import check_place
from tourney.events.tables import Competition, Event
from tourney.mirror.pushes import (
    EVENTS,
    MIRRORED,
    OWN,
    PLAYERS,
    Answer,
    Push,
    Rows,
    damaged_push,
    having_keys,
    key_of,
    players_named,
)
from tourney.mirror.tables import MirrorKey
from tourney.sol import identities
from tourney.storage.snapshots import insert_rows
from tourney.storage.transaction import EVENTS as EVENT_LIST
from tourney.storage.transaction import Tx, batches, entry_topic, event_topic, match_topic, play_topic
from tourney.text.refusals import NotSignedIn

_OF_A_STROKE = {"seq", "state", "device"}


def key_for(tx: Tx, secret: str) -> MirrorKey:
    key = tx.scalar(select(MirrorKey).filter_by(digest=digest(secret)))
    if key is None:
        raise NotSignedIn(_("This mirror link is not valid. It may have been revoked: ask for a new one."))
    return key


def receive(tx: Tx, database: str, secret: str, push: Push, rows: dict[Table, Rows]) -> Answer:
    key = tx.lock(MirrorKey, key_for(tx, secret).id)
    if key.taken_at:
        return Answer("taken_over", key.number, key.mark)
    copy = _copy_for(tx, key, push.event)
    tx.info[MAY_CHANGE_COPIES] = True
    if not push.mark or push.after != key.mark:
        answer = Answer("passed_over", key.number, key.mark)
    elif _apply(tx, database, key, push, rows):
        key.copy_id, key.number, key.mark, key.origin = push.event, push.number, push.mark, push.origin
        answer, copy = (
            Answer("applied", key.number, key.mark),
            tx.get(Event, push.event, populate_existing=True),
        )
    else:
        answer = Answer("wants_all", key.number, key.mark)
    if copy:
        if copy.mirrored_at and copy.mirrored_at.minute != tx.now.minute:
            tx.touch_progress(copy.id)  # Its pages say when it last heard.
        copy.mirrored_at = tx.now
    return answer


def _copy_for(tx: Tx, key: MirrorKey, event_id: str) -> Event | None:
    if key.copy_id not in (None, event_id):
        raise NotNow(_("This mirror link belongs to another event. Ask for a new one."))
    copy = tx.get(Event, event_id)
    if copy and not (key.copy_id and copy.mirrored_at):
        raise NotNow(
            _("The hosted server has this event already. Ask its owner for a link that is made for it.")
        )
    return copy


def _apply(tx: Tx, database: str, key: MirrorKey, push: Push, rows: dict[Table, Rows]) -> bool:
    """False if these rows do not fit what is here."""
    if not push.is_whole and not key.copy_id:
        return False
    try:
        with tx.begin_nested():
            _Writer(tx, key, push).write(database, rows)
    except IntegrityError as error:
        if push.is_whole:
            raise damaged_push() from error
        return False
    except (ValueError, CycleError) as error:
        raise damaged_push() from error
    return True


class _Writer:
    def __init__(self, tx: Tx, key: MirrorKey, push: Push) -> None:
        self.tx, self.key, self.push, self.event_id = tx, key, push, push.event
        self.sql = tx.connection()
        self.before: dict[Table, dict[str, Any]] = {}

    def write(self, database: str, rows: dict[Table, Rows]) -> None:
        tx, push = self.tx, self.push
        members = select(Member.player_id).filter_by(event_id=push.event)
        has_new_members = push.is_whole or Member.__tablename__ in {*push.rows, *push.deleted}
        had = set(self.sql.scalars(members)) if has_new_members else set()
        for table in reversed(OWN):
            for keys in batches(push.deleted.get(table.name, ())):
                self.sql.execute(
                    table.delete().where(table.c.event_id == push.event, having_keys(table, keys))
                )
        with replacing(tx, database, push.event) if push.is_whole and self.key.copy_id else nullcontext():
            for table, own in rows.items():
                self.store(table, own)
        self.check_references(rows)
        if had:
            forget_unused(tx, sorted(had - set(self.sql.scalars(members))))
        identities.take(self.sql, push.event, push.identities)
        self.touch(rows)

    def store(self, table: Table, rows: Rows) -> None:
        column = "event_id" if table in OWN else "organization_id"
        owner = self.event_id if table in OWN else self.key.organization_id
        sent = {key_of(table, row): row | {column: owner} for row in rows}
        self.before[table] = known = {
            key_of(table, row): row
            for keys in batches([*sent])
            for row in self.sql.execute(table.select().where(having_keys(table, keys))).mappings()
        }
        if any(row[column] != owner for row in known.values()) or (
            table is EVENTS and [*sent] != [self.event_id]
        ):
            raise _not_its_own()
        for row in rows if table is EVENTS else ():
            check_place(row["timezone"], row["currency"])
        kept = self.players_of_others([*known]) if table is PLAYERS else ()
        changed = [
            sent[id]
            for id in known
            if id not in kept and any(known[id][name] != value for name, value in sent[id].items())
        ]
        if changed:
            same = [column == bindparam(f"same_{column.name}") for column in table.primary_key]
            changed.sort(key=lambda row: row.get("number") or 0)  # Stages close up in order.
            keyed = [
                row | {f"same_{one.name}": row[one.name] for one in table.primary_key} for row in changed
            ]
            self.sql.execute(table.update().where(*same), keyed)
        insert_rows(self.sql, table, (row for id, row in sent.items() if id not in known))

    def players_of_others(self, ids: list[str]) -> set[str]:
        """Those who also play in an event that is not this venue's keep the details that they have here."""
        venues = (
            select(MirrorKey.copy_id)
            .filter_by(origin=self.push.origin, taken_at=None)
            .where(MirrorKey.copy_id.is_not(None))
        )
        elsewhere = select(Member.player_id).where(
            Member.event_id != self.event_id, Member.event_id.not_in(venues)
        )
        return {
            id
            for batch in batches(ids)
            for id in self.sql.scalars(elsewhere.where(Member.player_id.in_(batch)))
        }

    def check_references(self, rows: dict[Table, Rows]) -> None:
        for table, own in rows.items():
            for link in table.foreign_keys:
                if (target := link.column.table) in OWN:
                    self.check_all(
                        target, {row[link.parent.name] for row in own}, target.c.event_id != self.event_id
                    )
        self.check_all(PLAYERS, players_named(rows), PLAYERS.c.organization_id != self.key.organization_id)

    def check_all(self, table: Table, ids: Collection[str], is_foreign: ColumnElement[bool]) -> None:
        for batch in batches([*filter(None, ids)]):
            if self.sql.scalar(select(table.c.id).where(table.c.id.in_(batch), is_foreign).limit(1)):
                raise _not_its_own()

    def touch(self, rows: dict[Table, Rows]) -> None:
        tx, matches = self.tx, MIRRORED[Match.__tablename__]
        moved = [
            row["id"]
            for row in rows.get(matches, ())
            if (old := self.before[matches].get(row["id"])) is None
            or any(old[name] != value for name, value in row.items() if name not in _OF_A_STROKE)
        ]
        tx.touch(play_topic(self.event_id), *(match_topic(row["id"]) for row in rows.get(matches, ())))
        if moved or self.push.deleted or rows.keys() - {matches, LogRow.__table__}:
            tx.touch(event_topic(self.event_id))
        if EVENTS in rows or Competition.__table__ in rows:
            tx.touch(EVENT_LIST)
        entries: list[str | None] = [row.get("entry_id") for own in rows.values() for row in own]
        entries += [row["id"] for row in rows.get(MIRRORED[Entry.__tablename__], ())]
        for batch in batches(moved):
            entries += self.sql.scalars(select(Side.entry_id).where(Side.match_id.in_(batch)))
        tx.touch(*map(entry_topic, filter(None, entries)))


def _not_its_own() -> NotNow:
    return NotNow(_("That would change something on the hosted server which is not part of this event."))
