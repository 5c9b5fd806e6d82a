"""The organization's players, and erasing an event's contact details."""

from collections import Counter

from litestar import get, post
from litestar.params import FromPath

from engine.refusals import Impossible
from engine.words import _, ngettext
from tourney import merging
from tourney.access.guards import organizers, owners
from tourney.entries import erasure, players
from tourney.entries.listing import Search, listing
from tourney.entries.tables import Player
from tourney.events.frames import manage_frame, organization_frame
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit, rendered


@get("/manage/players", guards=[owners])
@rendered
def players_page(tx: Tx, visit: CurrentVisit, search: Search) -> Page:
    found = listing(tx, players.players_query(visit.actor, search.q.strip()), search)
    return Page(
        "entries/players.html",
        organization_frame(tx, visit.actor, "players"),
        players=found,
        entered=players.entered_in(tx, [player.id for player in found.items]),
        namesakes=Counter(player.name_key for player in found.items),
    )


@post("/manage/players/merge", guards=[owners])
async def merge_players_form(visit: CurrentVisit) -> Reply:
    ids = [id for id in visit.typed.get("players", []) if isinstance(id, str)]

    def merge_all(tx: Tx) -> str:
        ticked = tx.scalars(players.players_query(visit.actor).where(Player.id.in_(ids))).all()
        if len(ticked) < 2:
            raise Impossible(_("Tick two or more rows that are the same person."))
        kept = max(ticked, key=lambda player: len(player.real_name))
        clubs = {player.club for player in ticked} - {""}
        for player in ticked:
            if player is not kept:
                merging.merge_players(tx, kept.id, player.id, visit.actor)
        if len(clubs) > 1:
            return _(
                "They are now one player, %(name)s, with the later club: %(club)s.",
                name=kept.name,
                club=kept.club,
            )
        return _("They are now one player, %(name)s.", name=kept.name)

    return visit.redirect_back(await visit.db.write(merge_all))


@get("/manage/events/{event_id:str}/erasure", guards=[organizers])
@rendered
def erasure_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    return Page("entries/erase.html", manage_frame(event, None, visit.actor, "entries"))


@post("/manage/events/{event_id:str}/erasure", guards=[organizers])
async def erase_contacts_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    done = await visit.db.write(erasure.erase_contacts, event_id, visit.actor)
    return visit.redirect_back(
        ngettext(
            "Erased the details of %(num)s player. Kept for other events: %(kept)s.",
            "Erased the details of %(num)s players. Kept for other events: %(kept)s.",
            done.erased,
            kept=done.kept,
        )
    )
