"""Sudden death, shoot-outs and the umpire's decision, and bringing a match to its result."""

from msgspec.structs import replace

from engine.match import entries
from engine.match.fold import Fold
from engine.match.places import open_tie, ranked
from engine.match.result import Result
from engine.match.state import Happening, SuddenDeath
from engine.match.terms import check_side
from engine.refusals import Impossible, NotNow
from engine.words import _

EQUAL_ROUNDS = 3


def conclude(fold: Fold, result: Result, *subjects: str, final: bool = False) -> None:
    """End the match with `result`, unless a tie in it must be broken first. `final` needs no confirmation."""
    fold.stop_play()
    fold.set(absent=result.absent)
    if level := open_tie(result, fold.conditions.cuts):
        fold.set(status="playing", provisional=result, result=None)
        start(fold, level, result.places[level[0]])
        return
    held = bool(fold.state.protests)
    fold.set(status="finished" if final and not held else "over", provisional=None, result=result)
    first = tuple(side for side in fold.present if result.places[side] == 1)
    what: Happening = "nobody_won" if not first else "match_won" if len(first) == 1 else "match_level"
    fold.note(what, *subjects, sides=first)
    if held:
        fold.note("held", "protest")


def start(fold: Fold, level: tuple[int, ...], place: int) -> None:
    order = tuple(fold.lot("tie", len(fold.state.card), place).sample(level, len(level)))
    fold.set(sudden_death=SuddenDeath(next=order[0], order=order, place=place))
    fold.note("tie", "sudden-death" if place == 1 else "places", sides=order, values=(place,))


def draw_lot(fold: Fold, entry: entries.Lot) -> None:
    tie = fold.state.sudden_death
    assert tie
    if sorted(entry.order) != sorted(tie.order):
        raise Impossible(_("The order must name each of the tied sides once."), "order")
    fold.cite("sudden-death-order", "sudden-death")
    fold.set(sudden_death=replace(tie, order=entry.order, next=entry.order[0]))


def shoot(fold: Fold, entry: entries.SuddenDeath) -> int | None:
    """Take one shot. Returns the winner of the tie, if it now has one."""
    tie = fold.state.sudden_death
    assert tie
    check_side(fold.conditions, entry.side, "side")
    if entry.side != tie.next:
        raise NotNow(_("It is not that side's shot. Follow the order that was drawn."), "side", next=tie.next)
    # A shoot-out has no option of its own, and gives both sides the same number of shots.
    equal = fold.rules.option("sudden_death") != "first_to_pocket"
    fold.cite("equal-shots" if equal else "sudden-death", "sudden-death")
    scored = tie.scored + (entry.side,) * entry.scored
    waiting = tie.order[tie.order.index(entry.side) + 1 :]
    if waiting and (equal or not scored):
        fold.set(sudden_death=replace(tie, next=waiting[0], scored=scored))
        return None
    if len(scored) == 1:
        return scored[0]
    still = scored or tie.order
    if out := tuple(side for side in tie.order if side not in still):
        fold.note("dropped_out", "equal-shots", sides=out)
    if equal and tie.round < EQUAL_ROUNDS:
        fold.set(sudden_death=SuddenDeath(next=still[0], order=still, place=tie.place, round=tie.round + 1))
    else:
        fold.set(sudden_death=None, undecided=tuple(sorted(still)))
        fold.note("undecided", "sudden-death", sides=fold.state.undecided)
    return None


def decide(fold: Fold, entry: entries.Decision) -> int:
    if entry.winner not in fold.state.undecided:
        raise Impossible(_("That side is not in the tie. Choose one that is."), "winner")
    if not entry.reason.strip():
        raise Impossible(_("A decision goes on the record with its reason. Give one."), "reason")
    fold.cite("decision")
    return entry.winner


def put_ahead(fold: Fold, result: Result, winner: int, *, by_decision: bool) -> None:
    """`winner` takes the place it shared. The rest of that tie share the next, and may have to play again."""
    fold.note("tie_won", sides=(winner,), values=(result.places[winner],))
    places = ranked([(place, side != winner) for side, place in enumerate(result.places)], result.absent)
    ending = "decision" if by_decision or result.ending == "decision" else "sudden_death"
    conclude(fold, replace(result, places=places, ending=ending), "places")
