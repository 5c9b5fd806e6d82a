"""Round robin: everyone meets everyone in their group, by Berger tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, ClassVar

from msgspec.structs import replace

from engine.formats.fixtures import Bye, Fixture, Source
from engine.formats.format import ClubsApart
from engine.formats.seeding import even_sizes, snake
from engine.formats.stage import Entrant, Stage
from engine.formats.standings import PointsTable, TieBreaks
from engine.options import Ask
from engine.refusals import Impossible, NotNow
from engine.words import N_, _

MOST_MATCHES = 20_000


def berger(size: int) -> Iterator[list[tuple[int, int]]]:
    """The rounds for an even number of positions. The first of each pair breaks."""
    last = size - 1
    for index in range(last):
        pivot = index * size // 2 % last
        yield [
            (last, pivot) if index % 2 else (pivot, last),
            *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2)),
        ]


class RoundRobin(PointsTable, frozen=True, kw_only=True):
    name: ClassVar[str] = "round_robin"
    label: ClassVar[str] = N_("Round robin")
    summary: ClassVar[str] = N_("Everyone plays everyone, in one table or in groups.")
    all_meet: ClassVar[bool] = True

    legs: Annotated[int, Ask(N_("Legs"), N_("How many times each two entries meet."), limits=(1, 2))] = 1
    groups: Annotated[int, Ask(N_("Groups"), N_("Seeds are spread evenly over them."), limits=(1, 1024))] = 1
    clubs_apart: ClubsApart = False
    tiebreaks: TieBreaks = ("net", "scored", "head_to_head")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.clubs_apart and self.groups == 1:
            message = _("In one group everyone meets, so clubs cannot be kept apart. Use more groups.")
            raise Impossible(message, "clubs_apart")

    def draw(self, stage: Stage) -> list[Fixture]:
        entrants = self.field(stage)
        groups = snake(entrants, self._sizes(len(entrants)), self.clubs_apart)
        fixtures = [
            fixture
            for number, members in enumerate(groups, 1 if self.groups > 1 else 0)
            for fixture in self._group(number, [member.source for member in members])
        ]
        return _in_order(fixtures)

    def going_on(self, entries: int) -> int:
        return min(entries, self.groups * (self.qualify or entries))

    def groups_of(self, stage: Stage) -> Mapping[int, Sequence[str]]:
        # Read from the fixtures, as entries may have been swapped between groups since the draw.
        drawn_in = {entry: seating.fixture.group for seating in stage.seatings for entry in seating.entries}
        groups = defaultdict(list)
        for entrant in stage.entrants:
            if entrant.id in drawn_in or not stage.seatings:
                groups[drawn_in.get(entrant.id, 0)].append(entrant.id)
        return groups

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """Each joins the smallest group, or that of the fixture `into`, and meets everyone in it."""
        if not any(seating.is_open for seating in stage.seatings):
            raise NotNow(_("Every round has been played, so it is too late to join this stage."))
        sources = {entrant.id: entrant.source for entrant in stage.entrants}
        members = {group: [sources[e] for e in entries] for group, entries in self.groups_of(stage).items()}
        begun = {s.fixture.group for s in stage.seatings if s.has_started}
        fixtures = [seating.fixture for seating in stage.seatings]
        chosen = [fixture.group for fixture in fixtures if fixture.key == into]
        if into is not None and not chosen:
            raise Impossible(_("That match is not in this stage. Choose one of the group to join."), "into")
        for entrant in late:
            group = min(chosen or members, key=lambda group: (len(members[group]), group))
            own = [fixture for fixture in fixtures if fixture.group == group]
            if any(Bye() in fixture.slots for fixture in own):
                own = [_rest_taken_by(entrant.source, fixture) for fixture in own]
            elif group in begun:
                own += self._catching_up(entrant.source, members[group], own[-1])
            else:
                own = self._group(group, [*members[group], entrant.source])
            members[group].append(entrant.source)
            fixtures = _in_order([fixture for fixture in fixtures if fixture.group != group] + own)
        return fixtures

    def _sizes(self, entries: int) -> list[int]:
        if entries < 2 * self.groups:
            message = _(
                "%(entries)s entries cannot fill %(groups)s groups of at least two. Use fewer groups.",
                entries=entries,
                groups=self.groups,
            )
            raise Impossible(message, "groups")
        sizes = sorted(even_sizes(entries, self.groups))
        matches = self.legs * sum(size * (size - 1) // 2 for size in sizes)
        if matches > MOST_MATCHES:
            message = _(
                "This round robin has %(matches)s matches, and the limit is %(limit)s. Use groups or Swiss.",
                matches=matches,
                limit=MOST_MATCHES,
            )
            raise Impossible(message, "groups")
        return sizes

    def _group(self, group: int, members: Sequence[Source]) -> list[Fixture]:
        slots = [*members, Bye()] if len(members) % 2 else members
        rounds = list(berger(len(slots)))
        if self.legs == 2:
            rounds += [[(b, a) for a, b in pairs] for pairs in rounds]
        return [
            _fixture(group, round_number, number, slots[a], slots[b])
            for round_number, pairs in enumerate(rounds, 1)
            for number, (a, b) in enumerate(sorted(pairs, key=lambda pair: len(members) in pair), 1)
        ]

    def _catching_up(self, late: Source, members: Sequence[Source], last: Fixture) -> list[Fixture]:
        """The group plays in every round already, so each of the late entry's matches is a new round."""
        rounds = count(last.round + 1)
        return [
            _fixture(last.group, next(rounds), 1, *((late, member) if (leg + i) % 2 else (member, late)))
            for leg in range(self.legs)
            for i, member in enumerate(members)
        ]


def _fixture(group: int, round_number: int, number: int, first: Source, second: Source) -> Fixture:
    return Fixture(
        key=f"g{group}r{round_number}m{number}",
        round=round_number,
        number=number,
        step=round_number,
        group=group,
        slots=(first, second),
        breaker=None if Bye() in (first, second) else 0,
    )


def _rest_taken_by(late: Source, fixture: Fixture) -> Fixture:
    if Bye() not in fixture.slots:
        return fixture
    return replace(fixture, slots=tuple(late if slot == Bye() else slot for slot in fixture.slots), breaker=0)


def _in_order(fixtures: list[Fixture]) -> list[Fixture]:
    return sorted(fixtures, key=lambda fixture: (fixture.round, fixture.group, fixture.number))
