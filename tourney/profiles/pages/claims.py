"""Claiming a record through a team's private link, and undoing a claim."""

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access.actors import holder_of
from tourney.access.guards import anyone, owners
from tourney.access.links import open_link
from tourney.entries.tables import Entry
from tourney.events.frames import public_frame
from tourney.profiles import claims
from tourney.profiles.identity import key_of
from tourney.profiles.schemas import LONGEST_NAME, NewPlayerClaim
from tourney.profiles.service import find_profile
from tourney.storage.transaction import Tx
from tourney.web.handlers import rendered
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit


@get("/team/{key:str}/record", guards=[anyone])
@rendered
def claim_page(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Page:
    entry = open_link(tx, Entry, key)
    return Page(
        "profiles/claim.html",
        public_frame(entry.competition.event, entry.competition),
        entry=entry,
        key=key,
        profile=find_profile(tx, key_of(visit)),
        claimants=claims.claimants(tx, [player.id for player in entry.players]),
        longest=LONGEST_NAME,
    )


@post("/team/{key:str}/record", guards=[anyone])
async def claim_player_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    data = await visit.form(NewPlayerClaim)

    def command(tx: Tx) -> str:
        entry = open_link(tx, Entry, key)
        return claims.claim_player(tx, entry.id, data.player, key_of(visit), holder_of(entry)).name

    return visit.redirect(
        url("own_profile_page"),
        _("The matches of %(name)s are now on your profile.", name=await visit.db.write(command)),
    )


@post("/me/claims/{player_id:str}/removal", guards=[anyone])
async def give_up_player_claim_form(player_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.give_up_claim, key_of(visit), player_id)
    return visit.redirect(url("own_profile_page"), _("That record is no longer on your profile."))


@post("/manage/players/{player_id:str}/claim/removal", guards=[owners])
async def undo_player_claim_form(player_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.undo_claim, player_id, visit.actor)
    return await visit.redirect_back(
        _("The claim is undone. If the team's link has leaked, give the team a new one.")
    )
