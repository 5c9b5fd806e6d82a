"""Two players turn out to be one person. It calls down to each feature that names a player."""

from tourney.competition import lifecycle
from tourney.competition.ties import line_ups
from tourney.entries.players import move_entries
from tourney.entries.tables import Player
from tourney.profiles import claims
from tourney.sol import identities
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def merge_players(tx: Tx, player_id: str, duplicate_id: str, by: Actor) -> Player:
    """Everything that the duplicate played becomes the player's, and the duplicate goes."""
    player, duplicate = move_entries(tx, player_id, duplicate_id, by)
    lifecycle.follow_merge(tx, player_id, duplicate_id)
    line_ups.follow_merge(tx, player_id, duplicate_id)
    claims.follow_merge(tx, player_id, duplicate_id)
    identities.follow_merge(tx, player_id, duplicate_id)
    tx.delete(duplicate)
    return player
