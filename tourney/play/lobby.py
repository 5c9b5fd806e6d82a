"""The few questions that open a room from a page. Their choices come from the engine's catalogs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.bots import BOTS
from engine.match import PRESETS, Preset, Terms, duration
from engine.refusals import Impossible
from engine.rules import RULE_SETS, RuleSet, rule_set
from engine.words import _, ngettext
from tourney.play.rooms import room_sizes
from tourney.play.schemas import MOST_SEATS, BotLevel, NewRoom, Nickname
from tourney.web.shapes import Id, Input

_EASIEST_FIRST = ("online", "classic", "freestyle", "icf", "octa")


class LobbyForm(Input):
    against: Literal["bot", "device", "link"] = "bot"
    level: BotLevel = "easy"
    rules: Id = "online"
    preset: Id | None = None
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)] = 2
    name: Nickname = ""
    friends: Annotated[list[Nickname], Meta(max_length=MOST_SEATS)] = []
    """On this device, by seat."""

    def room(self) -> NewRoom:
        presets = _presets(rule_set(self.rules))
        preset = presets.get(self.preset or next(iter(presets)))
        if preset is None:
            raise Impossible(_("That length belongs to other rules. Choose it again."), "preset")
        return NewRoom(
            rules=preset.rules,
            seats=self.seats,
            options=preset.options,
            match=preset.match,
            bots=[None, *[self.level] * (self.seats - 1)] if self.against == "bot" else [],
            names=[self.name, *self.friends][: self.seats if self.against == "device" else 1],
            invite=self.against == "link",
        )


class OnOffer(Struct):
    """A rule set, with the lengths and the numbers of seats that it can be played with."""

    name: str
    title: str
    summary: str
    presets: list[tuple[str, str]]
    seats: list[tuple[int, str]]
    usual_seats: int

    @property
    def choice(self) -> tuple[str, str, str]:
        return self.name, self.title, self.summary


def on_offer() -> list[OnOffer]:
    return [
        OnOffer(
            name=rules.name,
            title=_(rules.title),
            summary=_(rules.summary),
            presets=[(key, _(preset.title)) for key, preset in _presets(rules).items()],
            seats=[(seats, _in_words(*size)) for seats, size in room_sizes(rules).items()],
            usual_seats=max(rules.sides) * rules.seats_per_side,
        )
        for rules in map(rule_set, dict.fromkeys((*_EASIEST_FIRST, *RULE_SETS)))
    ]


def levels() -> list[tuple[str, str]]:
    return [(bot.name, _(bot.title)) for bot in BOTS.values()]


def _presets(rules: RuleSet) -> dict[str, Preset]:
    """Shortest first."""

    def minutes(key: str) -> float:
        return duration(
            Terms(rules=rules.name, options=PRESETS[key].options, match=PRESETS[key].match)
        ).expected

    own = [key for key, preset in PRESETS.items() if preset.rules == rules.name]
    return {key: PRESETS[key] for key in (sorted(own, key=minutes) if len(own) > 1 else own)}


def _in_words(sides: int, players: int) -> str:
    if players == 1:
        return ngettext("%(num)s player", "%(num)s players", sides)
    return ngettext("%(num)s pair", "%(num)s pairs", sides)
