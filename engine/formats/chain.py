"""From one stage to the next, and final places over all of them."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import structs

from engine.formats.corrections import Downstream
from engine.formats.fixtures import Rank, Wildcard
from engine.formats.format import Format
from engine.formats.slots import wildcard_candidates
from engine.formats.stage import Entrant, Seating, Stage, Standing, shared_ranks
from engine.refusals import NotNow
from engine.words import _


class PlayoffNeeded(NotNow):
    """Entries are level across the qualifying line."""

    def __init__(self, entries: list[str]) -> None:
        message = _("Entries are level for a place in the next stage. Record a play-off or a lot.")
        super().__init__(message, level=entries)
        self.entries = entries


def qualifiers(format: Format, stage: Stage, top_seeds: int = 0) -> tuple[Entrant, ...]:
    """Who goes on, seeded for the next stage: group winners first. Entries that are out give up their place.

    Where level entries straddle the cut or the next stage's `top_seeds`, this raises `PlayoffNeeded`.
    """
    entrants = {entrant.id: entrant for entrant in stage.entrants}
    through = []
    table = format.standings(stage)
    groups = len({row.group for row in table})
    for group, rows in groupby(table, key=lambda row: row.group):
        ranks = _after_playoffs([row for row in rows if row.entry not in stage.out], stage.playoffs)
        order = list(ranks)
        cut = format.qualify or len(order)
        for line in (cut, top_seeds // groups):
            if 0 < line < len(order) and ranks[order[line - 1]] == ranks[order[line]]:
                raise PlayoffNeeded([entry for entry in order if ranks[entry] == ranks[order[line]]])
        through += [(Rank(group, rank), entry) for rank, entry in enumerate(order[:cut], 1)]
    through.sort(key=lambda pair: (pair[0].rank, pair[0].group))
    return tuple(
        structs.replace(entrants[entry], seed=seed, origin=rank)
        for seed, (rank, entry) in enumerate(through, 1)
    )


def requalified(
    format: Format, was: Stage, now: Stage, onward: Stage, downstream: Downstream
) -> tuple[tuple[Entrant, ...], list[str]]:
    """The entrants of a stage already drawn, after the stage before it has changed from `was` to `now`.

    Whoever went on keeps the place while level with another: those entries are returned too. With `keep`, so
    does whoever has started a match, and a seat that was due to it goes to the entry it displaces.
    """
    if not format.is_complete(now):
        return onward.entrants, []
    level = _level_at_the_cut(format, now)
    incumbents = tuple(dict.fromkeys(entrant.id for entrant in (*onward.entrants, *now.entrants)))

    def through(stage: Stage) -> dict[Rank | None, Entrant]:
        # A bracket's qualifiers are all level, but their seats seed them.
        tied = set(_level_at_the_cut(format, stage) if format.bracket else incumbents)
        order = tuple(entry for entry in incumbents if entry in tied)
        settled = structs.replace(stage, playoffs=(order, *stage.playoffs))
        return {entrant.origin: entrant for entrant in qualifiers(format, settled)}

    due = through(now)
    if len(due) > sum(entrant.origin is not None for entrant in onward.entrants):
        # The next stage has no seat for an entry that has come back, and nobody gives one up.
        stayed = {entrant.id for entrant in due.values()} - {entrant.id for entrant in onward.entrants}
        if back := stayed & was.out.keys():
            due = through(structs.replace(now, out={**now.out, **dict.fromkeys(back, "walkover")}))
    if format.is_complete(was) and through(was) == due:
        return onward.entrants, level
    started = {entry for seating in onward.seatings if seating.has_started for entry in seating.entries}
    held = {
        e.id: e.origin
        for e in onward.entrants
        if e.origin not in due or (downstream == "keep" and e.id in started)
    }

    def successor(entrant: Entrant) -> Entrant:
        if entrant.id in held:
            return entrant
        other = due[entrant.origin]
        while other.id in held:
            other = due.get(held[other.id], entrant)
        return structs.replace(entrant, id=other.id, club=other.club, nation=other.nation)

    return tuple(map(successor, onward.entrants)), level


def final_places(stages: Sequence[tuple[Format, Stage]]) -> list[Standing]:
    """Every entry, by the last stage it reached and its rank there. Groups share equal ranks.

    The disqualified come last. An entry's figures are those of the last stage in which it had any.
    """
    rows: dict[str, Standing] = {}
    reached, barred = {}, {entry for _format, stage in stages for entry in stage.disqualified}
    for number, (format, stage) in enumerate(stages):
        for row in format.standings(stage):
            earlier = rows.get(row.entry, row)
            rows[row.entry] = structs.replace(row, figures=row.figures or earlier.figures)
            reached[row.entry] = (1, 0) if row.entry in barred else (-number, row.rank)
    return [
        structs.replace(rows[entry], rank=rank if entry in barred else max(rank, rows[entry].rank))
        for entry, rank in shared_ranks(reached).items()
    ]


def never_came(stages: Sequence[Stage]) -> set[str]:
    """The entries that were absent from all their decided matches. One that retired had come."""
    came: dict[str, bool] = {}
    for stage in stages:
        for seating in stage.seatings:
            if result := seating.result:
                for side, entry in enumerate(seating.entries):
                    has_pocketed = result.left is not None and result.left[side] < stage.target
                    was_there = side not in result.absent or result.ending == "retirement" or has_pocketed
                    if entry:
                        came[entry] = came.get(entry, False) or was_there
    return {entry for entry, was_there in came.items() if not was_there}


def is_knocked_out(format: Format, stage: Stage, entry: str) -> bool:
    """Whether an entry of this stage can neither play again nor go on. A finalist has finished instead."""
    own = [seating for seating in stage.seatings if entry in seating.entries]
    if any(one.is_open or one.fixture.kind in ("final", "third_place", "reset", "qualifier") for one in own):
        return False
    if format.bracket:
        return not any(_may_get_wildcard(stage, entry, seating) for seating in stage.seatings)
    if stage.is_last or not format.is_complete(stage) or entry in _level_at_the_cut(format, stage):
        return False
    ranks = {row.entry: row for row in format.standings(stage) if row.entry not in stage.out}
    own_row = ranks.get(entry)
    return own_row is None or bool(
        format.qualify
        and sum(row.group == own_row.group and row.rank < own_row.rank for row in ranks.values())
        >= format.qualify
    )


def _may_get_wildcard(stage: Stage, entry: str, seating: Seating) -> bool:
    for slot, seated in zip(seating.fixture.slots, seating.entries, strict=True):
        if isinstance(slot, Wildcard) and seated is None and seating.is_open:
            heats = {one.fixture.key: one for one in stage.seatings if one.fixture.key in slot.fixtures}
            played = {key: one for key, one in heats.items() if one.result}
            return entry in (wildcard_candidates(Wildcard(tuple(played)), played) or ())
    return False


def _level_at_the_cut(format: Format, stage: Stage) -> list[str]:
    try:
        qualifiers(format, stage)
    except PlayoffNeeded as needed:
        return needed.entries
    return []


def _after_playoffs(rows: Sequence[Standing], playoffs: Sequence[Sequence[str]]) -> dict[str, int]:
    order = {}
    for rank, level in groupby(rows, key=lambda row: row.rank):
        entries = [row.entry for row in level]
        playoff = next((playoff for playoff in reversed(playoffs) if set(entries) <= set(playoff)), None)
        order.update({entry: (rank, playoff.index(entry) if playoff else 0) for entry in entries})
    return shared_ranks(order)
