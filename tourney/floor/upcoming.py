"""Where and when an entry plays next."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import select

from tourney.competition.matches.cards import cards_by_id, side_colour
from tourney.competition.matches.tables import OPEN, Match, Side
from tourney.entries.tables import Entry
from tourney.events.colours import Colour
from tourney.floor.calls import grace_ends
from tourney.floor.forecasts.expected import outlook
from tourney.floor.overview import fixed_for, turns
from tourney.floor.settings import settings_of
from tourney.floor.wording import explain
from tourney.storage.transaction import Tx
from tourney.web.templates import when


class NextMatchView(Struct, kw_only=True):
    entry: str
    match: str
    title: str
    opponents: list[str]
    """Their names, or where they will come from."""
    status: Literal["expected", "called", "playing"]
    table_number: int | None
    """A forecast, until the match is called."""
    expected_at: datetime | None
    expected_text: str
    """That time as it is at the venue."""
    fixed_at: datetime | None
    fixed_text: str
    """The time and table that it is fixed to, until it is called."""
    is_as_fixed: bool
    """Whether it has a fixed time, and is expected to keep it."""
    grace_ends_at: datetime | None
    colour: Colour | None
    wait_text: str
    """What keeps it from being called, if that is more than a free table."""


def next_for(tx: Tx, entry: Entry) -> NextMatchView | None:
    """None when the entry has no match to come, as far as the draw goes."""
    seated = select(Side.match_id).where(Side.entry_id == entry.id)
    query = select(Match).where(Match.id.in_(seated), Match.status.in_(OPEN))
    found = tx.scalars(query.order_by(Match.round, Match.parent_id.is_(None), Match.number, Match.id)).all()
    matches = [one for one in found if one.entry_ids.index(entry.id) not in one.absent_sides]
    if not matches:
        return None
    event = entry.competition.event
    seen = outlook(tx, event)
    match = min(matches, key=lambda one: (one.is_tie, not one.is_on, seen.starts.get(one.id, tx.now)))
    at, table = None, match.table
    if not match.is_on:
        at = seen.starts.get(match.id)
        table = next((one for one in event.tables if one.id == seen.tables.get(match.id)), None)
    turn = turns(tx, event)
    wait, fixed = turn.holds.get(match.id), fixed_for(event, turn, match.id, tx.now)
    [card] = cards_by_id(tx, event.id, [match.id])
    return NextMatchView(
        entry=entry.id,
        match=match.id,
        title=card.title,
        opponents=[side.name for side in card.sides if side.entry != entry.id and not side.absent],
        status="expected" if not match.is_on else "called" if match.status == "ready" else "playing",
        table_number=table.number if table else None,
        expected_at=at,
        expected_text=when(at, tx.now, event.timezone) if at else "",
        fixed_at=fixed.at,
        fixed_text=fixed.text,
        is_as_fixed=fixed.is_on_time(at),
        grace_ends_at=grace_ends(match, settings_of(tx, event.id).grace_minutes),
        colour=side_colour(match, match.entry_ids.index(entry.id)),
        wait_text=explain(tx, event, {match.id: wait})[match.id] if wait and wait.reason != "fixed" else "",
    )
