"""Tables, lies of men and shots for tests and benchmarks."""

import math

import numpy as np

from engine.physics import Disc, Shot, free_places, settle, table_for
from engine.physics import equipment as kit
from engine.physics.arrays import frame
from engine.rules import rule_set


def table_of(name, *counts, **options):
    rules = rule_set(name, options)
    return table_for(rules, rules.opening(*counts))


SQUARE = table_of("icf")
OCTAGON = table_of("octa")


def men_at(*spots):
    return tuple(Disc(number, 0, x, y) for number, (x, y) in enumerate(spots, 1))


def scattered(rng, table, count, around=(0, 0), spread=None):
    spread = spread or table.walls[0].distance
    spots = []
    while len(spots) < count:
        x, y = (around + rng.uniform(-spread, spread, 2)).tolist()
        if (
            all(x * w.outward[0] + y * w.outward[1] < w.distance - kit.MAN_RADIUS for w in table.walls)
            and all(math.dist((x, y), pocket) > kit.POCKET_RADIUS for pocket in table.pockets)
            and all(math.dist((x, y), spot) > 2 * kit.MAN_RADIUS for spot in spots)
        ):
            spots.append((x, y))
    return men_at(*spots)


def varied_lies(rng, tables):
    """A rack, open play, and the hard cases: a crowd in a corner, men touching on a cushion, men put back."""
    for table in tables:
        yield table, table.rack
        yield table, scattered(rng, table, rng.integers(1, len(table.rack) + 1))
        yield table, scattered(rng, table, 10, table.pockets[rng.integers(len(table.pockets))], 0.17)
        rail = table.walls[0].distance - kit.MAN_RADIUS
        yield table, men_at(*((step * 2 * kit.MAN_RADIUS, rail) for step in range(-4, 5)))
        yield table, settle(scattered(rng, table, 5), rule_set("icf").opening())


def random_shots(rng, table, discs, count):
    free = np.array(free_places(table, discs, seat=0))
    places = rng.uniform(*free[rng.integers(len(free), size=count)].T)
    rows = np.column_stack([places, rng.uniform(1, 179, count), rng.uniform(0.2, 1, count)])
    return [Shot(*row) for row in rows.tolist()]


def faults(table, trials, slack=1e-8):
    """How many shots ended in an overlap, with a disc through a wall or over a hole, and in a stall."""
    walls, pockets = frame(table)
    ends, up = trials.ends @ (1, 1j), ~trials.down
    radii = np.array([kit.STRIKER_RADIUS] + [kit.MAN_RADIUS] * (up.shape[1] - 1))
    one, other = np.triu_indices(len(radii), 1)
    close = abs(ends[:, one] - ends[:, other]) < radii[one] + radii[other] - slack
    through = (trials.ends @ walls[:, :2].T + radii[:, None] > walls[:, 2] + slack).any(axis=2)
    hovering = (abs(ends[..., None] - pockets @ (1, 1j)) < kit.POCKET_RADIUS - slack).any(axis=2) & up
    return (
        int((close & up[:, one] & up[:, other]).any(axis=1).sum()),
        int((through | hovering | np.isnan(ends)).any(axis=1).sum()),
        int((trials.segments < 0).sum()),
    )
