"""What the floor adds to the features below it."""

from tourney.draws.hooks import EXPECTED_STARTS
from tourney.floor.outlook import expected_starts

EXPECTED_STARTS.append(expected_starts)
