"""What a table's pad needs for a time without the network: its next match, and telling the control room."""

import hmac

from msgspec import Struct

from tourney.competition import lifecycle
from tourney.competition.log.schemas import Sides
from tourney.competition.matches.queries import at_table, find_with_entries
from tourney.competition.matches.tables import Match
from tourney.events.service import lock_whole_event
from tourney.events.tables import Table
from tourney.floor.calls import note_call
from tourney.floor.forecasts.expected import outlook
from tourney.pad.views import Asker, PadScreen, screen_of
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import Actor
from tourney.web.shapes import Id, Input, Line


class NextMatch(Struct):
    screen: PadScreen | None = None
    ticket: str = ""
    """Shows that this table was offered it."""


class BegunMatch(Input):
    match: Id
    entries: Sides
    ticket: Line


class Readiness(Input):
    is_ready: bool


def next_match(tx: Tx, table_id: str, asker: Asker) -> NextMatch:
    """The one called behind the present match, or else the first that the forecast puts at this table."""
    table = tx.find(Table, table_id)
    behind = at_table(table.id).with_only_columns(Match.id).offset(1)
    seen = outlook(tx, table.event)
    expected = sorted(
        (id for id in seen.starts if seen.tables.get(id) == table.id), key=seen.starts.__getitem__
    )
    for id in [*tx.scalars(behind), *expected[:1]]:
        if tx.has(Match, id=id, status="ready") and not (match := find_with_entries(tx, id)).is_tie:
            return NextMatch(screen_of(tx, match, asker), _ticket(table, id))
    return NextMatch()


def _ticket(table: Table, match_id: str) -> str:
    return hmac.new(table.event.secret.encode(), f"next {table.id} {match_id}".encode(), "sha256").hexdigest()


def begin(tx: Tx, table_id: str, begun: BegunMatch, by: Actor) -> None:
    """The umpire started it with no network. If it cannot come here, its entries can still be sent."""
    table = tx.find(Table, table_id)
    if not hmac.compare_digest(begun.ticket.encode(), _ticket(table, begun.match).encode()):
        raise not_found()
    lock_whole_event(tx, table.event_id)
    match = tx.lock(Match, begun.match)
    if match.table_id == table.id:
        return
    if match.status == "ready" and not match.has_started and match.entry_ids == begun.entries:
        lifecycle.seize_table(tx, match, table)
        note_call(tx, match, table, by)
    else:
        lifecycle.note_former_table(tx, match, table)
