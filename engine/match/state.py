"""How a match stands after an entry, and what that entry brought about. All of it can be stored as JSON."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from engine.match.clock import Clock
from engine.match.entries import LogEntry
from engine.match.result import Result
from engine.rules import Position, Ruling

Status = Literal["ready", "playing", "over", "finished"]
GameEnding = Literal["played", "time", "typed", "conceded", "sudden_death", "decision"]


class Toss(Struct, frozen=True, kw_only=True):
    """How the toss came out."""

    seat: int
    """The seat that breaks the first board."""
    winner: int
    choice: Literal["break", "side"]


class Board(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One row of the score card."""

    breaker: int
    winner: int | None
    points: tuple[int, ...]
    """What each side scored in it, queen and extra points included."""
    totals: tuple[int, ...]
    """Each side's running total after it, not capped."""
    men: int = 0
    """The loser's men left."""
    queen: int | None = None
    """The side that covered her."""
    queen_points: int = 0
    queen_seat: int | None = None
    extra: int = 0
    claimable: int = 0
    slam: Literal["white", "black"] | None = None
    slam_seat: int | None = None
    strokes: int = 0
    """0 when it was entered whole."""
    began: int
    """The `seq` at which it was about to start."""
    finished: datetime | None = None


class Game(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One game of the score card."""

    totals: tuple[int, ...]
    """Each side's points, not capped."""
    score: tuple[int, ...]
    """As published: points capped at the target, or boards won where those decide."""
    opener: int = 0
    """The seat that breaks its first board."""
    boards: tuple[Board, ...] = ()
    ending: GameEnding | None = None
    """None while it is being played."""
    winner: int | None = None
    time_called: bool = False
    called_between_boards: bool = False
    """Time was called with no stroke of a board entered, so one that was being played can still be added."""
    clock: Clock = Clock()
    """The game's clock when it ended. `clock.started` is the card's start time."""
    finished: datetime | None = None

    @property
    def begun(self) -> bool:
        return bool(self.boards or self.ending or any(self.totals))


class SuddenDeath(Struct, frozen=True, kw_only=True):
    """A sudden death or shoot-out in which a shot is due."""

    next: int
    """The side to shoot."""
    order: tuple[int, ...]
    """The sides still in it, in the order they shoot."""
    place: int
    """The place it is played for."""
    round: int = 1
    scored: tuple[int, ...] = ()
    """The sides that have scored in this round."""


class Protest(Struct, frozen=True, kw_only=True):
    """A protest that has not been decided."""

    side: int
    game: int
    board: int
    began: int
    """The `seq` that play goes back to if it is upheld."""
    at: datetime | None


class Mismatch(Struct, frozen=True, kw_only=True):
    """A typed figure that was accepted, though it differs from what the log had led to."""

    of: Literal["game", "left", "places"]
    game: int = 0
    logged: tuple[int, ...]
    typed: tuple[int, ...]


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that the next entry needs. It grows by a row for each board, and never with strokes."""

    version: Literal[1]
    seq: int
    status: Status
    position: Position
    at: datetime | None = None
    """The time of the entry that led here."""
    back: int | None = None
    """The `seq` that an undo returns to."""
    toss: Toss | None = None
    absent: tuple[int, ...] = ()
    clock: Clock = Clock()
    """The clock of the game in play, or of the match if it has no games."""
    board_clock: Clock | None = None
    stroke_clock: Clock | None = None
    paused: bool = False
    bell: bool = False
    """The stroke in progress at the bell has been entered, so time must now be called."""
    began: int | None = None
    """The `seq` at which the board in play was about to start. None until something happens in it."""
    queen_seat: int | None = None
    """The seat that covered the queen in the board in play."""
    card: tuple[Game, ...] = ()
    """The games so far with their boards, ending with the one in play. Empty if the match has no games."""
    change_sides: bool = False
    """The players are to change sides before the next board."""
    changed_in_decider: bool = False
    provisional: Result | None = None
    """The result so far, while a tie in it is being broken."""
    sudden_death: SuddenDeath | None = None
    undecided: tuple[int, ...] = ()
    """The sides between which the umpire must now decide."""
    protests: tuple[Protest, ...] = ()
    """Open protests, which hold the result."""
    warnings: tuple[Mismatch, ...] = ()
    result: Result | None = None
    """Set once the match is over. It is final only when the match is finished."""

    @property
    def games(self) -> tuple[tuple[int, ...], ...]:
        """The published score of each game that has one."""
        if result := self.result or self.provisional:
            return result.games
        return tuple(game.score for game in self.card if game.begun)

    @property
    def boards(self) -> tuple[Board, ...]:
        return tuple(board for game in self.card for board in game.boards)

    @property
    def queens(self) -> tuple[int, ...]:
        """Queens covered by each seat."""
        seats = [self.queen_seat, *(board.queen_seat for board in self.boards)]
        return tuple(map(seats.count, range(self.position.seats)))

    @property
    def slams(self) -> tuple[int, ...]:
        """Slams made by each seat."""
        seats = [board.slam_seat for board in self.boards]
        return tuple(map(seats.count, range(self.position.seats)))


Happening = Literal[
    "last_stroke",
    "finish_board",
    "board_won",
    "board_drawn",
    "board_replayed",
    "queen_decides",
    "claimable",
    "extra_board",
    "game_won",
    "game_drawn",
    "change_sides",
    "breaks",
    "tie",
    "dropped_out",
    "tie_won",
    "undecided",
    "match_won",
    "match_level",
    "nobody_won",
    "rewound",
    "held",
    "mismatch",
]


class Note(Struct, frozen=True, omit_defaults=True):
    """Something that an entry brought about beyond the board, with the id of the rule behind it."""

    what: Happening
    rule: str | None = None
    sides: tuple[int, ...] = ()
    values: tuple[int, ...] = ()


class Verdict(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The ruling on one entry, as rule ids and values. `describe` puts it in words."""

    rule: str | None = None
    """The rule under which an entry outside the board was taken."""
    misses: tuple[Ruling, ...] = ()
    """The misses that a stroke implied by naming its seat."""
    board: Ruling | None = None
    """The ruling on a stroke or an incident."""
    notes: tuple[Note, ...] = ()
    undone: int | None = None
    """The `seq` of the entry that an undo took back."""

    @property
    def cited(self) -> tuple[str, ...]:
        """The ids of the rules applied, in order, each once."""
        rules = (self.rule, *(self.board.cited if self.board else ()), *(note.rule for note in self.notes))
        return tuple(dict.fromkeys(filter(None, rules)))


class Step(Struct, frozen=True, kw_only=True):
    """One row of the log."""

    entry: LogEntry
    """As it was completed: a drawn toss has its seat."""
    ruling: Verdict
    state: State
