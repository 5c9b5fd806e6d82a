"""Matches, their sides, and every version of their results."""

import secrets
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from engine.formats import Fixture, Seating
from engine.match import Result, State, Terms
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Stage, Table
from tourney.storage.columns import InEvent, Stored, part_of, pointing_at

Status = Literal["waiting", "ready", "playing", "over", "finished", "void", "bye", "unneeded"]
"""A `bye`, or a second final that is `unneeded`, is on the draw but is not a match."""

NOT_MATCHES = ("bye", "unneeded")
ON_TABLE = ("ready", "playing", "over")
"""A called match holds its table while it is one of these."""
OPEN = ("waiting", *ON_TABLE)
"""There is play to come, or a result to confirm."""


def status_of(seating: Seating) -> Status:
    return "finished" if seating.state == "settled" else seating.state


def absent_sides(match: Any) -> tuple[int, ...]:
    """Of a match, or of a row with its `result`, `state` and `absent`."""
    sides: tuple[int, ...] = (match.result or match.state or match).absent
    return sides


def _by_lot() -> int:
    return secrets.randbits(48)


class Match(InEvent):
    """A voided match keeps its row and its log, and a new row with the same key is played instead."""

    __tablename__ = "matches"
    __table_args__ = (
        Index(None, "stage_id", "key"),
        Index(None, "stage_id", "status", "parent_id", "revision", "id"),
        Index(None, "event_id", "status"),
    )

    competition_id: Mapped[str] = part_of("competitions")
    stage_id: Mapped[str] = part_of("stages", index=False)
    parent_id: Mapped[str | None] = part_of("matches")
    """The team tie that this is a rubber of."""
    key: Mapped[str]
    round: Mapped[int]
    number: Mapped[int]
    """Its order in the round, or in its tie."""
    fixture: Mapped[Fixture] = mapped_column(Stored(Fixture))
    status: Mapped[Status] = mapped_column(Text)
    absent: Mapped[tuple[int, ...]] = mapped_column(Stored(tuple[int, ...]), default=())
    """Sides that nobody fills, or that forfeit it by leaving the competition."""
    disqualified: Mapped[tuple[int, ...]] = mapped_column(Stored(tuple[int, ...]), default=())
    """Those of the `absent` that were put out of it once it had started."""
    has_started: Mapped[bool] = mapped_column(default=False)
    """Something has happened in it, or in its rubbers, that a change of the draw must not wipe out."""
    seed: Mapped[int] = mapped_column(default=_by_lot)
    """For its toss and its lots."""
    revision: Mapped[int] = mapped_column(default=_by_lot, server_default="0")
    """New whenever what the draw reads of it changes. It is not a count, which a rollback would repeat."""

    terms: Mapped[Terms | None] = mapped_column(Stored(Terms))
    """Kept once it has started or is decided. Until then the stage's present options apply."""
    seq: Mapped[int] = mapped_column(default=0)
    state: Mapped[State | None] = mapped_column(Stored(State))
    """The last log row's, without the sides that have left since."""
    recorded: Mapped[Result | None] = mapped_column(Stored(Result))
    """The result that somebody entered, in the log or as a correction."""
    result: Mapped[Result | None] = mapped_column(Stored(Result))
    """The recorded one, or else what follows from absences or from a tie's rubbers."""
    result_version: Mapped[int] = mapped_column(default=0)
    """How many results have been recorded."""
    rubbers_won: Mapped[tuple[int, ...] | None] = mapped_column(Stored(tuple[int, ...]))
    """A team tie's score by side."""

    table_id: Mapped[str | None] = pointing_at("tables")
    former_tables: Mapped[dict[str, datetime] | None] = mapped_column(Stored(dict[str, datetime]))
    """When it left each. A pad there may still hold log entries for it."""
    was_online: Mapped[bool] = mapped_column(default=False)
    """Whether its stage was played online when it started."""
    called_at: Mapped[datetime | None]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    device: Mapped[str | None]
    """The pad that holds it."""
    former_devices: Mapped[tuple[str, ...]] = mapped_column(Stored(tuple[str, ...]), default=())
    taken_over_at: Mapped[datetime | None]
    noted_boards: Mapped[list[tuple[int, int, int]] | None] = mapped_column(
        Stored(list[tuple[int, int, int]]), deferred=True
    )
    """From another program: each board's men for each side, and the side from 1 that had the queen."""
    printed_for: Mapped[list[str | None] | None] = mapped_column(Stored(list[str | None]))
    """The entries named on its last printed sheet."""

    competition: Mapped[Competition] = relationship()
    stage: Mapped[Stage] = relationship()
    table: Mapped[Table | None] = relationship()
    sides: Mapped[list["Side"]] = relationship(
        order_by="Side.number", lazy="selectin", cascade="all, delete-orphan", passive_deletes=True
    )

    def revise(self) -> None:
        self.revision = _by_lot()

    @property
    def entry_ids(self) -> list[str | None]:
        return [side.entry_id for side in self.sides]

    @property
    def is_tie(self) -> bool:
        """A team tie is not played itself: its rubbers are."""
        return self.parent_id is None and self.stage.tie is not None

    @property
    def is_called(self) -> bool:
        """It holds a table."""
        return self.table_id is not None and self.status in ON_TABLE

    @property
    def is_on(self) -> bool:
        """Its players are at it, or have been called to it."""
        return self.is_called or self.status in ("playing", "over")

    @property
    def takes_entries(self) -> bool:
        """Whether its log is open. A result that the log itself gave may still be undone there."""
        if self.status == "finished":
            return self.recorded is not None and self.state is not None and self.state.result == self.recorded
        return self.status in ON_TABLE

    @property
    def absent_sides(self) -> tuple[int, ...]:
        """Those that are out of it, for whatever reason."""
        return absent_sides(self)

    @property
    def sheet_is_stale(self) -> bool:
        if self.printed_for is None or self.status not in ("waiting", "ready"):
            return False
        named = [(side, entry) for side, entry in enumerate(self.printed_for) if entry]
        now = self.entry_ids
        return len(now) != len(self.printed_for) or any(now[side] != entry for side, entry in named)


class Side(InEvent):
    __tablename__ = "sides"

    match_id: Mapped[str] = part_of("matches")
    number: Mapped[int]
    entry_id: Mapped[str | None] = pointing_at("entries")
    player_ids: Mapped[list[str] | None] = mapped_column(Stored(list[str]))
    """Who played, fixed when the match begins or by a tie's line-up. Until then, the entry's players."""

    entry: Mapped[Entry | None] = relationship()


class ResultVersion(InEvent):
    """A correction adds one of these, and changes none."""

    __tablename__ = "result_versions"
    __table_args__ = (UniqueConstraint("match_id", "number"),)

    match_id: Mapped[str] = part_of("matches", index=False)
    number: Mapped[int]
    result: Mapped[Result] = mapped_column(Stored(Result))
    author: Mapped[str]
    reason: Mapped[str]
    at: Mapped[datetime]
