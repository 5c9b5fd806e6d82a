"""The kernel against pymunk, on two threads, and over a million seeded shots.

python -m tests.bench.physics [SHOTS]
"""

import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pymunk

from engine.physics import Shot, check_shot, shoot, warm_up
from engine.physics import equipment as kit
from engine.physics.arrays import centres
from engine.physics.simulation import try_launches
from tests.engine.physics.lies import OCTAGON, SQUARE, faults, random_shots, scattered, varied_lies

STEP = 1 / 4000


def breaks(rng, count):
    shots = []
    for place in rng.random(count):
        x, y = SQUARE.base_lines[0].point(place)
        shots.append(Shot(place, math.degrees(math.atan2(-y, -x)) + rng.normal(0, 2), 1))
    return shots


def launches_of(table, discs, shots):
    launches = [check_shot(table, discs, 0, shot) for shot in shots]
    return np.array([(launch.x, launch.y, launch.vx, launch.vy) for launch in launches])


def in_pymunk(men, launch):
    """One shot with sliding friction from pivot joints, so that each step runs in C."""
    space = pymunk.Space()
    space.collision_slop = 1e-5
    space.sleep_time_threshold, space.idle_speed_threshold = 0.01, 1e-3  # Discs at rest then cost nothing.
    corners = SQUARE.corners
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        thick = 0.05
        grown = 1 + thick / SQUARE.walls[0].distance
        wall = pymunk.Segment(
            space.static_body, pymunk.Vec2d(*start) * grown, pymunk.Vec2d(*end) * grown, thick
        )
        wall.elasticity = kit.CUSHION_RESTITUTION / math.sqrt(kit.DISC_RESTITUTION)
        space.add(wall)
    bodies = []
    for index, spot in enumerate([launch[:2], *men]):
        mass, radius = (kit.MAN_MASS, kit.MAN_RADIUS) if index else (kit.STRIKER_MASS, kit.STRIKER_RADIUS)
        body = pymunk.Body(mass, math.inf)
        body.position = tuple(spot)
        shape = pymunk.Circle(body, radius)
        shape.elasticity = math.sqrt(kit.DISC_RESTITUTION)
        friction = pymunk.PivotJoint(space.static_body, body, (0, 0), (0, 0))
        friction.max_bias, friction.max_force = 0, mass * kit.DECELERATION
        space.add(body, shape, friction)
        bodies.append(body)
    bodies[0].velocity = tuple(launch[2:])
    while any(body.velocity.length > 1e-4 for body in bodies):
        for _ in range(100):
            space.step(STEP)


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(name, target, lies):
    """`lies` holds pairs of discs and the shots to play on them."""
    kernel = stepped = whole = 0.0
    for discs, shots in lies:
        men, launches = centres(discs), launches_of(SQUARE, discs, shots)
        kernel += cpu_seconds(lambda m=men, rows=launches: try_launches(SQUARE, m, rows)) / len(shots)
        stepped += cpu_seconds(lambda m=men, rows=launches: [in_pymunk(m, row) for row in rows[:8]]) / 8
        whole += cpu_seconds(lambda d=discs, s=shots: [shoot(SQUARE, d, 0, shot) for shot in s[:100]]) / 100
    print(
        f"{name}: kernel {len(lies) / kernel:,.0f} shots a CPU second, pymunk {len(lies) / stepped:,.0f}: "
        f"{stepped / kernel:,.0f} times (target {target:,}). "
        f"shoot(), with checks and replay: {len(lies) / whole:,.0f}, {stepped / whole:,.0f} times."
    )


def two_threads(men, launches):
    """By the wall clock, so it needs two idle cores. Many short runs give it a chance of finding them."""

    def seconds(pool):
        start = time.perf_counter()
        list(pool.map(lambda _: try_launches(SQUARE, men, launches), range(2)))
        return time.perf_counter() - start

    with ThreadPoolExecutor(1) as single, ThreadPoolExecutor(2) as double:
        one, two = np.min([(seconds(single), seconds(double)) for _ in range(150)], axis=0)
    print(f"Two threads: {one / two:.2f} times one, each at its best of 150 runs (target near 2).")


def soak(total):
    rng = np.random.default_rng(1)
    played, longest, found = 0, 0, np.zeros(3, dtype=int)
    while played < total:
        for table, discs in varied_lies(rng, (SQUARE, OCTAGON)):
            launches = launches_of(table, discs, random_shots(rng, table, discs, 500))
            trials = try_launches(table, centres(discs), launches)
            found += faults(table, trials)
            played, longest = played + len(launches), max(longest, trials.segments.max())
    overlaps, escapes, stalls = found
    print(
        f"{played:,} shots: {overlaps} overlaps, {escapes} escapes, {stalls} stalls; most segments {longest}."
    )
    return found.any()


def main(shots=1_000_000):
    warm_up()
    rng = np.random.default_rng(0)
    compare("Break", 200, [(SQUARE.rack, breaks(rng, 1000)) for _ in range(5)])
    middle = [scattered(rng, SQUARE, 10) for _ in range(10)]
    compare("Ten men", 2000, [(discs, random_shots(rng, SQUARE, discs, 5000)) for discs in middle])
    two_threads(centres(SQUARE.rack), launches_of(SQUARE, SQUARE.rack, breaks(rng, 50)))
    if soak(shots):
        sys.exit("Some shots went wrong.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
