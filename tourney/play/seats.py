"""Who is at a room's table, and what to call them."""

from msgspec.structs import replace

from engine.bots import BOTS
from engine.match import State, rules_of
from engine.rules import Names
from engine.words import _
from tourney.access.actors import digest
from tourney.competition.matches import names as match_names
from tourney.competition.matches.cards import side_colour
from tourney.events.colours import Colour, colour
from tourney.play.tables import Room, Seat
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed, NotSignedIn


def held(room: Room, token: str | None) -> list[Seat]:
    return [seat for seat in room.seats if token and seat.holder == digest(token)]


def own_seats(room: Room, token: str | None) -> list[Seat]:
    if not token:
        raise NotSignedIn(_("Only a player in this room can do that. Send your seat's token."))
    if not (seats := held(room, token)):
        raise NotAllowed(_("You have no seat in this room. It may have been taken over on another device."))
    return seats


def seat_in_turn(state: State) -> int | None:
    if state.status != "playing" or state.paused:
        return None
    position = state.position
    if tie := state.sudden_death:
        return next(seat for seat in range(tie.next, position.seats, position.sides) if position.plays(seat))
    return position.seat


def colours_of(room: Room, state: State) -> list[Colour]:
    """Indexed like `Position.left`."""
    usual = rules_of(room.terms).colours_at(state.position)
    return [(room.match and side_colour(room.match, side)) or colour(key) for side, key in enumerate(usual)]


def names_of(tx: Tx, room: Room) -> Names:
    if room.match:
        return match_names.names_of(tx, room.match)
    seats, sides = [_name(room, seat) for seat in room.seats], room.terms.sides
    names = Names(seats=seats, sides=[" & ".join(seats[side::sides]) for side in range(sides)])
    if sides > 2 and len(seats) > sides:
        return replace(names, sides=[one.name for one in colours_of(room, room.state)])
    return names


def _name(room: Room, seat: Seat) -> str:
    if seat.bot is None:
        return seat.name or _("Player %(number)d", number=seat.number + 1)
    level, bots = _(BOTS[seat.bot].title), [one for one in room.seats if one.bot]
    if len(bots) == 1:
        return _("%(level)s bot", level=level)
    return _("%(level)s bot %(number)d", level=level, number=bots.index(seat) + 1)
