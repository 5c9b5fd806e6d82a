"""The organization's players, and erasing an event's contact details."""

from collections import Counter

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from engine.refusals import Impossible
from engine.words import _, ngettext
from tourney.access.guards import organizers, owners
from tourney.entries import players
from tourney.entries.listing import ListQuery, PageNumber, listing
from tourney.entries.tables import Player
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.tables import Event
from tourney.profiles import merging
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.shapes import Line
from tourney.web.visit import Visit


def _players(tx: Tx, visit: Visit, search: ListQuery) -> Page:
    found = listing(tx, players.players_query(visit.actor, search.text.strip()), search)
    return Page(
        "entries/players.html",
        organization_frame(tx, visit.actor, "players"),
        players=found,
        entered=players.entered_in(tx, [player.id for player in found.items]),
        namesakes=Counter(player.name_key for player in found.items),
    )


@get("/manage/players", guards=[owners])
async def players_page(
    visit: NamedDependency[Visit], q: FromQuery[Line] = "", page: FromQuery[PageNumber] = 1
) -> Reply:
    return await visit.render(_players, visit, ListQuery(q, page))


@post("/manage/players/merge", guards=[owners])
async def merge_players_form(visit: NamedDependency[Visit]) -> Reply:
    ids = [id for id in (await visit.typed()).get("players", []) if isinstance(id, str)]

    def merge_all(tx: Tx) -> str:
        ticked = tx.scalars(players.players_query(visit.actor).where(Player.id.in_(ids))).all()
        if len(ticked) < 2:
            raise Impossible(_("Tick two or more rows that are the same person."))
        kept = max(ticked, key=lambda player: len(player.name))
        for player in ticked:
            if player is not kept:
                merging.merge_players(tx, kept.id, player.id, visit.actor)
        return kept.name

    return await visit.redirect_back(
        _("They are now one player, %(name)s.", name=await visit.db.write(merge_all))
    )


def _erasure(tx: Tx, visit: Visit, event_id: str) -> Page:
    event = tx.find(Event, event_id)
    return Page("entries/erase.html", manage_frame(event, None, visit.actor, "entries"), event=event)


@get("/manage/events/{event_id:str}/erasure", guards=[organizers])
async def erasure_page(event_id: FromPath[str], visit: NamedDependency[Visit]) -> Reply:
    return await visit.render(_erasure, visit, event_id)


@post("/manage/events/{event_id:str}/erasure", guards=[organizers])
async def erase_contacts_form(event_id: FromPath[str], visit: NamedDependency[Visit]) -> Reply:
    done = await visit.db.write(players.erase_contacts, event_id, visit.actor)
    return await visit.redirect_back(
        ngettext(
            "Erased the details of %(num)s player. Kept for other events: %(kept)s.",
            "Erased the details of %(num)s players. Kept for other events: %(kept)s.",
            done.erased,
            kept=done.kept,
        )
    )


ROUTES = [players_page, merge_players_form, erasure_page, erase_contacts_form]
