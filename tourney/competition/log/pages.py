"""The organizer's list of matches, results copied from paper, and withdrawals."""

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import case

from engine.match import Result
from engine.words import N_, _
from tourney.access.guards import organizers
from tourney.competition import changes
from tourney.competition.log import late, service
from tourney.competition.log.schemas import (
    ClientId,
    LateLogEntryChoices,
    NewReinstatement,
    NewWithdrawal,
    Seq,
    Submission,
)
from tourney.competition.matches.cards import cards
from tourney.competition.matches.pages import progress_of
from tourney.competition.matches.queries import WITH_ENTRIES, in_order, match_has
from tourney.competition.matches.result_form import TypedResult, blanks_of
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.titles import title_of
from tourney.entries.listing import Search, listing
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx, match_topic
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered, writing

MATCHES_ON_A_PAGE = 96
_GROUPS = {
    N_("To play"): ON_TABLE,
    N_("Finished"): ("finished",),
    N_("Waiting for earlier matches"): ("waiting",),
    N_("Voided by a correction"): ("void",),
}


class PaperResult(TypedResult, kw_only=True):
    id: ClientId
    after: Seq


@get("/manage/competitions/{competition_id:str}/matches", guards=[organizers])
@rendered
def matches_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    competition = tx.find(Competition, competition_id)
    group = case(*((Match.status.in_(kinds), n) for n, kinds in enumerate(_GROUPS.values())))
    query = in_order(competition.id, first=[group]).where(match_has(search.q))
    found = listing(tx, query.options(*WITH_ENTRIES), search, MATCHES_ON_A_PAGE)
    shown = list(zip(found.items, cards(tx, found.items), strict=True))
    return Page(
        "competition/log/matches.html",
        manage_frame(competition.event, competition, visit.actor, "matches", live=True),
        listing=found,
        groups={_(name): [one for one in shown if one[0].status in kinds] for name, kinds in _GROUPS.items()},
    )


@get("/manage/matches/{match_id:str}", guards=[organizers])
@rendered
def result_page(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Page:
    match = tx.find(Match, match_id)
    compared = late.compare(tx, match)
    pads = compared.rival.pads if compared.rival else None
    return Page(
        "competition/log/result.html",
        manage_frame(match.competition.event, match.competition, visit.actor, "matches", live=True),
        [match_topic(match.id)],
        blanks=blanks_of(match),
        # One id for each showing of the form, so that sending it twice enters one result.
        log_entry_id=new_id(),
        compared=compared,
        correction=_correction_to(match, pads) if pads and match.status == "finished" else None,
        **progress_of(tx, match, private=True),
    )


def _correction_to(match: Match, result: Result) -> str:
    """The address of the correction's preview, with its form filled in."""
    scores = {"places": result.places, "left": result.left or ()}
    scores |= {f"games.{number}": game for number, game in enumerate(result.games)}
    fields = {f"{name}.{side}": one for name, score in scores.items() for side, one in enumerate(score)}
    absence = result.ending if result.ending in ("retirement", "disqualification") else None
    return url("correction_effect_page", match.id, absent=list(result.absent), absence=absence, **fields)


@post("/manage/matches/{match_id:str}/result", guards=[organizers])
@writing
def enter_result_form(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed, match = visit.form(PaperResult), tx.find(Match, match_id)
    log_entry = typed.log_entry(blanks_of(match).most_men)
    service.submit(tx, match_id, Submission(typed.id, typed.after, log_entry, sides=typed.sides), visit.actor)
    if match.status != "finished":
        unsettled = _("The score is saved, but the match is not settled yet.")
        return visit.redirect(url("result_page", match.id), unsettled)
    saved = _("The result of %(match)s is saved.", match=title_of(match))
    return visit.redirect(url("matches_page", match.competition_id), saved)


@post("/manage/matches/{match_id:str}/late-log-entries", guards=[organizers])
async def decide_late_log_entries_form(match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    chosen = visit.form(LateLogEntryChoices)
    await visit.db.write(late.decide_together, match_id, chosen, visit.actor)
    done = _(
        "Added to the log: %(added)s. Set aside: %(dropped)s.",
        added=len(chosen.add),
        dropped=len({*chosen.drop} - {*chosen.add}),
    )
    return visit.redirect_back(done)


@post("/manage/entries/{entry_id:str}/withdrawal", guards=[organizers])
async def withdraw_entry_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = await visit.db.write(changes.withdraw, entry_id, visit.form(NewWithdrawal), visit.actor)
    return visit.redirect_back(_("%(name)s is out, and its remaining matches are settled.", name=entry.name))


@post("/manage/entries/{entry_id:str}/reinstatement", guards=[organizers])
async def reinstate_entry_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    downstream = visit.form(NewReinstatement).downstream
    entry = await visit.db.write(changes.reinstate, entry_id, visit.actor, downstream)
    return visit.redirect_back(_("%(name)s is back in.", name=entry.name))
