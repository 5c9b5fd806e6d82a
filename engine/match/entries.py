"""Everything that can be written in a match's log. Sides and seats count from 0; games and boards from 1."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.rules import Sketch
from engine.rules.incidents import Defer as Defer
from engine.rules.incidents import Fact, FaultKey, Seat, Side
from engine.rules.incidents import Foul as Foul
from engine.rules.incidents import Jump as Jump
from engine.rules.incidents import LoseBoard as LoseBoard
from engine.rules.incidents import MissingPartner as MissingPartner
from engine.rules.incidents import Pass as Pass
from engine.rules.incidents import Replay as Replay
from engine.rules.incidents import Timeout as Timeout
from engine.rules.incidents import UnnoticedCover as UnnoticedCover
from engine.rules.incidents import Waive as Waive

Count = Annotated[int, Meta(ge=0, le=9999)]
Number = Annotated[int, Meta(ge=1, le=9999)]
Sides = Annotated[tuple[Side, ...], Meta(max_length=8)]
Counts = Annotated[tuple[Count, ...], Meta(max_length=8)]
# A negative score is let through, so that it is refused in words that an umpire understands.
Scores = Annotated[tuple[Annotated[int, Meta(ge=-9999, le=9999)], ...], Meta(max_length=8)]
Reason = Annotated[str, Meta(max_length=500)]


class Toss(Fact, frozen=True, tag="toss"):
    """`seat` breaks. Or name the `winner` of the toss and their `choice`. With neither it is drawn."""

    seat: Seat | None = None
    winner: Side | None = None
    choice: Literal["break", "side"] = "break"


class Breaker(Fact, frozen=True, tag="breaker"):
    """The side that is to open a game names which partner breaks."""

    seat: Seat


class Start(Fact, frozen=True, tag="start"):
    """Play begins."""


class Pause(Fact, frozen=True, tag="pause"):
    """Every clock stops."""


class Resume(Fact, frozen=True, tag="resume"):
    """The clocks run again, after a pause or for the next board or game."""


class SetClock(Fact, frozen=True, tag="set_clock"):
    """Put the clock right: `seconds` have been played."""

    seconds: Annotated[int, Meta(ge=0, le=86400)]


class TimeUp(Fact, frozen=True, tag="time_up"):
    """The umpire calls time. `board_in_play` says that a board not yet entered is to be finished."""

    of: Literal["game", "board"] | None = None
    board_in_play: bool = False


class Undo(Fact, frozen=True, tag="undo"):
    """Step back over one more entry."""


class Confirm(Fact, frozen=True, tag="confirm"):
    """The result is final."""


class Stroke(Fact, frozen=True, tag="stroke"):
    """One stroke. If `seat` is not in turn, the seats before it missed; with `new_turn`, all of them did."""

    pocketed: Counts = ()
    queen: bool = False
    striker: bool = False
    improper: bool = False
    fault: FaultKey | None = None
    touched: bool = True
    seat: Seat | None = None
    new_turn: bool = False


class Counted(Sketch, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the umpire counts on the real board. Whatever is left out stays as it is."""


class SetPosition(Fact, frozen=True, tag="set_position"):
    """Match the board."""

    position: Counted


class Board(Fact, frozen=True, tag="board"):
    """A whole board: its `winner` (null for a draw), the loser's men `left`, and who covered the queen.

    Where men have values, give each side's `points` in place of `left`.
    """

    winner: Side | None
    left: Count | None = None
    queen: Side | None = None
    points: Counts | None = None
    extra: Count = 0
    queen_seat: Seat | None = None


class Claim(Fact, frozen=True, tag="claim"):
    """The winner of the last board takes this many of the extra points on offer."""

    points: Count


class Slam(Fact, frozen=True, tag="slam"):
    """`seat` made a slam in the last board. Null takes the tick away."""

    seat: Seat | None


class Game(Fact, frozen=True, tag="game"):
    """The final score of the game in play. `override` keeps a score that its boards contradict."""

    score: Scores
    override: bool = False


class Concede(Fact, frozen=True, tag="concede"):
    """`side` gives up the game or the match."""

    side: Side
    what: Literal["game", "match"] = "match"


class SuddenDeath(Fact, frozen=True, tag="sudden_death"):
    """One shot of a sudden death or a shoot-out."""

    side: Side
    scored: bool


class Lot(Fact, frozen=True, tag="lot"):
    """The order of the shots, as drawn at the table, in place of the one drawn here."""

    order: Sides


class Decision(Fact, frozen=True, tag="decision"):
    """The umpire settles a tie that the shots did not."""

    winner: Side
    reason: Reason


class Result(Fact, frozen=True, tag="result"):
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


class Walkover(Fact, frozen=True, tag="walkover"):
    """These sides did not come."""

    absent: Sides


class Retirement(Fact, frozen=True, tag="retirement"):
    """`side` stops playing, or leaves an online match."""

    side: Side
    reason: Reason = ""


class Disqualification(Fact, frozen=True, tag="disqualification"):
    """`side` is put out of the match."""

    side: Side
    reason: Reason = ""


class Protest(Fact, frozen=True, tag="protest"):
    """`side` disputes a board: the latest, unless `game` and `board` name one. The result is held."""

    side: Side
    reason: Reason = ""
    game: Number | None = None
    board: Number | None = None
    fee_paid: bool = True


class ProtestRuling(Fact, frozen=True, tag="protest_ruling"):
    """The answer to the oldest open protest. If it is upheld, play goes back to the start of that board."""

    upheld: bool
    reason: Reason = ""


Incident = Foul | Timeout | Pass | Jump | Waive | Defer | UnnoticedCover | LoseBoard | Replay | MissingPartner
"""The incidents that are entered by name. The rule set judges them."""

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
