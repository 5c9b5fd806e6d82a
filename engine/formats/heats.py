"""The Octa bracket: tables of up to four, until four or fewer remain for the final."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Annotated, ClassVar

from msgspec import structs

from engine.formats.bracket import Bracket, qualifier
from engine.formats.fixtures import Fixture, Place, Rank, Seed, Source, Wildcard
from engine.formats.names import fixture_name
from engine.formats.seeding import club_of, deal, even_sizes, part_clubs, snake, within_seeding
from engine.formats.stage import Entrant, Seating, Stage
from engine.match.places import open_tie
from engine.options import Ask
from engine.refusals import Impossible, NotNow
from engine.words import N_, _

TABLE = 4
Tables = list[list[Source]]


class Heats(Bracket, frozen=True, kw_only=True):
    name = "heats"
    label = N_("Heats")
    summary = N_("Up to four teams at a table. The best go on, until one table is left for the final.")
    sides = TABLE
    alternatives: ClassVar[Mapping[str, Mapping[str, object]]] = {
        N_("Everyone plays"): {"advance": 1, "byes": False, "wildcard": False},
        N_("Everyone plays, two go on"): {"advance": 2, "byes": False, "wildcard": False},
        N_("Byes for the top seeds"): {"advance": 1, "byes": True, "wildcard": False},
        N_("Byes, two go on"): {"advance": 2, "byes": True, "wildcard": False},
        N_("Everyone plays, with a wildcard"): {"advance": 1, "byes": False, "wildcard": True},
    }

    advance: Annotated[
        int,
        Ask(
            N_("Teams that go on from each heat"),
            N_("Without byes, two go on whenever a round has exactly two tables."),
            limits=(1, 2),
        ),
    ] = 1
    byes: Annotated[
        bool,
        Ask(
            N_("Byes for the top seeds"),
            N_("The top seeds sit out the first round, so that every later table is full."),
        ),
    ] = False
    wildcard: Annotated[
        bool,
        Ask(
            N_("Wildcard"),
            N_("After a round of three tables, the runner-up with the fewest cookies left joins the final."),
        ),
    ] = False

    def draw(self, stage: Stage) -> list[Fixture]:
        field = self.field(stage)
        sizes = self._first_sizes(len(field))
        tables = snake(field[len(field) - sum(sizes) :], sizes, self.clubs_apart)
        resting = [entrant.source for entrant in field[: len(field) - sum(sizes)]]
        return self._onwards(stage, [], [[entrant.source for entrant in table] for table in tables], resting)

    def move(self, stage: Stage, entry: str, into: str) -> list[Fixture]:
        target = _unstarted(stage, into)
        heats = _round(stage, target.fixture.round)
        home = next((heat for heat in heats if entry in heat.entries), None)
        if home is None or home is target:
            raise Impossible(_("Choose a team from another heat of the same round."), "entry")
        _unstarted(stage, home.fixture.key)
        if len(home.entries) == 2:
            raise NotNow(
                _(
                    "%(heat)s would be left with one team. Swap two teams instead.",
                    heat=fixture_name(home.fixture),
                )
            )
        tables = [list(heat.fixture.slots) for heat in heats]
        source = tables[heats.index(home)].pop(home.entries.index(entry))
        if not _take_seat(tables[heats.index(target)], target, source):
            raise NotNow(_("%(heat)s is full. Swap two teams instead.", heat=fixture_name(target.fixture)))
        return self._rebuilt(stage, heats, tables)

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """Late teams take free seats if there are enough, and otherwise open new heats."""
        heats = _round(stage, 1)
        if into and _unstarted(stage, into) not in heats:
            raise Impossible(_("A late team starts in the first round. Choose one of its heats."), "into")
        tables = [list(heat.fixture.slots) for heat in heats]
        free = [
            at for at, heat in enumerate(heats) if not heat.has_started and into in (None, heat.fixture.key)
        ]
        sources: list[Source] = [entrant.source for entrant in late]
        if sum(TABLE - len(tables[at]) + len(heats[at].absent) for at in free) >= len(late):
            for source in sources:
                at = min(free, key=lambda at: len(tables[at]) - len(_given_up(tables[at], heats[at])))
                _take_seat(tables[at], heats[at], source)
        elif into:
            raise NotNow(_("That heat has too few free seats. Choose another, or let a new heat be opened."))
        elif len(stage.seatings) == 1 and free:
            return self._draw_again(stage, late)
        else:
            # A lone team is joined by the lowest seeds of full heats that have not started.
            lenders = [at for at in reversed(free) if len(tables[at]) == TABLE and not heats[at].absent]
            if len(sources) == 1:
                sources += [tables[at].pop() for at in lenders[:2]]
            if len(sources) == 1 or len(stage.seatings) == 1:
                raise NotNow(
                    _("Every heat is full or has started. A new heat needs two teams, before the final.")
                )
            for size in even_sizes(len(sources), ceil(len(sources) / TABLE)):
                tables.append(sources[:size])
                del sources[:size]
        return self._rebuilt(structs.replace(stage, entrants=(*stage.entrants, *late)), heats, tables)

    def _first_sizes(self, teams: int) -> list[int]:
        if not self.byes or teams <= TABLE:
            return even_sizes(teams, ceil(teams / TABLE))
        remain = TABLE
        while remain * TABLE // self.advance < teams:
            remain = remain * TABLE // self.advance
        tables = ceil((teams - remain) / (TABLE - self.advance))
        return even_sizes(teams - remain + tables * self.advance, tables)

    def _heats(self, round: int, tables: Tables, resting: Sequence[Source]) -> list[Fixture]:
        two_tables = len(tables) == 2 and not (self.byes and resting)
        going_on = 2 if two_tables else self.advance
        return [
            Fixture(
                key=f"heat-{round}-{number}",
                round=round,
                number=number,
                slots=tuple(table),
                cuts=(min(going_on, len(table) - 1),),
                kind="heat",
            )
            for number, table in enumerate(tables, 1)
        ]

    def _onwards(
        self, stage: Stage, earlier: list[Fixture], tables: Tables, resting: Sequence[Source]
    ) -> list[Fixture]:
        """The earlier rounds, a round at these tables, and all that follows from it."""
        round = earlier[-1].round + 1 if earlier else 1
        if len(tables) == 1 and not resting:
            slots = tuple(tables[0])
            cuts = tuple(range(1, len(slots)))
            return [
                *earlier,
                Fixture(key="final", round=round, number=1, slots=slots, cuts=cuts, kind="final"),
            ]

        heats, enough = self._heats(round, tables, resting), self._stops_at(stage)
        through = [*resting, *(Place(heat.key, place + 1) for heat in heats for place in range(heat.cuts[0]))]
        through.sort(key=_expected_ranks(stage.entrants, [*earlier, *heats]).__getitem__)
        if self.wildcard and len(through) == len(heats) == 3 != enough:
            through.append(Wildcard(tuple(heat.key for heat in heats)))
        if len(through) <= TABLE and round > 1:
            heats = [structs.replace(heat, kind="semi_final") for heat in heats]
        played = [*earlier, *heats]
        # Seated in the order of their heats, so that the bracket's lines do not cross.
        order = {heat.key: heat.number for heat in heats}

        def by_heat(source: Source) -> float:
            if isinstance(source, Place):
                return order[source.fixture]
            return inf if isinstance(source, Wildcard) else 0

        if len(through) <= enough:
            seeds = enumerate(sorted(enumerate(through, 1), key=lambda pair: by_heat(pair[1])), 1)
            return played + [qualifier(source, seed, round + 1, number) for number, (seed, source) in seeds]
        following = [sorted(table, key=by_heat) for table in self._dealt(stage.entrants, played, through)]
        following.sort(key=lambda table: (-len(table), min(filter(None, map(by_heat, table)), default=0)))
        return self._onwards(stage, played, following, ())

    def _dealt(
        self, field: Sequence[Entrant], played: Sequence[Fixture], through: Sequence[Source]
    ) -> Tables:
        """The next round's tables, which part those who come from one table, and then clubs."""
        camps = [source.fixture if isinstance(source, Place) else None for source in through]
        parts = deal(camps, even_sizes(len(through), ceil(len(through) / TABLE)), lambda one, other: True)
        if self.clubs_apart and len(parts) > 1:
            ranks, clubs = _expected_ranks(field, played), _clubs_behind(field, played)
            may_swap = within_seeding([field[ranks[source]] for source in through], len(parts))
            part_clubs(parts, camps, [clubs[source] for source in through], may_swap)
        return [[through[rank] for rank in sorted(part)] for part in parts]

    def _rebuilt(self, stage: Stage, heats: Sequence[Seating], tables: Tables) -> list[Fixture]:
        """Change one round's tables. Later rounds change only if the places that go on do."""
        round = heats[0].fixture.round
        earlier = [seating.fixture for seating in stage.seatings if seating.fixture.round < round]
        later = [seating for seating in stage.seatings if seating.fixture.round > round]
        resting = [
            slot for seating in later for slot in seating.fixture.slots if isinstance(slot, Seed | Rank)
        ]
        fixtures = self._onwards(stage, earlier, tables, resting)
        changed = [fixture for fixture in fixtures if fixture.round == round]
        if [fixture.cuts for fixture in changed] == [heat.fixture.cuts for heat in heats]:
            return [*earlier, *changed, *(seating.fixture for seating in later)]
        if started := next((seating for seating in later if seating.has_started), None):
            raise NotNow(
                _(
                    "That would change the later rounds, and %(match)s has started.",
                    match=fixture_name(started.fixture),
                )
            )
        for heat, fixture in zip(heats, changed, strict=False):
            if heat.result and open_tie(heat.result, fixture.cuts):
                raise NotNow(
                    _(
                        "That would make a tie in %(heat)s decide who goes on. Correct its places first.",
                        heat=fixture_name(fixture),
                    )
                )
        return fixtures


