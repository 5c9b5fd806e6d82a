"""Boards into games, and games into a match."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.match import deciding, entries
from engine.match.clock import Clock
from engine.match.fold import Fold
from engine.match.places import games_decided, ranked
from engine.match.result import Ending, Result
from engine.match.state import Board, Game, GameEnding, Happening
from engine.match.terms import Conditions


def clock_for(minutes: float | None) -> Clock:
    return Clock(limit=minutes * 60.0 if minutes else None)


def new_game(conditions: Conditions, opener: int) -> Game:
    zeros = (0,) * conditions.terms.sides
    return Game(totals=zeros, score=zeros, opener=opener)


def leader(score: tuple[int, ...]) -> int | None:
    return score.index(max(score)) if score.count(max(score)) == 1 else None


def published(conditions: Conditions, totals: tuple[int, ...], boards: tuple[Board, ...]) -> tuple[int, ...]:
    if conditions.length.decided_by == "boards":
        totals = tuple(sum(board.winner == side for board in boards) for side in range(len(totals)))
    return tuple(min(total, conditions.winning_score) for total in totals)


def in_extra_board(conditions: Conditions, game: Game) -> bool:
    """Whether the game is level at its limit, so that the next board has a toss of its own."""
    at_limit = game.time_called or len(game.boards) >= (conditions.length.boards or len(game.boards) + 1)
    return conditions.adds_boards and at_limit and leader(game.score) is None


def rack(fold: Fold, breaker: int) -> None:
    """Set up a board. Its clocks wait for the umpire where men have to be racked for board after board."""
    conditions, state = fold.conditions, fold.state
    position = fold.rules.opening(
        conditions.terms.sides,
        conditions.terms.seats,
        breaker=breaker,
        score=fold.game.totals if conditions.adds_boards else None,
        absent=state.absent,
        skipped=state.position.skipped,
    )
    fold.set(
        position=position,
        began=None,
        bell=False,
        queen_seat=None,
        board_clock=state.board_clock and clock_for(conditions.length.board_minutes),
        stroke_clock=state.stroke_clock and Clock(limit=conditions.stroke_seconds),
    )
    if state.status == "playing" and not conditions.adds_boards and not state.paused:
        fold.clocks(Clock.run)


def _next_board(fold: Fold, breaker: int, *subjects: str) -> None:
    rack(fold, breaker)
    fold.note("breaks", *subjects, values=(breaker,))


def add_board(fold: Fold, board: Board) -> None:
    """Write a board on the card of the game in play, and move on to whatever follows it."""
    boards = (*fold.game.boards, board)
    fold.set_game(boards=boards, totals=board.totals, score=published(fold.conditions, board.totals, boards))
    fold.set(queen_seat=None, began=None)
    number = len(boards)
    if board.winner is None:
        fold.note("board_drawn", values=(number,))
    else:
        points = (board.points[board.winner],) if fold.conditions.adds_boards else ()
        fold.note("board_won", sides=(board.winner,), values=(number, *points))
        if board.claimable > board.extra and board.strokes:
            fold.note("claimable", "extra-points", sides=(board.winner,), values=(board.claimable,))
    if fold.conditions.adds_boards:
        carry_on(fold)
    else:
        _after_only_board(fold, board)


def _after_only_board(fold: Fold, board: Board) -> None:
    winner = board.winner
    if winner is None and fold.conditions.when_level != "draw":
        if not (fold.rules.queen_breaks_tie and board.queen is not None):
            fold.note("board_replayed", "drawn-knockout")
            _next_board(fold, (board.breaker + 1) % fold.conditions.terms.seats)
            return
        winner = board.queen
        fold.note("queen_decides", "drawn-knockout", sides=(winner,))
    end_game(fold, winner, "time" if isinstance(fold.entry, entries.TimeUp) else "played")


def carry_on(fold: Fold) -> None:
    """Between boards: end the game if its target, its last board or its time has come, or rack again."""
    conditions, game = fold.conditions, fold.game
    ahead = leader(game.score)
    last_board = conditions.length.boards is not None and len(game.boards) >= conditions.length.boards
    if max(game.score) >= conditions.winning_score:
        end_game(fold, ahead, "played")
    elif not (last_board or game.time_called):
        _consider_change(fold)
        breaker = game.boards[-1].breaker + 1 if game.boards else game.opener
        _next_board(fold, breaker % conditions.terms.seats, "break-order")
    elif ahead is not None or conditions.when_level == "draw":
        end_game(fold, ahead, "played" if last_board else "time", "board-limit" if last_board else "time-up")
    else:
        break_level(fold)


def break_level(fold: Fold) -> None:
    if fold.conditions.when_level == "shoot_out":
        fold.stop_play()
        deciding.start(fold, fold.present, 1)
        return
    fold.note("extra_board", "extra-board", "games")
    toss = fold.lot("extra board", len(fold.state.card), len(fold.game.boards))
    _next_board(fold, toss.randrange(fold.conditions.terms.seats))


def _consider_change(fold: Fold) -> None:
    """Law 60: sides change once in the deciding game, half way by points or by boards."""
    conditions, game = fold.conditions, fold.game
    if (
        len(fold.state.card) != conditions.length.games
        or conditions.length.games == 1
        or fold.state.changed_in_decider
    ):
        return
    if (
        2 * max(game.score) >= conditions.winning_score
        or len(game.boards) == conditions.length.change_after_board
    ):
        fold.set(changed_in_decider=True)
        _change_sides(fold)


def _change_sides(fold: Fold) -> None:
    if fold.rules.rule("change-sides"):
        fold.set(change_sides=True)
        fold.note("change_sides", "change-sides")


def close_game(fold: Fold, winner: int | None, ending: GameEnding) -> None:
    fold.stop_play()
    fold.set_game(winner=winner, ending=ending, clock=fold.state.clock, finished=fold.at)


def end_game(fold: Fold, winner: int | None, ending: GameEnding, subject: str = "games") -> None:
    conditions = fold.conditions
    close_game(fold, winner, ending)
    card = fold.state.card
    if conditions.length.games > 1 or conditions.adds_boards:
        sides = () if winner is None else (winner,)
        what: Happening = "game_won" if sides else "game_drawn"
        fold.note(what, subject, "games", sides=sides, values=(len(card), *fold.game.score))
    wins = [sum(game.winner == side for game in card) for side in range(conditions.terms.sides)]
    if games_decided(wins, len(card), conditions.length.games):
        how: Ending = "played" if ending == "typed" else ending
        places = ranked([-won for won in wins])
        deciding.conclude(
            fold, Result(places=places, ending=how, games=tuple(g.score for g in card)), "games"
        )
        return
    # Law 49a: games 1 and 3 are opened by one side, and game 2 by the other.
    opener = (card[0].opener + len(card) % 2) % conditions.terms.seats
    fold.set(card=(*card, new_game(conditions, opener)), clock=clock_for(conditions.clock_minutes))
    _change_sides(fold)
    _next_board(fold, opener, "break-order")


def reopen(fold: Fold) -> None:
    """Go back into the game that the last board belongs to, as if that board had not yet had its effect."""
    state = fold.state
    if not fold.game.begun and len(state.card) > 1:
        fold.set(card=state.card[:-1])
    if fold.game.ending:
        fold.set(clock=fold.game.clock)
        fold.set_game(ending=None, winner=None, finished=None, clock=Clock())
    fold.set(
        status="playing",
        result=None,
        provisional=None,
        sudden_death=None,
        undecided=(),
        change_sides=False,
        changed_in_decider=state.changed_in_decider and not state.change_sides,
    )


def awarded(conditions: Conditions, score: tuple[int, ...], loser: int) -> tuple[int, ...]:
    """A game in play goes to the other side at the full score. The loser keeps what it had."""
    full = conditions.winning_score
    kept = max(0, min(score[loser], full - 1)) if conditions.adds_boards else 0
    return tuple(kept if side == loser else full for side in range(conditions.terms.sides))


def with_the_rest_to_nil(
    conditions: Conditions, played: Sequence[tuple[int, ...]], won: int, loser: int
) -> tuple[tuple[int, ...], ...]:
    """The other side has `won` some of those played, and gets as many more as it needs."""
    to_nil = awarded(conditions, (0,) * conditions.terms.sides, loser)
    return (*played, *(to_nil,) * (conditions.games_to_win - won))[: conditions.length.games]


def award_game(fold: Fold, loser: int) -> int:
    fold.set_game(score=awarded(fold.conditions, fold.game.score, loser))
    return 1 - loser


def forfeited_games(fold: Fold, loser: int) -> tuple[tuple[int, ...], ...]:
    """The games of a match that `loser` gives up: those played stand, and the rest go to the other side."""
    if fold.state.provisional:
        return fold.state.provisional.games
    winner = award_game(fold, loser)
    close_game(fold, winner, "conceded")
    card = fold.state.card
    won = sum(game.winner == winner for game in card)
    return with_the_rest_to_nil(fold.conditions, [game.score for game in card], won, loser)


def replace_last_board(fold: Fold, board: Board) -> None:
    """Change a mark on the last board that has no bearing on the score."""
    card = list(fold.state.card)
    index = max(index for index, game in enumerate(card) if game.boards)
    card[index] = replace(card[index], boards=(*card[index].boards[:-1], board))
    fold.set(card=tuple(card))
