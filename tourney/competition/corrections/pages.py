"""Correcting a result: type it, see what it does to later matches, then confirm."""

from litestar import get, post
from litestar.params import FromPath
from msgspec.structs import replace

from engine.formats import Downstream
from engine.match import Result, entries
from engine.refusals import NotNow
from engine.words import _
from tourney.access.guards import organizers
from tourney.competition.corrections import service
from tourney.competition.draws.field import names_in
from tourney.competition.log.service import check_sides
from tourney.competition.matches.cards import card
from tourney.competition.matches.queries import result_versions
from tourney.competition.matches.result_form import TypedResult, blanks_of
from tourney.competition.matches.tables import Match
from tourney.events.frames import manage_frame
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.shapes import Input, Reason
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered, writing


class CorrectionForm(TypedResult):
    again: bool = False
    """Have the match played again, instead of giving a result."""

    def for_match(self, tx: Tx, match_id: str) -> entries.Result | None:
        match = tx.find(Match, match_id)
        check_sides(match, self.sides)
        if self.again:
            return None
        typed, old = self.log_entry(blanks_of(match).most_men), match.result
        if old and typed.places is None and (typed.left or typed.games) and _order(typed) == _order(old):
            return replace(typed, places=old.places)  # The same sides are level, so their tie-break stands.
        return typed


def _order(result: entries.Result | Result) -> object:
    scores = result.games or [result.left or ()]
    return [[sorted(score).index(one) for one in score] for score in scores], result.absent


class Confirmation(Input):
    reason: Reason
    downstream: Downstream | None = None


@get("/manage/matches/{match_id:str}/correct", guards=[organizers])
@rendered
def correction_page(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Page:
    match, obstacle = tx.find(Match, match_id), None
    try:
        service.check_correctable(match)
    except NotNow as refusal:
        obstacle = refusal.message
    versions = result_versions(tx, match)
    return _page(
        tx, "correct", match, visit.actor, obstacle=obstacle, blanks=blanks_of(match), versions=versions
    )


@post("/manage/matches/{match_id:str}/correct", guards=[organizers])
async def check_correction_form(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    retyped = visit.form(CorrectionForm)
    await visit.db.read(lambda tx: service.checked(tx.find(Match, match_id), retyped.for_match(tx, match_id)))
    fields = {name: values for name, values in visit.typed.items() if not name.startswith("_")}
    return visit.redirect(url("correction_effect_page", match_id, **fields))


@get("/manage/matches/{match_id:str}/correct/effect", guards=[organizers])
async def correction_effect_page(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    retyped = visit.query(CorrectionForm)

    def try_out(tx: Tx) -> dict[str, object]:
        match, typed = tx.find(Match, match_id), retyped.for_match(tx, match_id)
        effect = service.effect_of(tx, match_id, typed, visit.actor)
        return {
            "effect": effect,
            "stale": [one.name for one in effect.reseated if tx.find(Match, one.id).sheet_is_stale],
            "names": names_in(tx, match.competition_id),
            "after": card(tx, match) if typed else None,
        }

    shown = await visit.db.preview(try_out)
    return await visit.render(lambda tx: _page(tx, "effect", tx.find(Match, match_id), visit.actor, **shown))


@post("/manage/matches/{match_id:str}/correct/effect", guards=[organizers])
@writing
def confirm_correction_form(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed, sure = visit.query(CorrectionForm).for_match(tx, match_id), visit.form(Confirmation)
    service.correct(tx, match_id, typed, sure.reason, sure.downstream, visit.actor)
    done = _("The result is corrected.") if typed else _("The match will be played again.")
    return visit.redirect(url("matches_page", tx.find(Match, match_id).competition_id), done)


def _page(tx: Tx, template: str, match: Match, actor: Actor, **shown: object) -> Page:
    frame = manage_frame(match.competition.event, match.competition, actor, "matches")
    return Page(
        f"competition/corrections/{template}.html", frame, (), match=match, card=card(tx, match), **shown
    )
