"""The colours that men come in. Each has a letter, so that nothing depends on telling colours apart."""

from typing import Literal, get_args

from msgspec import Struct

from engine.rules import RuleSet
from engine.words import N_, _

ColourKey = Literal["blue", "green", "yellow", "black", "white", "orange", "purple", "pink", "brown", "grey"]
USUAL_COLOURS: list[ColourKey] = ["blue", "green", "yellow", "black"]

_COLOURS = {
    "blue": (N_("Blue"), "B"),
    "green": (N_("Green"), "G"),
    "yellow": (N_("Yellow"), "Y"),
    "black": (N_("Black"), "K"),
    "white": (N_("White"), "W"),
    "orange": (N_("Orange"), "O"),
    "purple": (N_("Purple"), "P"),
    "pink": (N_("Pink"), "I"),
    "brown": (N_("Brown"), "N"),
    "grey": (N_("Grey"), "E"),
    "light": (N_("Light"), "L"),
    "dark": (N_("Dark"), "D"),
}
_LOOKS_LIKE = {"light": "white", "dark": "black"}


class Colour(Struct, frozen=True):
    key: str
    name: str
    letter: str


def colour(key: str) -> Colour:
    if key not in _COLOURS:  # A rule set's own: named and lettered, and drawn in grey.
        return Colour("grey", _(key).capitalize(), key[:1].upper())
    name, letter = _COLOURS[key]
    return Colour(_LOOKS_LIKE.get(key, key), _(name), letter)


def colour_names() -> dict[str, str]:
    return {key: colour(key).name for key in get_args(ColourKey)}


def chooses_colours(rules: RuleSet) -> bool:
    """Whether the organizer does. Otherwise the break decides them, or the men belong to nobody."""
    return rules.owned and not rules.breaker_takes_first_colour
