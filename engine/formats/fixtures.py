"""A draw is a list of fixtures, and each slot of a fixture names where its entry comes from."""

from typing import Literal

from msgspec import Struct, structs


class Seed(Struct, frozen=True, tag="seed"):
    """An entry that the draw put here by name."""

    entry: str


class Place(Struct, frozen=True, tag="place"):
    """Whoever takes a place, from 1, in an earlier fixture of the stage."""

    fixture: str
    place: int = 1


class Rank(Struct, frozen=True, tag="rank"):
    """Whoever qualifies in this position from the stage before. Group 0 is a stage without groups."""

    group: int
    rank: int


class Bye(Struct, frozen=True, tag="bye"):
    """Nobody. A fixture left with one side is shown on the draw, but is not a match."""


class Wildcard(Struct, frozen=True, tag="wildcard"):
    """The runner-up with the fewest men left in these fixtures. `pick` settles it when some are level."""

    fixtures: tuple[str, ...]
    pick: str | None = None


Source = Seed | Place | Rank | Bye | Wildcard

FixtureKind = Literal[
    "match", "heat", "last", "quarter_final", "semi_final", "final", "third_place", "reset", "qualifier"
]
"""A `qualifier` is not a match, but the one seat of an entry that goes on from a bracket that stops early."""
Section = Literal["main", "winners", "losers", "finals"]


class Fixture(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One match of a draw, before anything is known about who plays it."""

    key: str
    """Unique in its stage, and never changed by a later edit of the draw."""
    round: int
    """From 1. A fixture is fed only by earlier rounds."""
    number: int
    """From 1, among the fixtures that share its name."""
    slots: tuple[Source, ...]
    cuts: tuple[int, ...] = ()
    """Each k for which places k and k + 1 may not be shared. Empty where a match may be drawn."""
    kind: FixtureKind = "match"
    section: Section = "main"
    step: int = 0
    """For its name: its round in its section, the entries left (`last`), or the seed won (`qualifier`)."""
    group: int = 0
    """From 1, or 0 in a stage without groups."""
    breaker: int | None = None
    """The side that breaks first, where the format decides that instead of a toss."""

    @property
    def feeders(self) -> tuple[str, ...]:
        """The keys of the fixtures whose results fill this one."""
        keys: list[str] = []
        for slot in self.slots:
            if isinstance(slot, Place):
                keys.append(slot.fixture)
            elif isinstance(slot, Wildcard):
                keys.extend(slot.fixtures)
        return tuple(dict.fromkeys(keys))

    def with_slot(self, side: int, source: Source) -> "Fixture":
        return structs.replace(self, slots=(*self.slots[:side], source, *self.slots[side + 1 :]))
