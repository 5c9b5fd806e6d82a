"""An event's matches, people and tables, read into the engine's plain data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from msgspec.structs import replace
from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from engine.floor import Floor, Pending, Playing
from engine.formats import Format
from engine.match import duration, rules_of
from engine.refusals import Refusal
from tourney.competition.draws.tables import Draw
from tourney.competition.matches.tables import ON_TABLE, OPEN, Match, Side, absent_sides
from tourney.entries.tables import Entry, Member
from tourney.events.stages import format_of, stage_terms, tie_of
from tourney.events.tables import Competition, Event, Stage, is_online, online_stage_ids
from tourney.floor.bookings import bookings_of
from tourney.floor.forecasts.projection import MatchIds, Outline, People, project, stand_ins, waits_for
from tourney.floor.settings import hours_of, settings_of
from tourney.floor.tables import Delay
from tourney.storage.transaction import Tx

CHANGEOVER_MINUTES = 3
"""Our estimate of the time from a call to the first stroke. The day's own matches replace it."""

_AT_A_TABLE = Match.stage_id.not_in(online_stage_ids())
_MINUTE = timedelta(minutes=1)
_ROUNDS_REMEMBERED = 6
_FEWEST_REMEMBERED = 100


class FloorReader:
    """It reads columns and not whole rows, as an event may have thousands of matches."""

    def __init__(self, tx: Tx, event: Event) -> None:
        self.tx = tx
        self.event = event
        self.settings = settings_of(tx, event.id)
        self.stages = tx.scalars(select(Stage).where(Stage.event_id == event.id).order_by(Stage.number)).all()
        self._bookings = bookings_of(tx, event.id)
        self._fixed = {one.match_id: one for one in self._bookings if one.match_id}
        self.outlines = {
            stage.id: replace(self.outline(stage, format_of(stage)), times=self._round_times(stage))
            for stage in self.stages
        }
        delays = tx.scalars(select(Delay).where(Delay.event_id == event.id, Delay.until > tx.now))
        self._delays = {delay.entry_id or delay.match_id: delay.until for delay in delays}

    def outline(self, stage: Stage, format: Format) -> Outline:
        tie = tie_of(stage)
        size = 1 if tie else stage.competition.team_size
        terms = replace(stage_terms(stage, size), sides=format.sides)
        limit = rules_of(terms).option("minutes")
        minutes = min(limit or duration(terms).expected, 24 * 60)
        shared = self.settings.round_minutes
        timed = bool(limit or (shared and shared <= minutes))
        minutes = min(minutes, shared or minutes)
        return Outline(
            competition=stage.competition_id,
            number=stage.number,
            format=format,
            is_last=stage is stage.competition.stages[-1],
            model=Pending("", minutes, kind=f"{stage.rules} {size} {minutes:g}", timed=timed),
            rubbers=len(tie.rubbers) if tie else 0,
            in_step=format.by_round or bool(shared),
        )

    def ready(self) -> Floor:
        """The floor with the matches that could be called."""
        rows = self._rows(ON_TABLE)
        played = [row for row in rows if not self._is_tie(row)]
        sides = self._sides(Match.status.in_(ON_TABLE))
        floor = self._floor([(row, self._pending(row, sides[row.id])) for row in played], ())
        return replace(floor, ahead=self._ahead()) if self._bookings else floor

    def drawn(self) -> Floor:
        """The floor with everything left in the competitions that have been drawn."""
        rows = self._rows((*OPEN, "bye"))
        sides = self._sides(Match.status.in_(OPEN))
        rubbers = defaultdict(list)
        for row in rows:
            rubbers[row.parent_id].append(row)
        real: list[tuple[Any, Pending]] = []
        projected: list[Pending] = []
        sends: defaultdict[str, dict[str, MatchIds]] = defaultdict(dict)
        last_of: dict[str | None, MatchIds] = {}
        for row in rubbers.pop(None, ()):
            outline, known = self.outlines[row.stage_id], sends[row.stage_id]
            after = known[row.key] = waits_for(row.fixture.feeders, known)
            if row.status == "bye":
                continue
            own = [entry for entry, _ in sides[row.id] if entry]
            is_in_turn = (
                row.status == "ready" and not row.table_id and not self._as_fixed(outline.model, row).at
            )
            if is_in_turn:  # Each entry is expected to play its rounds in order.
                after += tuple(id for entry in own for id in last_of.get(entry, ()))
            if self._is_tie(row) and row.id not in rubbers:
                made = outline.matches(row.id, row.round, [people for _, people in sides[row.id]], after)
                made = [self._as_fixed(match, row) for match in made]
                projected += made
            else:
                parts = rubbers[row.id] or [row]
                made = [
                    replace(self._pending(part, sides[part.id]), after=after, round=outline.round(row.round))
                    for part in parts
                ]
                real += zip(parts, made, strict=True)
            known[row.key] = tuple(match.id for match in made)
            if is_in_turn and not any(match.not_before for match in made):
                last_of |= dict.fromkeys(own, known[row.key])
        return self._floor(real, [*projected, *self._to_be_drawn(begun=True)])

    def undrawn(self) -> list[Pending]:
        """The matches of the competitions that have not been drawn at all."""
        return list(self._to_be_drawn(begun=False))

    def field(self, competition: Competition) -> list[People]:
        return self._fields[competition.id]

    @cached_property
    def bare(self) -> Floor:
        """The floor with its tables, hours and past, but no matches."""
        recent = self._recent()
        sides = self._sides(Match.id.in_(select(recent.subquery().c.id)))
        last_finish: dict[str, datetime] = {}
        visits: defaultdict[str, list[str]] = defaultdict(list)
        durations: defaultdict[str, list[float]] = defaultdict(list)
        for row in reversed(self.tx.execute(recent).all()):
            if row.result is None or row.result.ending.endswith("walkover") or self._is_tie(row):
                continue
            for person in self._people(sides[row.id], row.result.absent):
                last_finish[person] = row.finished_at
                visits[person] += [row.table_id] if row.table_id else []
            # A result that was only typed says nothing of how long its match took.
            if row.finished_at - (row.called_at or row.started_at or row.finished_at) >= _MINUTE:
                kind = self.outlines[row.stage_id].model.kind
                durations[kind].append((row.finished_at - (row.called_at or _since(row))) / _MINUTE)
        return Floor(
            now=self.tx.now,
            tables=[table.id for table in self.event.tables],
            out_of_use=frozenset(table.id for table in self.event.tables if not table.in_use),
            hours=hours_of(self.settings.days, self.event.timezone),
            rest=self.settings.rest_minutes,
            changeover=CHANGEOVER_MINUTES,
            last_finish=last_finish,
            visits=dict(visits),
            durations=dict(durations),
        )

    def _floor(self, real: Sequence[tuple[Any, Pending]], projected: Sequence[Pending]) -> Floor:
        playing, pending = [], []
        for row, match in real:
            if row.status == "over":
                playing.append(Playing(replace(match, minutes=1, kind=""), row.table_id, self.tx.now))
            elif row.status == "playing" or (row.status == "ready" and row.table_id):
                playing.append(Playing(match, row.table_id, _since(row) or row.called_at or self.tx.now))
            else:
                pending.append(match)
        return replace(self.bare, playing=playing, pending=[*pending, *projected])

    def _pending(self, row: Any, sides: Sequence[tuple[str | None, People]]) -> Pending:
        outline = self.outlines[row.stage_id]
        held = [row.id, row.parent_id, *(entry for entry, _ in sides)]
        match = replace(
            outline.model,
            id=row.id,
            people=self._people(sides, absent_sides(row)),
            round=outline.round(row.round) if outline.in_step else None,
            not_before=max((self._delays[id] for id in held if id in self._delays), default=None),
        )
        return self._as_fixed(match, row)

    def _as_fixed(self, match: Pending, row: Any) -> Pending:
        """A match's own time or table comes before its team tie's, and that before its round's."""
        if not self._bookings:
            return match
        own = [self._fixed[id] for id in (row.id, row.parent_id) if id in self._fixed]
        at = next((one.at for one in own if one.at), self.outlines[row.stage_id].times.get(row.round))
        return replace(match, at=at, table=next((one.table_id for one in own if one.table_id), None))

    def _round_times(self, stage: Stage) -> dict[int, datetime]:
        rounds = (one for one in self._bookings if one.stage_id == stage.id and not one.match_id)
        return {one.round: one.at for one in rounds if one.at}

    def _ahead(self) -> list[Pending]:
        """Nobody is kept past its time for a match that is still not drawn. Those have a path for an id."""
        return [
            replace(match, at=None) if "/" in match.id and match.at and match.at <= self.tx.now else match
            for match in self.drawn().pending
        ]

    def _to_be_drawn(self, *, begun: bool) -> Iterator[Pending]:
        latest = select(Match.stage_id, func.max(Match.round)).group_by(Match.stage_id)
        found = self.tx.execute(latest.where(Match.event_id == self.event.id, Match.status != "void"))
        rounds = dict(found.all())
        first_fields = dict(
            self.tx.execute(select(Draw.stage_id, Draw.first_field).filter_by(event_id=self.event.id)).all()
        )
        for competition in self.event.competitions:
            stages = [stage for stage in self.stages if stage.competition_id == competition.id]
            field = self.field(competition)
            if any(stage.id in rounds for stage in stages) != begun or len(field) < 2:
                continue
            count = len(field)
            for stage in stages:
                outline = self.outlines[stage.id]
                try:
                    people = field if count == len(field) else stand_ins(outline, count)
                    if not is_online(self.tx, stage.id):
                        yield from project(
                            outline, people, rounds.get(stage.id, 0), first_fields.get(stage.id)
                        )
                except Refusal:
                    break  # The draw page says why this stage cannot be drawn yet.
                count = outline.format.going_on(count)

    def _is_tie(self, row: Any) -> bool:
        return row.parent_id is None and bool(self.outlines[row.stage_id].rubbers)

    def _rows(self, statuses: Sequence[str]) -> Sequence[Any]:
        """Competitions take turns round by round, so that none waits for the whole of another."""
        columns = (
            Match.key,
            Match.round,
            Match.fixture,
            Match.status,
            Match.absent,
            Match.state,
            Match.result,
        )
        tie = aliased(Match)
        return self.tx.execute(
            select(*_WHERE_AND_WHEN, *columns)
            .join(Stage, Stage.id == Match.stage_id)
            .join(Competition, Competition.id == Match.competition_id)
            .where(Match.event_id == self.event.id, Match.status.in_(statuses), _AT_A_TABLE)
            .outerjoin(tie, tie.id == Match.parent_id)
            .order_by(Stage.number, Match.round, Competition.number)
            .order_by(func.coalesce(tie.number, Match.number), Match.key, Match.id)
        ).all()

    def _recent(self) -> Any:
        """Enough finished matches for everyone's rest, the rotation and the day's pace. Latest first."""
        finished = (
            Match.event_id == self.event.id,
            Match.status == "finished",
            Match.finished_at.is_not(None),
        )
        rested = self.tx.now - timedelta(minutes=self.settings.rest_minutes)
        resting = self.tx.scalar(select(func.count()).where(*finished, Match.finished_at > rested)) or 0
        return (
            select(*_WHERE_AND_WHEN, Match.finished_at, Match.result)
            .where(*finished, _AT_A_TABLE)
            .order_by(Match.finished_at.desc(), Match.id)
            .limit(max(resting, _ROUNDS_REMEMBERED * len(self.event.tables), _FEWEST_REMEMBERED))
        )

    def _sides(self, which: Any) -> defaultdict[str, list[tuple[str | None, People]]]:
        query = select(Side.match_id, Side.entry_id, Side.player_ids).join(Match, Match.id == Side.match_id)
        sides = defaultdict(list)
        for match_id, entry_id, named in self.tx.execute(
            query.where(Match.event_id == self.event.id, which).order_by(Side.number)
        ):
            people = self._members.get(entry_id or "", ()) if named is None else tuple(named)
            sides[match_id].append((entry_id, people))
        return sides

    @staticmethod
    def _people(sides: Sequence[tuple[str | None, People]], absent: Sequence[int]) -> People:
        return tuple(person for n, (_, people) in enumerate(sides) if n not in absent for person in people)

    @cached_property
    def _members(self) -> dict[str, People]:
        query = select(Member.entry_id, Member.player_id).where(Member.event_id == self.event.id)
        members: dict[str, People] = {}
        for entry_id, player_id in self.tx.execute(query.order_by(Member.number)):
            members[entry_id] = (*members.get(entry_id, ()), player_id)
        return members

    @cached_property
    def _fields(self) -> defaultdict[str, list[People]]:
        query = select(Entry.competition_id, Entry.id).where(Entry.event_id == self.event.id)
        fields = defaultdict(list)
        for competition_id, id in self.tx.execute(
            query.where(Entry.status == "accepted").order_by(Entry.number)
        ):
            fields[competition_id].append(self._members.get(id, (id,)))
        return fields


_WHERE_AND_WHEN = (
    Match.id,
    Match.stage_id,
    Match.parent_id,
    Match.table_id,
    Match.called_at,
    Match.started_at,
)


def _since(row: Any) -> datetime | None:
    """When a match that has started would usually have been called."""
    return row.started_at - timedelta(minutes=CHANGEOVER_MINUTES) if row.started_at else None
