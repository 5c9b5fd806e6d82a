"""The lobby, a room, its replay, and the way to an online match."""

from litestar import get, post
from litestar.background_tasks import BackgroundTask
from litestar.params import FromPath
from msgspec import to_builtins

from engine.match import length_in_words
from engine.physics import table_for
from engine.rules import rule_set
from engine.words import _
from tourney.access.guards import anyone, organizers
from tourney.access.links import open_link
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry
from tourney.events.addresses import sender_of
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition
from tourney.play import lobby, online, queue, rooms, worker
from tourney.play.clocks import table_of
from tourney.play.identity import (
    browser_token,
    casual_play,
    current_view,
    go_to_room,
    keep_watching,
    occupant,
    watched_entry,
)
from tourney.play.referee import room_topic
from tourney.play.schemas import NewMatchSeat, NewRematch, NewRoomBots, NewSeat, OnlineStages, RoomView
from tourney.play.seats import held, names_of
from tourney.play.tables import OPEN, Room
from tourney.play.views import verdict
from tourney.profiles import identity as profiles
from tourney.storage.transaction import Tx
from tourney.text.refusals import Unavailable
from tourney.web.page import Frame, Link, Page, live_url
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered

_GAMES_LISTED = 6


def play_frame() -> Frame:
    tabs = [Link(_("Play"), url("lobby_page"), current=True), *profiles.tabs()]
    return Frame(
        tabs=tabs,
        links=[Link(_("How to play"), url("how_to_play_page")), Link(_("Front page"), url("front_page"))],
    )


@get("/play", guards=[anyone])
async def lobby_page(visit: CurrentVisit) -> Reply:
    def build(tx: Tx) -> Page:
        token, rules = browser_token(visit), rule_set("classic")
        yours = rooms.rooms_of(tx, token, _GAMES_LISTED) if token else []
        profile = profiles.who_is_playing(tx, visit.request)
        known_as = (seat.name for room in yours for seat in held(room, token) if seat.name)
        return Page(
            "play/lobby.html",
            play_frame(),
            on_offer=lobby.on_offer(),
            levels=lobby.levels(),
            poster=to_builtins(table_for(rules, rules.opening())),
            name=profile[1] if profile else next(known_as, ""),
            yours=[_listed(tx, room) for room in yours],
            watched=watched_entry(tx, visit),
        )

    return keep_watching(visit, await visit.render(build))


def _listed(tx: Tx, room: Room) -> dict[str, object]:
    names = names_of(tx, room)
    return {
        "id": room.id,
        "title": _(rule_set(room.terms.rules).title),
        "sides": names.sides,
        "is_open": room.status in OPEN,
        "verdict": verdict(room, names),
    }


@post("/play", guards=[anyone, casual_play])
async def start_game_form(visit: CurrentVisit) -> Reply:
    new, host = visit.form(lobby.LobbyForm).room(), await occupant(visit, browser_token(visit))
    sender = await visit.db.read(sender_of, visit)
    return go_to_room(visit, await visit.db.write(rooms.open_room, new, [host] * new.seats, sender), host)


@get("/play/help", guards=[anyone])
@rendered
def how_to_play_page(tx: Tx) -> Page:
    return Page("play/help.html", play_frame(), on_offer=lobby.on_offer())


