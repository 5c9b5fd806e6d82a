"""The rules over the API. All of it is public."""

from litestar import get, post
from litestar.params import FromPath, JSONBody

from engine.rules import RULE_SETS
from tourney.access.guards import anyone
from tourney.events.tables import Competition
from tourney.rulebook.books import RuleBookView, RulesInForceView, in_force, named
from tourney.rulebook.questions import JudgementView, StrokeQuestion, answer
from tourney.storage.transaction import Tx
from tourney.web.shapes import Items, Limit
from tourney.web.visit import reading


@get("/rules", guards=[anyone])
async def list_rule_books(limit: Limit = None) -> Items[RuleBookView]:
    """Every rule set, with its rules and its options at their defaults."""
    return Items.of([RuleBookView.of(rules) for rules in RULE_SETS.values()], limit)


@get("/rules/{name:str}", guards=[anyone])
async def read_rule_book(name: FromPath[str]) -> RuleBookView:
    """One rule set. Rulings cite the ids of its rules."""
    return RuleBookView.of(named(name))


@get("/competitions/{competition_id:str}/rules", guards=[anyone])
@reading
def read_rules_in_force(tx: Tx, competition_id: FromPath[str]) -> RulesInForceView:
    """The format, rules and options of each stage."""
    return in_force(tx.find(Competition, competition_id))


@post("/judge", guards=[anyone], status_code=200)
async def judge_stroke(data: JSONBody[StrokeQuestion]) -> JudgementView:
    """Rule on one stroke, as `tourney judge` does. Nothing is stored."""
    return answer(data)
