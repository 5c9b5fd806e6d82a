"""Ordering the entries that are level on points, and saying what separated them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Literal

from msgspec import Struct

from engine.formats.stage import AmongLevel, Stage, Standing
from engine.words import N_, _

TieBreak = Literal["buchholz", "median_buchholz", "sonneborn_berger", "net", "scored", "wins", "head_to_head"]

TIEBREAK_LABELS: Mapping[str, str] = {
    "buchholz": N_("Buchholz"),
    "median_buchholz": N_("Median Buchholz"),
    "sonneborn_berger": N_("Sonneborn-Berger"),
    "net": N_("Net"),
    "scored": N_("Scored"),
    "wins": N_("Wins"),
    "head_to_head": N_("Head-to-head"),
}

_SEPARATIONS = {
    "buchholz": N_("Behind %(name)s on Buchholz, %(own)s to %(theirs)s."),
    "median_buchholz": N_("Behind %(name)s on median Buchholz, %(own)s to %(theirs)s."),
    "sonneborn_berger": N_("Behind %(name)s on Sonneborn-Berger, %(own)s to %(theirs)s."),
    "net": N_("Behind %(name)s on net game points, %(own)s to %(theirs)s."),
    "scored": N_("Behind %(name)s on game points scored, %(own)s to %(theirs)s."),
    "wins": N_("Behind %(name)s on wins, %(own)s to %(theirs)s."),
    "left": N_("Behind %(name)s on cookies left, %(own)s to %(theirs)s."),
    "playoff": N_("Behind %(name)s after a play-off or a lot."),
}
_AMONG_LEVEL = {
    "points": N_(
        "Behind %(name)s in the table of the %(count)s level entries: on points, %(own)s to %(theirs)s."
    ),
    "net": N_("Behind %(name)s in the table of the %(count)s level entries: on net, %(own)s to %(theirs)s."),
    "scored": N_(
        "Behind %(name)s in the table of the %(count)s level entries: on scored, %(own)s to %(theirs)s."
    ),
}

Measure = Callable[[Sequence[str]], Mapping[str, tuple[float, ...]]]
"""Given the entries that are level so far, what each is worth. More is better."""
_Why = tuple[str | None, AmongLevel | None]


class Criterion(Struct, frozen=True):
    key: str
    measure: Measure
    among_level: tuple[str, ...] = ()
    """Its figures, if they depend on who is level. It is then applied afresh to those it leaves level."""


def by_figure(key: str, figures: Mapping[str, Mapping[str, float]], *, fewest: bool = False) -> Criterion:
    sign = -1 if fewest else 1
    return Criterion(key, lambda level: {entry: (sign * figures[entry][key],) for entry in level})


def by_playoff(stage: Stage, as_of: int | None) -> Criterion:
    """The latest record that names all the level entries still in. An earlier round's table knows none."""
    is_past = as_of is not None and any(seating.fixture.round > as_of for seating in stage.seatings)

    def measure(level: Sequence[str]) -> Mapping[str, tuple[float, ...]]:
        contenders = {entry for entry in level if entry not in stage.out}
        for order in () if is_past or len(contenders) < 2 else reversed(stage.playoffs):
            if contenders.issubset(order):
                return {entry: (-(order.index(entry) if entry in order else len(order)),) for entry in level}
        return dict.fromkeys(level, ())

    return Criterion("playoff", measure)


def ranked(
    stage: Stage,
    entries: Collection[str],
    criteria: Sequence[Criterion],
    figures: Mapping[str, Mapping[str, float]],
    group: int = 0,
) -> list[Standing]:
    """The table by each criterion in turn, the disqualified last. Level entries keep the order given."""
    barred = stage.disqualified
    runs = [*_split([e for e in entries if e not in barred], criteria, (None, None))]
    rows: list[Standing] = []
    for level, (key, among) in [*runs, ([e for e in entries if e in barred], (None, None))]:
        rank = len(rows) + 1
        for entry in level:
            is_explained = entry == level[0] and key != criteria[0].key
            rows.append(Standing(entry, rank, group, figures[entry], *((key, among) if is_explained else ())))
    return rows


def _split(level: list[str], criteria: Sequence[Criterion], above: _Why) -> Iterator[tuple[list[str], _Why]]:
    """The runs of entries that nothing separates, each with what put it below the run before."""
    if len(level) < 2 or not criteria:
        yield level, above
        return
    criterion = criteria[0]
    worth = criterion.measure(level).__getitem__
    runs = [list(run) for _worth, run in groupby(sorted(level, key=worth, reverse=True), worth)]
    remaining = criteria if criterion.among_level and len(runs) > 1 else criteria[1:]
    yield from _split(runs[0], remaining, above)
    for higher, run in pairwise(runs):
        among = None
        if criterion.among_level:
            both = zip(criterion.among_level, worth(run[0]), worth(higher[0]), strict=False)
            among = next((AmongLevel(len(level), *one) for one in both if one[1] != one[2]), None)
        yield from _split(run, remaining, (criterion.key, among))


def separation(above: Standing, row: Standing, name: str) -> str | None:
    """The tie-break that put `row` below `above`, who is called `name`, as a sentence."""
    if among := row.among_level:
        figures = {"own": f"{among.own:.10g}", "theirs": f"{among.theirs:.10g}"}
        return _(_AMONG_LEVEL[among.figure], name=name, count=among.count, **figures)
    key = row.separated_by
    if key is None or key not in _SEPARATIONS:
        return None
    own, theirs = (f"{standing.figures.get(key, 0):.10g}" for standing in (row, above))
    return _(_SEPARATIONS[key], name=name, own=own, theirs=theirs)


def tidy(figure: float) -> float:
    """Without the dust of floating point, which would separate level entries, and whole if it can be."""
    if isinstance(figure, int):
        return figure
    figure = round(figure, 6)
    return int(figure) if figure == int(figure) else figure
