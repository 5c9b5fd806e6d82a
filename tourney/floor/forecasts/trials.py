"""Playing out each way to run a competition. It reads no database, as it runs in a worker."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.floor import Floor, Pending, forecast
from engine.refusals import Refusal
from tourney.floor.forecasts.projection import Outline, project, stand_ins

MOST_MATCHES = 6000
"""An alternative with more than this is left out: it would take seconds to simulate, and weeks to play."""


class Candidate(Struct, frozen=True):
    name: str
    stages: list[Outline]
    current: bool = False


class FormatForecastView(Struct, frozen=True):
    name: str
    current: bool
    """Whether it is how the competition is set up now."""
    matches: int
    likely: datetime
    early: datetime
    late: datetime
    chance: float | None
    """Of being done by the time asked for."""


def try_out(
    floor: Floor, entries: int, candidates: Sequence[Candidate], done_by: datetime | None
) -> list[FormatForecastView]:
    """Quickest first. One that cannot be drawn for this many entries is left out."""
    trials = []
    for candidate in candidates:
        try:
            matches = _matches(candidate.stages, entries)
        except Refusal:
            continue
        if candidate.current or len(matches) <= MOST_MATCHES:
            end = forecast(replace(floor, pending=matches))
            chance = end.chance_by(done_by) if done_by else None
            times = (end.likely, end.early, end.late)
            trials.append(FormatForecastView(candidate.name, candidate.current, len(matches), *times, chance))
    return sorted(trials, key=lambda trial: trial.likely)


def _matches(stages: Sequence[Outline], entries: int) -> list[Pending]:
    matches = []
    for stage in stages:
        matches += project(stage, stand_ins(stage, entries))
        entries = stage.format.going_on(entries)
    return matches
