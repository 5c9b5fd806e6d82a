"""One player's events, places and head-to-head records."""

from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import aliased

from engine.words import _
from tourney.competition.matches.tables import Match, Side
from tourney.competition.standings.service import is_over, overall
from tourney.entries.tables import Entry, Member, Player
from tourney.profiles.ladders import rating_of
from tourney.seasons.schemas import CareerView, PlayerEventView, RivalView, SeasonPlayerView
from tourney.seasons.table import title_of
from tourney.storage.transaction import Tx, batches
from tourney.text.refusals import NotFound
from tourney.web.shapes import view_from


def career_of(tx: Tx, player_id: str) -> CareerView:
    """Someone who has not consented to be named has none, nor has one who is in no public entry."""
    player = tx.find(Player, player_id)
    entries = tx.scalars(
        select(Entry).join(Member).where(Member.player_id == player.id, Entry.is_public)
    ).all()
    if player.consent == "no" or player.rehearsal_id or not (entries or player.rating):
        raise NotFound(_("This player has no public page."))
    events = [_event(tx, entry, player) for entry in entries]
    events.sort(key=lambda event: event.date or date.max, reverse=True)
    return CareerView(view_from(SeasonPlayerView, player), rating_of(tx, player), events, _rivals(tx, player))


def _event(tx: Tx, entry: Entry, player: Player) -> PlayerEventView:
    competition = entry.competition
    rows = overall(tx, competition) if is_over(tx, competition) else []
    place = next((row.rank for row in rows if row.entry == entry.id), None)
    partners = [one.name for one in entry.players if one is not player]
    return PlayerEventView(
        competition.id, title_of(competition), competition.event.starts_on, partners, place, len(rows)
    )


def _rivals(tx: Tx, player: Player) -> list[RivalView]:
    """Over matches that were played, and for a team tie its rubbers."""
    own, other = aliased(Side), aliased(Side)
    entries = select(Member.entry_id).filter_by(player_id=player.id)
    query = (
        select(Match.result, own.number, own.player_ids, other.number, other.player_ids)
        .join(own, own.match_id == Match.id)
        .join(other, (other.match_id == Match.id) & (other.number != own.number))
        .where(own.entry_id.in_(entries), Match.status == "finished", Match.rubbers_won.is_(None))
    )
    rivals: dict[str, RivalView] = {}
    for result, side, ours, opposite, theirs in tx.execute(query):
        if result and player.id in (ours or ()) and not {side, opposite} & set(result.absent):
            for id in theirs or ():
                rival = rivals.setdefault(id, RivalView(id, ""))
                rival.wins += result.places[side] < result.places[opposite]
                rival.draws += result.places[side] == result.places[opposite]
                rival.losses += result.places[side] > result.places[opposite]
    for batch in batches([*rivals]):
        for id, name in tx.execute(select(Player.id, Player.name).where(Player.id.in_(batch))):
            rivals[id].name = name
    return sorted(rivals.values(), key=lambda one: (-one.wins - one.draws - one.losses, one.name))
