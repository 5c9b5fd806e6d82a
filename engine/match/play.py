"""Entries about the board in play, which the rule set judges."""

from msgspec.structs import replace

from engine.match import absence, boards, deciding, entries, games
from engine.match.clock import Clock
from engine.match.fold import Fold
from engine.match.places import ranked
from engine.match.result import Ending, Result
from engine.match.state import Mismatch
from engine.refusals import Impossible
from engine.rules import End, Position, Ruling, Stroke, incidents
from engine.words import _


def _touch(fold: Fold) -> None:
    """Something has happened in this board, so its clocks run even if nobody started them."""
    if fold.state.began is None:
        fold.set(began=fold.before.seq, change_sides=False)
    if not fold.state.paused:
        fold.clocks(Clock.run)


def stroke(fold: Fold, entry: entries.Stroke) -> None:
    _touch(fold)
    position = _after_misses(fold, entry)
    seen = Stroke(**{key: getattr(entry, key) for key in Stroke.__struct_fields__})
    ruling = fold.rules.judge(position, seen)
    clock = fold.state.board_clock if fold.conditions.has_games else fold.state.clock
    # Where boards add up to a game, the game's bell lets the board in play be finished.
    is_late = clock and clock.run_out(fold.at) if fold.conditions.adds_boards else fold.run_out(clock)
    if is_late and not ruling.end:
        fold.set(bell=True)
        fold.note("last_stroke", "last-stroke", "time-up")
    follow(fold, ruling)


def _after_misses(fold: Fold, entry: entries.Stroke) -> Position:
    position = fold.state.position
    seat = position.seat if entry.seat is None else entry.seat
    misses: list[Ruling] = []
    while position.seat != seat or (entry.new_turn and not misses):
        if seat >= position.seats or not position.plays(seat) or len(misses) > position.seats:
            raise Impossible(_("That seat takes no turns in this board. Check who struck."), "seat")
        misses.append(fold.rules.judge(position, Stroke()))
        position = misses[-1].position
        if misses[-1].end:
            raise Impossible(
                _(
                    "If the players before that seat had missed, the board would have ended before this "
                    "stroke. Enter their strokes one by one."
                ),
                "seat",
            )
    if misses:
        fold.rule(misses=tuple(misses))
    return position


def incident(fold: Fold, entry: entries.Incident) -> None:
    if not isinstance(entry, entries.MissingPartner):
        _touch(fold)
    follow(fold, fold.rules.judge_incident(fold.state.position, entry))


def depart(fold: Fold, sides: tuple[int, ...], ending: Ending) -> None:
    """Take sides out of the match. The rest play on, if there are enough of them."""
    gone = absence.joined(fold, sides)
    if absence.settles(fold, gone, ending):
        return
    for side in sides:
        if side in fold.state.absent:
            continue
        # One departure can end the round, and with it the board, before the next is heard.
        if absence.settles(fold, gone, ending):
            return
        follow(fold, fold.rules.judge_incident(fold.state.position, incidents.Departure(side)))


def follow(fold: Fold, ruling: Ruling) -> None:
    """Take a ruling into the match."""
    was, now, end = fold.state.position, ruling.position, ruling.end
    fold.rule(board=ruling)
    fold.set(position=now, absent=tuple(sorted({*fold.state.absent, *now.absent})))
    if now.covered_by != was.covered_by:
        by_shooter = now.covered_by == now.side_of(ruling.seat)
        fold.set(queen_seat=ruling.seat if by_shooter else None)
    ready = fold.state.status == "ready"
    if end and end.forfeit is not None:
        absence.settles(fold, absence.joined(fold, (end.forfeit,)), "walkover" if ready else "retirement")
    elif ready:
        partner = (now.breaker + now.sides) % now.seats
        games.rack(fold, next(seat for seat in (now.breaker, partner, now.seat) if now.plays(seat)))
    elif end is None:
        if not fold.state.paused:
            fold.restart_stroke_clock()
    elif end.replay:
        fold.note("board_replayed", "replayed-board")
        games.rack(fold, now.breaker)
    elif fold.conditions.has_games:
        boards.played_out(fold, end, ruling.seat)
    else:
        by_men_left(fold, end, "played", "places")


def by_men_left(fold: Fold, end: End, ending: Ending, subject: str) -> None:
    """Place the sides of a one-board match: whoever finished, then the fewest men left."""
    left, absent = fold.state.position.left, fold.state.absent
    first = (end.winner, *end.tied)
    places = ranked([(side not in first, men) for side, men in enumerate(left)], absent)
    deciding.conclude(fold, Result(places=places, ending=ending, left=left, absent=absent), subject)


def set_position(fold: Fold, entry: entries.SetPosition) -> None:
    _touch(fold)
    was = fold.state.position
    now = fold.rules.position(entry.position, over=was)
    if now.score != was.score:
        _set_score(fold, now.score)
    fold.set(position=now)
    if now.covered_by != was.covered_by:
        fold.set(queen_seat=now.covered_by if now.seats == now.sides else None)
    if not fold.state.paused:
        fold.restart_stroke_clock()


def _set_score(fold: Fold, totals: tuple[int, ...]) -> None:
    conditions = fold.conditions
    if not conditions.adds_boards:
        raise Impossible(_("These rules carry no points from board to board. Leave “score” out."), "score")
    if conditions.length.decided_by == "points" and max(totals) >= conditions.winning_score:
        raise Impossible(_("With that score the game would be over. Enter it as a final score."), "score")
    fold.warn(Mismatch(of="game", game=len(fold.state.card), logged=fold.game.totals, typed=totals))
    fold.set_game(totals=totals, score=games.published(conditions, totals, fold.game.boards))


def whole_board(fold: Fold, entry: entries.Board) -> None:
    if fold.state.status == "over":
        games.reopen(fold)
    fold.set(change_sides=False, position=replace(fold.state.position, strokes=0))
    if not fold.state.paused:
        fold.set(clock=fold.state.clock.run(fold.at))
    boards.enter_whole(fold, entry)
