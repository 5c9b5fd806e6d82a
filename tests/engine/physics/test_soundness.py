import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import numpy as np

import engine
from engine.physics import PlayedShot, Shot, check_shot, shoot, simulation
from engine.physics.arrays import centres
from engine.physics.simulation import Trials, try_launches
from tests.engine.physics.lies import OCTAGON, SQUARE, faults, random_shots, varied_lies

BREAK = Shot(0.43, 84, 1)
PLAY_THE_BREAK = """
import msgspec
from engine.physics import Shot, shoot
from tests.engine.physics.lies import SQUARE
print(msgspec.json.encode(shoot(SQUARE, SQUARE.rack, 0, Shot(0.43, 84, 1))).decode())
"""


def in_a_new_process(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(engine.__file__).parents[1],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def test_no_shot_overlaps_escapes_or_stalls():
    rng = np.random.default_rng(3)
    for table, discs in varied_lies(rng, (SQUARE, OCTAGON)):
        launches = [check_shot(table, discs, 0, shot) for shot in random_shots(rng, table, discs, 1000)]
        rows = np.array([msgspec.structs.astuple(launch) for launch in launches])

        assert faults(table, try_launches(table, centres(discs), rows)) == (0, 0, 0)


def test_the_search_for_faults_sees_each_kind():
    ends = np.array([[(0, 0), (0.03, 0)], [(0, 0), (0.36, 0)], [(0, 0), (0.1, 0)]])
    trials = Trials(ends, np.zeros((3, 2), dtype=bool), np.ones(3, dtype=bool), np.array([2, 2, -9]))

    assert faults(SQUARE, trials) == (1, 1, 1)


def test_a_stored_outcome_from_the_uncompiled_kernel_has_the_same_bits():
    stored = in_a_new_process(PLAY_THE_BREAK, NUMBA_DISABLE_JIT="1")

    assert msgspec.json.decode(stored, type=PlayedShot) == shoot(SQUARE, SQUARE.rack, 0, BREAK)


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        outcomes = set(pool.map(lambda _: shoot(SQUARE, SQUARE.rack, 0, BREAK), range(40)))

    assert len(outcomes) == 1


def test_a_shot_with_more_motion_than_usual_is_replayed_whole(monkeypatch):
    whole = shoot(SQUARE, SQUARE.rack, 0, BREAK)
    monkeypatch.setattr(simulation, "_USUAL_SEGMENTS", 4)

    assert shoot(SQUARE, SQUARE.rack, 0, BREAK) == whole


def test_drawing_a_table_and_checking_a_shot_do_not_load_numba():
    code = """
import sys
import engine.bots, tourney.play.commands
from engine.physics import Shot, check_shot, settle, table_for
from engine.rules import rule_set
rules = rule_set("octa")
table = table_for(rules, rules.opening())
check_shot(table, settle(table.rack[1:], rules.opening()), 0, Shot(0.5, 90, 1))
print("numba" in sys.modules)
"""
    assert in_a_new_process(code).strip() == "False"


def test_the_kernel_compiles_without_a_cache_where_there_is_nowhere_to_keep_one():
    from engine.physics.kernel import compiled

    fileless = eval("lambda x: x + 1")  # numba finds no folder for this, as for a read-only install.

    assert compiled(fileless)(1) == 2
