"""Stages that are played online, and the way from an entry's private link to its seats."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import delete, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.actors import digest
from tourney.access.history import note
from tourney.competition import lifecycle as matches
from tourney.competition.matches.names import names_of
from tourney.competition.matches.queries import matches_of_entry
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Event, OnlineStage, Stage, is_online, online_stage_ids
from tourney.play import referee
from tourney.play.rooms import Occupant
from tourney.play.schemas import NewMatchSeat
from tourney.play.tables import OPEN, Room, Seat
from tourney.storage.transaction import Tx, event_topic
from tourney.web.actor import Actor

_OFFERED = 3
_ROOMS_LISTED = 100


class Awaiting(Struct, kw_only=True):
    """An online match that an entry can sit down for."""

    match: str
    title: str
    against: list[str]
    seats: dict[int, str]
    """The entry's own, with who sits in each."""
    begun: bool
    waited_for: bool
    """Whether someone from another side has sat down."""


def online_stages(tx: Tx, competition_id: str) -> list[int]:
    return [stage.number for stage in tx.find(Competition, competition_id).stages if is_online(tx, stage.id)]


def set_online(tx: Tx, competition_id: str, numbers: Sequence[int], by: Actor) -> list[int]:
    tx.lock(Event, tx.find(Competition, competition_id).event_id)
    stages = tx.lock(Competition, competition_id).stages
    if unknown := set(numbers) - {stage.number for stage in stages}:
        raise Impossible(_("This competition has no stage %(number)s.", number=min(unknown)), "stages")
    for stage in stages:
        _switch(tx, stage, stage.number in numbers, by)
    return online_stages(tx, competition_id)


def _switch(tx: Tx, stage: Stage, online: bool, by: Actor) -> None:
    if online == is_online(tx, stage.id):
        return
    in_stage = select(Match).where(Match.stage_id == stage.id).order_by(Match.id)
    begun = tx.scalars(in_stage.where(Match.status.in_(("playing", "over"))))
    if any(not match.is_tie for match in begun):
        raise NotNow(_("A match of this stage is being played. Change this once it has finished."), "stages")
    if online:
        tx.add(OnlineStage(event_id=stage.event_id, stage_id=stage.id))
        for match in tx.scalars(in_stage.where(Match.status == "ready", Match.table_id.is_not(None))).all():
            matches.take_off_table(tx, match)
    else:
        tx.execute(delete(OnlineStage).where(OnlineStage.stage_id == stage.id))
    action = Action.put_stage_online if online else Action.took_stage_offline
    note(tx, stage.event_id, by, action, number=stage.number, competition=stage.competition.name)


def playable(tx: Tx, entry: Entry) -> list[Match]:
    """The entry's online matches that can be played now, with one that has begun first."""
    stages = set(tx.scalars(online_stage_ids().where(OnlineStage.event_id == entry.event_id)))
    found = [
        match
        for match in (matches_of_entry(tx, entry.competition_id, entry.id) if stages else ())
        if match.stage_id in stages and match.status in ("ready", "playing") and not match.is_tie
        if match.entry_ids.index(entry.id) not in match.absent_sides
    ]
    return sorted(found, key=lambda match: match.status != "playing")


def awaiting(tx: Tx, entry: Entry) -> list[Awaiting]:
    """The first few, with any whose opponents are already seated."""
    seated = (
        select(Room.match_id)
        .join(Seat)
        .where(Room.status == "waiting", Seat.taken, Seat.entry_id != entry.id)
    )
    found = playable(tx, entry)
    waited_for = (
        set(tx.scalars(seated.where(Room.match_id.in_([match.id for match in found])))) if found else set()
    )
    shown = []
    for match in [one for n, one in enumerate(found) if n < _OFFERED or one.id in waited_for]:
        names, own = names_of(tx, match), match.entry_ids.index(entry.id)
        shown.append(
            Awaiting(
                match=match.id,
                title=title_of(match),
                against=[
                    name for side, name in enumerate(names.sides) if side != own and match.entry_ids[side]
                ],
                seats={seat: names.seats[seat] for seat in _seats_of(match, entry.id)},
                begun=match.status == "playing",
                waited_for=match.id in waited_for,
            )
        )
    return shown


def open_rooms(tx: Tx, competition: Competition) -> Sequence[Room]:
    live = (
        Match.competition_id == competition.id,
        Match.status.in_(("ready", "playing")),
        Room.status.in_(OPEN),
    )
    query = select(Room).join(Match).where(*live).order_by(Match.round, Match.number, Room.id)
    return tx.scalars(query.limit(_ROOMS_LISTED)).all()


def _open_room_of(tx: Tx, match: Match) -> Room | None:
    return tx.scalar(select(Room).where(Room.match_id == match.id, Room.status.in_(OPEN)))


def _seats_of(match: Match, entry_id: str) -> range:
    terms = terms_of(match)
    return range(match.entry_ids.index(entry_id), terms.seats, terms.sides)


def sit(tx: Tx, entry_id: str, sent: NewMatchSeat, person: Occupant) -> Room:
    """Whoever has the link can take a seat over, so that a player can change devices."""
    entry = tx.find(Entry, entry_id)
    tx.lock(Competition, entry.competition_id)
    match = next((one for one in playable(tx, entry) if sent.match in (None, one.id)), None)
    if match is None:
        raise NotNow(
            _("There is no such match to play online now. Your page shows when there is one."), "match"
        )
    numbers = [number for number in _seats_of(match, entry.id) if sent.seat in (None, number)]
    if not numbers:
        raise Impossible(_("That seat belongs to another side."), "seat")
    room = _room(tx, tx.lock(Match, match.id))
    for number in numbers:
        room.seats[number].holder, room.seats[number].taken = digest(person.token), True
        if room.status == "waiting":
            room.seats[number].profile_id = person.profile[0] if person.profile else None
    referee.touch(tx, room)
    if room.status == "waiting":
        tx.touch(event_topic(match.event_id))
        referee.start_when_full(tx, room)
    return room


def _room(tx: Tx, match: Match) -> Room:
    if (room := _open_room_of(tx, match)) and referee.lock(tx, room.id).status in OPEN:
        return room
    terms = terms_of(match)
    room = Room(kind="match", status="waiting", match=match, terms=terms, discs=(), active_at=tx.now)
    room.state = state_of(match)
    room.seats = [Seat(number=n, entry_id=match.entry_ids[n % terms.sides]) for n in range(terms.seats)]
    return tx.insert(room)
