"""Finding one's own entry on a public page."""

from sqlalchemy import select

from tourney.entries.tables import UNPLACED, Entry, Member, Player, name_key
from tourney.events.tables import Competition
from tourney.transaction import Tx

MOST_FOUND = 12


def find_entries(tx: Tx, competition: Competition, text: str | None, entry_id: str | None) -> list[Entry]:
    """Those whose name or players hold every word, or else the one with this id. An exact name wins."""
    public = (Entry.competition_id == competition.id, Entry.status.not_in(UNPLACED))
    if not text:
        return list(tx.scalars(select(Entry).where(*public, Entry.id == entry_id))) if entry_id else []
    words = [key for word in text.split() if (key := name_key(word))] or [text]
    players = select(Entry.id, Entry.name, Player.name).join(Member, Member.entry_id == Entry.id).join(Player)
    exact, partial = {}, {}
    for id, name, player in tx.execute(players.where(*public).order_by(Entry.number)):
        if text.casefold() in (name.casefold(), player.casefold()):
            exact[id] = name
        elif all(word in name_key(name) or word in name_key(player) for word in words):
            partial[id] = name
    return [tx.find(Entry, id) for id in list(exact or partial)[:MOST_FOUND]]
