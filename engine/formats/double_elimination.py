"""Two defeats and you are out."""

from typing import Annotated

from engine.formats.bracket import Bracket, paired, placed, tree, winners_qualify
from engine.formats.fixtures import Fixture, Source
from engine.formats.lines import first_lines
from engine.formats.stage import Stage
from engine.options import Ask
from engine.words import N_


class DoubleElimination(Bracket, frozen=True, kw_only=True):
    name = "double_elimination"
    label = N_("Double elimination")
    summary = N_("A first defeat drops you to the losers' bracket, and a second puts you out.")

    reset: Annotated[
        bool,
        Ask(
            N_("Second final if needed"), N_("If the unbeaten finalist loses the final, it is played again.")
        ),
    ] = True

    def draw(self, stage: Stage) -> list[Fixture]:
        left = self._stops_at(stage)
        # Each round leaves as many in the losers' bracket as in the winners'.
        winners = tree(first_lines(self.field(stage), self.clubs_apart), "winners", max(1, left // 2))
        losers: list[list[Fixture]] = []

        def play(sources: list[Source]) -> list[Source]:
            losers.append(paired(sources, "losers", len(losers) + 1, len(losers) + 2))
            return placed(losers[-1], 1)

        survivors = placed(winners[0], 2)
        for drop, matches in enumerate(winners[1:]):
            pairs = zip(_crossed(placed(matches, 2), drop), play(survivors), strict=True)
            survivors = play([source for pair in pairs for source in pair])

        if left > 1:
            ending = winners_qualify(winners[-1]) + winners_qualify(losers[-1], len(winners[-1]))
        else:
            ending = [_final(1, len(losers) + 2, (*placed(winners[-1], 1), *survivors))]
            if self.reset:
                ending.append(_final(2, len(losers) + 3, (*placed(ending, 2), *placed(ending, 1))))
        fixtures = [fixture for matches in (*winners, *losers, ending) for fixture in matches]
        return sorted(fixtures, key=lambda fixture: fixture.round)


def _crossed(dropping: list[Source], drop: int) -> list[Source]:
    """Send each round's losers to a different corner, away from the entries they have beaten.

    In turn: reversed, reversed within each half, with the halves exchanged, and straight down.
    """
    half = len(dropping) // 2
    flip = (len(dropping) - 1, max(half - 1, 0), half, 0)[drop % 4]
    return [dropping[line ^ flip] for line in range(len(dropping))]


def _final(step: int, round: int, slots: tuple[Source, ...]) -> Fixture:
    return Fixture(
        key=f"finals-{step}",
        round=round,
        number=1,
        slots=slots,
        cuts=(1,),
        kind="final" if step == 1 else "reset",
        section="finals",
        step=step,
    )
