"""Which entries a match can take now, and why not. A pad asks here, and so holds no rule of its own."""

from typing import get_args

from engine.match import entries as e
from engine.match.games import in_extra_board
from engine.match.protests import MOST_OPEN
from engine.match.state import State
from engine.match.terms import Conditions, Terms, conditions_of
from engine.refusals import Impossible, NotNow
from engine.words import N_, _

EntryKind = type[e.LogEntry]

KINDS: dict[str, EntryKind] = {kind.__struct_config__.tag: kind for kind in get_args(e.LogEntry)}

_ABSENCES = ("walkover", "double_walkover", "retirement", "disqualification")
_TURNS = (e.Stroke, e.Timeout, e.Pass)
_OVER = N_("The match is over. Confirm the result, or undo the last entry.")
_NOT_STARTED = N_("The match has not started. Enter the toss and start it first.")
# For whoever keeps the log, so that a server and a tablet refuse in the same words.
IS_FINISHED = N_("The match is finished. Only the organizer's correction can change its result.")
IS_FIXED = N_("The organizer entered that, so only the organizer can undo it.")


def allowed(terms: Terms, state: State) -> tuple[str, ...]:
    """The `type` of every entry that the match can take now."""
    conditions = conditions_of(terms)
    return tuple(
        tag for tag, kind in KINDS.items() if _exists(conditions, kind) and not _bar(conditions, state, kind)
    )


def entry_types(terms: Terms) -> tuple[str, ...]:
    """The `type` of every entry that a match under these terms has a use for."""
    conditions = conditions_of(terms)
    return tuple(tag for tag, kind in KINDS.items() if _exists(conditions, kind))


def admit(conditions: Conditions, state: State, kind: EntryKind) -> None:
    if not _exists(conditions, kind):
        raise Impossible(
            _(
                "A match of %(title)s has no “%(type)s” entry.",
                title=_(conditions.rules.title),
                type=kind.__struct_config__.tag,
            ),
            "type",
        )
    if reason := _bar(conditions, state, kind):
        raise NotNow(_(reason))


def _exists(conditions: Conditions, kind: EntryKind) -> bool:
    if kind in get_args(e.Incident):
        return kind in conditions.rules.incidents
    if kind in (e.Board, e.Game, e.Concede):
        return conditions.has_games
    if kind is e.Slam:
        return conditions.adds_boards
    if kind is e.Claim:
        return conditions.rules.rule("extra-points") is not None
    if kind in (e.Protest, e.ProtestRuling):
        return conditions.rules.rule("protest") is not None
    return True


def _unless(fine: object, reason: str) -> str | None:
    return None if fine else reason


def _bar(conditions: Conditions, state: State, kind: EntryKind) -> str | None:
    """Why the match cannot take this kind of entry now, in English."""
    if state.status == "finished" and not (
        kind is e.Undo and state.result and state.result.ending in _ABSENCES
    ):
        return N_("The match is finished. Only the organizer's correction can change its result.")
    if kind is e.Undo:
        return _unless(state.back is not None, N_("There is nothing to undo."))
    if kind in (e.Result, e.Walkover, e.Disqualification):
        return None
    if kind is e.Confirm:
        if state.status != "over":
            return N_("The match is not over, so there is no result to confirm.")
        return _unless(not state.protests, N_("The result is held until the protest has been decided."))
    if kind in (e.SuddenDeath, e.Lot, e.Decision):
        return _bar_tie(state, kind)
    if kind in (e.Claim, e.Slam, e.Protest, e.ProtestRuling):
        return _bar_card(state, kind)
    if state.status == "over":
        if not conditions.adds_boards or state.card[-1].ending != "time":
            return _OVER
        # The call of time and the board that it fell in can be entered in either order.
        return _unless(kind is (e.Board if state.card[-1].called_between_boards else e.TimeUp), _OVER)
    if kind in (e.Retirement, e.Concede):
        return None
    if state.sudden_death or state.undecided:
        return N_("Play has ended level. Settle the tie first, or undo the last entry.")
    if kind in (e.Toss, e.Breaker, e.Start):
        return _bar_opening(conditions, state, kind)
    if state.status == "ready":
        return _unless(kind is e.MissingPartner, _NOT_STARTED)
    return _bar_play(state, kind)


def _bar_tie(state: State, kind: EntryKind) -> str | None:
    tie = state.sudden_death
    if kind is e.Decision:
        return _unless(state.undecided, N_("The umpire decides only a tie that the shots have not settled."))
    if tie is None:
        return N_("No sudden death shot is due.")
    unshot = tie.round == 1 and tie.next == tie.order[0]
    return _unless(kind is e.SuddenDeath or unshot, N_("The order cannot change once a shot has been taken."))


def _bar_card(state: State, kind: EntryKind) -> str | None:
    if kind is e.ProtestRuling:
        return _unless(state.protests, N_("No protest is open."))
    if state.status == "ready":
        return _NOT_STARTED
    if kind is e.Protest:
        return _unless(len(state.protests) < MOST_OPEN, N_("Too many protests are open. Decide one first."))
    game = next((game for game in reversed(state.card) if game.begun), None)
    if game is None or not game.boards:
        return N_("No board has been entered for this game.")
    if kind is e.Slam:
        return None
    board = game.boards[-1]
    stands = game.ending in (None, "played", "time") and game.totals == board.totals
    untouched = state.began is None and not state.absent and state.games[-1:] == (game.score,)
    return _unless(
        board.claimable and stands and untouched,
        N_("No extra points are on offer. They are claimed straight after the board that earned them."),
    )


def _bar_opening(conditions: Conditions, state: State, kind: EntryKind) -> str | None:
    if kind is e.Start:
        if state.status != "ready":
            return N_("The match has already started.")
        return _unless(state.toss, N_("The toss comes first. Enter it, or have it drawn."))
    if kind is e.Toss:
        extra = state.card and state.began is None and in_extra_board(conditions, state.card[-1])
        return _unless(not state.toss or extra, N_("The toss has been made. Undo it to toss again."))
    # Game 2 is opened by the player to the right of game 1's breaker, so it offers no choice.
    opening = not state.card or (len(state.card) % 2 and not state.card[-1].boards)
    pairs = state.position.seats > state.position.sides
    return _unless(
        state.toss and pairs and opening and state.began is None,
        N_("A pair names its breaker after the toss, before the first stroke of a game."),
    )


def _bar_play(state: State, kind: EntryKind) -> str | None:
    clocks = [clock for clock in (state.clock, state.board_clock, state.stroke_clock) if clock]
    if kind is e.Pause:
        return _unless(any(clock.running for clock in clocks), N_("The clock is not running."))
    if kind is e.Resume:
        return _unless(not all(clock.running for clock in clocks), N_("The clock is already running."))
    if kind in _TURNS and state.bell:
        return N_("Time is up, and the stroke in progress has been entered. Call time to end play.")
    if kind in _TURNS and state.paused:
        return N_("The clock is paused. Resume it before the next stroke.")
    if kind in (e.Waive, e.Defer):
        return _unless(state.position.placed or any(state.position.owed), N_("No men are due."))
    return None
