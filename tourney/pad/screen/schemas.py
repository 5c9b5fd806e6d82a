"""What a pad is told, which changes with its scripts and is no part of the API.

Every text is in the reader's language, and every time in milliseconds.
"""

from typing import Any, Literal

from msgspec import Struct

from engine.match import Words
from tourney.events.colours import Colour

Phase = Literal["idle", "toss", "start", "play", "tie", "over", "finished", "counting", "typed"]
"""The last two are where an entry leaves a pad that has not yet had the server's answer."""


class PadChoice(Struct, omit_defaults=True):
    label: str
    sets: dict[str, Any]
    """The entry's fields that it fills in. A name with dots reaches into lists and objects."""
    colour: Colour | None = None


class PadField(Struct, kw_only=True, omit_defaults=True):
    kind: Literal["one", "many", "number", "text"]
    label: str
    name: str = ""
    colour: Colour | None = None
    choices: list[PadChoice] = []
    value: int | None = None
    """The number, or the index of the choice, that it starts with."""
    most: int | None = None
    scale: int = 1
    """What the entry gets for each unit typed."""
    optional: bool = False
    group: str = ""
    """Neighbouring fields of one group share a row under this heading."""
    rare: bool = False


class PadAction(Struct, omit_defaults=True):
    """An entry that the umpire can make. One with neither `fields` nor a `question` takes a single tap."""

    key: str
    label: str
    entry: dict[str, Any] = {}
    """What it enters before any answer. Its `type` is the key, unless it gives another."""
    fields: list[PadField] = []
    question: str = ""
    leads_to: Phase | None = None
    needs_ruling: bool = False
    """It makes sense only with up-to-date counts."""
    listed: bool = True
    """Whether it is in the menu."""

    def __post_init__(self) -> None:
        self.entry = {"type": self.key} | self.entry


class PadSide(Struct, kw_only=True):
    name: str
    colour: Colour | None
    left: int | None
    """Its men on the board, to draw. None where it has none of its own, or is out."""
    figure: str
    note: str
    place: int | None


class PadSeat(Struct, kw_only=True):
    name: str
    side: int
    plays: bool


class PadMan(Struct, kw_only=True):
    """One count of a stroke's `pocketed`."""

    colour: Colour
    left: int
    one: str
    """The label of a plain pot."""
    owner: str | None
    """Its side's name, where colours change between boards and so may be out of date."""


class PadClock(Struct, kw_only=True):
    label: str
    limit: int | None
    elapsed: int
    since: int | None
    prompt: str = ""
    """What to say when it runs out."""
    action: str | None = None
    """What to offer then."""
    last_stroke: bool = False
    """Whether it then allows only the stroke in progress."""


class PadQueen(Struct):
    where: Literal["board", "pending", "covered"]
    headline: str
    note: str


class PadView(Struct, kw_only=True):
    id: str
    seq: int
    entries: list[str | None]
    title: str
    subtitle: str
    phase: Phase
    held: bool
    """Another device is scoring it."""
    next: str
    told: Words | None
    allowed: tuple[str, ...]
    sides: list[PadSide]
    seats: list[PadSeat]
    men: list[PadMan]
    men_each: int
    owned: bool
    turn: int
    shape: str
    clockwise: bool
    moved: int
    """How many seats the players have moved on by changing sides."""
    queen: PadQueen
    unbroken: bool
    faults: list[PadChoice]
    clock: PadClock
    board_clock: PadClock | None
    stroke_clock: PadClock | None
    round_clock: PadClock | None
    """The clock that every table shares, which this pad cannot stop."""
    paused: bool
    grace_ends: int | None
    actions: dict[str, PadAction]
    main: list[str]
    """The actions to put on the big buttons, outside play."""
    offer: str | None
    """An action that the last ruling invites."""
    depths: dict[str, str]
    card: list[list[str]]
    """The boards so far, with a row of headings. Empty if there are none."""
    warnings: list[str]
