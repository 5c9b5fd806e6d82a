"""The online ladder, an organization's ladder, and seeds taken from one."""

from statistics import fmean

from sqlalchemy import delete, select

from engine.ratings import Ladder
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.organizations import organization_of
from tourney.access.tables import Organization
from tourney.entries.places import is_drawn
from tourney.entries.schemas import Seeds
from tourney.entries.service import entries_of, set_seeds
from tourney.entries.tables import Player
from tourney.events.tables import Competition
from tourney.profiles.cache import in_turn, result_cache
from tourney.profiles.schemas import (
    LadderOrder,
    LadderRowView,
    LadderSeedView,
    LadderSettings,
    LadderSummaryView,
    LadderView,
    NewLadderSeeds,
)
from tourney.profiles.tables import ClubLadder, PlayerClaim, Profile
from tourney.storage.database import Database
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import Actor

ONLINE = "online"


def _online_ladder(tx: Tx, order: LadderOrder) -> LadderView:
    """Private profiles are rated too, but not listed."""
    online = result_cache(tx).online(tx)
    rows = []
    for id, name in tx.execute(
        select(Profile.id, Profile.name).where(Profile.is_public).order_by(Profile.id)
    ):
        if id in online.points:
            row = _row(online.ladder, id, name, id, tx.now.toordinal())
            row.points = online.points[id]
            rows.append(row)
    return LadderView(ONLINE, _("Online ladder"), True, False, _ranked(rows, order))


def ladder_of(tx: Tx, organization_id: str | None) -> ClubLadder | None:
    return tx.scalar(select(ClubLadder).filter_by(organization_id=organization_id))


def read_ladder(tx: Tx, ladder_id: str, order: LadderOrder, by: Actor) -> LadderView:
    if ladder_id == ONLINE:
        return _online_ladder(tx, order)
    kept = tx.find(ClubLadder, ladder_id)
    if not kept.is_public and by.organization_id != kept.organization_id:
        raise not_found()
    if order != "rating":
        raise Impossible(_("Only online play pays points. Order this ladder by rating."), "order")
    ladder, _events = result_cache(tx).club_ladder(tx, kept.organization_id)
    players = (
        select(Player.id, Player.name, Player.club, Profile.id)
        .outerjoin_from(Player, PlayerClaim)
        .outerjoin(Profile, (Profile.id == PlayerClaim.profile_id) & Profile.is_public)
        .where(Player.organization_id == kept.organization_id)
    )
    rows = []
    for id, name, club, profile in tx.execute(players.order_by(Player.id)):
        if ladder.is_rated(id):
            row = _row(ladder, id, name, profile)
            row.player, row.club = id, club
            rows.append(row)
    return LadderView(kept.id, kept.name, kept.is_public, kept.score_share, _ranked(rows, "rating"))


def rating_of(tx: Tx, player: Player) -> int | None:
    """On their club's ladder, if that is public. With no ladder, the one that they came with."""
    kept = ladder_of(tx, player.organization_id)
    if kept is None:
        return player.rating
    ladder, _events = result_cache(tx).club_ladder(tx, player.organization_id)
    return round(ladder.rating(player.id).value) if kept.is_public and ladder.is_rated(player.id) else None


def ladders_for(tx: Tx, by: Actor) -> list[LadderSummaryView]:
    seen = select(ClubLadder).where(ClubLadder.is_public | (ClubLadder.organization_id == by.organization_id))
    kept = tx.scalars(seen.order_by(ClubLadder.name, ClubLadder.id))
    return [
        LadderSummaryView(ONLINE, _("Online ladder"), True, False),
        *(LadderSummaryView(one.id, one.name, one.is_public, one.score_share) for one in kept),
    ]


def _row(ladder: Ladder, id: str, name: str, profile: str | None, period: int | None = None) -> LadderRowView:
    marks, rating = ladder.marks.get(id), ladder.rating(id, period)
    return LadderRowView(
        name=name,
        profile=profile,
        rating=round(rating.value, 2) if ladder.is_rated(id) else None,
        deviation=round(rating.deviation, 2) if ladder.is_rated(id) else None,
        rated_matches=marks[-1].matches if marks else 0,
    )


def _ranked(rows: list[LadderRowView], order: LadderOrder) -> list[LadderRowView]:
    """Those who are level share a rank."""

    def figure(row: LadderRowView) -> float | None:
        return row.rating if order == "rating" else row.points

    rows.sort(key=lambda row: (figure(row) is None, -(figure(row) or 0), -(row.points or 0), row.name))
    firsts: dict[float, int] = {}
    for place, row in enumerate(rows, 1):
        if (value := figure(row)) is not None:
            row.rank = firsts.setdefault(value, place)
    return rows


def keep_ladder(tx: Tx, settings: LadderSettings, by: Actor) -> LadderSummaryView:
    """Start or change the organization's ladder. Earlier events count too."""
    organization = tx.lock(Organization, organization_of(tx, by).id)
    ladder = ladder_of(tx, organization.id) or ClubLadder(organization_id=organization.id)
    ladder.name, ladder.is_public = settings.name.strip(), settings.public
    ladder.score_share = settings.score_share
    return LadderSummaryView(tx.insert(ladder).id, ladder.name, ladder.is_public, ladder.score_share)


def drop_ladder(tx: Tx, by: Actor) -> None:
    tx.execute(delete(ClubLadder).filter_by(organization_id=by.organization_id))


def propose_seeds(tx: Tx, competition_id: str, count: int | None = None) -> list[LadderSeedView]:
    """A team has its players' mean rating. One with no rated player is left to the lot."""
    organization_id = tx.find(Competition, competition_id).event.organization_id
    if ladder_of(tx, organization_id) is None:
        raise NotNow(_("This organization keeps no ladder. Its owner can start one."))
    ladder, _events = result_cache(tx).club_ladder(tx, organization_id)
    proposal = []
    for entry in entries_of(tx, competition_id):
        if entry.status == "accepted":
            players = [member.player_id for member in entry.members]
            is_rated = any(map(ladder.is_rated, players))
            rating = round(fmean(ladder.rating(player).value for player in players), 2) if is_rated else None
            proposal.append(LadderSeedView(entry.id, entry.name, rating, None))
    proposal.sort(key=lambda one: (one.rating is None, -(one.rating or 0)))
    for seed, one in enumerate(proposal[:count], 1):
        one.seed = None if one.rating is None else seed
    return proposal


async def seed_from_ladder(
    db: Database, competition_id: str, seeding: NewLadderSeeds, by: Actor
) -> list[LadderSeedView]:
    """The ratings are read first, so that working them out never holds up a result."""
    proposal = await in_turn(db, db.read(propose_seeds, competition_id, seeding.count))
    await db.write(_apply_seeds, competition_id, proposal, by)
    return proposal


def _apply_seeds(tx: Tx, competition_id: str, proposal: list[LadderSeedView], by: Actor) -> None:
    """The seeds are copied, so no later change of rating moves them. Any others are cleared."""
    competition = tx.lock(Competition, competition_id)
    if is_drawn(competition):
        raise NotNow(_("The draw is made, and keeps its seeds. Take it back to seed again."))
    seeds = {one.entry: one.seed for one in proposal if one.seed}
    if not seeds:
        raise NotNow(_("Nobody in %(name)s has a rating yet. Seed it by hand.", name=competition.name))
    everyone = {entry.id: seeds.get(entry.id) for entry in entries_of(tx, competition_id)}
    set_seeds(tx, competition_id, Seeds(everyone), by)
