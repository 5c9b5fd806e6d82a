"""Ranking the sides, and finding the ties that cannot stand."""

from collections.abc import Sequence

from engine.match.result import Ending, Result
from engine.match.terms import Conditions


def ranked(keys: Sequence[tuple[int, ...] | int], absent: Sequence[int] = ()) -> tuple[int, ...]:
    """Each side's place, lowest key first. Absent sides share the last, even when nobody is ahead of them."""
    rows = [key if isinstance(key, tuple) else (key,) for key in keys]
    present = [row for side, row in enumerate(rows) if side not in absent]
    last = len(present) + 1 if present else len(rows)
    return tuple(
        last if side in absent else 1 + sum(other < row for other in present) for side, row in enumerate(rows)
    )


def open_tie(result: Result, cuts: Sequence[int]) -> tuple[int, ...]:
    """The sides that share the best place with a cut running through it."""
    for place in sorted(set(result.places)):
        level = tuple(
            side for side, theirs in enumerate(result.places) if theirs == place and side not in result.absent
        )
        if any(place <= cut < place + len(level) - 1 for cut in cuts):
            return level
    return ()


def games_decided(wins: Sequence[int], played: int, games: int) -> bool:
    """Whether the games still to play can change nothing."""
    best, second = sorted(wins, reverse=True)[:2]
    return played >= games or best - second > games - played


def walkover_result(conditions: Conditions, absent: tuple[int, ...], ending: Ending) -> Result:
    """The result when all the sides but one, or all of them, are `absent`, for the reason `ending`.

    The side that is left wins every game that it needs, to nil. With none left it is a double walkover.
    """
    sides = range(conditions.terms.sides)
    places = ranked([0 for _side in sides], absent)
    if len(absent) == len(sides):
        return Result(places=places, ending="double_walkover", absent=absent)
    game = tuple(0 if side in absent else conditions.winning_score for side in sides)
    games = (game,) * conditions.games_to_win if conditions.has_games else ()
    return Result(places=places, ending=ending, games=games, absent=absent)
