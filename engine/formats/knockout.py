"""Single elimination."""

from typing import Annotated

from msgspec import structs

from engine.formats.bracket import Bracket, placed, tree
from engine.formats.fixtures import Fixture, FixtureKind
from engine.formats.lines import first_lines
from engine.formats.stage import Stage
from engine.options import Ask
from engine.words import N_

_KINDS: dict[int, FixtureKind] = {1: "final", 2: "semi_final", 4: "quarter_final"}


class Knockout(Bracket, frozen=True, kw_only=True):
    name = "knockout"
    label = N_("Knockout")
    summary = N_("One defeat and you are out. The top seeds get the byes and meet last.")

    third_place: Annotated[
        bool,
        Ask(N_("Match for third place"), N_("The beaten semi-finalists play each other.")),
    ] = False

    def draw(self, stage: Stage) -> list[Fixture]:
        rounds = tree(first_lines(self.field(stage), self.clubs_apart), "main")
        fixtures = [
            structs.replace(fixture, kind=_KINDS.get(len(matches), "last"), step=2 * len(matches))
            for matches in rounds
            for fixture in matches
        ]
        if self.third_place and len(stage.entrants) > 3:
            losers = tuple(placed(rounds[-2], 2))
            fixtures.insert(-1, structs.replace(fixtures[-1], key="bronze", kind="third_place", slots=losers))
        return fixtures
