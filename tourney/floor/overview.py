"""What is on each table, and what goes next."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from msgspec import Struct, structs
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from engine.floor import Wait, holds, queue
from engine.words import _, listed
from tourney.competition.matches.cards import MatchCard, cards_by_id
from tourney.competition.matches.proposed import is_disputed, proposals_where
from tourney.competition.matches.queries import WITH_ENTRIES
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.events.tables import Event, Table, online_stage_ids
from tourney.floor.calls import CAN_OVERRIDE, grace_ends
from tourney.floor.forecasts.expected import expected_starts
from tourney.floor.reader import FloorReader
from tourney.floor.settings import settings_of
from tourney.floor.umpires import umpire_names
from tourney.floor.wording import explain, fixed_in_words
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx, event_topic, play_topic
from tourney.web.templates import when

_MOST_LIVE_TABLES = 40


class AtTable(Struct):
    table: Table
    umpire: str
    match: Match | None = None
    card: MatchCard | None = None
    grace_ends: datetime | None = None


class Turns(Struct, frozen=True):
    """The ready matches in turn, the tables on offer, and what holds each of the others."""

    order: list[str]
    offers: dict[str, str]
    waits: dict[str, Wait]
    holds: dict[str, Wait]
    fixed: dict[str, tuple[datetime | None, str | None]]
    """The time and table of each match that has either, ready or not."""


class Fixed(Struct):
    at: datetime | None
    table: Table | None
    text: str

    def is_on_time(self, expected: datetime | None) -> bool:
        return self.at is not None and (expected or self.at) - self.at < timedelta(minutes=1)


class Queued(Struct, kw_only=True):
    card: MatchCard
    table: Table | None
    """The free table it would be called to now."""
    wait: Wait | None
    why: str
    expected: datetime | None
    fixed: Fixed
    can_call: bool
    can_override: bool


def _turns(tx: Tx, event: Event) -> Turns:
    floor = FloorReader(tx, event).ready()
    turn = queue(floor)
    held = holds(floor)
    # A team tie's rubbers stand for it until they are made, under its id and a number.
    fixed = {one.id.partition("/")[0]: (one.at, one.table) for one in floor.ahead if one.at or one.table}
    # What holds a match now says more than a clash with a call that has only been offered.
    return Turns([*turn.calls, *turn.waits], turn.calls, turn.waits | held, held, fixed)


turns = Memo(_turns)


def fixed_for(event: Event, turn: Turns, match_id: str, now: datetime) -> Fixed:
    at, table_id = turn.fixed.get(match_id, (None, None))
    table = (
        next((one for one in event.tables if one.id == table_id and one.in_use), None) if table_id else None
    )
    return Fixed(at, table, fixed_in_words(at, table, now, event.timezone))


def topics_of(event: Event) -> list[str]:
    """Redrawing a large hall for every stroke would slow the umpires. There, starts and results are frequent
    enough to keep the counts fresh.
    """
    return [event_topic(event.id), *[play_topic(event.id)] * (len(event.tables) <= _MOST_LIVE_TABLES)]


def in_play(tx: Tx, event: Event) -> list[Match]:
    """The matches that have been called or have started."""
    is_on = Match.table_id.is_not(None) | (Match.status != "ready")
    query = select(Match).where(Match.event_id == event.id, Match.status.in_(ON_TABLE), is_on)
    query = query.where(Match.stage_id.not_in(online_stage_ids()))
    found = tx.scalars(query.options(joinedload(Match.table)).order_by(Match.round, Match.number, Match.id))
    return [match for match in found if not match.is_tie]


def at_tables(tx: Tx, event: Event, matches: list[Match]) -> list[AtTable]:
    """Every table in order. One that a correction has left with two matches is listed twice."""
    umpires, grace = umpire_names(tx, event.id), settings_of(tx, event.id).grace_minutes
    called: dict[str | None, list[tuple[Match, MatchCard]]] = {}
    proposed = proposals_where(tx, Match.event_id == event.id)
    for match, card in zip(matches, cards_by_id(tx, event.id, [one.id for one in matches]), strict=True):
        if sent := proposed[match.id]:
            card = structs.replace(card, says=_("Disputed") if is_disputed(sent) else _("To be confirmed"))
        called.setdefault(match.table_id, []).append((match, card))
    places = []
    for table in event.tables:
        umpire = umpires.get(table.id, "")
        here = [
            AtTable(table, umpire, *pair, None if proposed[pair[0].id] else grace_ends(pair[0], grace))
            for pair in called.get(table.id, ())
        ]
        places += here or [AtTable(table, umpire)]
    return places


def queued(tx: Tx, event: Event, limit: int | None = None) -> list[Queued]:
    """The ready matches: those that can go now, then the others by their expected start."""
    turn, starts = turns(tx, event), expected_starts(tx, event)
    order = sorted(turn.order, key=lambda id: (id not in turn.offers, starts.get(id, tx.now)))[:limit]
    waits = {id: turn.waits[id] for id in order if id in turn.waits}
    why, tables = explain(tx, event, waits), {table.id: table for table in event.tables}
    return [
        Queued(
            card=card,
            table=tables.get(turn.offers.get(card.id, "")),
            wait=waits.get(card.id),
            why=why.get(card.id, ""),
            expected=starts.get(card.id),
            fixed=fixed_for(event, turn, card.id, tx.now),
            can_call=card.id not in turn.holds,
            can_override=card.id in turn.holds and turn.holds[card.id].reason in CAN_OVERRIDE,
        )
        for card in cards_by_id(tx, event.id, order)
    ]


def coming(tx: Tx, event: Event) -> list[Queued]:
    """Enough of the queue to fill every table twice."""
    return queued(tx, event, min(max(8, 2 * len(event.tables)), 60))


def load(tx: Tx, ids: Iterable[str]) -> list[Match]:
    wanted = list(ids)
    found = {
        one.id: one for one in tx.scalars(select(Match).where(Match.id.in_(wanted)).options(*WITH_ENTRIES))
    }
    return [found[id] for id in wanted if id in found]


def calls_as_text(event: Event, places: list[AtTable], coming: list[Queued], now: datetime) -> str:
    """To post in a chat group where phones cannot reach the server."""
    lines = [_("%(event)s: calls at %(time)s", event=event.name, time=when(now, now, event.timezone))]
    for place in places:
        if place.card:
            named = named_sides(event, place.card)
            lines.append(_("Table %(number)s: %(sides)s (%(match)s)", number=place.table.number, **named))
    lines += ["", _("Next:")] if coming else []
    for one in coming:
        if one.fixed.at and not one.table and one.fixed.is_on_time(one.expected):
            time = when(one.fixed.at, now, event.timezone)
            lines.append(_("At %(time)s: %(sides)s (%(match)s)", time=time, **named_sides(event, one.card)))
        elif one.expected:
            time = when(one.expected, now, event.timezone)
            lines.append(
                _("About %(time)s: %(sides)s (%(match)s)", time=time, **named_sides(event, one.card))
            )
        else:
            lines.append(_("%(sides)s (%(match)s)", **named_sides(event, one.card)))
    return "\n".join(lines)


def full_title(event: Event, card: MatchCard) -> str:
    if len(event.competitions) < 2:
        return card.title
    return _("%(competition)s, %(match)s", competition=card.competition, match=card.title)


def named_sides(event: Event, card: MatchCard) -> Mapping[str, str]:
    names = [side.name for side in card.sides if not side.absent]
    sides = _("%(one)s v %(other)s", one=names[0], other=names[1]) if len(names) == 2 else listed(names)
    return {"sides": sides, "match": full_title(event, card)}
