"""Moves discs from event to event. Importing this module loads numba, so only `simulation` does, on demand.

Only + − × ÷ and square root appear here, and fastmath is off, so results are the same to the bit on any
machine, compiled or not. Each disc keeps its own next event. One that names a disc which has changed course
since is thrown away when its time comes, and predicted afresh.
"""

from collections.abc import Callable
from math import inf, sqrt
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from engine.physics.arrays import Floats
from engine.physics.equipment import (
    CUSHION_FRICTION,
    CUSHION_GRIP,
    CUSHION_RESTITUTION,
    DECELERATION,
    DISC_RESTITUTION,
    MAN_MASS,
    MAN_RADIUS,
    PARTING_SPEED,
    POCKET_RADIUS,
    STRIKER_MASS,
    STRIKER_RADIUS,
)

Function = TypeVar("Function", bound=Callable[..., Any])

# A row of `discs`: where it was at time T and how it was moving, then its next event. Row 0 is the striker.
T, X, Y, UX, UY, SPEED, DOWN, CHANGES, DUE, EVENT, OTHER, OTHER_CHANGES = range(12)
# In the order of `shots.CAUSES`.
LAUNCH, CONTACT, CUSHION, POCKET, STOP = range(5)

TOUCHING = 1e-10
SHORTEST_STEP = 1e-9
# Far above any shot seen. It bounds the work, and the benchmark counts a shot that reaches it as a stall.
MOST_EVENTS = 20_000


def compiled(function: Function) -> Function:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written to.
        return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(error_model="numpy", forceinline=True)(function))


@inlined
def _radius(disc: int) -> float:
    return STRIKER_RADIUS if disc == 0 else MAN_RADIUS


@inlined
def _at(discs: Floats, i: int, now: float) -> tuple[float, float, float]:
    """A disc's position and speed."""
    speed = discs[i, SPEED]
    slower = max(speed - DECELERATION * (now - discs[i, T]), 0.0)
    run = (speed - slower) * (speed + slower) * (0.5 / DECELERATION)
    return discs[i, X] + discs[i, UX] * run, discs[i, Y] + discs[i, UY] * run, slower


@inlined
def _time_to_run(distance: float, speed: float) -> float:
    return 2.0 * distance / (speed + sqrt(max(speed * speed - 2.0 * DECELERATION * distance, 0.0)))


@inlined
def _ray(dx: float, dy: float, ux: float, uy: float, reach: float) -> float:
    """How far a point goes along (ux, uy) before it is within `reach` of the spot (dx, dy) away."""
    aside = dx * uy - dy * ux
    inside = reach * reach - aside * aside
    ahead = dx * ux + dy * uy
    if inside <= 0.0 or ahead <= 0.0:
        return inf
    return max(ahead - sqrt(inside), 0.0)


@inlined
def _meeting(discs: Floats, i: int, j: int, now: float, until: float) -> float:
    """When two moving discs touch, if they do before `until`.

    Their gap along the present line of centres is a quadratic in time that never exceeds the true gap, so
    its first root is a safe step.
    """
    reach = _radius(i) + _radius(j)
    until = min(until, discs[j, T] + discs[j, SPEED] * (1.0 / DECELERATION))
    while now < until:
        xi, yi, si = _at(discs, i, now)
        xj, yj, sj = _at(discs, j, now)
        dx, dy = xj - xi, yj - yi
        squared = dx * dx + dy * dy
        furthest = reach + (si + sj) * (until - now)
        if squared > furthest * furthest:
            break
        distance = sqrt(squared)
        along_i = (discs[i, UX] * dx + discs[i, UY] * dy) / distance
        along_j = (discs[j, UX] * dx + discs[j, UY] * dy) / distance
        gap = max(distance - reach, 0.0)
        opening = sj * along_j - si * along_i
        bend = DECELERATION * (along_i - along_j)
        if opening < 0.0 and gap < TOUCHING:
            return now
        discriminant = opening * opening - 2.0 * bend * gap
        if discriminant < 0.0 or (opening >= 0.0 and bend >= 0.0):
            break
        root = sqrt(discriminant)
        step: float = 2.0 * gap / (root - opening) if opening < 0.0 else (opening + root) / -bend
        if step < SHORTEST_STEP and opening < PARTING_SPEED:
            return now + step
        now += step
    return inf


