"""The public pages of the rules."""

from litestar import get
from litestar.params import FromPath

from engine.refusals import Refusal
from engine.rules import RULE_SETS
from engine.words import _
from tourney.access.guards import anyone
from tourney.events.frames import public_frame
from tourney.events.tables import Competition
from tourney.rulebook import what_if
from tourney.rulebook.books import RuleBookView, in_force, named
from tourney.storage.transaction import Tx
from tourney.web.page import Frame, Link, Page
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, cached, rendered


def _frame(current: str) -> Frame:
    tabs = {"rule_books_page": _("Rule books"), "what_if_page": _("What happens if…")}
    return Frame(tabs=[Link(label, url(route), route == current) for route, label in tabs.items()])


@get("/what-if", guards=[anyone])
@rendered
def what_if_page(tx: Tx, visit: CurrentVisit) -> Page:
    given = visit.query(what_if.WhatIfForm)
    scenario = what_if.Scenario(named(given.rules), given)
    finding = what_if.judge(scenario) if given.left else None
    return Page(
        "rulebook/what_if.html",
        _frame("what_if_page"),
        books=[
            Link(_(one.title), url("what_if_page", rules=name), name == given.rules)
            for name, one in RULE_SETS.items()
        ],
        scenario=scenario,
        men=_(scenario.rules.men),
        finding=None if isinstance(finding, Refusal) else finding,
        refusal=finding.message if isinstance(finding, Refusal) else None,
    )


@get("/rules", guards=[anyone])
@cached
def rule_books_page(tx: Tx) -> Page:
    return Page(
        "rulebook/shelf.html",
        _frame("rule_books_page"),
        books=[RuleBookView.of(one) for one in RULE_SETS.values()],
    )


@get("/rules/{name:str}", guards=[anyone])
@cached
def rule_book_page(tx: Tx, name: FromPath[str]) -> Page:
    return Page("rulebook/book.html", _frame("rule_books_page"), book=RuleBookView.of(named(name)))


@get("/c/{competition_id:str}/rules", guards=[anyone])
@cached
def rules_in_force_page(tx: Tx, competition_id: FromPath[str]) -> Page:
    competition = tx.find(Competition, competition_id)
    return Page(
        "rulebook/in_force.html",
        public_frame(competition.event, competition, "rules", live=True),
        in_force=in_force(competition),
    )
