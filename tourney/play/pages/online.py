"""The organizer's switch for online play, and a player's way to their seat."""

from litestar import get, post
from litestar.params import FromPath

from engine.rules import rule_set
from engine.words import _
from tourney.access.guards import anyone, organizers
from tourney.access.links import open_link
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition
from tourney.play import online
from tourney.play.identity import browser_token, go_to_room, occupant
from tourney.play.schemas import NewMatchSeat, OnlineStages
from tourney.play.seats import names_of
from tourney.storage.transaction import Tx
from tourney.web.handlers import rendered
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit


@get("/manage/competitions/{competition_id:str}/online", guards=[organizers])
@rendered
def online_play_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    competition = tx.find(Competition, competition_id)
    return Page(
        "play/online.html",
        manage_frame(competition.event, competition, visit.actor, "settings", live=True),
        stages=[(stage, _(rule_set(stage.rules).title)) for stage in competition.stages],
        online=online.online_stages(tx, competition.id),
        rooms=[
            (room, title_of(room.match), names_of(tx, room))
            for room in online.open_rooms(tx, competition)
            if room.match
        ],
    )


@post("/manage/competitions/{competition_id:str}/online", guards=[organizers])
async def set_online_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(
        online.set_online, competition_id, (await visit.form(OnlineStages)).stages, visit.actor
    )
    return await visit.redirect_back(_("Saved."))


@post("/team/{key:str}/seats", guards=[anyone])
async def take_match_seat_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = await visit.db.read(open_link, Entry, key)
    sent, player = await visit.form(NewMatchSeat), await occupant(visit, browser_token(visit))
    return go_to_room(visit, await visit.db.write(online.sit, entry.id, sent, player), player)


ROUTES = [online_play_page, set_online_form, take_match_seat_form]