@inlined
def _predict(discs: Floats, i: int, now: float, walls: Floats, pockets: Floats) -> None:
    """Find the next thing that happens to disc `i`."""
    x, y, speed = _at(discs, i, now)
    ux, uy, radius = discs[i, UX], discs[i, UY], _radius(i)
    due, event, other = inf, STOP, 0
    moving = discs[i, SPEED] > 0.0
    if moving:
        run = speed * speed * (0.5 / DECELERATION)
        for k in range(len(walls)):
            closing = ux * walls[k, 0] + uy * walls[k, 1]
            room = max(walls[k, 2] - radius - x * walls[k, 0] - y * walls[k, 1], 0.0)
            if room < run * closing:
                run, event, other = room / closing, CUSHION, k
        for k in range(len(pockets)):
            distance = _ray(pockets[k, 0] - x, pockets[k, 1] - y, ux, uy, POCKET_RADIUS)
            if distance < run:
                run, event, other = distance, POCKET, k
        for j in range(len(discs)):
            distance = _ray(discs[j, X] - x, discs[j, Y] - y, ux, uy, radius + _radius(j))
            if distance < run and discs[j, SPEED] == 0.0 and not discs[j, DOWN]:
                run, event, other = distance, CONTACT, j
        due = now + (speed * (1.0 / DECELERATION) if event == STOP else _time_to_run(run, speed))
    for j in range(len(discs)):
        if discs[j, SPEED] == 0.0 or j == i:
            continue
        if moving:
            when = _meeting(discs, i, j, now, min(due, discs[j, DUE] if discs[j, EVENT] > CONTACT else inf))
        else:
            xj, yj, sj = _at(discs, j, now)
            distance = _ray(x - xj, y - yj, discs[j, UX], discs[j, UY], radius + _radius(j))
            when = now + _time_to_run(distance, sj) if 2.0 * DECELERATION * distance < sj * sj else inf
        if when < due:
            due, event, other = when, CONTACT, j
    discs[i, DUE], discs[i, EVENT], discs[i, OTHER] = due, event, other
    discs[i, OTHER_CHANGES] = discs[other, CHANGES] if event == CONTACT else 0.0


@inlined
def _send(discs: Floats, i: int, now: float, x: float, y: float, vx: float, vy: float) -> None:
    """Start a disc on a new course."""
    speed = sqrt(vx * vx + vy * vy)
    discs[i, T], discs[i, X], discs[i, Y], discs[i, SPEED] = now, x, y, speed
    discs[i, UX], discs[i, UY] = (vx / speed, vy / speed) if speed > 0.0 else (0.0, 0.0)
    discs[i, CHANGES] += 1.0
    discs[i, DUE], discs[i, EVENT] = now, STOP


@inlined
def _collide(discs: Floats, i: int, j: int, now: float) -> None:
    xi, yi, si = _at(discs, i, now)
    xj, yj, sj = _at(discs, j, now)
    distance = sqrt((xj - xi) * (xj - xi) + (yj - yi) * (yj - yi))
    nx, ny = (xj - xi) / distance, (yj - yi) / distance
    vxi, vyi, vxj, vyj = si * discs[i, UX], si * discs[i, UY], sj * discs[j, UX], sj * discs[j, UY]
    closing = (vxi - vxj) * nx + (vyi - vyj) * ny
    change = closing + max(DISC_RESTITUTION * closing, PARTING_SPEED)
    mass_i = STRIKER_MASS if i == 0 else MAN_MASS
    mass_j = STRIKER_MASS if j == 0 else MAN_MASS
    kick_i, kick_j = change * mass_j / (mass_i + mass_j), change * mass_i / (mass_i + mass_j)
    _send(discs, i, now, xi, yi, vxi - kick_i * nx, vyi - kick_i * ny)
    _send(discs, j, now, xj, yj, vxj + kick_j * nx, vyj + kick_j * ny)


