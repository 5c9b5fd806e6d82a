"""Reading a match for its pad."""

from datetime import datetime

from msgspec import Struct, field
from sqlalchemy import Text, bindparam, cast, select

from engine.match import length_in_words
from engine.words import _
from tourney.competition.log.service import is_fixed
from tourney.competition.log.tables import LogRow
from tourney.competition.log.views import public
from tourney.competition.matches.cards import side_colour
from tourney.competition.matches.names import names_of
from tourney.competition.matches.queries import WITH_ENTRIES, at_table, find_with_entries, round_bell
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.matches.titles import status_in_words, title_of
from tourney.events.tables import Table
from tourney.floor.calls import grace_ends
from tourney.floor.round_clock import round_clock
from tourney.floor.settings import settings_of
from tourney.floor.tables import FloorSettings
from tourney.pad.proposals import standing_proposal
from tourney.pad.runtime import bundle_address, pad_version
from tourney.pad.screen.facts import PadMatch, PadRow
from tourney.pad.screen.schemas import PadClock, PadView
from tourney.pad.screen.view import outcome, pad_view
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.web.actor import Actor
from tourney.web.templates import epoch_ms

_ROWS = (
    select(LogRow.client_id, LogRow.entry, LogRow.ruling, LogRow.state, LogRow.by_organizer)
    .where(LogRow.match_id == bindparam("id"), LogRow.seq.between(bindparam("first"), bindparam("last")))
    .order_by(LogRow.seq)
)


class Asker(Struct, frozen=True):
    by: Actor
    device: str | None
    rows: int | None = None
    """How many rows of a log it holds, if it can rule by itself."""
    last: str = ""
    """The id of the last of them, which tells whether they are this match's."""


class PadScreen(Struct):
    match: PadView | None
    """The match on the table, or else the last one played there."""
    previous: str = ""
    """What became of the match before it."""
    version: str = field(default_factory=pad_version)
    """A page of any age reads this to know that it must reload, so it keeps its name and its route."""
    rules: str = ""
    """This and the rest are for a tablet that rules: the address of the code, and what it runs on."""
    facts: PadMatch | None = None
    kept: int = 0
    rows: list[PadRow] = []
    """Those after the `kept` ones that it holds."""


def table_pad(tx: Tx, table_id: str, asker: Asker) -> PadScreen:
    present = tx.scalar(at_table(table_id).options(*WITH_ENTRIES).limit(1))
    if present and present.seq:
        return screen_of(tx, present, asker)
    played = (
        select(Match).filter_by(table_id=table_id, status="finished").where(Match.finished_at.is_not(None))
    )
    last = tx.scalar(played.order_by(Match.finished_at.desc(), Match.id).options(*WITH_ENTRIES).limit(1))
    moved = _moved_away(tx, tx.find(Table, table_id), last.finished_at if last else None)
    screen = screen_of(tx, present or (None if moved else last), asker)
    screen.previous = moved or (outcome(_facts(tx, last, asker)) if present and last else "")
    return screen


def _moved_away(tx: Tx, table: Table, since: datetime | None) -> str:
    """Where the last match to leave this table is being played."""
    elsewhere = select(Match).where(
        Match.event_id == table.event_id,
        Match.status.in_(ON_TABLE),
        Match.table_id != table.id,
        cast(Match.former_tables, Text).contains(f'"{table.id}"'),
    )
    left = {match: (match.former_tables or {})[table.id] for match in tx.scalars(elsewhere)}
    match = max(left, key=left.__getitem__, default=None)
    if match is None or match.table is None or (since and left[match] < since):
        return ""
    return _(
        "%(match)s has moved to table %(table)s. Scan that table's slip to score it.",
        match=title_of(match),
        table=match.table.number,
    )


def ask_to_reload(screen: PadScreen) -> None:
    """In the two lines that a pad of any version shows, as not all of them can reload by themselves."""
    screen.previous = _("Reload this page: the pad is out of date. Nothing is lost.")
    if screen.match:
        screen.match.subtitle = screen.previous


def match_pad(tx: Tx, match_id: str, asker: Asker) -> PadScreen:
    return screen_of(tx, find_with_entries(tx, match_id), asker)


def screen_of(tx: Tx, match: Match | None, asker: Asker) -> PadScreen:
    screen = PadScreen(None, rules="" if asker.rows is None else bundle_address())
    if match is None:
        return screen
    facts, may_undo = _facts(tx, match, asker), asker.by.has_role(match.event_id, "organizer")

    def rows(first: int, last: int) -> list[PadRow]:
        found = tx.connection().execute(_ROWS, {"id": match.id, "first": first, "last": last})
        return [
            PadRow(
                id,
                public(entry) if facts.is_for_a_player else entry,
                ruling,
                state,
                is_fixed(entry, by_organizer) and not may_undo,
            )
            for id, entry, ruling, state, by_organizer in found
        ]

    screen.match = pad_view(facts, lambda seq: rows(seq, seq)[0])
    # A state holds what staff have typed, and the seed of the lots. Neither is for the players.
    if asker.rows is not None and not facts.is_for_a_player:
        since = rows(asker.rows, match.seq) if 0 < asker.rows <= match.seq else []
        is_known = since and since[0].id == asker.last
        screen.kept, screen.rows = (asker.rows, since[1:]) if is_known else (0, rows(1, match.seq))
        screen.facts = facts
    return screen


def _facts(tx: Tx, match: Match, asker: Asker) -> PadMatch:
    terms, name, floor = terms_of(match), title_of(match), settings_of(tx, match.event_id)
    player = asker.by.holds if asker.by.holds and asker.by.holds in match.entry_ids else None
    proposal = standing_proposal(tx, match) if player and match.status == "over" else None
    grace = grace_ends(match, floor.grace_minutes)
    return PadMatch(
        id=match.id,
        entries=match.entry_ids,
        name=name,
        title=_("Table %(table)s · %(match)s", table=match.table.number, match=name) if match.table else name,
        subtitle=dotted(match.competition.name, length_in_words(terms)),
        terms=terms,
        names=names_of(tx, match),
        colours=[side_colour(match, side.number) for side in match.sides],
        breaker=match.fixture.breaker,
        withdrawn=match.absent,
        disqualified=match.disqualified,
        state=state_of(match),
        seq=match.seq,
        result=match.result if match.status == "finished" else None,
        idle=_idle(match),
        takes_entries=match.takes_entries and not match.is_tie and not (player and match.result),
        grace_ends=epoch_ms(grace) if grace else None,
        round_clock=_round_clock(tx, match, floor),
        bell=round_bell(tx, match),
        held=match.device not in (None, asker.device) and match.status in ON_TABLE and not player,
        is_for_a_player=player is not None,
        awaits_an_opponent=proposal is not None and proposal.row.entry_id == player,
    )


def _idle(match: Match) -> str:
    if match.status == "finished" or (match.status in ON_TABLE and not match.is_tie):
        return ""
    if match.is_tie:
        return _("A team tie is played as its rubbers. Open the pad of one of them.")
    return _("This match cannot be played now. Its status is: %(status)s.", status=status_in_words(match))


def _round_clock(tx: Tx, match: Match, floor: FloorSettings) -> PadClock | None:
    shared = round_clock(floor)
    if shared is None or not shared.started or (shared.ends_at and not round_bell(tx, match)):
        return None
    limit = (floor.round_minutes or 0) * 60_000
    since, elapsed = (shared.ends_at - limit, 0) if shared.ends_at else (None, limit - (shared.left or 0))
    return PadClock(label=_("Round"), limit=limit, elapsed=elapsed, since=since)
