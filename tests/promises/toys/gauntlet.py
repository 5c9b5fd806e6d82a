"""A toy format, drawn round by round, with an option and a column of its own."""

from collections import Counter
from typing import Annotated

from engine.formats.fixtures import Fixture
from engine.formats.format import Format
from engine.formats.stage import Standing, shared_ranks
from engine.options import Ask


class Gauntlet(Format, frozen=True, kw_only=True):
    name = "gauntlet"
    label = "Gauntlet"
    summary = "The top seed meets each of the others in turn."
    by_round = True

    prize: Annotated[int, Ask("Crowns for a win", limits=(1, 99))] = 1

    def rounds_for(self, entries):
        return entries - 1

    def has_more_to_draw(self, stage):
        return not stage.seatings or len(stage.seatings) < self.rounds_for(len(stage.entrants))

    def draw(self, stage):
        field, number = self.field(stage), len(stage.seatings) + 1
        slots = (field[0].source, field[number].source)
        return [Fixture(key=f"round-{number}", round=number, number=1, slots=slots, cuts=(1,))]

    def columns(self):
        return {"crowns": "Crowns"}

    def standings(self, stage, as_of=None):
        played = [one for one in stage.seatings if one.result and one.fixture.round <= (as_of or 9999)]
        wins = Counter(one.entries[one.result.places.index(1)] for one in played)
        ranks = shared_ranks({entrant.id: (-wins[entrant.id],) for entrant in stage.entrants})
        return [Standing(id, rank, figures={"crowns": wins[id] * self.prize}) for id, rank in ranks.items()]