def _expected_ranks(field: Sequence[Entrant], heats: Sequence[Fixture]) -> dict[Source, int]:
    """The seed that each slot would hold if every heat went by the seeds."""
    ranks: dict[Source, int] = {entrant.source: rank for rank, entrant in enumerate(field)}
    for heat in heats:
        for place, rank in enumerate(sorted(ranks[slot] for slot in heat.slots), 1):
            ranks[Place(heat.key, place)] = rank
    return ranks


def _clubs_behind(field: Sequence[Entrant], heats: Sequence[Fixture]) -> dict[Source, Counter[str]]:
    """The clubs of the teams that could take each slot."""
    clubs: dict[Source, Counter[str]] = {
        entrant.source: Counter(filter(None, [club_of(entrant)])) for entrant in field
    }
    for heat in heats:
        together = sum((clubs[slot] for slot in heat.slots), Counter[str]())
        clubs |= {Place(heat.key, place + 1): together for place in range(heat.cuts[0])}
    return clubs


def _round(stage: Stage, round: int) -> list[Seating]:
    return [seating for seating in stage.seatings if seating.fixture.round == round]


def _unstarted(stage: Stage, key: str) -> Seating:
    heat = next(
        (seating for seating in stage.seatings if seating.fixture.key == key and seating.is_match), None
    )
    if heat is None:
        raise Impossible(_("This stage has no such heat."), "into")
    if heat.has_started:
        raise NotNow(_("%(heat)s has started, so its teams cannot change.", heat=fixture_name(heat.fixture)))
    return heat


def _given_up(table: list[Source], heat: Seating) -> list[Source]:
    """The slots of withdrawn teams that are still at this table."""
    slots = (heat.fixture.slots[side] for side in heat.absent)
    return [slot for slot in slots if slot in table and isinstance(slot, Seed | Rank)]


def _take_seat(table: list[Source], heat: Seating, source: Source) -> bool:
    if given_up := _given_up(table, heat):
        table[table.index(given_up[0])] = source
    elif len(table) < TABLE:
        table.append(source)
    return source in table
