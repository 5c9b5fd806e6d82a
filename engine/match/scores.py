"""What a board can be worth, and so which final scores a game can have."""

from math import ceil

from engine.match.terms import Conditions
from engine.refusals import Impossible
from engine.words import _

MOST_EXTRA = 2
"""One point for a pocketed striker and one for an improper stroke (ICF law 87b)."""


def worth(conditions: Conditions, left: int, queen: bool, before: int) -> int:
    """A board's points for a winner who had `before`, without extra points."""
    rules = conditions.rules
    return rules.points(rules.options, left, queen, before) if rules.points else 0


def most_extra(conditions: Conditions, points: int) -> int:
    """The extra points that could be added to a board worth `points`. The cap includes them."""
    if not conditions.rules.rule("extra-points"):
        return 0
    return max(0, min(MOST_EXTRA, worth(conditions, conditions.rules.men_each, True, 0) - points))


def _best_board(conditions: Conditions, before: int) -> int:
    points = worth(conditions, conditions.rules.men_each, True, before)
    return points + most_extra(conditions, points)


def shown(score: tuple[int, ...]) -> str:
    return "–".join(map(str, score))


def checked_game(conditions: Conditions, score: tuple[int, ...], field: str) -> tuple[int, ...]:
    """A typed score as it is published. Games end early on boards and on time, so a low one is believed."""
    if len(score) != conditions.terms.sides:
        raise Impossible(
            _("A game needs a score for each of the %(sides)d sides.", sides=conditions.terms.sides), field
        )
    if min(score) < 0:
        raise Impossible(_("A score cannot be negative. Check the %(points)d.", points=min(score)), field)
    if reason := _fault(conditions, score):
        raise Impossible(_("%(score)s is not possible. %(reason)s", score=shown(score), reason=reason), field)
    return tuple(min(points, conditions.winning_score) for points in score)


def _fault(conditions: Conditions, score: tuple[int, ...]) -> str | None:
    full = conditions.winning_score
    high, low = max(score), min(score)
    if conditions.rules.scoring.counts == "values":
        return _("The whole board is worth %(most)d.", most=full) if sum(score) > full else None
    if not conditions.adds_boards:
        return _("A side has only %(most)d to pocket.", most=full) if high > full else None
    if low >= full:
        return _("The game ends as soon as one side reaches %(target)d.", target=full)
    if conditions.length.decided_by == "boards":
        return (
            _("The game ends as soon as one side reaches %(target)d.", target=full) if high > full else None
        )
    best = _best_board(conditions, 0)
    most = max(before + _best_board(conditions, before) for before in range(max(0, full - best), full))
    if high > most:
        return _(
            "A game ends at %(target)d, and its last board cannot take a side past %(most)d.",
            target=full,
            most=most,
        )
    limit = conditions.length.boards
    if limit is None or ceil(high / best) + ceil(low / best) <= limit:
        return None
    if 2 * ceil(low / best) <= limit and high - low <= best and low:
        return None  # Level at the limit, and then one more board.
    return _(
        "It takes more boards than the limit of %(limit)d, at %(best)d points each at most.",
        limit=limit,
        best=best,
    )