@inlined
def _rebound(discs: Floats, i: int, now: float, nx: float, ny: float) -> None:
    x, y, speed = _at(discs, i, now)
    into = speed * (discs[i, UX] * nx + discs[i, UY] * ny)
    along = speed * (discs[i, UY] * nx - discs[i, UX] * ny)
    rubbed = min(CUSHION_FRICTION * (1.0 + CUSHION_RESTITUTION) * into, CUSHION_GRIP * abs(along))
    along -= rubbed if along > 0.0 else -rubbed
    # The floor keeps a disc that skims a slanted wall from meeting it again through rounding alone.
    away = max(CUSHION_RESTITUTION * into, TOUCHING)
    _send(discs, i, now, x, y, -away * nx - along * ny, -away * ny + along * nx)


@inlined
def _note(motion: Floats, count: int, discs: Floats, i: int, cause: int) -> int:
    if count < len(motion):
        speed = discs[i, SPEED]
        motion[count, 0], motion[count, 1], motion[count, 2] = i, cause, discs[i, T]
        motion[count, 3], motion[count, 4] = discs[i, X], discs[i, Y]
        motion[count, 5], motion[count, 6] = speed * discs[i, UX], speed * discs[i, UY]
    return count + 1


@inlined
def _run(discs: Floats, walls: Floats, pockets: Floats, motion: Floats) -> int:
    """Play until every disc is at rest. Returns the number of segments, negated if the shot stalled."""
    count = _note(motion, 0, discs, 0, LAUNCH)
    now, i, j = 0.0, 0, -1
    for _event in range(MOST_EVENTS):
        while i >= 0:
            _predict(discs, i, now, walls, pockets)
            i, j = j, -1
        now = inf
        for k in range(len(discs)):
            if discs[k, DUE] < now:
                now, i = discs[k, DUE], k
        if i < 0:
            return count
        event, other = int(discs[i, EVENT]), int(discs[i, OTHER])
        if event == CONTACT:
            if discs[other, CHANGES] != discs[i, OTHER_CHANGES]:
                continue
            j = other
            _collide(discs, i, j, now)
            count = _note(motion, count, discs, j, event)
        elif event == CUSHION:
            _rebound(discs, i, now, walls[other, 0], walls[other, 1])
        else:
            x, y, _speed = _at(discs, i, now)
            _send(discs, i, now, x, y, 0.0, 0.0)
        count = _note(motion, count, discs, i, event)
        if event == POCKET:
            discs[i, DOWN], discs[i, DUE], i = 1.0, inf, -1
    return -count


@compiled
def simulate(
    men: Floats, launches: Floats, walls: Floats, pockets: Floats, motion: Floats
) -> tuple[Floats, NDArray[np.bool_], NDArray[np.bool_], NDArray[np.int64]]:
    """Play each launch (x, y, vx, vy) from the same lie of `men`, writing as much `motion` as fits.

    Returns the fields of `simulation.Trials`.
    """
    size = len(men) + 1
    ends = np.empty((len(launches), size, 2))
    down = np.empty((len(launches), size), np.bool_)
    touched = np.zeros(len(launches), np.bool_)
    segments = np.empty(len(launches), np.int64)
    discs = np.empty((size, OTHER_CHANGES + 1))
    for shot in range(len(launches)):
        discs.fill(0.0)
        for i in range(1, size):
            discs[i, X], discs[i, Y], discs[i, DUE] = men[i - 1, 0], men[i - 1, 1], inf
        _send(discs, 0, 0.0, launches[shot, 0], launches[shot, 1], launches[shot, 2], launches[shot, 3])
        segments[shot] = _run(discs, walls, pockets, motion)
        for i in range(size):
            ends[shot, i, 0], ends[shot, i, 1], down[shot, i] = discs[i, X], discs[i, Y], discs[i, DOWN] > 0.0
            if i > 0 and discs[i, CHANGES] > 0.0:
                touched[shot] = True
    return ends, down, touched, segments
