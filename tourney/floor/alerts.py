"""Whatever is waiting for the organizer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Literal

from msgspec import Struct
from sqlalchemy import exists, select

from engine.match import State
from engine.words import _, listed, ngettext
from tourney.competition.log.devices import late_entries
from tourney.competition.log.rivals import rival_of
from tourney.competition.matches.proposed import is_disputed, proposals_where
from tourney.competition.matches.queries import round_bell
from tourney.competition.matches.tables import ON_TABLE, Match, Side
from tourney.competition.matches.titles import title_of
from tourney.events.tables import Event
from tourney.floor.overview import AtTable, load
from tourney.floor.progress import CompetitionProgress
from tourney.floor.round_clock import round_clock
from tourney.floor.settings import settings_of
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.web.urls import url

AlertKind = Literal[
    "confirm",
    "sudden_death",
    "protest",
    "time_up",
    "grace",
    "takeover",
    "late_log_entries",
    "shared_table",
    "stale_sheet",
    "line_ups",
    "level_tie",
    "proposal",
    "dispute",
    "draw",
]


class AlertView(Struct, frozen=True):
    """Something to decide. `action` is a label for `url`, the page on which it is done."""

    kind: AlertKind
    text: str
    action: str
    url: str
    match: str | None = None


def alerts(
    tx: Tx,
    event: Event,
    playing: Sequence[Match],
    places: Sequence[AtTable],
    progress: Sequence[CompetitionProgress],
) -> list[AlertView]:
    shared = round_clock(settings_of(tx, event.id))
    return [
        *(alert for match in playing for alert in _in_play(tx, event, match)),
        *_proposals(tx, event),
        *_at_tables(tx, event, places, round_is_on=bool(shared and shared.started)),
        *_late(tx, event),
        *_reprints(tx, event),
        *_line_ups(tx, event),
        *_level_ties(tx, event),
        *(
            AlertView("draw", one.due, _("Open the draw"), url("draw_page", one.competition.id))
            for one in progress
            if one.due and one.is_drawn
        ),
    ]


def _about(event: Event, match: Match, kind: AlertKind, text: str, action: str, href: str = "") -> AlertView:
    where = [match.competition.name] * (len(event.competitions) > 1) + [title_of(match)]
    if match.table:
        where.insert(0, _("Table %(number)s", number=match.table.number))
    text = _("%(where)s: %(what)s", where=dotted(*where), what=text)
    return AlertView(kind, text, action, href or url("result_page", match.id), match.id)


def _in_play(tx: Tx, event: Event, match: Match) -> Iterator[AlertView]:
    state, pad = match.state, (_("Open the pad"), url("staff_pad_page", match.id))
    if state is None:
        return
    if state.protests:
        yield _about(event, match, "protest", _("A protest is holding the result."), *pad)
    elif match.status == "over":
        yield _about(event, match, "confirm", _("The result is waiting to be confirmed."), *pad)
    elif state.sudden_death or state.undecided:
        yield _about(event, match, "sudden_death", _("Sides are level, and the tie must be broken."), *pad)
    elif _owes_a_call_of_time(state, tx.now, round_bell(tx, match)):
        yield _about(event, match, "time_up", _("Time is up, and the umpire has not called it."), *pad)
    if match.taken_over_at:
        yield _about(event, match, "takeover", _("A spare device has taken over the scoring."), _("Look"))


def _owes_a_call_of_time(state: State, now: datetime, bell: datetime | None) -> bool:
    round_is_over = bell is not None and bell <= now
    if state.status != "playing":
        return False
    if state.card:
        return round_is_over and not state.card[-1].time_called
    return round_is_over or state.clock.run_out(now)


def _at_tables(tx: Tx, event: Event, places: Sequence[AtTable], *, round_is_on: bool) -> Iterator[AlertView]:
    shared = Counter(place.table.id for place in places)
    late = [place for place in places if place.grace_ends and place.grace_ends <= tx.now]
    if late and _starts_go_unrecorded(tx, event, round_is_on):
        late = []
    for place in late:
        if place.match:
            text = _("The grace has run out with no start recorded. Is someone absent?")
            yield _about(event, place.match, "grace", text, _("Record an absence"))
    for place in places:
        if place.match and shared[place.table.id] > 1:
            text = _("Two matches are on this table. Move one.")
            yield _about(
                event,
                place.match,
                "shared_table",
                text,
                _("Tables"),
                url("event_home_page", event.id) + "#tables",
            )


def _starts_go_unrecorded(tx: Tx, event: Event, round_is_on: bool) -> bool:
    """Where play is under way and no umpire has started a match, one with no start is simply being played."""
    ours = Match.event_id == event.id
    is_under_way = round_is_on or tx.scalar(select(exists().where(ours, Match.recorded.is_not(None))))
    return bool(is_under_way) and not tx.scalar(select(exists().where(ours, Match.seq > 1)))


def _proposals(tx: Tx, event: Event) -> Iterator[AlertView]:
    for sent in proposals_where(tx, Match.event_id == event.id).values():
        if is_disputed(sent):
            text = " ".join([_("The sides dispute the result."), *(one.text for one in sent)])
            yield _about(event, sent[0].match, "dispute", text, _("Enter the result"))
        elif sent[-1].row.typed:  # A match that was scored board by board is over, and has its own alert.
            yield _about(event, sent[0].match, "proposal", sent[-1].text, _("Look"))


def _late_log_entries(tx: Tx, event: Event) -> Iterator[AlertView]:
    waiting = {id: list(rows) for id, rows in groupby(late_entries(tx, event.id), lambda row: row.match_id)}
    for match in load(tx, waiting):
        text = ngettext(
            "%(num)s entry came from the replaced device.",
            "%(num)s entries came from the replaced device.",
            len(waiting[match.id]),
        )
        if rival := rival_of(tx, match, waiting[match.id]):
            text = " ".join(rival.sentences)
        if not (rival and rival.agrees):
            yield _about(event, match, "late_log_entries", text, _("Review"))


_late: Memo[Event, list[AlertView]] = Memo(lambda tx, event: [*_late_log_entries(tx, event)], translated=True)


def stale_sheets(tx: Tx, event: Event) -> list[Match]:
    printed = select(Match).where(
        Match.event_id == event.id, Match.status.in_(("waiting", "ready")), Match.printed_for.is_not(None)
    )
    found = tx.scalars(printed.order_by(Match.round, Match.number, Match.id))
    return [match for match in found if match.sheet_is_stale]


_stale: Memo[Event, list[str]] = Memo(lambda tx, event: [match.id for match in stale_sheets(tx, event)])


def _reprints(tx: Tx, event: Event) -> Iterator[AlertView]:
    for match in load(tx, _stale(tx, event)):
        text = _("Its printed sheet is out of date.")
        yield _about(event, match, "stale_sheet", text, _("Print it again"), url("sheet.pdf", match.id))


def _line_ups(tx: Tx, event: Event) -> Iterator[AlertView]:
    stages = [stage.id for one in event.competitions for stage in one.stages if stage.tie is not None]
    if not stages:
        return
    parents = select(Match.parent_id).where(Match.stage_id.in_(stages), Match.parent_id.is_not(None))
    ties = select(Match.id).where(
        Match.stage_id.in_(stages), Match.status == "ready", Match.parent_id.is_(None)
    )
    ties = ties.where(Match.id.not_in(parents)).order_by(Match.round, Match.number, Match.id)
    playing = select(Side.entry_id).join(Match).where(Match.stage_id.in_(stages), Match.status.in_(ON_TABLE))
    busy = set(tx.scalars(playing.where(Match.parent_id.is_not(None))))
    for tie in load(tx, tx.scalars(ties.limit(len(event.tables)))):
        # A squad hands in one line-up at a time, once its earlier tie is over.
        is_due = busy.isdisjoint(tie.entry_ids)
        busy.update(tie.entry_ids)
        if not is_due:
            continue
        text = _(
            "Line-ups are due for %(squads)s.",
            squads=listed([one.entry.name for one in tie.sides if one.entry]),
        )
        yield _about(event, tie, "line_ups", text, _("Line-ups"), url("manage_tie_page", tie.id))


def _level_ties(tx: Tx, event: Event) -> Iterator[AlertView]:
    ours = Match.event_id == event.id
    in_play = select(Match.parent_id).where(ours, Match.status.in_(ON_TABLE), Match.parent_id.is_not(None))
    ties = select(Match.id).where(ours, Match.status == "playing", Match.rubbers_won.is_not(None))
    for tie in load(tx, tx.scalars(ties.where(Match.id.not_in(in_play)).order_by(Match.id))):
        text = _("The tie is level after every rubber, and needs a winner.")
        yield _about(event, tie, "level_tie", text, _("Enter the result"))
