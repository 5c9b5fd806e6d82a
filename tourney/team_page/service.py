"""Everything that an entry needs to know about itself."""

from msgspec import Struct
from sqlalchemy import select

from engine.formats import is_knocked_out
from tourney.competition.draws import stages
from tourney.competition.matches.cards import MatchCard, cards_by_id
from tourney.competition.matches.queries import of_entry
from tourney.competition.matches.tables import Match
from tourney.competition.standings.service import is_over, overall
from tourney.entries.places import in_the_draw, place_in_line
from tourney.entries.schemas import EntryView
from tourney.entries.tables import Entry, Member
from tourney.events.stages import format_of
from tourney.fees.claims import fees_of
from tourney.fees.schemas import EntryFeesView
from tourney.floor.upcoming import NextMatchView, next_for
from tourney.play.online import Awaiting, awaiting
from tourney.storage.transaction import Tx
from tourney.web.urls import url


class ElsewhereView(Struct):
    """Another entry of the event that some of these players are in."""

    entry: str
    competition: str
    players: list[str]
    next: NextMatchView | None


class EntryStatusView(Struct, kw_only=True):
    entry: EntryView
    cancelled: bool
    can_withdraw: bool
    """By itself, which it can until it is in a draw."""
    place_in_line: int | None
    """On the waiting list, from 1."""
    check_in_url: str
    """What its QR code holds, for the desk to scan."""
    fees: EntryFeesView
    next: NextMatchView | None
    elsewhere: list[ElsewhereView]
    online: list[Awaiting]
    matches: list[MatchCard]
    knocked_out: bool
    final_place: int | None


def status_of(tx: Tx, entry: Entry, address: str) -> EntryStatusView:
    own = of_entry(entry.competition_id, entry.id).where(Match.status != "void", Match.parent_id.is_(None))
    matches = cards_by_id(tx, entry.event_id, tx.scalars(own.with_only_columns(Match.id)))
    upcoming = next_for(tx, entry)
    places = overall(tx, entry.competition) if upcoming is None and is_over(tx, entry.competition) else []
    return EntryStatusView(
        entry=EntryView.own(entry, address),
        cancelled=entry.competition.event.cancelled_at is not None,
        can_withdraw=not (entry.left_at or matches or in_the_draw(tx, entry.competition, [entry])),
        place_in_line=place_in_line(tx, entry) if entry.status == "waiting" else None,
        check_in_url=address + url("scanned_entry_page", entry.id),
        fees=fees_of(tx, entry),
        next=upcoming,
        elsewhere=_elsewhere(tx, entry) if len(entry.competition.event.competitions) > 1 else [],
        online=awaiting(tx, entry),
        matches=matches,
        knocked_out=bool(matches) and upcoming is None and _is_knocked_out(tx, entry),
        final_place=next((row.rank for row in places if row.entry == entry.id), None),
    )


def _elsewhere(tx: Tx, entry: Entry) -> list[ElsewhereView]:
    own = {player.id for player in entry.players}
    shared = select(Member.entry_id).where(Member.event_id == entry.event_id, Member.player_id.in_(own))
    others = select(Entry).where(Entry.id.in_(shared), Entry.id != entry.id, Entry.status == "accepted")
    return [
        ElsewhereView(
            other.id,
            other.competition.name,
            [player.name for player in other.players if player.id in own],
            next_for(tx, other),
        )
        for other in tx.scalars(others.order_by(Entry.created_at, Entry.id))
    ]


def _is_knocked_out(tx: Tx, entry: Entry) -> bool:
    stage = stages.drawn_stage(entry.competition)
    played = stages.load(tx, stage)
    is_in_it = any(entrant.id == entry.id for entrant in played.entrants)
    return not is_in_it or is_knocked_out(format_of(stage), played, entry.id)
