"""A team tie's page: for the public, for the organizer, and for a squad through its link."""

from collections.abc import Mapping

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access.actors import holder_of
from tourney.access.guards import anyone, organizers
from tourney.access.links import open_link
from tourney.competition.matches.cards import cards
from tourney.competition.matches.queries import rubbers_of
from tourney.competition.matches.tables import Match
from tourney.competition.ties import service
from tourney.competition.ties.schemas import NewLineUp
from tourney.entries.tables import Entry
from tourney.events.frames import manage_frame, public_frame
from tourney.events.stages import rubber_names
from tourney.storage.transaction import Tx, event_topic, play_topic
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.shapes import Id, Input
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, cached, rendered, writing


class _TypedRubber(Input):
    first: Id | None = None
    second: Id | None = None


class _TypedLineUp(Input):
    rubbers: list[_TypedRubber]


def _line_up(visit: Visit) -> NewLineUp:
    typed = visit.form(_TypedLineUp)
    return NewLineUp([[id for id in (rubber.first, rubber.second) if id] for rubber in typed.rubbers])


def _page(
    tx: Tx, tie: Match, frame: Frame, back: str, actions: Mapping[str, str], *, manages: bool = False
) -> Page:
    """`actions` has the address of the line-up form of each entry that the reader speaks for."""
    view, rubbers = service.tie_view(tx, tie, actions), rubbers_of(tx, tie)
    card, *played = cards(tx, [tie, *rubbers])
    may_change = manages or not rubbers
    return Page(
        "competition/ties/tie.html",
        frame,
        follows=[event_topic(tie.event_id), play_topic(tie.event_id)],
        tie=view,
        card=card,
        rubbers=played,
        started={rubber.number for rubber in rubbers if rubber.has_started},
        kinds=rubber_names(),
        back=back,
        manages=manages,
        actions=actions if may_change and service.takes_line_ups(tie, rubbers) else {},
    )


@get("/tie/{match_id:str}", guards=[anyone])
@cached
def tie_page(tx: Tx, match_id: FromPath[str]) -> Page:
    tie = tx.find(Match, match_id)
    frame = public_frame(tie.competition.event, tie.competition, "draw")
    return _page(tx, tie, frame, url("bracket_page", tie.competition_id), {})


@get("/manage/ties/{match_id:str}", guards=[organizers])
@rendered
def manage_tie_page(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> Page:
    tie = tx.find(Match, match_id)
    frame = manage_frame(tie.competition.event, tie.competition, visit.actor, "matches")
    actions = {entry: url("save_line_up_form", tie.id, entry) for entry in tie.entry_ids if entry}
    return _page(tx, tie, frame, url("matches_page", tie.competition_id), actions, manages=True)


@post("/manage/ties/{match_id:str}/line-ups/{entry_id:str}", guards=[organizers])
async def save_line_up_form(match_id: FromPath[str], entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.hand_in, match_id, entry_id, _line_up(visit), visit.actor)
    return visit.redirect_back(_("The line-up is in."))


@get("/team/{key:str}/ties/{match_id:str}", guards=[anyone])
@rendered
def squad_tie_page(tx: Tx, key: FromPath[str], match_id: FromPath[str]) -> Page:
    entry, tie = open_link(tx, Entry, key), tx.find(Match, match_id)
    frame = public_frame(tie.competition.event, tie.competition)
    return _page(tx, tie, frame, url("team_page", key), {entry.id: url("hand_in_line_up_form", key, tie.id)})


@post("/team/{key:str}/ties/{match_id:str}", guards=[anyone])
@writing
def hand_in_line_up_form(tx: Tx, key: FromPath[str], match_id: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = open_link(tx, Entry, key)
    service.hand_in(tx, match_id, entry.id, _line_up(visit), holder_of(entry))
    return visit.redirect(url("squad_tie_page", key, match_id), _("The line-up is in."))
