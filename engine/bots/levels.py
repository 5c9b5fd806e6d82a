"""A level is an unsteady hand and a count of simulations. The clock plays no part, so a seed replays."""

from collections.abc import Mapping

from msgspec import Struct

from engine.options import look_up
from engine.words import N_


class Bot(Struct, frozen=True, kw_only=True):
    """A level of play."""

    name: str
    title: str
    """In English: pass it through `_` to show it."""
    aim_noise: float
    """The standard deviation of its aim, in degrees."""
    power_noise: float
    """The standard deviation of its power, as a share of the power it meant."""
    simulations: int
    """The most shots it tries in its head for one decision: 20 or more."""
    steadying: int = 1
    """The power of the strokes played by which its noise shrinks, once a board drags on."""


BOTS: Mapping[str, Bot] = {
    bot.name: bot
    for bot in (
        Bot(name="easy", title=N_("Easy"), aim_noise=9, power_noise=0.15, simulations=30, steadying=2),
        Bot(name="medium", title=N_("Medium"), aim_noise=1.8, power_noise=0.06, simulations=500),
        Bot(name="hard", title=N_("Hard"), aim_noise=0.5, power_noise=0.02, simulations=3800),
    )
}
"""From the weakest to the strongest."""


def bot_named(name: str) -> Bot:
    return look_up(BOTS, name, N_("There is no bot called “%(name)s”. There are %(names)s."), "bots")
