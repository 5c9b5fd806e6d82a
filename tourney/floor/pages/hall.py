"""What the hall sees: the tables, the hall screen, and the code on each table."""

from collections.abc import Sequence

from litestar import get
from litestar.params import FromPath, FromQuery

from tourney.access.guards import anyone
from tourney.competition.matches.cards import cards, cards_by_id
from tourney.competition.matches.queries import at_table
from tourney.competition.matches.tables import Match
from tourney.entries.search import MOST_FOUND, find_entries
from tourney.entries.tables import Entry
from tourney.events.frames import public_frame
from tourney.events.tables import Event, Table
from tourney.floor import overview
from tourney.floor.progress import progress_of, standings_of
from tourney.floor.round_clock import round_clock
from tourney.floor.settings import settings_of
from tourney.floor.upcoming import next_for
from tourney.storage.transaction import Tx, entry_topic, event_topic, match_topic, not_found
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.serving.middleware import allow_framing
from tourney.web.templates import when
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, cached

_LONGEST_NAME = 120
_MOST_FOLLOWED = 4


def _live(tx: Tx, event: Event, template: str, entries: Sequence[Entry] = (), **shown: object) -> Page:
    playing = overview.in_play(tx, event)
    return Page(
        template,
        public_frame(event, None, "tables"),
        follows=[*overview.topics_of(event), *(entry_topic(one.id) for one in entries[:_MOST_FOLLOWED])],
        places=overview.at_tables(tx, event, playing),
        unseated=cards(tx, [match for match in playing if not match.table_id][: len(event.tables) + 8]),
        coming=overview.coming(tx, event),
        clock=round_clock(settings_of(tx, event.id)),
        title=lambda card: overview.full_title(event, card),
        when=lambda moment: when(moment, tx.now, event.timezone),
        **shown,
    )


@get("/e/{event_id:str}/tables", guards=[anyone])
@cached
def tables_page(tx: Tx, event_id: FromPath[str], name: FromQuery[str] = "") -> Page:
    event, name = tx.find(Event, event_id), name.strip()[:_LONGEST_NAME]
    entries = find_entries(tx, event, name)
    found = [(entry, next_for(tx, entry)) for entry in entries[:MOST_FOUND]]
    return _live(
        tx, event, "floor/tables.html", entries, name=name, found=found, has_more=len(entries) > MOST_FOUND
    )


def _hall(tx: Tx, event_id: str, address: str) -> Page:
    event = tx.find(Event, event_id)
    [version] = tx.versions([event_topic(event_id)]).values()
    shown = [one for one in progress_of(tx, event) if one.is_drawn]
    tables = standings_of(tx, event)
    return _live(
        tx,
        event,
        "floor/hall.html",
        progress=shown,
        tables=tables,
        version=version,
        address=event.address_to_follow(address),
    )


@get("/e/{event_id:str}/next/{entry_id:str}", guards=[anyone])
@cached
def next_match_fragment(tx: Tx, event_id: FromPath[str], entry_id: FromPath[str]) -> Page:
    entry = tx.find(Entry, entry_id)
    if entry.event_id != event_id:
        raise not_found()
    return Page(
        "floor/next_fragment.html",
        Frame(),
        follows=[event_topic(event_id), entry_topic(entry_id)],
        upcoming=next_for(tx, entry),
        zone=entry.competition.event.timezone,
    )


def _match_at(tx: Tx, table: Table) -> str | None:
    return tx.scalar(at_table(table.id).with_only_columns(Match.id).limit(1))


def _present_match(tx: Tx, table_id: str) -> str:
    table = tx.find(Table, table_id)
    match_id = _match_at(tx, table)
    return (
        url("match_page", match_id)
        if match_id
        else url("tables_page", table.event_id) + f"#table-{table.number}"
    )


@get("/e/{event_id:str}/hall", guards=[anyone])
async def hall_page(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await visit.render_cached(_hall, event_id, visit.address)


@get("/t/{table_id:str}", guards=[anyone])
async def table_page(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """The code on a table is printed once, so this redirect is never stored."""
    return visit.redirect(await visit.db.read(_present_match, table_id))


@get("/t/{table_id:str}/overlay", guards=[anyone])
async def overlay_page(table_id: FromPath[str], visit: CurrentVisit) -> Reply:
    def build(tx: Tx) -> Page:
        table = tx.find(Table, table_id)
        shown = [*filter(None, [_match_at(tx, table)])]
        return Page(
            "floor/overlay.html",
            Frame(table.event.name),
            follows=[event_topic(table.event_id), *map(match_topic, shown)],
            cards=cards_by_id(tx, table.event_id, shown),
        )

    return allow_framing(await visit.render_cached(build))
