"""The Octa league: rounds at tables of four, with points for places and nobody knocked out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar

from msgspec.structs import replace

from engine.formats.fixtures import Bye, Fixture
from engine.formats.format import Format
from engine.formats.league_schedule import SEATS, schedule
from engine.formats.stage import Entrant, Seating, Stage, Standing
from engine.formats.tiebreaks import by_figure, by_playoff, ranked, tidy
from engine.match import Result
from engine.options import Ask
from engine.refusals import NotNow
from engine.words import N_, _

WINNERS_POINTS = 3


class League(Format, frozen=True, kw_only=True):
    name: ClassVar[str] = "league"
    label: ClassVar[str] = N_("League")
    summary: ClassVar[str] = N_("Every team plays every round at a table of four, and places earn points.")
    sides: ClassVar[int] = SEATS

    rounds: Annotated[int, Ask(N_("Rounds"), N_("Opponents change from round to round."), limits=(1, 30))] = 3

    def draw(self, stage: Stage) -> list[Fixture]:
        return self._rounds_after([], stage)

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """Late teams take the free seats of the round being played, and the later rounds are drawn again."""
        self._refuse_a_choice(into)
        begun = max((s.fixture.round for s in stage.seatings if s.has_started), default=0)
        kept: list[Seating] = []
        waiting = list(late)
        for seating in stage.seatings:
            if seating.fixture.round <= begun:
                is_free = seating.fixture.round == begun and seating.state == "ready"
                has_room = is_free and len(seating.entries) < SEATS
                kept.append(_joined_by(waiting.pop(0), seating) if waiting and has_room else seating)
        if waiting and begun >= self.rounds:
            raise NotNow(_("The last round has begun and has no free seat, so it is too late to join."))
        grown = replace(stage, entrants=(*stage.entrants, *late))
        return [seating.fixture for seating in kept] + self._rounds_after(kept, grown)

    def _rounds_after(self, kept: Sequence[Seating], stage: Stage) -> list[Fixture]:
        teams = self.field(stage)
        position = {team.id: index for index, team in enumerate(teams)}
        played = [
            [position[e] for e in seating.entries if e is not None and e in position] for seating in kept
        ]
        done = max((seating.fixture.round for seating in kept), default=0)
        rounds = schedule(len(teams), self.rounds - done, Random(stage.lot), played)
        return [
            Fixture(
                key=f"r{round_number}t{number}",
                round=round_number,
                number=number,
                step=round_number,
                slots=(*(teams[i].source for i in table), *([Bye()] if len(table) == 1 else [])),
            )
            for round_number, tables in enumerate(rounds, done + 1)
            for number, table in enumerate(tables, 1)
        ]

    def columns(self) -> Mapping[str, str]:
        return {"played": _("Played"), "points": _("Points"), "wins": _("Won"), "left": _("Cookies left")}

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        figures: dict[str, dict[str, float]] = {
            e.id: dict.fromkeys(self.columns(), 0) for e in stage.entrants
        }
        for seating in stage.seatings:
            result = seating.result
            if result is None or (as_of is not None and seating.fixture.round > as_of):
                continue
            for side, entry in enumerate(seating.entries):
                if entry is not None:
                    row = figures[entry]
                    row["played"] += 1
                    row["points"] = tidy(row["points"] + _points(result, side))
                    row["wins"] += result.places[side] == 1 and side not in result.absent
                    row["left"] += _left(result, side, stage.unplayed_score(seating.fixture.key))
        criteria = [
            by_figure("points", figures),
            by_figure("wins", figures),
            by_figure("left", figures, fewest=True),
            by_playoff(stage, as_of),
        ]
        return ranked(stage, figures, criteria, figures)


def _points(result: Result, side: int) -> float:
    """From 3 for the first down to 0 for the last, in even steps. Level teams share their places' points."""
    if side in result.absent:
        return 0
    size, place = len(result.places), result.places[side]
    mean_place = place + (result.places.count(place) - 1) / 2
    return WINNERS_POINTS * (size - mean_place) / (size - 1)


def _left(result: Result, side: int, men: int) -> int:
    """Staying away must not look like clearing the board."""
    if side in result.absent:
        return men
    return result.left[side] if result.left else 0


def _joined_by(late: Entrant, seating: Seating) -> Seating:
    fixture = replace(seating.fixture, slots=(*seating.fixture.slots, late.source))
    return replace(seating, fixture=fixture, entries=(*seating.entries, late.id))
