"""What is sent and answered about rooms."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.match import Result, Words
from engine.physics import Segment, Shot
from engine.rules import Sketch
from tourney.competition.log.schemas import ClientId, Seq
from tourney.events.colours import Colour
from tourney.play.tables import RoomKind, RoomStatus
from tourney.web.shapes import ONE_LINE, Id, Input

MOST_SEATS = 8
LONGEST_NAME = 40

BotLevel = Literal["easy", "medium", "hard"]
Nickname = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=ONE_LINE)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
_Keys = Annotated[dict[str, Any], Meta(max_length=30)]


class NewRoom(Input):
    rules: Id = "online"
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)] = 2
    options: _Keys = {}
    match: _Keys = {}
    bots: Annotated[list[BotLevel | None], Meta(max_length=MOST_SEATS)] = []
    """By seat: a level, or null for a person."""
    names: Annotated[list[Nickname], Meta(max_length=MOST_SEATS)] = []
    """By seat."""
    invite: bool = False
    """The caller takes only the first seat, and others claim the rest with the invitation."""


class NewSeat(Input):
    invitation: Id
    name: Nickname = ""
    seat: SeatNumber | None = None


class NewRoomBots(Input):
    level: BotLevel = "medium"


class NewRematch(Input):
    level: BotLevel | None = None
    """A new level for the bots."""


class Aim(Input):
    place: float
    """From 0 at the shooter's left to 1 at their right."""
    angle: float
    """In degrees, with 90 straight ahead."""
    power: float
    """Above 0, and at most 1."""

    @property
    def shot(self) -> Shot:
        return Shot(self.place, self.angle, self.power)


class NewShot(Aim):
    id: ClientId
    after: Seq


class NewMatchSeat(Input):
    match: Id | None = None
    """The entry's next online match, if left out."""
    seat: SeatNumber | None = None
    """All of the entry's seats, if left out."""


class OnlineStages(Input):
    stages: Annotated[list[Annotated[int, Meta(ge=1, le=100)]], Meta(max_length=100)] = []
    """The numbers, from 1, of all the stages that are played online."""


class DiscView(Struct):
    id: int
    colour: str
    """Such as "white" or "blue", or "queen"."""
    side: int | None
    """Its index in `position.left`. Null for the queen."""
    x: float
    y: float


class RoomSideView(Struct, kw_only=True):
    name: str
    colour: Colour | None
    """Null where nobody owns one."""
    left: int | None
    points: int | None
    """In the game in play, where the rules count any."""
    notes: list[str]


class RoomSceneView(Struct, kw_only=True):
    """The table between two shots."""

    seq: int
    position: Sketch
    discs: list[DiscView]
    turn: int | None
    """The seat to shoot. In a sudden death it can differ from `position.seat`."""
    free: list[tuple[float, float]]
    """The stretches of its base line where the striker fits."""
    sides: list[RoomSideView]
    prompt: str
    sudden_death: bool


class RoomMoveView(Struct, kw_only=True):
    seat: int | None
    shot: Shot | None
    motion: tuple[Segment, ...]
    words: Words
    cited: list[str]
    racked: bool
    """Whether the discs were then set up afresh."""
    scene: RoomSceneView


class RoomSeatView(Struct):
    name: str
    side: int
    bot: str | None
    taken: bool


class LevelOfferView(Struct):
    level: str
    label: str


class RoomView(RoomSceneView, kw_only=True):
    id: str
    url: str
    kind: RoomKind
    status: RoomStatus
    rules: str
    seats: list[RoomSeatView]
    yours: list[int]
    """The seats that the token plays."""
    invitation: str | None
    """Only for someone seated, while the room waits."""
    can_count: bool
    match: str | None
    turn_ends_at: datetime | None
    ends_at: datetime | None
    """When a timed game's clock runs out."""
    result: Result | None
    verdict: str
    earned: str
    """The ladder points that it has paid this token's seat, in a sentence."""
    rematch: str | None
    offer: LevelOfferView | None
    """Another level of bot to try."""
    version: int
    """`/live?on=room:ID@VERSION` says when the room changes."""
    moves: list[RoomMoveView]
    """The first 40 since `after`."""


class SeatedRoomView(RoomView, kw_only=True):
    tokens: list[str | None]
    """By seat. Null for a seat that is not the caller's."""


class GuideView(Struct):
    motion: tuple[Segment, ...]
