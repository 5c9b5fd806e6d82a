"""Players for the simulated table. Importing them does not load numba; their first shot does."""

from engine.bots.levels import BOTS, Bot, bot_named
from engine.bots.playing import (
    BotStroke,
    choose_shot,
    choose_sudden_death_shot,
    play_board,
    sudden_death_shot,
)
from engine.bots.selfplay import SelfPlayReport, self_play

__all__ = [
    "BOTS",
    "Bot",
    "BotStroke",
    "SelfPlayReport",
    "bot_named",
    "choose_shot",
    "choose_sudden_death_shot",
    "play_board",
    "self_play",
    "sudden_death_shot",
]
