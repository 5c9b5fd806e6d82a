"""Opening a room, taking and leaving its seats, and playing again."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import and_, delete, func, or_, select

from engine.match import Terms, begin
from engine.refusals import Impossible, NotNow
from engine.rules import RuleSet, rule_set
from engine.words import _, listed
from tourney.access.actors import digest
from tourney.play import referee
from tourney.play.schemas import LONGEST_NAME, BotLevel, NewRoom, NewSeat
from tourney.play.seats import held, own_seats
from tourney.play.tables import OPEN, Room, RoomKind, Seat
from tourney.storage.columns import Version, new_id
from tourney.storage.transaction import Tx, event_topic
from tourney.text.refusals import NotFound, TooOften, Unavailable
from tourney.web.actor import Sender

MOST_OPEN = 2000
MOST_FROM_A_BROWSER = 20
MOST_FROM_A_PROGRAM = 100
MOST_FROM_AN_ADDRESS = 400
"""A whole venue may share one address. Callers with no cookie count as one program at each."""
LATELY = timedelta(minutes=10)
IDLE = timedelta(hours=6)
KEPT = timedelta(days=7)
"""How long a finished game that cannot count is there to be replayed."""
_DELETED_AT_ONCE = 20
_FOR_AN_UMPIRE = ("grace_minutes", "missing_partner", "direct_base")


class Occupant(Struct, frozen=True):
    token: str
    profile: tuple[str, str] | None = None
    """Its id and name."""


def new_token() -> str:
    return "seat_" + secrets.token_urlsafe(24)


def open_room(tx: Tx, new: NewRoom, people: Sequence[Occupant], sender: Sender | None) -> Room:
    """`people` is by seat. One person in all of them is playing on one device. Staff have no `sender`."""
    terms = _terms(new)
    for field in ("bots", "names"):
        if len(getattr(new, field)) > new.seats:
            raise Impossible(_("The room has only %(seats)d seats.", seats=new.seats), field)
    bots, names = dict(enumerate(new.bots)), dict(enumerate(new.names))
    seats = [Seat(number=n, bot=bots.get(n), taken=bool(bots.get(n))) for n in range(new.seats)]
    free = [seat for seat in seats if not seat.bot]
    if not free:
        raise Impossible(_("Leave at least one seat for a person."), "bots")
    own = free[:1] if new.invite else free
    if any(name and seats[number] not in own for number, name in names.items()):
        raise Impossible(_("Name only the seats that you take. Bots and guests bring their own."), "names")
    for seat in own:
        person = people[seat.number]
        _sit(seat, person if seat is free[0] else Occupant(person.token), names.get(seat.number, ""))
    on_one_device = len({person.token for person in people}) == 1
    kind: RoomKind = "invited" if new.invite else "device" if on_one_device else "program"
    keys = (digest(sender.address), sender.device and digest(sender.device)) if sender else (None, None)
    return _create(tx, kind, terms, seats, *keys)


def claim(tx: Tx, room_id: str, sent: NewSeat, person: Occupant) -> Room:
    room = referee.lock(tx, room_id)
    if any(seat.taken for seat in held(room, person.token)):
        return room
    check_invitation(room, sent.invitation)
    free = [seat for seat in room.seats if not seat.taken and sent.seat in (None, seat.number)]
    if not free:
        raise NotNow(_("Someone has just taken that seat. Choose another."), "seat")
    for kept in held(room, person.token):
        _vacate(kept)
    _sit(free[0], person, sent.name)
    referee.start_when_full(tx, room)
    return room


def check_invitation(room: Room, key: str) -> None:
    if room.status != "waiting":
        raise NotNow(_("This room has no seat left. You can still watch."))
    if room.invitation is None or not secrets.compare_digest(room.invitation.encode(), key.encode()):
        raise NotFound(_("This invitation is not valid. Ask for the link again."))


def fill_with_bots(tx: Tx, room_id: str, level: BotLevel, token: str | None) -> Room:
    room = referee.lock(tx, room_id)
    is_seated = any(seat.taken for seat in own_seats(room, token))
    if room.kind != "invited" or room.status != "waiting" or not is_seated:
        raise NotNow(_("This room has no empty seat that a bot can take."))
    for seat in room.seats:
        if not seat.taken:
            _vacate(seat)
            seat.bot, seat.taken = level, True
    referee.start_when_full(tx, room)
    return room


def leave(tx: Tx, room_id: str, token: str | None) -> Room:
    """Before play it frees the seat. During play it forfeits, for the partner too."""
    room = referee.lock(tx, room_id)
    seats = own_seats(room, token)
    sides = {seat.number % room.terms.sides for seat in seats} - set(room.state.absent)
    if room.status == "waiting":
        for seat in seats:
            _vacate(seat)
        referee.touch(tx, room)
        if room.match:
            tx.touch(event_topic(room.match.event_id))
        elif not any(seat.taken and seat.holder for seat in room.seats):
            referee.close(tx, room)
    elif room.status == "playing" and len(sides) > 1:
        referee.close(tx, room)
    elif room.status == "playing" and sides:
        referee.depart(tx, room, sides.pop())
    return room


def rematch(tx: Tx, room_id: str, level: BotLevel | None, token: str | None, asker: Occupant | None) -> Room:
    """The same seats and tokens in a new room. Invited players each accept by asking for it too.

    The seat goes to the profile that `asker` has now. With none, the request did not say.
    """
    room = referee.lock(tx, room_id)
    own_seats(room, token)
    if room.match_id:
        raise NotNow(_("A match in a competition is played only once."))
    if room.status in OPEN:
        raise NotNow(_("Finish this game first."))
    if level and not any(seat.bot for seat in room.seats):
        raise Impossible(_("No bot played in this game, so there is no level to choose."), "level")
    again = room.rematch_id and tx.get(Room, room.rematch_id) and referee.lock(tx, room.rematch_id)
    if not again or again.status not in OPEN:
        seats = [_kept(seat, level) for seat in room.seats]
        again = _create(tx, room.kind, room.terms, seats, room.address_key, room.device_key)
        room.rematch_id = again.id
        referee.touch(tx, room)
    if again.status == "waiting":
        own = held(again, token)
        if own and asker and own[0].profile_id != (asker.profile[0] if asker.profile else None):
            _sit(own[0], asker, "")
        for seat in own if room.kind == "invited" else again.seats:
            seat.taken = True
        referee.start_when_full(tx, again)
    return again


def rooms_of(tx: Tx, token: str, most: int) -> Sequence[Room]:
    """Where this token has sat, latest first."""
    seated = select(Seat.room_id).where(Seat.holder == digest(token))
    query = select(Room).where(Room.id.in_(seated), Room.status != "closed")
    return tx.scalars(query.order_by(Room.active_at.desc(), Room.id).limit(most)).all()


def expired(tx: Tx) -> Sequence[str]:
    idle = and_(Room.status != "finished", Room.match_id.is_(None), Room.active_at < tx.now - IDLE)
    old = and_(Room.finished_at < tx.now - KEPT, Room.match_id.is_(None), ~Room.can_count)
    return tx.scalars(select(Room.id).where(or_(idle, old)).order_by(Room.id).limit(_DELETED_AT_ONCE)).all()


def expire(tx: Tx) -> None:
    """A few at a time, so that no umpire waits behind it."""
    ids = expired(tx)
    tx.execute(delete(Room).where(Room.id.in_(ids)))
    tx.execute(delete(Version).where(Version.topic.in_([referee.room_topic(id) for id in ids])))


def room_sizes(rules: RuleSet) -> dict[int, tuple[int, int]]:
    """Each number of seats, with its sides and their players. Where pairs can fill it, they do."""
    return dict(sorted({sides * size: (sides, size) for size in (1, 2) for sides in rules.sides}.items()))


def _terms(new: NewRoom) -> Terms:
    rules = rule_set(new.rules)
    sizes = room_sizes(rules)
    if new.seats not in sizes:
        message = _(
            "A room for %(title)s can have these numbers of seats: %(seats)s.",
            title=_(rules.title),
            seats=listed([str(seats) for seats in sizes]),
        )
        raise Impossible(message, "seats")
    for option in rules.describe_options():
        if option.key in _FOR_AN_UMPIRE and option.key in new.options:
            message = _("“%(option)s” applies only at a real table. Leave it out.", option=_(option.label))
            raise Impossible(message, option.key)
    sides, size = sizes[new.seats]
    # A game that is decided by men left goes to sudden death. Any other may be drawn.
    cuts = (1,) if rules.option("sudden_death") else ()
    return Terms(
        rules=rules.name, options=new.options, match=new.match, sides=sides, team_size=size, cuts=cuts
    )


def _create(
    tx: Tx, kind: RoomKind, terms: Terms, seats: list[Seat], address: str | None, device: str | None
) -> Room:
    terms = replace(terms, seed=secrets.randbits(48))
    state = begin(terms)
    if address:
        _limit_visitor(tx, address, device)
    if (tx.scalar(select(func.count()).where(Room.status.in_(OPEN))) or 0) >= MOST_OPEN:
        raise Unavailable(_("This server has as many games as it can hold. Try again later."))
    room = Room(
        kind=kind, status="waiting", terms=terms, state=state, discs=(), active_at=tx.now, seats=seats
    )
    room.address_key, room.device_key = address, device
    room.invitation = new_id() if kind == "invited" else None
    referee.start_when_full(tx, tx.insert(room))
    return room


def _limit_visitor(tx: Tx, address: str, device: str | None) -> None:
    counts = Room.status.in_(OPEN) | (Room.active_at > tx.now - LATELY)
    devices = tx.scalars(select(Room.device_key).where(Room.address_key == address, counts)).all()
    most = MOST_FROM_A_BROWSER if device else MOST_FROM_A_PROGRAM
    if len(devices) >= MOST_FROM_AN_ADDRESS or devices.count(device) >= most:
        message = _("Too many games have been opened from here. Finish or leave some, then wait ten minutes.")
        raise TooOften(message, retry_after=int(LATELY.total_seconds()))


def _sit(seat: Seat, person: Occupant, name: str) -> None:
    seat.profile_id, known_as = person.profile or (None, "")
    seat.holder, seat.taken, seat.name = digest(person.token), True, name.strip() or known_as[:LONGEST_NAME]


def _vacate(seat: Seat) -> None:
    seat.holder, seat.profile_id, seat.taken, seat.name = None, None, False, ""


def _kept(seat: Seat, level: BotLevel | None) -> Seat:
    return Seat(
        number=seat.number,
        name=seat.name,
        bot=seat.bot and (level or seat.bot),
        holder=seat.holder,
        profile_id=seat.profile_id,
        taken=bool(seat.bot),
    )
