"""Ordering the entries that are level on points, and saying what separated them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from engine.formats.stage import Stage, Standing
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
    "head_to_head": N_("Behind %(name)s on the matches between the level entries."),
    "playoff": N_("Behind %(name)s after a play-off or a lot."),
}

Measure = Callable[[Sequence[str]], Mapping[str, tuple[float, ...]]]
"""Given the entries that are level so far, what each is worth. More is better."""


class Criterion(Struct, frozen=True):
    key: str
    measure: Measure
    repeats: bool = False
    """Whether it is applied afresh to those it leaves level, because its answer depends on who they are."""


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
    entries: Collection[str],
    criteria: Sequence[Criterion],
    figures: Mapping[str, Mapping[str, float]],
    group: int = 0,
) -> list[Standing]:
    """The table by each criterion in turn. Those level on everything stay in the order given."""
    rows: list[Standing] = []
    for level, key in _split(list(entries), criteria, None):
        rank = len(rows) + 1
        reason = None if key == criteria[0].key else key
        rows += [Standing(e, rank, group, figures[e], None if i else reason) for i, e in enumerate(level)]
    return rows


def _split(
    level: list[str], criteria: Sequence[Criterion], above: str | None
) -> Iterator[tuple[list[str], str | None]]:
    """The runs of entries that nothing separates, each with what put it below the run before."""
    if len(level) < 2 or not criteria:
        yield level, above
        return
    criterion = criteria[0]
    worth = criterion.measure(level).__getitem__
    runs = [list(run) for _worth, run in groupby(sorted(level, key=worth, reverse=True), worth)]
    remaining = criteria if criterion.repeats and len(runs) > 1 else criteria[1:]
    for index, run in enumerate(runs):
        yield from _split(run, remaining, criterion.key if index else above)


def separation(above: Standing, row: Standing, name: str) -> str | None:
    """The tie-break that put `row` below `above`, who is called `name`, as a sentence."""
    key = row.separated_by
    if key is None or key not in _SEPARATIONS:
        return None
    own, theirs = (f"{standing.figures.get(key, 0):.10g}" for standing in (row, above))
    return _(_SEPARATIONS[key], name=name, own=own, theirs=theirs)


def tidy(figure: float) -> float:
    """Without the dust of floating point, which would separate level entries, and whole if it can be."""
    figure = round(figure, 6)
    return int(figure) if figure == int(figure) else figure
