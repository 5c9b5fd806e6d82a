"""Everything that can be written in a match's log. Sides and seats count from 0; games and boards from 1."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.rules import Sketch

Side = Annotated[int, Meta(ge=0, le=7)]
Seat = Annotated[int, Meta(ge=0, le=15)]
Count = Annotated[int, Meta(ge=0, le=9999)]
Number = Annotated[int, Meta(ge=1, le=9999)]
Sides = Annotated[tuple[Side, ...], Meta(max_length=8)]
Counts = Annotated[tuple[Count, ...], Meta(max_length=8)]
# A negative score is let through, so that it is refused in words that an umpire understands.
Scores = Annotated[tuple[Annotated[int, Meta(ge=-9999, le=9999)], ...], Meta(max_length=8)]
Key = Annotated[str, Meta(max_length=40)]
Reason = Annotated[str, Meta(max_length=500)]


class _Entry(
    Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True
):
    at: Annotated[datetime, Meta(tz=True)] | None = None
    """The umpire's time. Without it the clocks stand where the entry before left them."""


class Toss(_Entry, frozen=True, tag="toss"):
    """`seat` breaks. Or name the `winner` of the toss and their `choice`. With neither it is drawn."""

    seat: Seat | None = None
    winner: Side | None = None
    choice: Literal["break", "side"] = "break"


class Breaker(_Entry, frozen=True, tag="breaker"):
    """The side that is to open a game names which partner breaks."""

    seat: Seat


class Start(_Entry, frozen=True, tag="start"):
    """Play begins."""


class Pause(_Entry, frozen=True, tag="pause"):
    """Every clock stops."""


class Resume(_Entry, frozen=True, tag="resume"):
    """The clocks run again, after a pause or for the next board or game."""


class SetClock(_Entry, frozen=True, tag="set_clock"):
    """Put the clock right: `seconds` have been played."""

    seconds: Annotated[int, Meta(ge=0, le=86400)]


class TimeUp(_Entry, frozen=True, tag="time_up"):
    """The umpire calls time. `board_in_play` says that a board not yet entered is to be finished."""

    of: Literal["game", "board"] | None = None
    board_in_play: bool = False


class Undo(_Entry, frozen=True, tag="undo"):
    """Step back over one more entry."""


class Confirm(_Entry, frozen=True, tag="confirm"):
    """The result is final."""


class Stroke(_Entry, frozen=True, tag="stroke"):
    """One stroke. If `seat` is not in turn, the seats before it missed; with `new_turn`, all of them did."""

    pocketed: Counts = ()
    queen: bool = False
    striker: bool = False
    improper: bool = False
    fault: Key | None = None
    touched: bool = True
    seat: Seat | None = None
    new_turn: bool = False


