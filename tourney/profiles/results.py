"""Reading the matches that count, from events and from rooms, in one shape."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import Select, select

from engine.match import Result
from engine.ratings import SCORES, Duel, outcome, share_of_score
from tourney.competition.matches.tables import Match, Side
from tourney.entries.tables import Member
from tourney.events.tables import Stage
from tourney.play.tables import Room, Seat
from tourney.storage.transaction import Tx

_NOT_PLAYED = ("walkover", "double_walkover", "disqualification")
COUNTING_ROOMS = (Room.can_count, Room.status == "finished")


class Competitor(Struct, frozen=True, gc=False):
    """Someone with neither a player nor a profile is a guest."""

    player: str | None = None
    profile: str | None = None
    name: str = ""

    def profile_given(self, claimants: Mapping[str, str | None]) -> str | None:
        return self.profile or claimants.get(self.player or "")


class Played(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    """A match's if there is an `event`, and otherwise a room's."""
    event: str | None = None
    at: datetime
    sides: tuple[tuple[Competitor, ...], ...]
    """A side that did not come has nobody in it."""
    places: tuple[int, ...]
    games: tuple[tuple[int, ...], ...] = ()
    pays: bool
    """It was played online, by people on their own devices."""
    rates: bool

    def duel(
        self, claimants: Mapping[str, str | None] | None = None, *, by_share: bool = False
    ) -> Duel | None:
        """If exactly two people played. It names their profiles, or with no `claimants` their players."""
        present = [
            (person, place) for side, place in zip(self.sides, self.places, strict=True) for person in side
        ]
        if len(present) != 2 or not self.rates:
            return None
        one, other = (
            person.player if claimants is None else person.profile_given(claimants)
            for person, _place in present
        )
        if not one or not other or one == other or max(map(len, self.sides)) > 1:
            return None
        share = share_of_score(self.games, 0) if by_share and len(self.sides) == 2 else None
        score = SCORES[outcome([place for _person, place in present], 0)]
        return Duel(one, other, score if share is None else share)


def in_rooms(tx: Tx, room_ids: Sequence[str]) -> list[Played]:
    seats: dict[str, list[Competitor]] = defaultdict(list)
    seated = select(Seat.room_id, Seat.profile_id, Seat.name).where(Seat.room_id.in_(room_ids))
    for room_id, profile_id, name in tx.execute(seated.order_by(Seat.room_id, Seat.number)):
        seats[room_id].append(Competitor(None, profile_id, name))
    rooms = select(Room.id, Room.finished_at, Room.result, Room.seq).where(Room.id.in_(room_ids))
    return [
        Played(
            id=id,
            at=at,
            sides=tuple(tuple(seats[id][side :: len(result.places)]) for side in range(len(result.places))),
            places=result.places,
            pays=True,
            rates=True,
        )
        for id, at, result, moves in tx.execute(rooms.order_by(Room.id))
        if at and result and _was_begun(result, moves)
    ]


def _was_begun(result: Result, moves: int) -> bool:
    """A stored game whose only move was a departure had no play to pay for."""
    return result.ending != "retirement" or moves > 1


def in_event(tx: Tx, event_id: str) -> list[Played]:
    """A team tie counts as its rubbers. A result that the draw settled by itself has no version."""
    matches = (
        select(Match.id, Match.finished_at, Match.result, Match.was_online)
        .join(Stage, Stage.id == Match.stage_id)
        .where(Match.event_id == event_id, Match.status == "finished", Match.has_started)
        .where(Match.parent_id.is_not(None) | Stage.tie.is_(None))
    )
    found = tx.execute(matches.order_by(Match.finished_at, Match.id)).all()
    if not found:
        return []
    by_match, rooms = _players(tx, event_id), _rooms(tx, event_id)
    played = []
    for id, at, result, was_online in found:
        if not at or not result or result.ending in _NOT_PLAYED or len(by_match[id]) != len(result.places):
            continue
        moves, profiles = rooms.get(id, (0, {}))
        missing = () if result.ending == "retirement" else result.absent
        sides = tuple(
            tuple(
                Competitor(player, profiles.get(turn * len(result.places) + side))
                for turn, player in enumerate(() if side in missing else players)
            )
            for side, players in enumerate(by_match[id])
        )
        pays = id in rooms and _was_begun(result, moves)
        rates = pays or not was_online
        played.append(
            Played(
                id=id,
                event=event_id,
                at=at,
                sides=sides,
                places=result.places,
                games=result.games,
                pays=pays,
                rates=rates,
            )
        )
    return played


def _players(tx: Tx, event_id: str) -> dict[str, list[list[str]]]:
    members: dict[str | None, list[str]] = defaultdict(list)
    entered = select(Member.entry_id, Member.player_id).filter_by(event_id=event_id)
    for entry_id, player_id in tx.execute(entered.order_by(Member.number)):
        members[entry_id].append(player_id)
    by_match: dict[str, list[list[str]]] = defaultdict(list)
    sides = select(Side.match_id, Side.entry_id, Side.player_ids).filter_by(event_id=event_id)
    for match_id, entry, players in tx.execute(sides.order_by(Side.number)):
        by_match[match_id].append(members[entry] if players is None else players)
    return by_match


def _rooms(tx: Tx, event_id: str) -> dict[str, tuple[int, dict[int, str | None]]]:
    """For each match played in a room that counts: the number of moves, and each seat's profile."""
    query = (
        select(Match.id, Room.seq, Seat.number, Seat.profile_id)
        .join(Room, Room.match_id == Match.id)
        .join(Seat, Seat.room_id == Room.id)
        .where(Match.event_id == event_id, *COUNTING_ROOMS)
    )
    rooms: dict[str, tuple[int, dict[int, str | None]]] = {}
    for match_id, moves, seat, profile_id in tx.execute(query.order_by(Room.finished_at, Seat.number)):
        rooms.setdefault(match_id, (moves, {}))[1][seat] = profile_id
    return rooms


def events_with_rooms() -> Select[str]:
    return select(Match.event_id).where(Match.id.in_(select(Room.match_id).where(Room.match_id.is_not(None))))
