"""Glicko-2 ratings, ladders worked out from results, and the points that online play pays."""

from engine.ratings.glicko import Rating, rate
from engine.ratings.ladder import Duel, Ladder, Mark, Period, Start
from engine.ratings.outcomes import POINTS, SCORES, Outcome, outcome, share_of_score
from engine.ratings.seasons import Scale, Total, points_for, total_of

__all__ = [
    "POINTS",
    "SCORES",
    "Duel",
    "Ladder",
    "Mark",
    "Outcome",
    "Period",
    "Rating",
    "Scale",
    "Start",
    "Total",
    "outcome",
    "points_for",
    "rate",
    "share_of_score",
    "total_of",
]
