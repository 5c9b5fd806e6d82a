"""A profile's record, worked out from the matches of the profile and of the players it has claimed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date

from sqlalchemy import func, select

from engine.ratings import POINTS, Ladder, outcome
from engine.words import _
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Member, Player, Substitution
from tourney.events.tables import Event
from tourney.play.tables import Room, Seat
from tourney.profiles.cache import result_cache
from tourney.profiles.claims import claimants
from tourney.profiles.ladders import ONLINE, ladder_of
from tourney.profiles.online import Online
from tourney.profiles.results import COUNTING_ROOMS, Competitor, Played
from tourney.profiles.schemas import (
    HeadToHeadView,
    OpponentView,
    PastMatchView,
    ProfileView,
    RatingPointView,
    RatingView,
)
from tourney.profiles.tables import PlayerClaim, Profile
from tourney.storage.transaction import Tx, batches, not_found
from tourney.web.urls import url

RECENT = 20

Appearance = tuple[Played, int, int]
"""A match, the side that the profile was on, and its place among that side's players."""


def public_record(tx: Tx, profile_id: str) -> ProfileView:
    """A private profile cannot be told from one that does not exist."""
    profile = tx.find(Profile, profile_id)
    if not profile.is_public:
        raise not_found()
    return record_of(tx, profile, is_own=False)


def record_of(tx: Tx, profile: Profile, *, is_own: bool = True) -> ProfileView:
    claimed = select(Player).join(PlayerClaim).where(PlayerClaim.profile_id == profile.id)
    players = {player.id: player for player in tx.scalars(claimed.order_by(Player.id))}
    cache = result_cache(tx)
    online = cache.online(tx)
    paid = {played.id: played for played in online.by_profile.get(profile.id, ())}
    theirs = (
        Event.id.in_(select(Member.event_id).where(Member.player_id.in_(players)))
        | Event.id.in_(select(Substitution.event_id).where(Substitution.leaving_id.in_(players)))
        | Event.id.in_({played.event for played in paid.values() if played.event})
    )
    events = {event.id: event for event in cache.events(tx, theirs)}
    at_events = (one for event in events.values() for id in players for one in event.by_player.get(id, ()))
    matches = {played.id: played for played in at_events} | paid
    newest_first = sorted(matches.values(), key=lambda played: (played.at, played.id), reverse=True)
    appearances = list(_appearances(newest_first, profile.id, players))
    queens, slams = _queens_and_slams(tx, profile.id, appearances)
    record = ProfileView(
        id=profile.id,
        name=profile.name,
        public=profile.is_public,
        queens=queens,
        slams=slams,
        points=online.points.get(profile.id, 0),
        ratings=list(_ratings(tx, profile.id, online, players.values(), is_own)),
        head_to_head=[],
        recent=[],
    )
    known = _opponents(
        tx, {person for played in newest_first for side in played.sides for person in side}, is_own
    )
    rivalries: dict[str, HeadToHeadView] = {}
    for played, side, _turn in appearances:
        result = outcome(played.places, side)
        record.add(result)
        against = [(known[person], place) for person, place in _facing(played, side)]
        for (key, opponent), place in against:
            if key:
                rivalry = rivalries.setdefault(key, HeadToHeadView(opponent=opponent))
                rivalry.add(outcome((played.places[side], place), 0))
        if len(record.recent) < RECENT:
            event = events.get(played.event or "")
            # A replay names everyone at its table.
            is_open = (
                is_own
                or played.event
                or not any(
                    person.profile and known[person][0] is None
                    for people in played.sides
                    for person in people
                )
            )
            page = "match_page" if played.event else "replay_page"
            record.recent.append(
                PastMatchView(
                    url=url(page, played.id) if is_open else "",
                    at=played.at,
                    day=played.at.astimezone(event.zone if event else UTC).date(),
                    event=event.name if event else None,
                    opponents=[opponent for (_key, opponent), _place in against],
                    outcome=result,
                    points=POINTS[result] if played.pays else 0,
                )
            )
    record.head_to_head = sorted(rivalries.values(), key=lambda one: (-one.matches, one.opponent.name))
    return record


def _appearances(
    matches: Iterable[Played], profile_id: str, players: Collection[str]
) -> Iterator[Appearance]:
    claimed = dict.fromkeys(players, profile_id)
    for played in matches:
        seats = [
            (played, side, turn)
            for side, people in enumerate(played.sides)
            for turn, person in enumerate(people)
            if person.profile_given(claimed) == profile_id
        ]
        yield from seats[:1]


