"""Seeds from a season's table, or from the ratings that a sheet gave."""

from collections import defaultdict

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.entries.schemas import Seeds
from tourney.entries.service import entries_of, set_seeds
from tourney.events.tables import Competition
from tourney.seasons.schemas import NewSeasonSeeds
from tourney.seasons.table import table_of
from tourney.seasons.tables import Season
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

BY_RATING = "rating"


def seed(tx: Tx, competition_id: str, new: NewSeasonSeeds, by: Actor) -> None:
    """A team has the sum of its players' best totals. Those with none are left to the lot."""
    competition = tx.lock(Competition, competition_id)
    entries = [entry for entry in entries_of(tx, competition_id) if entry.left_at is None]
    if new.season == BY_RATING:
        ratings = {entry.id: entry.answers.get("Rating", "") for entry in entries}
        strength = {id: float(rating) for id, rating in ratings.items() if rating.isdecimal()}
    else:
        season = tx.get(Season, new.season)
        if season is None or season.organization_id != competition.event.organization_id:
            raise Impossible(_("Choose one of your organization's seasons."), "season")
        best: dict[str, float] = defaultdict(float)
        for row in table_of(tx, season).items:
            for player in row.players:
                best[player.id] = max(best[player.id], row.total - row.rank / 10**6)
        strength = {entry.id: sum(best[player.id] for player in entry.players) for entry in entries}
    order = sorted(filter(strength.get, strength), key=lambda id: -strength[id])[: new.count]
    if not order:
        raise NotNow(_("None of these entries has a place there, so the seeds stay as they are."), "season")
    seeds: dict[str, int | None] = dict.fromkeys(entry.id for entry in entries)
    set_seeds(tx, competition_id, Seeds(seeds | {id: place for place, id in enumerate(order, 1)}), by)
