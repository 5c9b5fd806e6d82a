"""Rulings on everything that happens inside one board, under each rule set."""

from engine.rules import effects, incidents
from engine.rules.book import Book, Fault, Rule
from engine.rules.catalog import RULE_SETS, find_rule, rule_set
from engine.rules.effects import End, Ruling
from engine.rules.explanation import Explanation, Names, explain
from engine.rules.length import Length, Scoring
from engine.rules.play import Play
from engine.rules.position import Position, Stroke
from engine.rules.ruleset import RuleSet, Sketch

__all__ = [
    "RULE_SETS",
    "Book",
    "End",
    "Explanation",
    "Fault",
    "Length",
    "Names",
    "Play",
    "Position",
    "Rule",
    "RuleSet",
    "Ruling",
    "Scoring",
    "Sketch",
    "Stroke",
    "effects",
    "explain",
    "find_rule",
    "incidents",
    "rule_set",
]
