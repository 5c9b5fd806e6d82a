"""What a format is told about a stage, and the table it answers with."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Literal

from msgspec import Struct, msgpack

from engine.formats.fixtures import Fixture, Rank, Seed
from engine.match import Result

SeatingState = Literal["waiting", "ready", "playing", "finished", "settled", "bye", "unneeded"]
Exit = Literal["walkover", "disqualification"]


class Entrant(Struct, frozen=True):
    """An entry as a draw sees it."""

    id: str
    seed: int | None = None
    """The organizer's seed. Lower is better, and numbers may be skipped."""
    club: str | None = None
    origin: Rank | None = None
    """How it qualified from the stage before."""
    nation: str | None = None

    @property
    def source(self) -> Seed | Rank:
        """Its slot. A qualifier is named by rank, so that a correction in the stage before re-seats it."""
        return self.origin or Seed(self.id)


class Seating(Struct, frozen=True, gc=False):
    """A fixture with its slots resolved.

    `finished` has a recorded result. `settled` has one that nobody played for, as too few sides were left.
    `bye` and `unneeded` (a second final that is not called for) are not matches, and have no result.
    """

    fixture: Fixture
    entries: tuple[str | None, ...]
    """By side. None while unknown, and for a seat that nobody will take."""
    state: SeatingState
    result: Result | None = None
    absent: tuple[int, ...] = ()
    """Sides known beforehand not to play: withdrawn, disqualified, or with nobody to fill them."""
    byes: tuple[int, ...] = ()
    """Sides that the draw leaves empty."""

    @property
    def is_match(self) -> bool:
        return self.state not in ("bye", "unneeded")

    @property
    def has_started(self) -> bool:
        return self.state in ("playing", "finished")

    @property
    def is_open(self) -> bool:
        """Whether there is play still to come here."""
        return self.state in ("waiting", "ready", "playing")


class Stage(Struct, frozen=True):
    """A stage as it stands. Before its first draw it has only entrants."""

    entrants: tuple[Entrant, ...]
    """Best seed first, as `seeded` returns them, then late entries. Withdrawn ones stay."""
    seatings: tuple[Seating, ...] = ()
    out: Mapping[str, Exit] = {}
    """Entries that have left the competition."""
    lot: int = 0
    """The recorded random seed, for whatever the format leaves to chance."""
    target: int = 25
    """The points that win a game, and so the score of a bye or a walkover."""
    games: int = 1
    """The games that a bye or a walkover is worth: those needed to win a match."""
    playoffs: tuple[tuple[str, ...], ...] = ()
    """Recorded play-offs and lots between level entries, each with its winner first."""
    is_last: bool = False
    """No stage follows, so a bracket is played to its final whatever `qualify` says."""
    worth: Mapping[str, tuple[int, int]] = {}
    """By fixture key, the `target` and `games` of a bye or a walkover from before those were changed."""
    first_field: int | None = None
    """How many entries the first draw took."""

    def __reduce__(self) -> tuple[Callable[[bytes], "Stage"], tuple[bytes]]:
        """Pickling a large stage piece by piece, for a worker process, takes longer than pairing it."""
        return _unpacked, (msgpack.encode(self),)

    def unplayed_score(self, key: str) -> int:
        """What a bye or a walkover in this fixture scores."""
        target, games = self.worth.get(key, (self.target, self.games))
        return target * games

    @property
    def disqualified(self) -> set[str]:
        return {entry for entry, exit in self.out.items() if exit == "disqualification"}

    @property
    def still_in(self) -> tuple[Entrant, ...]:
        """The entrants that have not left the competition."""
        return tuple(entrant for entrant in self.entrants if entrant.id not in self.out)

    @property
    def last_round(self) -> int:
        """The highest round drawn, or 0 before the draw."""
        return max(map(attrgetter("fixture.round"), self.seatings), default=0)


def _unpacked(packed: bytes) -> Stage:
    return msgpack.decode(packed, type=Stage)


class AmongLevel(Struct, frozen=True):
    """How the table of the matches between `count` level entries put one below another."""

    count: int
    figure: str
    own: float
    theirs: float


class Standing(Struct, frozen=True):
    """One row of a table."""

    entry: str
    rank: int
    """From 1 within its group. Level entries share a rank and the next is skipped."""
    group: int = 0
    figures: Mapping[str, float] = {}
    """By the keys of the format's `columns`: `points`, `buchholz`, `net`, `scored` and so on."""
    separated_by: str | None = None
    """The key of the tie-break that put it below the row above."""
    among_level: AmongLevel | None = None


def shared_ranks(keys: Mapping[str, tuple[float, ...]]) -> dict[str, int]:
    """Entries in order of their keys, lowest first. Equal keys share a rank, and the next is skipped."""
    first: dict[tuple[float, ...], int] = {}
    order = sorted(keys, key=keys.__getitem__)
    return {entry: first.setdefault(keys[entry], rank) for rank, entry in enumerate(order, 1)}
