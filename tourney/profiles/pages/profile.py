"""A profile, and its claims to an organization's players."""

from litestar import get, post
from litestar.params import FromPath

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actors import holder_of
from tourney.access.guards import anyone, owners
from tourney.access.links import open_link
from tourney.entries.tables import Entry
from tourney.events.addresses import sender_of
from tourney.events.frames import public_frame
from tourney.play import erasure
from tourney.profiles import claims, service
from tourney.profiles.cache import in_turn
from tourney.profiles.chart import chart_of
from tourney.profiles.identity import frame, key_of, remember
from tourney.profiles.records import public_record, record_of
from tourney.profiles.schemas import (
    LONGEST_NAME,
    NewPlayerClaim,
    NewProfile,
    ProfileChanges,
)
from tourney.profiles.service import find_profile
from tourney.profiles.tables import Profile
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotFound
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered, writing


@get("/me", guards=[anyone])
async def own_profile_page(visit: CurrentVisit) -> Reply:
    key = key_of(visit) or ""

    def build(tx: Tx) -> Page:
        profile = service.find_profile(tx, key)
        if profile is None:
            return Page("profiles/new.html", frame(visit, "me"), longest=LONGEST_NAME)
        return Page(
            "profiles/own.html",
            frame(visit, "me"),
            record=record_of(tx, profile),
            chart_of=chart_of,
            claims=claims.claims_of(tx, profile.id),
            link=service.private_link(visit.address, key),
            longest=LONGEST_NAME,
        )

    # Sent again on each visit, so that it never runs out for someone who plays.
    return remember(visit, await in_turn(visit.db, visit.render(build)), key)


@get("/profiles/{profile_id:str}", guards=[anyone])
async def profile_page(profile_id: FromPath[str], visit: CurrentVisit) -> Reply:
    def build(tx: Tx) -> Page:
        return Page(
            "profiles/public.html", frame(visit), record=public_record(tx, profile_id), chart_of=chart_of
        )

    return await in_turn(visit.db, visit.render(build))


@post("/me", guards=[anyone])
async def create_profile_form(visit: CurrentVisit) -> Reply:
    new = visit.form(NewProfile)
    if await visit.db.read(service.find_profile, key_of(visit)):
        raise NotNow(_("This device already has a profile. Sign out of it to make another."))
    made = await visit.db.write(
        service.create_profile, new, (await visit.db.read(sender_of, visit)).address, visit.address
    )
    return remember(visit, visit.redirect_back(_("Your profile is ready.")), made.key)


@post("/me/settings", guards=[anyone])
async def change_profile_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(service.change_profile, key_of(visit), visit.form(ProfileChanges))
    return visit.redirect(url("own_profile_page"), _("Saved."))


@post("/me/key", guards=[anyone])
async def replace_profile_key_form(visit: CurrentVisit) -> Reply:
    made = await visit.db.write(service.replace_key, key_of(visit), visit.address)
    return remember(
        visit,
        visit.redirect(url("own_profile_page"), _("You have a new link. The old one no longer works.")),
        made.key,
    )


@post("/me/sign-out", guards=[anyone])
async def forget_profile_form(visit: CurrentVisit) -> Reply:
    return remember(
        visit, visit.redirect(url("own_profile_page"), _("This device has forgotten your profile.")), ""
    )


@post("/me/deletion", guards=[anyone])
async def delete_profile_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(erasure.delete_profile, key_of(visit))
    return remember(visit, visit.redirect(url("own_profile_page"), _("Your profile is deleted.")), "")


def _linked(tx: Tx, key: str) -> Profile:
    profile = service.find_profile(tx, key)
    if profile is None:
        raise NotFound(_("This link no longer opens a profile. Get the new one on a device that has it."))
    return profile


@get("/me/link/{key:str}", guards=[anyone])
@rendered
def profile_link_page(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Page:
    """It asks first, because following a link must not replace the profile that a device has."""
    profile, present = _linked(tx, key), service.find_profile(tx, key_of(visit))
    replaced = present.name if present and present is not profile else None
    return Page("profiles/link.html", frame(visit, "me"), name=profile.name, replaced=replaced, key=key)


@post("/me/link/{key:str}", guards=[anyone])
async def use_profile_link_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.read(_linked, key)
    return remember(
        visit, visit.redirect(url("own_profile_page"), _("This device now has your profile.")), key
    )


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
@writing
def claim_player_form(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry, player = open_link(tx, Entry, key), visit.form(NewPlayerClaim).player
    name = claims.claim_player(tx, entry.id, player, key_of(visit), holder_of(entry)).name
    return visit.redirect(
        url("own_profile_page"), _("The matches of %(name)s are now on your profile.", name=name)
    )


@post("/me/claims/{player_id:str}/removal", guards=[anyone])
async def give_up_player_claim_form(player_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.give_up_claim, key_of(visit), player_id)
    return visit.redirect(url("own_profile_page"), _("That record is no longer on your profile."))


@post("/manage/players/{player_id:str}/claim/removal", guards=[owners])
async def undo_player_claim_form(player_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(claims.undo_claim, player_id, visit.actor)
    return visit.redirect_back(
        _("The claim is undone. If the team's link has leaked, give the team a new one.")
    )
