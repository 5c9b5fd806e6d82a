"""The few questions that open a room from a page."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.bots import BOTS
from engine.match import PRESETS
from engine.rules import RULE_SETS, rule_set
from engine.words import _
from tourney.play.schemas import MOST_SEATS, Level, NewRoom, Nickname
from tourney.shapes import Id, Input

_EASIEST_FIRST = ("online", "classic", "freestyle", "icf", "octa")


class Choices(Input):
    against: Literal["bot", "device", "link"] = "bot"
    level: Level = "easy"
    game: Id = "online"
    classic: Literal["classic_board", "classic_13", "classic_25"] = "classic_board"
    icf: Literal["icf_one_game", "icf"] = "icf_one_game"
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)] = 2
    name: Nickname = ""

    def room(self) -> NewRoom:
        name = rule_set(self.game).name
        lengths = {"classic": PRESETS[self.classic], "icf": PRESETS[self.icf]}
        preset = lengths.get(name) or next(one for one in PRESETS.values() if one.rules == name)
        return NewRoom(
            rules=preset.rules,
            seats=self.seats,
            options=preset.options,
            match=preset.match,
            bots=[None, *[self.level] * (self.seats - 1)] if self.against == "bot" else [],
            names=[self.name],
            invite=self.against == "link",
        )


def games() -> list[tuple[str, str, str]]:
    books = map(rule_set, dict.fromkeys((*_EASIEST_FIRST, *RULE_SETS)))
    return [(rules.name, _(rules.title), _(rules.summary)) for rules in books]


def levels() -> list[tuple[str, str]]:
    return [(bot.name, _(bot.title)) for bot in BOTS.values()]
