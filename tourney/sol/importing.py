"""Importing a file that has been read and checked. Doing it again adds only what is new."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from sqlalchemy import delete, select

from engine.words import _
from tourney.access.tables import Organization
from tourney.competition import lifecycle
from tourney.entries.tables import Entry, Player
from tourney.events.schemas import NewEvent
from tourney.events.tables import Competition, Event, Stage
from tourney.seasons.service import SEASONS
from tourney.seasons.tables import Season, SeasonCompetition
from tourney.sol import identities
from tourney.sol.events import EventWriter, has_gone_on_here, new_competition
from tourney.sol.people import take_people
from tourney.sol.shapes import SolFile, Tourney
from tourney.sol.tables import SolIdentity
from tourney.storage.database import Database
from tourney.storage.transaction import EVENTS, Tx, batches
from tourney.web.actor import Actor

_MATCHES_AT_ONCE = 2000


class SolImportView(Struct):
    """What is added. `doubtful` are new players who have the name of one who is here: merge those who are."""

    players: int = 0
    seasons: int = 0
    events: int = 0
    matches: int = 0
    updated: int = 0
    """Events that were unfinished, and that the file brings further on."""
    already: int = 0
    doubtful: list[str] = []
    notes: list[str] = []


class Plan(Struct):
    view: SolImportView
    player_ids: list[str]
    season_ids: list[str]
    tourneys: list[Tourney]


def take_header(tx: Tx, file: SolFile, by: Actor) -> Plan:
    """Writes the players and the seasons, and says which tourneys are wanted."""
    organization = tx.lock(Organization, by.organization_id or "").id
    known = identities.known(tx, organization)
    people = take_people(tx, file, known, organization)
    plan = Plan(SolImportView(players=people.new, doubtful=people.doubtful), people.ids, [], [])
    for one in file.header.championships:
        if one.guid not in known:
            season = Season(
                organization_id=organization,
                name=one.description[:120],
                scale=one.prizes,
                drop_worst=min(1000, one.skipworstprizes),
                count_by="order",
                created_at=tx.now,
            )
            tx.add(SolIdentity(organization_id=organization, guid=one.guid, season_id=tx.insert(season).id))
            known[one.guid] = (season.id, 0)
            plan.view.seasons += 1
            tx.touch(SEASONS)
        plan.season_ids.append(known[one.guid][0])
    for tourney in file.tourneys:
        id, progress = known.get(tourney.guid, (None, -1))
        if tourney.progress <= progress:
            plan.view.already += 1
        elif id and has_gone_on_here(tx, tx.find(Competition, id)):
            plan.view.notes.append(
                _(
                    "%(name)s has gone on here, so the file's later results are left out.",
                    name=tourney.description,
                )
            )
        else:
            plan.tourneys.append(tourney)
            plan.view.updated += id is not None
            plan.view.events += id is None
            plan.view.matches += sum(bool(one.competitor2) for one in tourney.matches)
    return plan


def _take_tourneys(tx: Tx, plan: Plan, tourneys: Sequence[Tourney], by: Actor) -> None:
    ours = {"organization_id": tx.lock(Organization, by.organization_id or "").id}
    wanted = sorted(
        {
            plan.player_ids[number - 1]
            for one in tourneys
            for entry in one.competitors
            for number in entry.players
        }
    )
    players = {
        one.id: one
        for batch in batches(wanted)
        for one in tx.scalars(select(Player).where(Player.id.in_(batch)))
    }
    latest = tx.scalar(select(Event).filter_by(**ours).order_by(Event.created_at.desc()).limit(1))
    like = (
        NewEvent(name="", timezone=latest.timezone, currency=latest.currency) if latest else NewEvent(name="")
    )
    seen = select(SolIdentity).filter_by(**ours).where(SolIdentity.guid.in_(one.guid for one in tourneys))
    known = {one.guid: one for one in tx.scalars(seen)}
    for tourney in tourneys:
        identity, season_id = known.get(tourney.guid), plan.season_ids[tourney.championship - 1]
        if identity is None:
            competition = new_competition(tx, tourney, like, by)
            identity = known[tourney.guid] = SolIdentity(
                guid=tourney.guid, competition_id=competition.id, **ours
            )
            tx.add(identity)
        else:
            competition = tx.lock(Competition, identity.competition_id or "")
            if identity.progress >= tourney.progress or has_gone_on_here(tx, competition):
                continue
            for kind in (Stage, Entry):
                tx.execute(delete(kind).filter_by(competition_id=competition.id))
            tx.execute(
                delete(SeasonCompetition).filter_by(competition_id=competition.id, season_id=season_id)
            )
        identity.progress = tourney.progress
        scores = EventWriter(
            tx, competition, tourney, lambda number: players[plan.player_ids[number - 1]]
        ).write()
        tx.add(SeasonCompetition(season_id=season_id, competition_id=competition.id, scores=scores))
        if not tourney.prized:
            lifecycle.settle(tx, competition, by, downstream="keep")
    tx.touch(EVENTS, SEASONS)


async def import_sol(
    db: Database, file: SolFile, by: Actor, progress: Callable[[int, int], object]
) -> SolImportView:
    """A few events to a transaction, so that scoring goes on meanwhile. If it is cut short, run it again."""
    plan = await db.write(take_header, file, by)
    batch: list[Tourney] = []
    for done, tourney in enumerate(plan.tourneys, 1):
        batch.append(tourney)
        if sum(10 + len(one.matches) for one in batch) > _MATCHES_AT_ONCE or done == len(plan.tourneys):
            await db.write(_take_tourneys, plan, batch, by)
            batch = []
            progress(done, len(plan.tourneys))
    return plan.view
