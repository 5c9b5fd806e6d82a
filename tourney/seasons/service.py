"""Setting seasons up, and keeping the points of their competitions."""

import asyncio
from contextlib import suppress

from sqlalchemy import func, literal, select

from engine.ratings import points_for
from engine.refusals import Impossible
from engine.words import _
from tourney.competition.standings.service import is_over, overall
from tourney.events.tables import Competition, Event
from tourney.seasons.schemas import NewSeason, SeasonView
from tourney.seasons.tables import Score, Season, SeasonCompetition
from tourney.storage.columns import Version
from tourney.storage.transaction import Tx, event_topic
from tourney.text.refusals import Unavailable
from tourney.web.actor import Actor
from tourney.web.shapes import view_from
from tourney.web.site import Site
from tourney.web.urls import url

SEASONS = "seasons"
"""The topic of any season's settings or stored points."""
_NEVER = -1
_PAUSE_SECONDS = 2


def seasons_for(tx: Tx, actor: Actor) -> list[Season]:
    """Newest first. An organization has its own, and the public all."""
    query = select(Season).order_by(Season.created_at.desc(), Season.name.desc())
    return list(
        tx.scalars(query.filter_by(organization_id=actor.organization_id) if actor.organization_id else query)
    )


def view_of(season: Season, address: str) -> SeasonView:
    weights = {part.competition_id: part.weight for part in season.parts}
    return view_from(SeasonView, season, url=address + url("season_page", season.id), competitions=weights)


def save_season(tx: Tx, season_id: str | None, new: NewSeason, by: Actor) -> Season:
    """With no id it makes one. A new scale works all its points out again."""
    if (new.scale == "typed") != bool(new.points):
        raise Impossible(
            _("Type the points for each place only with your own scale, and then at least one."), "points"
        )
    if new.drop_worst and new.count_best:
        raise Impossible(_("Either drop the worst results or count the best, not both."), "count_best")
    ours = (
        select(Competition.id)
        .join(Event)
        .where(Event.organization_id == by.organization_id, ~Event.is_rehearsal)
    )
    if set(tx.scalars(ours.where(Competition.id.in_(new.competitions)))) != new.competitions.keys():
        raise Impossible(_("Choose competitions of your own organization."), "competitions")
    season = (
        tx.lock(Season, season_id)
        if season_id
        else Season(organization_id=by.organization_id, created_at=tx.now)
    )
    kept = (
        {part.competition_id: part for part in season.parts}
        if (season.scale, season.points) == (new.scale, new.points)
        else {}
    )
    season.parts = [
        kept.get(id) or SeasonCompetition(competition_id=id, scored_for=_NEVER) for id in new.competitions
    ]
    for part in season.parts:
        part.weight = new.competitions[part.competition_id]
    for name, value in new.given().items():
        if name != "competitions":
            setattr(season, name, value)
    tx.touch(SEASONS)
    return tx.insert(season)


def delete_season(tx: Tx, season_id: str) -> None:
    tx.delete(tx.lock(Season, season_id))
    tx.touch(SEASONS)


def scores_of(tx: Tx, part: SeasonCompetition, version: int) -> list[Score] | None:
    """The stored ones, unless its event has changed since. None until it is over."""
    competition, season = part.competition, part.season
    if part.scored_for == version or (part.scored_for is None and competition.keeps_its_table):
        return part.scores
    if not is_over(tx, competition):
        return None
    rows = overall(tx, competition)
    return [
        Score(row.entry, row.rank, points_for(season.scale, row.rank, len(rows), season.points))
        for row in rows
        if not row.never_came and row.status != "disqualified"
    ]


def _outdated(tx: Tx) -> list[tuple[str, int, list[Score] | None]]:
    version = func.coalesce(Version.number, 0)
    parts = (
        select(SeasonCompetition, version)
        .join(Competition)
        .outerjoin(Version, Version.topic == literal(event_topic("")) + Competition.event_id)
    )
    is_ours = SeasonCompetition.scored_for.is_not(None) | ~Competition.keeps_its_table
    found = tx.execute(parts.where(is_ours, func.coalesce(SeasonCompetition.scored_for, _NEVER) != version))
    return [(part.id, number, scores_of(tx, part, number)) for part, number in found.all()]


def _store(tx: Tx, outdated: list[tuple[str, int, list[Score] | None]], seen: dict[str, int]) -> None:
    for id, version, scores in outdated if tx.versions(seen) == seen else ():
        if part := tx.get(SeasonCompetition, id):
            if part.scores != scores:
                tx.touch(SEASONS)
            part.scores, part.scored_for = scores, version


async def store_points(site: Site) -> None:
    """A table never waits for this: it works out for itself what is not stored yet."""
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        with suppress(Unavailable):
            outdated, seen = await site.db.read(lambda tx: (_outdated(tx), tx.versions([SEASONS])))
            if outdated:
                await site.db.write(_store, outdated, seen)
