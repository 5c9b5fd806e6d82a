"""Everyone's ratings, from the matches of each period."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from engine.ratings.glicko import Rating, rate, rest
from engine.refusals import Impossible
from engine.words import _


class Duel(Struct, frozen=True, gc=False):
    """A played match between two people."""

    one: str
    other: str
    score: float
    """What `one` took from it: 1, 0.5 or 0, or a share of the score."""


class Period(Struct, frozen=True):
    """Matches that are rated together, so their order does not matter."""

    number: int
    """A number that is skipped is a period in which nobody played."""
    duels: tuple[Duel, ...]


class Mark(Struct, frozen=True, gc=False):
    """A player's rating at the end of a period in which they played."""

    period: int
    rating: Rating
    matches: int
    """In that period and all before it."""


class Start(Struct, frozen=True, gc=False):
    """A rating brought from elsewhere. It stands as it is until the player's first match that counts."""

    rating: Rating
    first_period: int = 0
    """Earlier periods are in the rating already, so their matches move only the opponents."""


class Ladder:
    """It never changes. Given an `earlier` one, it works out only the periods from the first that differs."""

    def __init__(
        self,
        periods: Iterable[Period] = (),
        earlier: "Ladder | None" = None,
        starts: Mapping[str, Start] | None = None,
    ) -> None:
        self.starts: Mapping[str, Start] = dict(starts or {})
        if earlier and earlier.starts != self.starts:
            earlier = None
        self.periods: tuple[Period, ...] = tuple(periods)
        if any(first.number >= second.number for first, second in pairwise(self.periods)):
            raise Impossible(_("Rating periods must be given in order, each once."))
        same = 0
        for ours, theirs in zip(self.periods, earlier.periods if earlier else (), strict=False):
            if ours != theirs:
                break
            same += 1
        self._marks: dict[str, list[Mark]] = {}
        if earlier and same:
            stop = self.periods[same - 1].number + 1
            for player, marks in earlier.marks.items():
                if kept := bisect_left(marks, stop, key=lambda mark: mark.period):
                    self._marks[player] = list(marks[:kept])
        for period in self.periods[same:]:
            self._rate(period)

    @property
    def marks(self) -> Mapping[str, Sequence[Mark]]:
        """Each rated player's history, oldest first."""
        return self._marks

    def is_rated(self, player: str) -> bool:
        return player in self._marks or player in self.starts

    def first_rating(self, player: str) -> Rating:
        return self.starts[player].rating if player in self.starts else Rating()

    def rating(self, player: str, period: int | None = None) -> Rating:
        """As it stands at the end of the last period, or of a later `period` with no more play."""
        marks = self._marks.get(player)
        if not marks:
            return self.first_rating(player)
        return rest(
            marks[-1].rating, (self.periods[-1].number if period is None else period) - marks[-1].period
        )

    def _rate(self, period: Period) -> None:
        met: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for duel in period.duels:
            if duel.one == duel.other or not 0 <= duel.score <= 1:
                raise Impossible(_("A rated match needs two different players and a score from 0 to 1."))
            met[duel.one].append((duel.other, duel.score))
            met[duel.other].append((duel.one, 1 - duel.score))
        before = {player: self.rating(player, period.number - 1) for player in met}
        for player, results in met.items():
            if player in self.starts and period.number < self.starts[player].first_period:
                continue
            # Sorted, so that even the rounding does not depend on the order of the matches.
            rating = rate(before[player], [(before[other], score) for other, score in sorted(results)])
            marks = self._marks.setdefault(player, [])
            marks.append(Mark(period.number, rating, len(results) + (marks[-1].matches if marks else 0)))
