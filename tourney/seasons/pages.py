"""Seasons and players for anyone, and setting a season up."""

import re
from collections import Counter
from dataclasses import replace

from litestar import get, post
from litestar.params import FromPath
from markupsafe import Markup
from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from engine.words import _
from tourney.access.guards import anyone, organizers, owners
from tourney.entries.listing import Search, page_of
from tourney.entries.tables import name_key
from tourney.events.frames import organization_frame
from tourney.events.tables import Competition, Event
from tourney.profiles.cache import in_turn
from tourney.seasons import seeding, service
from tourney.seasons.careers import career_of
from tourney.seasons.schemas import NewSeason, NewSeasonSeeds, SeasonRowView
from tourney.seasons.service import SEASONS
from tourney.seasons.table import table_of, title_of
from tourney.seasons.tables import Season
from tourney.storage.transaction import EVENTS, Tx
from tourney.web.actor import STRANGER
from tourney.web.page import Frame, Link, Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, cached, rendered


def _frame(title: str) -> Frame:
    return Frame(
        title=title,
        wide=True,
        links=[Link(_("Seasons"), url("seasons_page")), Link(_("Front page"), url("front_page"))],
    )


@get("/seasons", guards=[anyone])
@cached
def seasons_page(tx: Tx) -> Page:
    return Page(
        "seasons/list.html",
        _frame("Tourney"),
        [SEASONS],
        seasons=service.seasons_for(tx, STRANGER),
        manages=False,
    )


@get("/seasons/{season_id:str}", guards=[anyone])
@cached
def season_page(tx: Tx, season_id: FromPath[str], search: Search) -> Page:
    season = tx.find(Season, season_id)
    table, sought = table_of(tx, season), name_key(search.q.strip())
    rows = [
        row for row in table.items if not sought or any(sought in name_key(one.name) for one in row.players)
    ]
    names = Counter({one.id: one.name for row in table.items for one in row.players}.values())
    return Page(
        "seasons/table.html",
        _frame(season.name),
        [SEASONS, EVENTS],
        season=season,
        table=table,
        rows=page_of(rows, search),
        namesakes={name for name, count in names.items() if count > 1},
        result_cells=_result_cells,
    )


def _result_cells(row: SeasonRowView, competitions: list[str]) -> Markup:
    """Only figures, and thousands of them, so they are not left to the template."""
    cells = (row.results.get(id) for id in competitions)
    figures = (
        "" if one is None else f"<s>{one.points:.10g}</s>" if one.dropped else f"{one.points:.10g}"
        for one in cells
    )
    return Markup("".join(f'<td class="number">{figure}</td>' for figure in figures))


@get("/p/{player_id:str}", guards=[anyone])
async def player_page(player_id: FromPath[str], visit: CurrentVisit) -> Reply:
    def build(tx: Tx) -> Page:
        return Page(
            "seasons/player.html", replace(_frame("Tourney"), wide=False), career=career_of(tx, player_id)
        )

    return await in_turn(visit.db, visit.render(build))


@get("/manage/seasons", guards=[owners])
@rendered
def manage_seasons_page(tx: Tx, visit: CurrentVisit) -> Page:
    frame = organization_frame(tx, visit.actor, "events")
    return Page("seasons/list.html", frame, seasons=service.seasons_for(tx, visit.actor), manages=True)


@post("/manage/seasons", guards=[owners])
async def add_season_form(visit: CurrentVisit) -> Reply:
    season = await visit.db.write(service.save_season, None, visit.form(NewSeason), visit.actor)
    return visit.redirect(url("season_settings_page", season.id))


@get("/manage/seasons/{season_id:str}", guards=[owners])
@rendered
def season_settings_page(tx: Tx, season_id: FromPath[str], visit: CurrentVisit) -> Page:
    season = tx.find(Season, season_id)
    ours = (
        select(Competition)
        .join(Event)
        .where(Event.organization_id == season.organization_id, ~Event.is_rehearsal)
    )
    found = tx.scalars(
        ours.options(contains_eager(Competition.event)).order_by(Event.created_at.desc(), Competition.number)
    )
    return Page(
        "seasons/settings.html",
        organization_frame(tx, visit.actor, "events"),
        season=season,
        weights={part.competition_id: part.weight for part in season.parts},
        titles={one.id: title_of(one) for one in found},
    )


@post("/manage/seasons/{season_id:str}", guards=[owners])
async def save_season_form(season_id: FromPath[str], visit: CurrentVisit) -> Reply:
    points = re.findall(r"[^\s,;]+", visit.text("points")) if visit.text("scale") == "typed" else []
    new = visit.form(NewSeason, points=points)
    if added := visit.text("added"):
        new.competitions.setdefault(added[:64], 1.0)
    await visit.db.write(service.save_season, season_id, new, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/seasons/{season_id:str}/deletion", guards=[owners])
async def delete_season_form(season_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.delete_season, season_id)
    return visit.redirect(url("manage_seasons_page"))


@post("/manage/competitions/{competition_id:str}/season-seeds", guards=[organizers])
async def seed_from_season_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(seeding.seed, competition_id, visit.form(NewSeasonSeeds), visit.actor)
    return visit.redirect_back(_("The seeds are saved."))
