"""What a restore or an import must not take back: revocations, erasures and the numbers of receipts."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Connection, delete, select, update

from tourney.access.links import renew_links
from tourney.access.tables import Account, Invitation, SignIn, Staff, Token
from tourney.entries.erasure import erase_event
from tourney.entries.tables import CONTACT_DETAILS, Entry, Player
from tourney.events.tables import Event, Table
from tourney.fees.tables import Payment
from tourney.mirror.tables import MirrorKey
from tourney.play.erasure import forget_names
from tourney.profiles.tables import PlayerClaim, Profile
from tourney.storage import marks
from tourney.storage.columns import Base, Linked, Mark
from tourney.storage.marks import key_of
from tourney.storage.transaction import Tx

RECEIPTS_IN_A_BLOCK, BLOCKS_TO_CHOOSE_FROM = 10_000, 99

# The columns that are carried, for each kind of row that gives access. One that is gone stays gone.
ACCESS: dict[type[Base], tuple[str, ...]] = {
    Account: ("password_hash",),
    SignIn: (),
    Token: (),
    Invitation: (),
    MirrorKey: ("taken_at",),
    Staff: ("role",),
    Profile: ("digest", "name", "is_public"),
    PlayerClaim: (),
}
_CARRIED = ACCESS | {
    Table: ("link_code",),
    Entry: ("link_code", "source_key"),
    Player: CONTACT_DETAILS,
    Event: (),
}


@dataclass(frozen=True)
class Before:
    """The database, as far as it matters, before a file's rows are put into it. Both are by a mark's key."""

    marks: Mapping[str, int]
    rows: Mapping[str, dict[str, Any]]

    @classmethod
    def of(cls, tx: Tx) -> Self:
        counts, rows = dict(tx.execute(select(Mark.key, Mark.number)).all()), {}
        for kind, names in _CARRIED.items():
            for id, *values in tx.execute(select(_id(kind), *(getattr(kind, name) for name in names))):
                if kind in ACCESS or key_of(kind, id) in counts:
                    rows[key_of(kind, id)] = dict(zip(names, values, strict=True))
        return cls(counts, rows)

    def carry(
        self,
        tx: Tx,
        file: Mapping[str, int],
        loaded: Mapping[type[Base], Collection[str]],
        *,
        all_access: bool = False,
    ) -> None:
        """`file` has its marks, and `loaded` its rows' ids. With `all_access`, all its keys are outdated."""
        tx.expunge_all()
        marks.add(
            tx, {key: n - self.marks.get(key, 0) for key, n in file.items() if n > self.marks.get(key, 0)}
        )
        for kind in (kind for kind in _CARRIED if kind in loaded):
            for id in loaded[kind]:
                key = key_of(kind, id)
                if self.marks.get(key, 0) > file.get(key, 0) or (all_access and kind in ACCESS):
                    _put_back(tx, kind, id, self.rows.get(key))
        forget_names(tx)


def ids_in(file: Connection) -> dict[type[Base], Collection[str]]:
    return {kind: file.scalars(select(_id(kind))).all() for kind in _CARRIED}


def start_new_receipt_block(tx: Tx, event_ids: Collection[str]) -> None:
    """The copy that a file came from may have gone on issuing receipts, and so may others made from it."""
    jump = RECEIPTS_IN_A_BLOCK * (1 + secrets.randbelow(BLOCKS_TO_CHOOSE_FROM))
    counts = dict(tx.execute(select(Mark.key, Mark.number)).all())
    keys = (key_of(Payment, id) for id in event_ids)
    marks.add(tx, {key: jump - counts.get(key, 0) % RECEIPTS_IN_A_BLOCK for key in keys})


def _put_back(tx: Tx, kind: type[Base], id: str, values: dict[str, Any] | None) -> None:
    if kind is Event:
        erase_event(tx, id)
    elif values is None and kind in ACCESS:
        tx.execute(delete(kind).where(_id(kind) == id))
    elif values is None and issubclass(kind, Linked):
        renew_links(tx, [tx.find(kind, id)])
    elif changes := dict.fromkeys(CONTACT_DETAILS, "") if values is None else values:
        tx.execute(update(kind).where(_id(kind) == id).values(changes))


def _id(kind: type[Base]) -> Any:
    return kind.__mapper__.primary_key[0]
