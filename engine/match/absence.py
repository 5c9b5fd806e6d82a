"""Sides that do not come, retire, concede or are disqualified."""

from msgspec.structs import replace

from engine.match import deciding, entries, games
from engine.match.fold import Fold
from engine.match.places import ranked, walkover_result
from engine.match.result import Ending, Result
from engine.match.terms import check_side


def joined(fold: Fold, sides: tuple[int, ...]) -> tuple[int, ...]:
    """All the sides that are out, once `sides` are."""
    return tuple(sorted({*fold.state.absent, *sides}))


def settles(fold: Fold, absent: tuple[int, ...], ending: Ending) -> bool:
    """Place the absent last if there is no more play on the board to come, and say whether that was so."""
    conditions, state = fold.conditions, fold.state
    if conditions.terms.sides - len(absent) < 2:
        result = walkover_result(conditions, absent, ending)
        if result.ending == "retirement" and conditions.has_games and state.status == "playing":
            result = replace(result, games=games.forfeited_games(fold, absent[0]))
        elif not conditions.has_games and state.began is not None:
            result = replace(result, left=state.position.left)
        deciding.conclude(fold, result, "walkover", "absence", final=True)
        return True
    if so_far := state.result or state.provisional:
        deciding.conclude(
            fold, replace(so_far, places=ranked(so_far.places, absent), absent=absent), "places"
        )
        return True
    return False


def concede(fold: Fold, entry: entries.Concede) -> None:
    check_side(fold.conditions, entry.side, "side")
    fold.cite("concede")
    if entry.what == "game" and not fold.state.provisional:
        games.end_game(fold, games.award_game(fold, entry.side), "conceded")
        return
    places = ranked([side == entry.side for side in range(fold.conditions.terms.sides)])
    deciding.conclude(
        fold, Result(places=places, ending="conceded", games=games.forfeited_games(fold, entry.side))
    )
