"""Single elimination."""

from typing import Annotated

from msgspec import structs

from engine.formats.bracket import Bracket, placed, tree, winners_qualify
from engine.formats.fixtures import Fixture, FixtureKind
from engine.formats.lines import first_lines
from engine.formats.stage import Stage
from engine.options import Ask
from engine.refusals import Impossible
from engine.words import N_, _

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
        rounds = tree(first_lines(self.field(stage), self.clubs_apart), "main", self._stops_at(stage))
        fixtures = [
            structs.replace(fixture, kind=_KINDS.get(len(matches), "last"), step=2 * len(matches))
            for matches in rounds
            for fixture in matches
        ]
        ending = [fixtures.pop()] if len(rounds[-1]) == 1 else winners_qualify(rounds[-1])
        if self.third_place and len(stage.still_in) > 3:
            fixtures.append(_for_third_place(fixtures[-2:]))
        return fixtures + ending


def _for_third_place(semi_finals: list[Fixture]) -> Fixture:
    if semi_finals[0].kind != "semi_final":
        message = _(
            "This stage stops before its semi-finals. Play for third place in the last stage instead."
        )
        raise Impossible(message, "third_place")
    return Fixture(
        key="bronze",
        round=semi_finals[0].round + 1,
        number=1,
        slots=tuple(placed(semi_finals, 2)),
        cuts=(1,),
        kind="third_place",
        step=2,
    )
