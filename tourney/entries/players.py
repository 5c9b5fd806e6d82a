"""The organization's players: looking them up, changing them and merging duplicates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import Select, select, update

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.names import refresh_entries_of
from tourney.entries.recognition import change_details, details_of, region_of
from tourney.entries.schemas import DETAILS, PlayerChanges
from tourney.entries.search import player_matches
from tourney.entries.tables import Entry, Member, Player, Substitution
from tourney.events.service import lock_whole_event
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx, batches
from tourney.web.actor import Actor

SEPARATOR = " · "
_MOST_SUGGESTED = 2000


def players_query(by: Actor, text: str = "") -> Select[Player]:
    query = select(Player).filter_by(organization_id=by.organization_id, rehearsal_id=None)
    return query.where(player_matches(text)).order_by(Player.name_key, Player.namesake, Player.id)


def entered_in(tx: Tx, player_ids: Sequence[str]) -> dict[str, list[tuple[str, str, str]]]:
    """For each player: the entry's id, the competition's name and the event's."""
    query = (
        select(Member.player_id, Entry.id, Competition.name, Event.name)
        .join(Entry, Entry.id == Member.entry_id)
        .join(Competition, Competition.id == Entry.competition_id)
        .join(Event, Event.id == Entry.event_id)
        .order_by(Event.created_at.desc(), Competition.number)
    )
    found: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for batch in batches(player_ids):
        for player_id, entry_id, competition, event in tx.execute(query.where(Member.player_id.in_(batch))):
            found[player_id].append((entry_id, competition, event))
    return found


def also_playing(tx: Tx, entry: Entry, players: Sequence[Player]) -> list[str]:
    """Tells the desk whom it has taken for a player of the event's other competitions."""
    others = select(Competition.name).join(Entry).join(Member).order_by(Competition.number)
    others = others.where(Entry.event_id == entry.event_id, Entry.competition_id != entry.competition_id)
    return [
        _("%(name)s is the one who also plays in %(competition)s.", name=player.name, competition=other)
        for player in players
        if (other := tx.scalar(others.where(Member.player_id == player.id).limit(1)))
    ]


def suggestions(tx: Tx, competition: Competition, by: Actor) -> dict[str, Player]:
    """Known players who are free to enter, by a label that differs from any bare name.

    Staff see only their own event's. Those of this event come first, in case there are too many.
    """
    in_event = Player.id.in_(select(Member.player_id).filter_by(event_id=competition.event_id))
    playing = select(Member.player_id).join(Entry).where(Entry.left_at.is_(None))
    query = select(Player).filter_by(**competition.event.player_pool)
    query = query.where(Player.id.not_in(playing.where(Entry.competition_id == competition.id)))
    query = (query if by.is_owner else query.where(in_event)).order_by(
        in_event.desc(), Player.name_key, Player.id
    )
    players = tx.scalars(query.limit(_MOST_SUGGESTED)).all()
    entries = entered_in(tx, [player.id for player in players])
    namesakes = Counter(player.name_key for player in players)
    labels = {}
    for player in players:
        where = [
            name for _id, name, event in entries[player.id] if by.is_owner or event == competition.event.name
        ]
        number = f"#{player.namesake}" if namesakes[player.name_key] > 1 else ""
        parts = (player.real_name, player.club, where[0] if where else _("known player"), number)
        labels[SEPARATOR.join(filter(None, parts))] = player
    return labels


def _lock_events_of(tx: Tx, *player_ids: str) -> list[Event]:
    theirs = select(Member.event_id).where(Member.player_id.in_(player_ids)).distinct()
    return [lock_whole_event(tx, id) for id in sorted(tx.scalars(theirs))]


def change_player(tx: Tx, player_id: str, change: PlayerChanges, by: Actor) -> Player:
    events = _lock_events_of(tx, player_id)
    player = tx.lock(Player, player_id)
    change_details(tx, player, change.name, details_of(change, region_of(events[0]) if events else "", ""))
    refresh_entries_of(tx, [player])
    for event in events:
        note(tx, event.id, by, Action.changed_details, name=player.name)
    return player


def _last_entered(tx: Tx, player: Player) -> list[tuple[date, datetime]]:
    """Latest first, by the event's own date, since old events may be imported after new ones."""
    query = select(Event.starts_on, Entry.created_at).select_from(Member).join(Entry)
    query = query.join(Event, Event.id == Entry.event_id).where(Member.player_id == player.id)
    return sorted(((day or at.date(), at) for day, at in tx.execute(query)), reverse=True)


def move_entries(tx: Tx, player_id: str, duplicate_id: str, by: Actor) -> tuple[Player, Player]:
    """The duplicate's entries and details become the player's, who gets the later club. Answers with both."""
    found = tx.get(Player, duplicate_id)
    if found is None or found.pool != tx.find(Player, player_id).pool or duplicate_id == player_id:
        raise Impossible(_("Choose two different players to merge."), "duplicate")
    events = _lock_events_of(tx, player_id, duplicate_id)
    player, duplicate = tx.lock(Player, player_id), tx.lock(Player, duplicate_id)
    seen: dict[str, str] = {}
    both = select(Entry).join(Member).where(Member.player_id.in_([player_id, duplicate_id]))
    for entry in tx.scalars(both.order_by(Entry.id)).unique():
        together = player in entry.players and duplicate in entry.players
        if together or (not entry.left_at and seen.setdefault(entry.competition_id, entry.id) != entry.id):
            raise NotNow(
                _(
                    "Both play in %(name)s, and one person cannot play there twice. Remove one entry first.",
                    name=entry.competition.name,
                )
            )
    details = {detail: getattr(player, detail) or getattr(duplicate, detail) for detail in DETAILS}
    if duplicate.club and _last_entered(tx, duplicate) > _last_entered(tx, player):
        details["club"] = duplicate.club
    for member in tx.scalars(select(Member).filter_by(player_id=duplicate_id)):
        member.player = player
    for column in (Substitution.leaving_id, Substitution.joining_id):
        tx.execute(update(Substitution).where(column == duplicate_id).values({column: player_id}))
    change_details(tx, player, None, details)
    if player.rating is None:
        player.rating, player.rating_deviation, player.rated_on = (
            duplicate.rating,
            duplicate.rating_deviation,
            duplicate.rated_on,
        )
    for event in events:
        note(tx, event.id, by, Action.merged_players, old=duplicate.name, name=player.name)
    refresh_entries_of(tx, [player])
    return player, duplicate
