"""What is sent and answered about team ties."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.formats import Tie
from tourney.competition.matches.views import MatchView
from tourney.web.shapes import Id, Input


class NewLineUp(Input):
    """For each rubber in order, the ids of its players. A rubber with none is given away."""

    rubbers: Annotated[list[Annotated[list[Id], Meta(max_length=4)]], Meta(max_length=30)]


class SquadView(Struct):
    entry: str
    name: str
    players: dict[str, str]
    """Names by player id."""
    handed_in: bool
    line_up: list[list[str]] | None
    """Until both are in, only the squad itself and the organizers see it."""


class TieView(Struct):
    match: MatchView
    setup: Tie
    squads: list[SquadView]
    rubbers_won: tuple[int, ...] | None
    rubbers: list[MatchView]
    level: bool
    """Every rubber is played and the tie needs a winner, which the organizer enters as its `places`."""
