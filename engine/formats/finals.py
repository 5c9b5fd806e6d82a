"""Finals straight from a table: first plays second, and third plays fourth."""

from engine.formats.bracket import by_progress
from engine.formats.fixtures import Fixture, FixtureKind
from engine.formats.format import Format
from engine.formats.round_robin import RoundRobin
from engine.formats.stage import Stage, Standing
from engine.formats.standings import PointsTable
from engine.refusals import Impossible
from engine.words import N_, _

_KINDS: tuple[FixtureKind, ...] = ("final", "third_place")
_TWO_OR_FOUR = N_("Finals take two entries or four. Let 2 or 4 go on from the stage before.")


class Finals(Format, frozen=True, kw_only=True):
    name = "finals"
    label = N_("Finals from the table")
    summary = N_("After a Swiss or a round robin, first plays second and third plays fourth.")
    bracket = True
    can_be_first = False
    takes_late_entries = False
    top_seeds = 2

    def check_follows(self, before: Format | None) -> None:
        groups = before.groups if isinstance(before, RoundRobin) else 1
        if not isinstance(before, PointsTable) or groups > 2:
            message = _(
                "Finals follow a Swiss, or a round robin of one or two groups. "
                "Put one before them, or choose a knockout."
            )
            raise Impossible(message, "format")
        if groups * (before.qualify or 0) not in (2, 4):
            raise Impossible(_(_TWO_OR_FOUR), "qualify")

    def draw(self, stage: Stage) -> list[Fixture]:
        """Of three entries, the third keeps its place without a match."""
        seats = [entrant.source for entrant in self.field(stage)]
        if len(seats) > 4:
            raise Impossible(_(_TWO_OR_FOUR), "qualify")
        pairs = zip(seats[::2], seats[1::2], strict=False)
        return [
            Fixture(key=kind, round=1, number=1, slots=pair, cuts=(1,), kind=kind, step=2)
            for kind, pair in zip(_KINDS, pairs, strict=False)
        ]

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        return by_progress(stage, as_of)