def _facing(played: Played, own: int) -> list[tuple[Competitor, int]]:
    return [
        (person, played.places[side])
        for side, people in enumerate(played.sides)
        if side != own
        for person in people
    ]


def _queens_and_slams(tx: Tx, profile_id: str, appearances: Sequence[Appearance]) -> tuple[int, int]:
    """A result that was typed whole holds neither."""
    in_rooms = select(func.sum(Seat.queens), func.sum(Seat.slams)).select_from(Seat).join(Room)
    in_rooms = in_rooms.where(Seat.profile_id == profile_id, Room.match_id.is_(None), *COUNTING_ROOMS)
    queens, slams = (int(total or 0) for total in tx.execute(in_rooms).one())
    at_events = {played.id: (played, side, turn) for played, side, turn in appearances if played.event}
    for batch in batches(list(at_events)):
        for id, state in tx.execute(select(Match.id, Match.state).where(Match.id.in_(batch))):
            if state:
                played, side, turn = at_events[id]
                # Partners sit opposite, and someone who plays alone has all their side's seats.
                own = slice(
                    turn * len(played.sides) + side, None, len(played.sides) * len(played.sides[side])
                )
                queens += sum(state.queens[own])
                slams += sum(state.slams[own])
    return queens, slams


def _opponents(
    tx: Tx, people: Collection[Competitor], is_own: bool
) -> dict[Competitor, tuple[str | None, OpponentView]]:
    """What to call each, with a key that is the same for one person. Nothing leads to a private profile."""
    names: dict[str | None, str] = {}
    claimed: dict[str, str] = {}
    for batch in batches([person.player for person in people if person.player]):
        names.update(tx.execute(select(Player.id, Player.name).where(Player.id.in_(batch))).all())
        claimed.update(claimants(tx, batch))
    profiles: dict[str | None, Profile] = {}
    for batch in batches([id for person in people if (id := person.profile_given(claimed))]):
        profiles.update((one.id, one) for one in tx.scalars(select(Profile).where(Profile.id.in_(batch))))

    def known_as(person: Competitor) -> tuple[str | None, OpponentView]:
        profile = profiles.get(person.profile_given(claimed))
        if profile and profile.is_public:
            return profile.id, OpponentView(profile.name, profile.id)
        if person.player in names:
            return person.player, OpponentView(names[person.player])
        if profile and is_own:
            return profile.id, OpponentView(profile.name)
        if person.profile or person.player:
            return None, OpponentView(_("A private player"))
        return None, OpponentView(person.name or _("A guest"))

    return {person: known_as(person) for person in people}


def _ratings(
    tx: Tx, profile_id: str, online: Online, players: Iterable[Player], is_own: bool
) -> Iterator[RatingView]:
    if marks := online.ladder.marks.get(profile_id):
        days = {mark.period: (date.fromordinal(mark.period), None) for mark in marks}
        yield _rating(
            _("Online ladder"),
            url("ladder_page", ONLINE),
            online.ladder,
            profile_id,
            days,
            tx.now.toordinal(),
        )
    for player in players:
        kept = ladder_of(tx, player.organization_id)
        if kept and (kept.is_public or is_own):
            ladder, events = result_cache(tx).club_ladder(tx, player.organization_id)
            if ladder.is_rated(player.id):
                periods = {number: (event.order[0], event.name) for number, event in enumerate(events)}
                yield _rating(
                    kept.name,
                    url("ladder_page", kept.id) if kept.is_public else None,
                    ladder,
                    player.id,
                    periods,
                )


def _rating(
    name: str,
    ladder_url: str | None,
    ladder: Ladder,
    id: str,
    periods: Mapping[int, tuple[date, str | None]],
    now: int | None = None,
) -> RatingView:
    marks, rating = ladder.marks.get(id, ()), ladder.rating(id, now)
    history = [
        RatingPointView(*periods[mark.period], round(mark.rating.value, 2), round(mark.rating.deviation, 2))
        for mark in marks
    ]
    return RatingView(
        name,
        ladder_url,
        round(rating.value, 2),
        round(rating.deviation, 2),
        marks[-1].matches if marks else 0,
        history,
        ladder.first_rating(id).value,
    )
