"""A team tie: two squads play a list of singles and doubles, called rubbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.match import Ending, Result
from engine.refusals import Impossible
from engine.words import _, ngettext

Rubber = Literal["singles", "doubles"]
LineUp = Sequence[Sequence[str]]
"""For each rubber, the players of one squad. A rubber left empty is given away."""

_PLAYERS: dict[Rubber, int] = {"singles": 1, "doubles": 2}


class Tie(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What every tie of a stage is made of."""

    rubbers: Annotated[tuple[Rubber, ...], Meta(min_length=1, max_length=15)] = (
        "singles",
        "singles",
        "doubles",
    )
    appearances: Annotated[int, Meta(ge=1, le=15)] = 2
    """The most rubbers that one player may play in a tie."""
    play_out: bool = True
    """Whether rubbers are still played once the tie is decided."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many of a squad play in each rubber."""
        return tuple(_PLAYERS[rubber] for rubber in self.rubbers)

    @property
    def smallest_squad(self) -> int:
        """The fewest players who can fill every rubber."""
        return max(*self.sizes, ceil(sum(self.sizes) / self.appearances))

    def check_line_up(self, line_up: LineUp, squad: Mapping[str, str]) -> None:
        """Refuse a line-up that this squad (names by player id) may not field."""
        if len(line_up) != len(self.rubbers):
            message = ngettext(
                "A tie has %(num)s rubber, but the line-up has %(given)s. Name the players of each.",
                "A tie has %(num)s rubbers, but the line-up has %(given)s. Name the players of each.",
                len(self.rubbers),
                given=len(line_up),
            )
            raise Impossible(message, "rubbers")
        for number, (rubber, players) in enumerate(zip(self.rubbers, line_up, strict=True), 1):
            _check_rubber(number, rubber, players, squad)
        for player, count in Counter(player for players in line_up for player in players).items():
            if count > self.appearances:
                message = _(
                    "%(name)s is named for %(count)s rubbers, and the limit is %(limit)s. Name another.",
                    name=squad[player],
                    count=count,
                    limit=self.appearances,
                )
                raise Impossible(message, "rubbers")

    @staticmethod
    def score(results: Sequence[Result | None]) -> tuple[int, int]:
        """The rubbers that each side has won. None is a rubber without a result."""
        places = [result.places for result in results if result is not None]
        return sum(a < b for a, b in places), sum(b < a for a, b in places)

    def is_over(self, results: Sequence[Result | None]) -> bool:
        """Whether no more rubbers are to be played."""
        first, second = self.score(results)
        unplayed = len(self.rubbers) - sum(result is not None for result in results)
        return unplayed == 0 or (not self.play_out and abs(first - second) > unplayed)

    def result(self, results: Sequence[Result | None], *, draws: bool = True) -> Result | None:
        """The tie's result, holding the games of all its rubbers, or None while it is open.

        Without `draws`, level rubbers go by game points. If those are level too the tie stays open, for the
        organizer to decide.
        """
        if not self.is_over(results):
            return None
        played = [result for result in results if result is not None]
        games = tuple(game for result in played for game in result.games)
        absent = tuple(side for side in (0, 1) if all(_stayed_away(result, side) for result in played))
        if len(absent) == 2:
            return played[0]
        first, second = self.score(results)
        if first == second and not draws:
            first, second = (sum(game[side] for game in games) for side in (0, 1))
            if first == second:
                return None
        ending: Ending = "walkover" if absent else "played"
        return Result(
            places=(1 + (second > first), 1 + (first > second)), ending=ending, games=games, absent=absent
        )


def _stayed_away(result: Result, side: int) -> bool:
    return side in result.absent and result.ending in ("walkover", "double_walkover")


def _check_rubber(number: int, rubber: Rubber, players: Sequence[str], squad: Mapping[str, str]) -> None:
    if any(player not in squad for player in players):
        message = _(
            "Rubber %(number)s names a player who is not in the squad. Substitute them in first.",
            number=number,
        )
    elif not players or len(players) == len(set(players)) == _PLAYERS[rubber]:
        return
    elif rubber == "singles":
        message = _(
            "Rubber %(number)s is a singles. Name one player, or nobody to give it away.", number=number
        )
    else:
        message = _(
            "Rubber %(number)s is a doubles. Name two different players, or nobody to give it away.",
            number=number,
        )
    raise Impossible(message, "rubbers")
