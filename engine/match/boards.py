"""The rows of the score card: a board that was played out, entered whole, timed out or amended."""

from typing import Literal

from msgspec.structs import replace

from engine.match import entries, games
from engine.match.fold import Fold
from engine.match.scores import most_extra, worth
from engine.match.state import Board
from engine.match.terms import check_side
from engine.refusals import Impossible
from engine.rules import End
from engine.words import _


def _row(fold: Fold, winner: int | None, men: int, queen: int | None, points: tuple[int, ...]) -> Board:
    conditions, state = fold.conditions, fold.state
    before = fold.game.totals if conditions.adds_boards else (0,) * len(points)
    had = 0 if winner is None else before[winner]
    with_queen = winner is not None and queen == winner
    return Board(
        breaker=state.position.breaker,
        winner=winner,
        points=points,
        totals=tuple(map(sum, zip(before, points, strict=True))),
        men=men,
        queen=queen,
        # Measured with a man left, as a board is never worth less than one point.
        queen_points=worth(conditions, 1, with_queen, had) - worth(conditions, 1, False, had),
        queen_seat=state.queen_seat,
        began=fold.before.seq if state.began is None else state.began,
        finished=fold.at,
    )


def _only_for(fold: Fold, winner: int | None, points: int) -> tuple[int, ...]:
    return tuple(points * (side == winner) for side in range(fold.conditions.terms.sides))


def _add(fold: Fold, board: Board) -> None:
    fold.set_game(called_between_boards=False)
    if fold.run_out(fold.state.clock):
        fold.set_game(time_called=True)
    games.add_board(fold, board)


def played_out(fold: Fold, end: End, shooter: int) -> None:
    """A board that ended in the position now on the table."""
    position = fold.state.position
    beaten = [left for side, left in enumerate(position.left) if side != end.winner]
    men = sum(beaten) if end.winner is not None and fold.rules.owned else 0
    if fold.conditions.adds_boards:
        points = _only_for(fold, end.winner, end.points or 0)
    else:
        points = fold.conditions.tally(position)
    board = replace(
        _row(fold, end.winner, men, end.queen, points),
        claimable=end.claimable or 0,
        slam=end.slam,
        slam_seat=shooter if end.slam else None,
        strokes=position.strokes,
    )
    _add(fold, board)


def timed_out(fold: Fold) -> None:
    """The side that is ahead in the board wins it, and scores as if it had finished."""
    position = fold.state.position
    winner = games.leader(fold.conditions.tally(position))
    points = None
    if winner is not None:
        points = worth(
            fold.conditions, max(position.left), position.covered_by == winner, position.score[winner]
        )
    played_out(fold, End(winner=winner, points=points, queen=position.covered_by), position.seat)


def enter_whole(fold: Fold, entry: entries.Board) -> None:
    conditions = fold.conditions
    for side, field in ((entry.winner, "winner"), (entry.queen, "queen")):
        if side is not None:
            check_side(conditions, side, field)
    points = _points_of(fold, entry)
    board = replace(
        _row(fold, entry.winner, entry.left or 0, entry.queen, points),
        queen_seat=_queen_seat(fold, entry),
        claimable=0 if entry.winner is None else most_extra(conditions, points[entry.winner]),
    )
    _add(fold, _with_extra(board, entry.extra, "extra"))


def _points_of(fold: Fold, entry: entries.Board) -> tuple[int, ...]:
    conditions, men = fold.conditions, fold.rules.men_each
    if conditions.rules.scoring.counts == "values":
        return _values_of(fold, entry)
    if entry.points is not None:
        raise Impossible(_("The points of a board are worked out. Give the loser's men left."), "points")
    if entry.winner is None and conditions.adds_boards:
        if conditions.length.board_minutes is None:
            raise Impossible(_("A board with no time limit always has a winner. Name it."), "winner")
        return _only_for(fold, None, 0)
    if entry.left is None or entry.left > men:
        raise Impossible(
            _("Give the loser's %(men)s left, from 0 to %(most)d.", men=_(fold.rules.men), most=men), "left"
        )
    if entry.winner is None or not conditions.adds_boards:
        return tuple(men - entry.left * (side != entry.winner) for side in range(conditions.terms.sides))
    had = fold.game.totals[entry.winner]
    return _only_for(fold, entry.winner, worth(conditions, entry.left, entry.queen == entry.winner, had))


def _values_of(fold: Fold, entry: entries.Board) -> tuple[int, ...]:
    points, most = entry.points, fold.conditions.winning_score
    if points is None or len(points) != fold.conditions.terms.sides or sum(points) > most:
        raise Impossible(
            _("Give each side's points for this board. Together they come to %(most)d at most.", most=most),
            "points",
        )
    if entry.left:
        raise Impossible(_("This board is scored by its points. Leave “left” out."), "left")
    if games.leader(points) != entry.winner:
        raise Impossible(_("The side with more points wins the board, and level points draw it."), "winner")
    return points


def _queen_seat(fold: Fold, entry: entries.Board) -> int | None:
    position = fold.state.position
    if entry.queen_seat is not None:
        if entry.queen_seat >= position.seats or position.side_of(entry.queen_seat) != entry.queen:
            raise Impossible(_("That player is not on the side that covered the queen."), "queen_seat")
        return entry.queen_seat
    if position.seats == position.sides:
        return entry.queen
    return fold.state.queen_seat if position.covered_by == entry.queen else None


def _with_extra(board: Board, extra: int, field: str) -> Board:
    if extra > board.claimable:
        raise Impossible(
            _("The most extra points that this board allows is %(most)d.", most=board.claimable), field
        )

    def raised(counts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(n + (extra - board.extra) * (side == board.winner) for side, n in enumerate(counts))

    return replace(board, extra=extra, points=raised(board.points), totals=raised(board.totals))


def claim(fold: Fold, entry: entries.Claim) -> None:
    """The last board is scored again, as an extra point can end a game or make it level."""
    fold.cite("extra-points")
    games.reopen(fold)
    *earlier, last = fold.game.boards
    fold.set_game(boards=tuple(earlier))
    games.add_board(fold, _with_extra(last, entry.points, "points"))


def tick_slam(fold: Fold, entry: entries.Slam) -> None:
    board, position = fold.state.boards[-1], fold.state.position
    slam: Literal["white", "black"] | None = None
    if entry.seat is not None:
        if entry.seat >= position.seats or position.side_of(entry.seat) != board.winner:
            raise Impossible(_("Only a player who won the last board can have made a slam in it."), "seat")
        slam = "white" if position.side_of(board.breaker) == board.winner else "black"
    games.replace_last_board(fold, replace(board, slam=slam, slam_seat=entry.seat))
