"""What is sent and answered about entries."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from tourney.entries.tables import Entry, Status
from tourney.shapes import Id, Input, Line, Name


class NewPlayer(Input):
    """`id` names a known player. A name alone is always a new one."""

    id: Id | None = None
    name: Name | None = None
    phone: Line = ""
    email: Line = ""
    club: Line = ""


class NewEntry(Input):
    players: Annotated[list[NewPlayer], Meta(min_length=1, max_length=20)]
    name: Name | None = None
    seed: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class PlayerName(Struct):
    id: str
    name: str


class EntryView(Struct):
    id: str
    name: str
    players: list[PlayerName]
    seed: int | None
    status: Status

    @classmethod
    def of(cls, entry: Entry) -> Self:
        players = [PlayerName(player.id, player.name) for player in entry.players]
        return cls(entry.id, entry.name, players, entry.seed, entry.status)