class Counted(Sketch, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the umpire counts on the real board. Whatever is left out stays as it is."""


class SetPosition(_Entry, frozen=True, tag="set_position"):
    """Match the board."""

    position: Counted


class Foul(_Entry, frozen=True, tag="foul"):
    """A foul between strokes, by a seat in turn or out of it."""

    seat: Seat
    fault: Key | None = None


class Timeout(_Entry, frozen=True, tag="timeout"):
    """The stroke clock ran out on the seat in turn."""


class Pass(_Entry, frozen=True, tag="pass"):
    """The seat in turn gives up the turn."""


class Jump(_Entry, frozen=True, tag="jump"):
    """A piece left the board."""

    piece: Literal["man", "queen", "striker"] = "man"


class Waive(_Entry, frozen=True, tag="waive"):
    """The men that `side` has to put back stay down: waived, or forfeited by forgetting them."""

    side: Side
    forfeited: bool = False


class Defer(_Entry, frozen=True, tag="defer"):
    """There is no room yet for the men that `side` has to put back."""

    side: Side


class UnnoticedCover(_Entry, frozen=True, tag="unnoticed_cover"):
    """Nobody noticed in time that `side` failed to cover the queen, so she counts as covered."""

    side: Side


class LoseBoard(_Entry, frozen=True, tag="lose_board"):
    """`side` did something that costs the whole board."""

    side: Side
    offence: Literal["out_of_turn", "left_seat", "played_during_appeal", "disturbed_board"]


class Replay(_Entry, frozen=True, tag="replay"):
    """The board is cancelled and played again."""

    cause: Literal["outside_event", "no_room"] = "outside_event"


class MissingPartner(_Entry, frozen=True, tag="missing_partner"):
    """A seat is empty, or with `missing` false its player has come."""

    seat: Seat
    missing: bool = True


class Board(_Entry, frozen=True, tag="board"):
    """A whole board: its `winner` (null for a draw), the loser's men `left`, and who covered the queen.

    Where men have values, give each side's `points` in place of `left`.
    """

    winner: Side | None
    left: Count | None = None
    queen: Side | None = None
    points: Counts | None = None
    extra: Count = 0
    queen_seat: Seat | None = None


class Claim(_Entry, frozen=True, tag="claim"):
    """The winner of the last board takes this many of the extra points on offer."""

    points: Count


class Slam(_Entry, frozen=True, tag="slam"):
    """`seat` made a slam in the last board. Null takes the tick away."""

    seat: Seat | None


class Game(_Entry, frozen=True, tag="game"):
    """The final score of the game in play. `override` keeps a score that its boards contradict."""

    score: Scores
    override: bool = False


class Concede(_Entry, frozen=True, tag="concede"):
    """`side` gives up the game or the match."""

    side: Side
    what: Literal["game", "match"] = "match"


class SuddenDeath(_Entry, frozen=True, tag="sudden_death"):
    """One shot of a sudden death or a shoot-out."""

    side: Side
    scored: bool


class Lot(_Entry, frozen=True, tag="lot"):
    """The order of the shots, as drawn at the table, in place of the one drawn here."""

    order: Sides


class Decision(_Entry, frozen=True, tag="decision"):
    """The umpire settles a tie that the shots did not."""

    winner: Side
    reason: Reason


class Result(_Entry, frozen=True, tag="result"):
    """A whole match: `games`, or men `left`, or only `places`, which also records how a tie was broken.

    `absent` sides are placed last, and `absence` says why. `override` keeps a result that the boards
    already entered contradict.
    """

    games: Annotated[tuple[Scores, ...], Meta(max_length=20)] | None = None
    left: Scores | None = None
    places: Scores | None = None
    absent: Sides = ()
    absence: Literal["walkover", "retirement", "disqualification"] = "walkover"
    override: bool = False


class Walkover(_Entry, frozen=True, tag="walkover"):
    """These sides did not come."""

    absent: Sides


class Retirement(_Entry, frozen=True, tag="retirement"):
    """`side` stops playing, or leaves an online match."""

    side: Side
    reason: Reason = ""


class Disqualification(_Entry, frozen=True, tag="disqualification"):
    """`side` is put out of the match."""

    side: Side
    reason: Reason = ""


class Protest(_Entry, frozen=True, tag="protest"):
    """`side` disputes a board: the latest, unless `game` and `board` name one. The result is held."""

    side: Side
    reason: Reason = ""
    game: Number | None = None
    board: Number | None = None
    fee_paid: bool = True


class ProtestRuling(_Entry, frozen=True, tag="protest_ruling"):
    """The answer to the oldest open protest. If it is upheld, play goes back to the start of that board."""

    upheld: bool
    reason: Reason = ""


Incident = Foul | Timeout | Pass | Jump | Waive | Defer | UnnoticedCover | LoseBoard | Replay | MissingPartner

LogEntry = (
    Toss
    | Breaker
    | Start
    | Pause
    | Resume
    | SetClock
    | TimeUp
    | Undo
    | Confirm
    | Stroke
    | SetPosition
    | Incident
    | Board
    | Claim
    | Slam
    | Game
    | Concede
    | SuddenDeath
    | Lot
    | Decision
    | Result
    | Walkover
    | Retirement
    | Disqualification
    | Protest
    | ProtestRuling
)
