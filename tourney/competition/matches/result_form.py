"""The form in which a result is copied from paper, or corrected."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.match import Result, conditions_of, entries
from engine.refusals import Impossible
from engine.words import _
from tourney.competition.log.schemas import Sides
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.web.shapes import Input

Number = Annotated[int, Meta(ge=-9999, le=9999)]
BySide = Annotated[list[Number | None], Meta(max_length=8)]


class Blanks(Struct, kw_only=True):
    """What `templates/competition/matches/result_fields.html` asks for."""

    games: int
    """Zero where the score is the men left."""
    men: str
    most_men: int
    known: Result | None
    """To fill the fields from."""


def blanks_of(match: Match) -> Blanks:
    conditions, state = conditions_of(terms_of(match)), state_of(match)
    rules, games = conditions.rules, conditions.length.games if conditions.has_games else 0
    known = match.result or state.result or state.provisional
    return Blanks(games=games, men=_(rules.men), most_men=rules.men_each, known=known)


class TypedResult(Input):
    """The form's fields, in which any box may be blank."""

    left: BySide = []
    games: Annotated[list[BySide], Meta(max_length=20)] = []
    places: BySide = []
    absent: Annotated[list[Annotated[int, Meta(ge=0, le=7)]], Meta(max_length=8)] = []
    absence: Literal["walkover", "retirement", "disqualification"] = "walkover"
    override: bool = False
    sides: Sides | None = field(name="entries", default=None)

    def log_entry(self, most_men: int) -> entries.Result:
        """`most_men` stands for the count of an absent side, which nobody types."""
        left = [
            most_men if count is None and side in self.absent else count
            for side, count in enumerate(self.left)
        ]
        is_counted = any(count is not None for count in self.left)
        games = [_whole(game, f"games.{n}") for n, game in enumerate(self.games) if set(game) - {None}]
        counts = _whole(left, "left") if is_counted else None
        return entries.Result(
            games=tuple(games) or None,
            left=counts,
            places=self._places(counts),
            absent=tuple(self.absent),
            absence=self.absence,
            override=self.override,
        )

    def _places(self, left: tuple[int, ...] | None) -> tuple[int, ...] | None:
        """It is enough to give the place of whoever won a tie: the others fall in by the score."""
        given = {side: place for side, place in enumerate(self.places) if place is not None}
        if not given:
            return None
        sides = range(len(self.places))
        counts = left if left and len(left) == len(sides) else [0] * len(sides)
        order = [
            (side in self.absent, 0 if side in self.absent else counts[side], given.get(side, 99))
            for side in sides
        ]
        return tuple(given.get(side, 1 + sum(other < order[side] for other in order)) for side in sides)


def _whole(numbers: list[int | None], name: str) -> tuple[int, ...]:
    if None in numbers:
        raise Impossible(_("One side's score is missing. Fill it in."), f"{name}.{numbers.index(None)}")
    return tuple(number for number in numbers if number is not None)
