"""Rulings on everything that happens inside one board, under each rule set."""

from engine.rules import effects, incidents
from engine.rules.book import Book, Fault, Rule
from engine.rules.catalog import RULE_SETS, find_rule, rule_set
from engine.rules.effects import Effect, End, Ruling, apply
from engine.rules.explanation import Explanation, Names, explain
from engine.rules.incidents import Incident
from engine.rules.length import Length, Scoring
from engine.rules.play import Play
from engine.rules.position import Position, Queen, Stroke
from engine.rules.ruleset import RuleSet, Sketch

__all__ = [
    "RULE_SETS",
    "Book",
    "Effect",
    "End",
    "Explanation",
    "Fault",
    "Incident",
    "Length",
    "Names",
    "Play",
    "Position",
    "Queen",
    "Rule",
    "RuleSet",
    "Ruling",
    "Scoring",
    "Sketch",
    "Stroke",
    "apply",
    "effects",
    "explain",
    "find_rule",
    "incidents",
    "rule_set",
]
