"""A tourney's matches as the stages of a competition, so that an unfinished one can be played on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any

from engine.formats import Bye, Entrant, Fixture, Place, Rank, Seed
from engine.match import Result
from tourney.sol.shapes import Meeting, Tourney

_KINDS: dict[int, Any] = {1: "final", 2: "semi_final", 4: "quarter_final"}


@dataclass
class Played:
    fixture: Fixture
    entries: tuple[str | None, ...]
    result: Result | None = None
    boards: list[tuple[int, int, int]] | None = None


@dataclass
class SolStage:
    """One with no `matches` has not been drawn."""

    setup: dict[str, Any]
    entrants: tuple[Entrant, ...] = ()
    matches: list[Played] = field(default_factory=list)


def stages_of(tourney: Tourney, entrants: Sequence[Entrant]) -> list[SolStage]:
    """`entrants` are in the order of its competitors."""
    ids = [None, *(entrant.id for entrant in entrants)]
    in_order = sorted(tourney.matches, key=lambda one: (one.turn, not one.competitor2, one.board))
    rounds = [
        [*matches]
        for _turn, matches in groupby((one for one in in_order if not one.final), lambda one: one.turn)
    ]
    is_knockout = tourney.system == "knockout"
    first = SolStage(
        _setup(tourney, len(rounds)),
        tuple(entrants),
        (_tree if is_knockout else _table)(tourney, rounds, ids),
    )
    finals = [one for one in in_order if one.final and one.competitor2]
    if is_knockout or not (finals or (tourney.finals and not tourney.prized)):
        return [first]
    last = _finals(tourney, finals, ids)
    first.setup["qualify"] = len(last.entrants) or 2 * (tourney.finals or 1)
    return [first, last]


def _setup(tourney: Tourney, rounds: int) -> dict[str, Any]:
    length, count = _length(tourney.matcheskind), len(tourney.competitors)
    if tourney.system == "knockout":
        return {"format": "knockout", **length}
    is_round_robin = tourney.system == "roundrobin"
    if is_round_robin and (tourney.prized or not rounds):
        return {"format": "round_robin", **length}
    # SoL plans no number of rounds. A round robin that it has begun goes on until everyone has met.
    most = max(1, count - 1 + count % 2)
    planned = most if is_round_robin else min(most, max(rounds + 1, (count - 1).bit_length()))
    return {
        "format": "swiss",
        "rounds": min(50, max(1, rounds if tourney.prized or tourney.finalturns else planned)),
        "pairing": "serial" if tourney.couplings == "serial" else "halves",
        "bye_score": tourney.phantomscore,
        "compatriots_apart": min(50, tourney.delaycompatriotpairing) or None,
        "retired_allowance": None if tourney.retirements == "none" else tourney.retirements,
        "tiebreaks": ["net", "scored"] if is_round_robin else ["buchholz", "net", "scored"],
        **length,
    }


def _length(kind: str) -> dict[str, Any]:
    return {"match": {"games": 3 if kind == "bestof3" else 1}}


@lru_cache(1000)
def _result(games: tuple[tuple[int, int], ...], *, needs: int = 1) -> Result | None:
    """Whatever SoL took stands, 25–25 too."""
    won = [sum(game[side] > game[1 - side] for game in games) for side in (0, 1)]
    if not games or (needs > 1 and max(won) < needs):
        return None
    return Result(places=(1 + (won[1] > won[0]), 1 + (won[0] > won[1])), games=games)


def _needs(tourney: Tourney, kind: str) -> int:
    return 2 if kind == "bestof3" and not tourney.prized else 1


def _played(tourney: Tourney, match: Meeting, fixture: Fixture, ids: Sequence[str | None]) -> Played:
    boards = [
        (one.coins1 or 0, one.coins2 or 0, {"1": 1, "2": 2}.get(str(one.queen), 0))
        for one in sorted(match.boards, key=lambda one: one.number)
    ]
    result = _result(match.games, needs=_needs(tourney, tourney.matcheskind)) if match.competitor2 else None
    return Played(fixture, (ids[match.competitor1], ids[match.competitor2 or 0]), result, boards or None)


def _slot(entry: str | None) -> Seed | Bye:
    return Seed(entry) if entry else Bye()


def _table(tourney: Tourney, rounds: list[list[Meeting]], ids: Sequence[str | None]) -> list[Played]:
    return [
        _played(
            tourney,
            match,
            Fixture(
                key=f"r{turn}m{number}",
                round=turn,
                number=number,
                step=turn,
                slots=(_slot(ids[match.competitor1]), _slot(ids[match.competitor2 or 0])),
            ),
            ids,
        )
        for turn, matches in enumerate(rounds, 1)
        for number, match in enumerate(matches, 1)
    ]


def _tree(tourney: Tourney, rounds: list[list[Meeting]], ids: Sequence[str | None]) -> list[Played]:
    """Each side comes from the match that it won. Rounds that SoL has yet to draw pair first with last."""
    played: list[Played] = []
    won: dict[str | None, Place] = {}

    def fixture(turn: int, number: int, count: int, *slots: Any) -> Fixture:
        return Fixture(
            key=f"r{turn}m{number}",
            round=turn,
            number=number,
            slots=slots,
            cuts=(1,),
            kind=_KINDS.get(count, "last"),
            step=2 * count,
        )

    def winner(one: Played) -> str | None:
        if Bye() in one.fixture.slots:
            return one.entries[0]
        return one.entries[one.result.places.index(1)] if one.result else None

    last: list[Played] = []
    for turn, matches in enumerate(rounds, 1):
        last = []
        for number, match in enumerate(matches, 1):
            slots = [
                won.pop(entry) if entry in won else _slot(entry)
                for entry in (ids[match.competitor1], ids[match.competitor2 or 0])
            ]
            last.append(_played(tourney, match, fixture(turn, number, len(matches), *slots), ids))
        won = {entry: Place(one.fixture.key) for one in last if (entry := winner(one))}
        played += last
    while len(last) > 1 and not tourney.prized:
        pairs = [(last[place], last[-1 - place]) for place in range(len(last) // 2)]
        turn = last[0].fixture.round + 1
        last = [
            Played(
                fixture(turn, number, len(pairs), *(Place(one.fixture.key) for one in pair)),
                tuple(map(winner, pair)),
            )
            for number, pair in enumerate(pairs, 1)
        ]
        played += last
    return played


def _finals(tourney: Tourney, games: list[Meeting], ids: Sequence[str | None]) -> SolStage:
    """SoL has each game of a final as a match of a later turn."""
    by_pair: dict[frozenset[int | None], list[Meeting]] = defaultdict(list)
    for game in games:
        by_pair[frozenset((game.competitor1, game.competitor2))].append(game)
    stage = SolStage({"format": "finals", **_length(tourney.finalkind)})

    def standing(number: int | None) -> tuple[int, ...]:
        one = tourney.competitors[(number or 0) - 1]
        return -one.points, -one.bucholz, -one.netscore, -one.totscore

    pairs = sorted(by_pair, key=lambda pair: min(map(standing, pair)))
    kind: Any
    for kind, pair in zip(("final", "third_place"), pairs, strict=False):
        sides = sorted(pair, key=lambda number: (standing(number), number))
        scores = [
            score if game.competitor1 == sides[0] else score[::-1]
            for game in by_pair[pair]
            for score in game.games
        ]
        seats = [
            Entrant(ids[side or 0] or "", rank, origin=Rank(0, rank))
            for rank, side in enumerate(sides, len(stage.entrants) + 1)
        ]
        stage.entrants += tuple(seats)
        final = Fixture(
            key=kind,
            round=1,
            number=1,
            slots=tuple(one.source for one in seats),
            cuts=(1,),
            kind=kind,
            step=2,
        )
        result = _result(
            tuple((first, second) for first, second in scores), needs=_needs(tourney, tourney.finalkind)
        )
        stage.matches.append(Played(final, tuple(one.id for one in seats), result))
    return stage
