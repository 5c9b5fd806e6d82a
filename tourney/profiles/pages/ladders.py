"""The ladders, and seeding a competition from one."""

from math import ceil

from litestar import get, post
from litestar.params import FromPath, FromQuery

from engine.words import _
from tourney.access.guards import anyone, organizers, owners
from tourney.access.organizations import organization_of
from tourney.entries.listing import Search
from tourney.entries.places import is_drawn
from tourney.entries.replies import desk_page
from tourney.entries.tables import name_key
from tourney.events.frames import organization_frame
from tourney.events.tables import Competition
from tourney.profiles import claims, ladders
from tourney.profiles.cache import in_turn
from tourney.profiles.identity import frame, key_of
from tourney.profiles.schemas import (
    LadderOrder,
    LadderSettings,
    NewLadderSeeds,
)
from tourney.profiles.service import find_profile
from tourney.storage.transaction import Tx
from tourney.web.page import Link, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered

ON_A_PAGE = 100


@get(["/ladders", "/ladders/{ladder:str}"], guards=[anyone])
async def ladder_page(
    visit: CurrentVisit,
    search: Search,
    ladder: FromPath[str] = ladders.ONLINE,
    order: FromQuery[LadderOrder] = "rating",
) -> Reply:
    def build(tx: Tx) -> Page:
        view, sought = ladders.read_ladder(tx, ladder, order, visit.actor), name_key(search.q.strip())
        rows = [row for row in view.items if not sought or sought in name_key(f"{row.name} {row.club}")]
        pages = max(1, ceil(len(rows) / ON_A_PAGE))
        shown = min(search.page, pages)
        own = find_profile(tx, key_of(visit))
        choices = ladders.ladders_for(tx, visit.actor)
        return Page(
            "profiles/ladder.html",
            frame(visit, "ladders"),
            ladder=view,
            is_online=ladder == ladders.ONLINE,
            choices=[Link(one.name, url("ladder_page", one.id), one.id == ladder) for one in choices],
            rows=rows[(shown - 1) * ON_A_PAGE : shown * ON_A_PAGE],
            own=own,
            order=order,
            q=search.q,
            page=shown,
            pages=pages,
        )

    return await in_turn(visit.db, visit.render(build))


@get("/manage/ladder", guards=[owners])
@rendered
def ladder_settings_page(tx: Tx, visit: CurrentVisit) -> Page:
    return Page(
        "profiles/manage.html",
        organization_frame(tx, visit.actor, "ladder"),
        organization=organization_of(tx, visit.actor),
        ladder=ladders.ladder_of(tx, visit.actor.organization_id),
        claims=claims.claims_in(tx, visit.actor),
    )


@post("/manage/ladder", guards=[owners])
async def keep_ladder_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(ladders.keep_ladder, visit.form(LadderSettings), visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/ladder/removal", guards=[owners])
async def drop_ladder_form(visit: CurrentVisit) -> Reply:
    await visit.db.write(ladders.drop_ladder, visit.actor)
    return visit.redirect_back(_("You no longer keep a ladder. No result was lost."))


@get("/manage/competitions/{competition_id:str}/ladder-seeds", guards=[organizers])
async def ladder_seeds_page(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    def build(tx: Tx) -> Page:
        competition = tx.find(Competition, competition_id)
        ladder = ladders.ladder_of(tx, competition.event.organization_id)
        proposal = ladders.propose_seeds(tx, competition_id) if ladder else []
        return desk_page(
            "profiles/seeds.html",
            visit,
            competition,
            ladder=ladder,
            rated=[one for one in proposal if one.seed],
            unrated=sum(one.seed is None for one in proposal),
            is_drawn=is_drawn(competition),
        )

    return await in_turn(visit.db, visit.render(build))


@post("/manage/competitions/{competition_id:str}/ladder-seeds", guards=[organizers])
async def seed_from_ladder_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await ladders.seed_from_ladder(visit.db, competition_id, visit.form(NewLadderSeeds), visit.actor)
    return visit.redirect(url("seeds_page", competition_id), _("The seeds now follow the ladder."))
