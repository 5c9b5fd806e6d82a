"""A stage with a table, played through the real slots."""

from engine.formats import Entrant, Stage
from engine.formats.slots import Facts, Record, resolve
from engine.match import Result


def two_sided(*games, **more):
    won = sum((a > b) - (b > a) for a, b in games)
    return Result(places=(1 + (won < 0), 1 + (won > 0)), games=games, **more)


def random_result(lot, sides=2):
    if sides > 2:
        left = (0, *(lot.randint(1, 4) for _side in range(sides - 1)))
        left = tuple(lot.sample(left, sides))
        return Result(places=tuple(1 + sum(other < own for other in left) for own in left), left=left)
    away = lot.randrange(2)
    places = (2 - away, 1 + away)
    unusual = [
        Result(places=places, ending="walkover", games=((25 * away, 25 - 25 * away),), absent=(away,)),
        Result(places=places, ending="retirement", games=((9, 9),), absent=(away,)),
        Result(places=places, ending="disqualification", absent=(away,)),
        Result(places=(1, 1), ending="double_walkover", absent=(0, 1)),
    ]
    return lot.choice(unusual) if lot.random() < 0.15 else two_sided(tuple(lot.choices([5, 15, 25], k=2)))


class Running:
    def __init__(self, format, names, **stage):
        self.format = format
        self.entrants = [name if isinstance(name, Entrant) else Entrant(str(name)) for name in names]
        self.fixtures, self.records, self.out, self.more = [], {}, {}, stage

    @property
    def stage(self):
        seatings = resolve(self.fixtures, Facts(records=self.records, out=self.out))
        return Stage(tuple(self.entrants), tuple(seatings.values()), self.out, **self.more)

    def draw(self):
        self.fixtures += self.format.draw(self.stage)
        return self

    def pair(self, *pairings):
        self.fixtures += self.format.pair_by_hand(self.stage, pairings)
        return self

    def admit(self, *names, into=None):
        late = [Entrant(name) for name in names]
        self.fixtures = self.format.admit(self.stage, late, into)
        self.entrants += late

    def round(self, number):
        return [seating for seating in self.stage.seatings if seating.fixture.round == number]

    def record(self, seating, result):
        self.records[seating.fixture.key] = Record(seating.entries, result)

    def play(self, first, second, *games):
        """Enter a match as `first` saw it."""
        seating = next(s for s in self.stage.seatings if s.is_open and set(s.entries) == {first, second})
        self.record(seating, two_sided(*(g if seating.entries[0] == first else g[::-1] for g in games)))

    def play_round(self, number, lot):
        for seating in self.round(number):
            if seating.is_open:
                self.record(seating, random_result(lot, len(seating.entries)))

    def table(self, as_of=None):
        return self.format.standings(self.stage, as_of)

    def figures(self, key, as_of=None):
        return {row.entry: row.figures[key] for row in self.table(as_of)}

    def order(self):
        return [(row.entry, row.rank) for row in self.table()]