@get("/play/{room_id:str}", guards=[anyone])
async def room_page(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    token = browser_token(visit)
    seq = await visit.db.read(lambda tx: tx.find(Room, room_id).seq)
    view = await current_view(visit, room_id, token, after=seq - 1)
    reply = await visit.render(
        _room_page, visit, view, token, "waiting" if view.status == "waiting" else "table"
    )
    if view.yours and view.status == "playing" and (view.match or visit.site.settings.play):
        reply.background = BackgroundTask(_warm_up, visit)
    return reply


async def _warm_up(visit: Visit) -> None:
    """The simulator loads while the player takes aim."""
    try:
        await queue.compute(visit.site.workers, 1, worker.get_ready)
    except Unavailable:
        return  # It is at work already.


@get("/play/{room_id:str}/replay", guards=[anyone])
async def replay_page(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    view = await current_view(visit, room_id, browser_token(visit))
    if view.status == "waiting" or not (view.discs or view.seq):
        return visit.redirect(url("room_page", room_id))
    return await visit.render(_room_page, visit, view, None, "replay")


def _room_page(tx: Tx, visit: Visit, view: RoomView, token: str | None, kind: str) -> Page:
    room = tx.find(Room, view.id)
    urls = {
        "page": url("room_page", room.id),
        "room": url("read_room", room.id),
        "shots": url("shoot", room.id),
        "guides": url("guide_shot", room.id),
        "live": live_url({room_topic(room.id): view.version}),
    }
    setup = {"room": view, "table": table_of(room), "token": token if view.yours else None, "urls": urls}
    return Page(
        f"play/{kind}.html",
        play_frame(),
        room=view,
        address=visit.address,
        setup=to_builtins(setup),
        title=_(rule_set(view.rules).title),
        length=length_in_words(room.terms),
        levels=lobby.levels(),
        home=url("bracket_page", room.match.competition_id) if room.match else url("lobby_page"),
        watched=None if room.match else watched_entry(tx, visit),
    )


@get("/play/{room_id:str}/join/{key:str}", guards=[anyone])
async def room_invitation_page(room_id: FromPath[str], key: FromPath[str], visit: CurrentVisit) -> Reply:
    view = await current_view(visit, room_id, browser_token(visit))
    if view.status != "waiting" or any(view.seats[seat].taken for seat in view.yours):
        return visit.redirect(url("room_page", room_id))

    def build(tx: Tx) -> Page:
        rooms.check_invitation(tx.find(Room, room_id), key)
        page, profile = _room_page(tx, visit, view, None, "join"), profiles.who_is_playing(tx, visit.request)
        page.shown.update(key=key, name=profile[1] if profile else "")
        return page

    return await visit.render(build)


@post("/play/{room_id:str}/seats", guards=[anyone, casual_play])
async def take_seat_form(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    sent, guest = visit.form(NewSeat), await occupant(visit, browser_token(visit))
    return go_to_room(visit, await visit.db.write(rooms.claim, room_id, sent, guest), guest)


@post("/play/{room_id:str}/bots", guards=[anyone, casual_play])
async def add_bots_form(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(rooms.fill_with_bots, room_id, visit.form(NewRoomBots).level, _token(visit))
    return visit.redirect(url("room_page", room_id))


@post("/play/{room_id:str}/departure", guards=[anyone])
async def leave_room_form(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    left = await visit.db.write(rooms.leave, room_id, _token(visit))
    return visit.redirect(
        url("room_page", room_id) if left.status == "finished" or left.match_id else url("lobby_page")
    )


@post("/play/{room_id:str}/rematch", guards=[anyone, casual_play])
async def rematch_form(room_id: FromPath[str], visit: CurrentVisit) -> Reply:
    level, asker = visit.form(NewRematch).level, await occupant(visit, _token(visit))
    again = await visit.db.write(rooms.rematch, room_id, level, asker.token, asker)
    return visit.redirect(url("room_page", again.id))


def _token(visit: Visit) -> str:
    """A browser without one is told that it has no seat, and is not sent to the organizers' sign-in."""
    return browser_token(visit) or rooms.new_token()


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
    await visit.db.write(online.set_online, competition_id, visit.form(OnlineStages).stages, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/team/{key:str}/seats", guards=[anyone])
async def take_match_seat_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = await visit.db.read(open_link, Entry, key)
    sent, player = visit.form(NewMatchSeat), await occupant(visit, browser_token(visit))
    return go_to_room(visit, await visit.db.write(online.sit, entry.id, sent, player), player)
