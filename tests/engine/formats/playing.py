"""A stage that a test can play through."""

from msgspec import structs

from engine.formats import Entrant, Facts, Record, Stage, fixture_name, impact, make_format, resolve
from engine.match import Result


def field(count):
    """Entries "1", "2", … seeded in that order."""
    return tuple(Entrant(str(seed), seed) for seed in range(1, count + 1))


class Playing:
    def __init__(self, name, entrants, is_last=False, **options):
        self.format = make_format(name, options)
        self.entrants = field(entrants) if isinstance(entrants, int) else tuple(entrants)
        self.fixtures = self.format.draw(Stage(self.entrants, is_last=is_last))
        self._resolved = ()
        self.facts = Facts(qualified={e.origin: e.id for e in self.entrants if e.origin})

    @property
    def seatings(self):
        if self._resolved[:2] != (self.fixtures, self.facts):
            self._resolved = (list(self.fixtures), self.facts, resolve(self.fixtures, self.facts))
        return dict(self._resolved[2])

    @property
    def stage(self):
        return Stage(self.entrants, tuple(self.seatings.values()), self.facts.out)

    def __getitem__(self, name):
        [seating] = [s for s in self.seatings.values() if fixture_name(s.fixture) == name]
        return seating

    def key(self, name):
        return self[name].fixture.key

    def round(self, number):
        return [s.entries for s in self.seatings.values() if s.fixture.round == number and s.is_match]

    def recorded(self, seating, result):
        records = {**self.facts.records, seating.fixture.key: Record(seating.entries, result)}
        return structs.replace(self.facts, records=records)

    def start(self, name):
        self.facts = self.recorded(self[name], None)

    def play(self, name, *places, **result):
        assert self[name].state in ("ready", "playing")
        self.facts = self.recorded(self[name], Result(places=places, **result))

    def correct(self, name, *places, downstream="void", **result):
        return self.change(self.recorded(self[name], Result(places=places, **result)), downstream)

    def reopen(self, name):
        records = {key: record for key, record in self.facts.records.items() if key != self.key(name)}
        return self.change(structs.replace(self.facts, records=records))

    def change(self, facts, downstream="void"):
        outcome = impact(self.fixtures, self.facts, facts, downstream)
        self.facts = outcome.facts
        return outcome

    def withdraw(self, entry, how="walkover"):
        self.facts = structs.replace(self.facts, out={**self.facts.out, entry: how})

    def admit(self, *entries, into=None):
        late = [Entrant(entry) for entry in entries]
        self.fixtures = self.format.admit(self.stage, late, into and self.key(into))
        self.entrants += tuple(late)

    def play_by_seed(self, rounds=99):
        """The better seed always finishes ahead."""
        rank = {entrant.id: rank for rank, entrant in enumerate(self.entrants)}
        while ready := [
            s for s in self.seatings.values() if s.state == "ready" and s.fixture.round <= rounds
        ]:
            for seating in ready:
                order = sorted(seating.entries, key=rank.get)
                places = tuple(order.index(entry) + 1 for entry in seating.entries)
                self.facts = self.recorded(seating, Result(places=places))

    def ranks(self, as_of=None):
        return {row.entry: row.rank for row in self.format.standings(self.stage, as_of)}
