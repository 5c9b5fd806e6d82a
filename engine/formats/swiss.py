"""Swiss: nobody is knocked out, and each round pairs entries that are level on points."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import floor
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from engine.formats.fixtures import Bye, Fixture, Seed
from engine.formats.pairing.matching import Contender, EvenField
from engine.formats.pairing.round import Pairing, pair_round
from engine.formats.pairing.serial import SerialField
from engine.formats.seeding import club_of
from engine.formats.stage import Entrant, Stage
from engine.formats.standings import Meeting, PointsTable, TieBreaks
from engine.formats.tiebreaks import TieBreak, tidy
from engine.options import Ask
from engine.refusals import Impossible, NotNow
from engine.words import N_, _, ngettext

_SYSTEMS = {"halves": EvenField, "serial": SerialField}
_ALLOWED_SHARE = {"trend": 1, "trend70": 0.7}


class Swiss(PointsTable, frozen=True, kw_only=True):
    name: ClassVar[str] = "swiss"
    label: ClassVar[str] = N_("Swiss")
    summary: ClassVar[str] = N_("Everyone plays every round, against someone new with a similar score.")
    by_round: ClassVar[bool] = True
    bye_is_a_win: ClassVar[bool] = True
    always_shown: ClassVar[tuple[TieBreak, ...]] = ("buchholz", "net", "scored")

    rounds: Annotated[
        int | None,
        Ask(N_("Rounds"), N_("If empty, the fewest that can leave one entry unbeaten."), limits=(1, 50)),
    ] = None
    tiebreaks: TieBreaks = ("buchholz", "net", "scored")
    pairing: Annotated[
        Literal["halves", "serial"],
        Ask(
            N_("Pairing"),
            N_("Who meets whom among entries with a similar score."),
            choices={
                "halves": N_("Top half against bottom half"),
                "serial": N_("Down the table: 1 against 2, 3 against 4"),
            },
        ),
    ] = "halves"
    compatriots_apart: Annotated[
        int | None,
        Ask(
            N_("Rounds with compatriots apart"),
            N_("For this many rounds, entries of one nation avoid each other among those level on points."),
            limits=(1, 50),
        ),
    ] = None
    bye_score: Annotated[
        int | None,
        Ask(
            N_("Score for a bye"),
            N_("It counts in net and scored. If empty, a bye is won by the target to nil."),
            limits=(0, 1000),
        ),
    ] = None
    retired_allowance: Annotated[
        Literal["trend", "trend70"] | None,
        Ask(
            N_("Buchholz allowance for withdrawn opponents"),
            N_("What an opponent who has left counts for in each round that it misses."),
            choices={"trend": N_("Its average points"), "trend70": N_("70 per cent of its average points")},
        ),
    ] = None

    def rounds_for(self, entries: int) -> int:
        return self.rounds or max(1, (entries - 1).bit_length())

    def has_more_to_draw(self, stage: Stage) -> bool:
        if not stage.seatings:
            return True
        return stage.last_round < self.rounds_of(stage) and len(stage.still_in) > 1

    def draw(self, stage: Stage) -> list[Fixture]:
        number = self._next_round(stage)
        rounds_left = self.rounds_of(stage) - number + 1
        return _fixtures(number, pair_round(self._contenders(stage), rounds_left, _SYSTEMS[self.pairing]))

    def pair_by_hand(self, stage: Stage, pairings: Sequence[Sequence[str | None]]) -> list[Fixture]:
        """The organizer may repeat a match or a bye, and leave entries out: they score nothing."""
        number = self._next_round(stage)
        pairs = _checked(stage, pairings)
        breaks = {contender.entry: contender.breaks for contender in self._contenders(stage)}
        return [
            fixture if second is None else replace(fixture, breaker=int(breaks[second] < breaks[first]))
            for fixture, (first, second) in zip(_fixtures(number, pairs), pairs, strict=True)
        ]

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """Late entries get new tables in the round being played. An odd one meets whoever has the bye.

        One with nobody to meet waits for another, or for the next round.
        """
        self._refuse_a_choice(into)
        fixtures = [seating.fixture for seating in stage.seatings]
        number = stage.last_round
        current = [seating for seating in stage.seatings if seating.fixture.round == number]
        if not any(seating.is_open for seating in current):
            if number >= self.rounds_of(stage):
                raise NotNow(_("Every round has been played, so it is too late to join this stage."))
            return fixtures
        seen = {entry for seating in stage.seatings for entry in seating.entries}
        waiting = [e for e in (*stage.still_in, *late) if e.id not in seen]
        for seating in current:
            resting = [e for e in seating.entries if e is not None and e not in stage.out]
            if len(waiting) % 2 and seating.state == "bye" and resting:
                slots = (Seed(resting[0]), Seed(waiting.pop().id))
                fixtures[fixtures.index(seating.fixture)] = replace(seating.fixture, slots=slots, breaker=0)
        even = [Contender(e.id, club=self._camp(e, number)) for e in waiting[: len(waiting) // 2 * 2]]
        pairs = pair_round(even, system=_SYSTEMS[self.pairing])
        return fixtures + _fixtures(number, pairs, after=max(seating.fixture.number for seating in current))

    def _meetings(self, stage: Stage, as_of: int | None) -> dict[str, list[Meeting]]:
        record = super()._meetings(stage, as_of)
        if self.bye_score is not None:
            byes = {seating.fixture.key for seating in stage.seatings if seating.state == "bye"}
            for met in record.values():
                met[:] = [replace(one, scored=self.bye_score) if one.fixture in byes else one for one in met]
        return record

    def _allowances(
        self, stage: Stage, record: Mapping[str, Sequence[Meeting]], as_of: int | None
    ) -> dict[str, int]:
        """A round is missed once it is complete, so that drawing one does not change the table."""
        if self.retired_allowance is None:
            return {}
        complete = min((s.fixture.round - 1 for s in stage.seatings if s.is_open), default=stage.last_round)
        counted = complete if as_of is None else min(complete, as_of)
        allowances = {}
        for entry in stage.out:
            if matches := [one for one in record.get(entry, ()) if one.opponent is not None]:
                last = max(seating.fixture.round for seating in stage.seatings if entry in seating.entries)
                trend = self._points(matches) / len(matches) * max(0, counted - last)
                allowances[entry] = floor(tidy(trend * _ALLOWED_SHARE[self.retired_allowance]))
        return allowances

    def _camp(self, entrant: Entrant, round_number: int) -> str | None:
        """What it shares with those it should not meet in this round."""
        if entrant.nation and round_number <= (self.compatriots_apart or 0):
            return entrant.nation.upper()
        return club_of(entrant) if self.pairing == "halves" else None

    def _next_round(self, stage: Stage) -> int:
        rounds, drawn = self.rounds_of(stage), stage.last_round
        if drawn >= rounds:
            raise NotNow(_("The last Swiss round has been drawn, so there is nothing more to pair."))
        if unfinished := sum(seating.is_open for seating in stage.seatings):
            message = ngettext(
                "%(num)s match has no result yet. Enter it, then draw the next round.",
                "%(num)s matches have no result yet. Enter them, then draw the next round.",
                unfinished,
            )
            raise NotNow(message)
        count = len(self.field(stage))
        if not drawn and rounds > (most := count - 1 + count % 2):
            message = ngettext(
                "%(count)s entries can play only %(num)s round without a rematch, not %(rounds)s. "
                "Lower the number of rounds or add entries.",
                "%(count)s entries can play only %(num)s rounds without a rematch, not %(rounds)s. "
                "Lower the number of rounds or add entries.",
                most,
                count=count,
                rounds=rounds,
            )
            raise Impossible(message, "rounds")
        return drawn + 1

    def _contenders(self, stage: Stage) -> list[Contender]:
        """Those still in, in the order of the table."""
        met: dict[str | None, set[str | None]] = defaultdict(set)
        had_bye: set[str | None] = set()
        had_walkover: set[str | None] = set()
        breaks: Counter[str | None] = Counter()
        for seating in stage.seatings:
            if seating.state == "bye":
                had_bye.update(seating.entries)
                continue
            for entry in seating.entries:
                met[entry].update(seating.entries)
            if (result := seating.result) and len(result.absent) == 1 and result.ending != "retirement":
                had_walkover.add(seating.entries[1 - result.absent[0]])
            breaker = seating.fixture.breaker
            if breaker is not None and seating.result and "walkover" not in seating.result.ending:
                breaks[seating.entries[breaker]] += 1
                breaks[seating.entries[1 - breaker]] -= 1
        number = stage.last_round + 1
        camps = {entrant.id: self._camp(entrant, number) for entrant in stage.entrants}
        return [
            Contender(
                e,
                row.figures["points"],
                frozenset(filter(None, met[e] - {e})),
                e in had_bye,
                camps[e],
                breaks[e],
                e in had_walkover,
            )
            for row in self.standings(stage)
            if (e := row.entry) not in stage.out
        ]


def _fixtures(round_number: int, pairs: Sequence[Pairing], after: int = 0) -> list[Fixture]:
    return [
        Fixture(
            key=f"r{round_number}m{number}",
            round=round_number,
            number=number,
            step=round_number,
            slots=(Seed(first), Bye() if second is None else Seed(second)),
            breaker=None if second is None else 0,
        )
        for number, (first, second) in enumerate(pairs, after + 1)
    ]


def _checked(stage: Stage, pairings: Sequence[Sequence[str | None]]) -> list[Pairing]:
    """The organizer's pairings in their order, but with the byes last."""
    known = {entrant.id for entrant in stage.entrants}
    placed: set[str] = set()
    pairs: list[Pairing] = []
    for number, pairing in enumerate(pairings, 1):
        named = [entry for entry in pairing if entry is not None]
        if len(pairing) != 2 or not named:
            message = _("Pairing %(number)s must name two entries, or one entry and the bye.", number=number)
            raise Impossible(message, "pairings")
        for entry in named:
            if entry not in known:
                message = N_("Pairing %(number)s names an entry that is not in this stage. Choose another.")
            elif entry in stage.out:
                message = N_("Pairing %(number)s names an entry that has withdrawn. Choose another.")
            elif entry in placed:
                message = N_("Pairing %(number)s names an entry that is already paired. Name each one once.")
            else:
                placed.add(entry)
                continue
            raise Impossible(_(message, number=number), "pairings", entry=entry)
        pairs.append((named[0], named[1] if len(named) == 2 else None))
    if all(second is None for _first, second in pairs):
        raise Impossible(_("These pairings hold no match. Pair at least two entries."), "pairings")
    return sorted(pairs, key=lambda pair: pair[1] is None)
