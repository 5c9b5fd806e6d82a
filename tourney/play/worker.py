"""What runs in the worker process, which alone loads the simulator."""

import ctypes
import os
import sys
from functools import cache

from msgspec import Struct

from engine.bots import BOTS, choose_shot, choose_sudden_death_shot
from engine.match import State, Terms, rules_of
from engine.physics import Disc, PlayedShot, Shot, shoot, table_for, warm_up

_NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class Turn(Struct, frozen=True):
    """A room's table with a seat about to shoot."""

    terms: Terms
    state: State
    discs: tuple[Disc, ...]
    seat: int
    seq: int
    bot: str | None
    in_event: bool


@cache
def get_ready() -> None:
    """Give way to the server and the printing, and load the simulator."""
    if sys.platform == "win32":
        system = ctypes.windll.kernel32
        system.SetPriorityClass(ctypes.c_void_p(system.GetCurrentProcess()), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
    warm_up()


def play_shot(turn: Turn, shot: Shot) -> PlayedShot:
    get_ready()
    return shoot(table_for(rules_of(turn.terms), turn.state.position), turn.discs, turn.seat, shot)


def play_bot(turn: Turn) -> PlayedShot | None:
    get_ready()
    rules, position, bot = rules_of(turn.terms), turn.state.position, BOTS[turn.bot or ""]
    seed = f"{turn.terms.seed} {turn.seq}"
    if turn.state.sudden_death:
        shot = choose_sudden_death_shot(rules, position, turn.seat, bot, seed)
    else:
        shot = choose_shot(rules, position, turn.discs, bot, seed)
    return play_shot(turn, shot) if shot else None
