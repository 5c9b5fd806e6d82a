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


class Lie(Struct, frozen=True):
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


def play_shot(lie: Lie, shot: Shot) -> PlayedShot:
    get_ready()
    return shoot(table_for(rules_of(lie.terms), lie.state.position), lie.discs, lie.seat, shot)


def play_bot(lie: Lie) -> PlayedShot | None:
    get_ready()
    rules, position, bot = rules_of(lie.terms), lie.state.position, BOTS[lie.bot or ""]
    seed = f"{lie.terms.seed} {lie.seq}"
    if lie.state.sudden_death:
        shot = choose_sudden_death_shot(rules, position, lie.seat, bot, seed)
    else:
        shot = choose_shot(rules, position, lie.discs, bot, seed)
    return play_shot(lie, shot) if shot else None
