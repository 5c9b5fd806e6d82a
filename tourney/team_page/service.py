"""Everything that an entry needs to know about itself."""

from msgspec import Struct

from engine.formats import is_knocked_out
from tourney.competition.draws import stages
from tourney.competition.matches.cards import MatchCard, cards
from tourney.competition.matches.queries import matches_of_entry
from tourney.competition.standings.service import is_over, overall
from tourney.entries.places import place_in_line
from tourney.entries.schemas import EntryView
from tourney.entries.tables import Entry
from tourney.fees.claims import fees_of
from tourney.fees.schemas import EntryFeesView
from tourney.fees.settings import settings_of
from tourney.floor.upcoming import NextMatchView, next_for
from tourney.play.online import Awaiting, awaiting
from tourney.storage.transaction import Tx
from tourney.web.urls import url


class EntryStatusView(Struct, kw_only=True):
    entry: EntryView
    cancelled: bool
    place_in_line: int | None
    """On the waiting list, from 1."""
    check_in_url: str
    """What its QR code holds, for the desk to scan."""
    fees: EntryFeesView
    next: NextMatchView | None
    online: list[Awaiting]
    matches: list[MatchCard]
    knocked_out: bool
    final_place: int | None


def status_of(tx: Tx, entry: Entry, address: str) -> EntryStatusView:
    matches = [one for one in matches_of_entry(tx, entry.competition_id, entry.id) if one.status != "void"]
    upcoming = next_for(tx, entry)
    places = overall(tx, entry.competition) if upcoming is None and is_over(tx, entry.competition) else []
    return EntryStatusView(
        entry=EntryView.own(entry, address),
        cancelled=settings_of(tx, entry.event_id).cancelled,
        place_in_line=place_in_line(tx, entry) if entry.status == "waiting" else None,
        check_in_url=address + url("scanned_entry_page", entry.id),
        fees=fees_of(tx, entry),
        next=upcoming,
        online=awaiting(tx, entry),
        matches=cards(tx, [match for match in matches if match.parent_id is None]),
        knocked_out=bool(matches) and upcoming is None and _is_knocked_out(tx, entry),
        final_place=next((row.rank for row in places if row.entry == entry.id), None),
    )


def _is_knocked_out(tx: Tx, entry: Entry) -> bool:
    latest = stages.read(tx, stages.drawn_stage(entry.competition))
    is_in_it = any(entrant.id == entry.id for entrant in latest.entrants)
    return not is_in_it or is_knocked_out(latest.format, latest.now(), entry.id)
