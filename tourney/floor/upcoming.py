"""Where and when an entry plays next, and finding an entry by name."""

import unicodedata
from datetime import datetime

from msgspec import Struct
from sqlalchemy import select

from tourney.entries.tables import UNPLACED, Entry, Member, Player
from tourney.events.tables import Event
from tourney.floor.lineup import grace_ends, turns
from tourney.floor.outlook import outlook
from tourney.floor.settings import settings_of
from tourney.floor.wording import explain, when
from tourney.matches.cards import side_colour
from tourney.matches.tables import OPEN, Match, Side
from tourney.matches.titles import title_of
from tourney.transaction import Tx

MOST_FOUND = 12


class Next(Struct, kw_only=True):
    match: str
    title: str
    state: str
    """`expected`, `called` or `playing`. Until it is called, its table and time are a forecast."""
    table: int | None
    at: datetime | None
    time: str
    """`at` in the venue's words."""
    report_by: datetime | None
    colour: str | None
    waits: str


def next_for(tx: Tx, entry: Entry) -> Next | None:
    """None when the entry has no match to come, as far as the draw goes."""
    seated = select(Side.match_id).where(Side.entry_id == entry.id)
    query = select(Match).where(Match.id.in_(seated), Match.status.in_(OPEN))
    found = tx.scalars(query.order_by(Match.round, Match.parent_id.is_(None), Match.number, Match.id)).all()
    matches = [one for one in found if one.entry_ids.index(entry.id) not in one.absent]
    if not matches:
        return None
    event = entry.competition.event
    seen = outlook(tx, event)
    match = min(matches, key=lambda one: (one.is_tie, not _is_on(one), seen.starts.get(one.id, tx.now)))
    at, table = None, match.table
    if not _is_on(match):
        at = seen.starts.get(match.id)
        table = next((one for one in event.tables if one.id == seen.tables.get(match.id)), None)
    wait = None if _is_on(match) else turns(tx, event).holds.get(match.id)
    colour = side_colour(match, match.entry_ids.index(entry.id))
    return Next(
        match=match.id,
        title=title_of(match),
        state="expected" if not _is_on(match) else "called" if match.status == "ready" else "playing",
        table=table.number if table else None,
        at=at,
        time=when(at, tx.now, event.timezone) if at else "",
        report_by=grace_ends(match, settings_of(tx, event.id).grace_minutes),
        colour=colour.name if colour else None,
        waits=explain(tx, event, {match.id: wait})[match.id] if wait else "",
    )


def find_entries(tx: Tx, event: Event, name: str) -> list[Entry]:
    """By any words of the entry's name or its players'. Not in SQL, as SQLite folds only ASCII."""
    words = _plain(name).split()
    if not words:
        return []
    query = (
        select(Entry.id, Entry.name, Player.name)
        .join(Member, Member.entry_id == Entry.id)
        .join(Player, Player.id == Member.player_id)
        .where(Entry.event_id == event.id, Entry.status.not_in(UNPLACED))
        .order_by(Entry.name, Entry.id)
    )
    found = dict.fromkeys(
        id
        for id, team, player in tx.execute(query)
        if (text := _plain(f"{team} {player}")) and all(word in text for word in words)
    )
    return [tx.find(Entry, id) for id in list(found)[:MOST_FOUND]]


def _is_on(match: Match) -> bool:
    return match.status in ("playing", "over") or (match.status == "ready" and match.table_id is not None)


def _plain(text: str) -> str:
    """Without case or Latin accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not "\u0300" <= c <= "\u036f")
