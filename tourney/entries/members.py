"""Who plays in an entry. Nobody is in two of one competition."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.entries.places import check_size
from tourney.entries.recognition import find_player
from tourney.entries.schemas import NewPlayer
from tourney.entries.tables import Entry, Member, Player
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def players_for(
    tx: Tx,
    competition: Competition,
    given: Sequence[NewPlayer],
    entry: Entry | None,
    by: Actor,
    *,
    recognise: bool,
) -> list[Player]:
    check_size(competition, len(given))
    players: list[Player] = []
    for place, one in enumerate(given):
        field = f"players.{place}."
        player = find_player(tx, competition, one, entry, field, by, recognise=recognise)
        field += "name" if one.name else "id"
        if player in players:
            raise Impossible(
                _("%(name)s is in this entry twice. Name someone else.", name=player.name), field
            )
        if (one.id or recognise) and not (entry and player in entry.players):
            check_free(tx, competition.id, player, entry, field)
        players.append(player)
    return players


def check_free(tx: Tx, competition_id: str, player: Player, but: Entry | None, field: str | None) -> None:
    playing = select(Entry).join(Member).where(Member.player_id == player.id, Entry.left_at.is_(None))
    for other in tx.scalars(playing.where(Entry.competition_id == competition_id)):
        if other is not but:
            message = _(
                "%(player)s is already entered, in %(team)s. The desk can change that entry.",
                player=player.name,
                team=other.name,
            )
            raise NotNow(message, field)


def set_members(entry: Entry, players: Sequence[Player]) -> None:
    if list(players) != entry.players:
        entry.members = [
            Member(event_id=entry.event_id, player=player, number=number)
            for number, player in enumerate(players)
        ]
