"""A match driven the way an umpire would: `table.toss(seat=0)` records a toss."""

from datetime import UTC, datetime, timedelta

from engine.match import Match, Terms

NOON = datetime(2026, 1, 10, 12, tzinfo=UTC)


def minute(minutes):
    return NOON + timedelta(minutes=minutes)


class Table(Match):
    def __getattr__(self, kind):
        def enter(at=None, **fields):
            stamp = {} if at is None else {"at": minute(at)}
            return self.record({"type": kind, **stamp, **fields})

        return enter

    def started(self, seat=0):
        self.toss(at=0, seat=seat)
        self.start(at=0)
        return self

    def counts(self, *left, **rest):
        return self.set_position(position={"left": left, **rest})

    def shots(self, *scorers):
        """Shoot until the tie in progress is settled, or left to the umpire. Only `scorers` score."""
        place = self.state.sudden_death.place
        while (tie := self.state.sudden_death) and tie.place == place:
            self.sudden_death(side=tie.next, scored=tie.next in scorers)

    def wins(self, winner, left, queen=None, **rest):
        return self.board(winner=winner, left=left, queen=queen, **rest)

    @property
    def places(self):
        return self.state.result.places


def octa(cuts=(1,), sides=4, absent=(), seed=0, **options):
    return Table(
        Terms(rules="octa", sides=sides, team_size=2, cuts=cuts, absent=absent, seed=seed, options=options)
    )


def two(rules="icf", cuts=(1,), team_size=1, options=None, **match):
    return Table(Terms(rules=rules, cuts=cuts, team_size=team_size, options=options or {}, match=match))
