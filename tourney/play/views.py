"""A room as it is shown. Stored moves are put in words, and nothing is judged or simulated again."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.bots import BOTS
from engine.match import State, Words, describe, entries, rules_of, what_next
from engine.physics import Disc, free_places, table_for
from engine.ratings import POINTS, outcome
from engine.rules import Names
from engine.words import _, listed, ngettext
from tourney.play.clocks import bell, turn_ends_at
from tourney.play.referee import is_racked, room_topic
from tourney.play.rooms import rooms_of
from tourney.play.schemas import (
    DiscView,
    LevelOfferView,
    RoomMoveView,
    RoomSceneView,
    RoomSeatView,
    RoomSideView,
    RoomView,
)
from tourney.play.seats import colours_of, held, names_of, seat_in_turn
from tourney.play.tables import OPEN, Room, RoomMove, Ruled, Seat
from tourney.storage.transaction import Tx
from tourney.web.urls import url

MOST_MOVES_SHOWN = 40
_LOSSES_RUNNING = 2


def view_of(tx: Tx, room: Room, token: str | None, address: str, after: int | None = None) -> RoomView:
    names, own = names_of(tx, room), held(room, token)
    scene = _scene(room, names, room.seq, room.state, room.discs)
    is_playing = room.status == "playing"
    if not is_playing:
        scene.turn, scene.free, scene.prompt = None, [], verdict(room, names)
    call = bell(room.state) if is_playing else None
    again = tx.get(Room, room.rematch_id) if room.rematch_id else None
    moves = select(RoomMove).where(
        RoomMove.room_id == room.id, RoomMove.seq > (room.seq if after is None else after)
    )
    return RoomView(
        **{field: getattr(scene, field) for field in RoomSceneView.__struct_fields__},
        id=room.id,
        url=address + url("room_page", room.id),
        kind=room.kind,
        status=room.status,
        rules=room.terms.rules,
        seats=[
            RoomSeatView(name, seat.number % room.terms.sides, seat.bot, seat.taken)
            for seat, name in zip(room.seats, names.seats, strict=False)
        ],
        yours=[seat.number for seat in own],
        invitation=room.invitation if own else None,
        can_count=room.can_count,
        match=room.match_id,
        turn_ends_at=turn_ends_at(room) if is_playing else None,
        ends_at=call[0] if call else None,
        result=room.result,
        verdict=verdict(room, names),
        earned=_earned(room, own),
        rematch=again.id if again and again.status in OPEN else None,
        offer=_offer(tx, room, token) if token and own else None,
        version=tx.versions([room_topic(room.id)])[room_topic(room.id)],
        moves=[
            _move(room, names, move)
            for move in tx.scalars(moves.order_by(RoomMove.seq).limit(MOST_MOVES_SHOWN))
        ],
    )


def _earned(room: Room, own: Sequence[Seat]) -> str:
    if room.result is None or not own:
        return ""
    if not room.can_count:
        return _("This game earns no ladder points.")
    points = POINTS[outcome(room.result.places, own[0].number % room.terms.sides)]
    if own[0].profile_id is None and room.match_id is None:
        return ngettext(
            "With a profile, this earns %(num)s point.", "With a profile, this earns %(num)s points.", points
        )
    return ngettext("You earned %(num)s point.", "You earned %(num)s points.", points)


def verdict(room: Room, names: Names) -> str:
    """How it ended, in a sentence. Empty until it has."""
    if room.status == "closed" and room.match_id:
        return _("The organizer has settled or changed this match.")
    if room.status == "closed":
        return _("The game was given up.")
    if room.result is None:
        return ""
    first = [side for side, place in zip(names.sides, room.result.places, strict=True) if place == 1]
    if len(first) != 1:
        return _("It is a draw between %(sides)s.", sides=listed(first))
    if room.result.ending == "retirement":
        return _("%(side)s won, as the other side left.", side=first[0])
    return _("%(side)s won.", side=first[0])


def _scene(room: Room, names: Names, seq: int, state: State, discs: tuple[Disc, ...]) -> RoomSceneView:
    rules, turn, colours = rules_of(room.terms), seat_in_turn(state), colours_of(room, state)
    table = table_for(rules, state.position)
    if turn is None:
        prompt = what_next(state, names) if state.status == "playing" else verdict(room, names)
    elif state.sudden_death:
        prompt = _("Sudden death: %(player)s has one shot to pocket it.", player=names.seats[turn])
    else:
        prompt = _("%(player)s to play", player=names.seats[turn])
    return RoomSceneView(
        seq=seq,
        position=rules.sketch(state.position),
        discs=[
            DiscView(disc.id, "queen", None, disc.x, disc.y)
            if isinstance(disc.colour, str)
            else DiscView(disc.id, colours[disc.colour].key, disc.colour, disc.x, disc.y)
            for disc in discs
        ],
        turn=turn,
        free=[] if turn is None else free_places(table, discs, turn),
        sides=[
            RoomSideView(
                name=names.sides[side],
                colour=colours[side] if rules.owned else None,
                left=state.position.left[side] if rules.owned else None,
                points=_points(room, state, side),
                notes=_notes(state, side),
            )
            for side in range(room.terms.sides)
        ],
        prompt=prompt,
        sudden_death=state.sudden_death is not None,
    )


def _points(room: Room, state: State, side: int) -> int | None:
    rules = rules_of(room.terms)
    if totals := rules.totals(state.position):
        return totals[side]
    return state.card[-1].score[side] if rules.points and state.card else None


def _notes(state: State, side: int) -> list[str]:
    position = state.position
    won = sum(game.winner == side for game in state.card) if len(state.card) > 1 else 0
    notes = {
        _("Out"): side in state.absent,
        ngettext("%(num)s game won", "%(num)s games won", won): won,
        _("Queen"): position.covered_by == side,
        _("Queen to cover"): position.queen == "pending" and position.side == side,
        _("Owes %(count)d", count=position.owed[side]): position.owed[side],
    }
    return [note for note, applies in notes.items() if applies]


def _step_in_words(room: Room, names: Names, step: Ruled) -> Words:
    words = describe(step.entry, step.ruling, names)
    if not isinstance(step.entry, entries.Retirement):
        return words
    # The rule that a retirement cites is about reporting to a real table.
    rule = rules_of(room.terms).rule("leaving")
    return Words(
        headline=_("%(side)s left the game.", side=names.sides[step.entry.side]),
        detail=words.detail,
        reason=_(rule.text) if rule else "",
        clause=rule.source if rule else "",
    )


def _move(room: Room, names: Names, move: RoomMove) -> RoomMoveView:
    steps = [step for step in move.steps if not isinstance(step.entry, entries.Confirm | entries.Start)]
    first, *rest = [_step_in_words(room, names, step) for step in steps] or [
        Words(headline=_("The match goes on from the organizer's record."), detail="", reason="", clause="")
    ]
    later = [sentence for words in rest for sentence in (words.headline, words.detail)]
    detail = " ".join(filter(None, [first.detail, *later]))
    return RoomMoveView(
        seat=move.played.seat if move.played else None,
        shot=move.played.shot if move.played else None,
        motion=move.played.motion if move.played else (),
        words=Words(headline=first.headline, detail=detail, reason=first.reason, clause=first.clause),
        cited=[rule for step in steps for rule in step.ruling.cited],
        racked=is_racked(move.state),
        scene=_scene(room, names, move.seq, move.state, move.discs),
    )


def _against_bots(room: Room, token: str) -> tuple[str, bool] | None:
    """The level that was played, and whether it was beaten. None for any other kind of game, or a draw."""
    levels = {seat.bot for seat in room.seats if seat.bot}
    people = [seat for seat in room.seats if not seat.bot]
    if room.result is None or len(levels) != 1 or people != held(room, token):
        return None
    if room.result.places.count(1) != 1:
        return None
    return levels.pop(), room.result.places[people[0].number % room.terms.sides] == 1


def _offer(tx: Tx, room: Room, token: str) -> LevelOfferView | None:
    if (played := _against_bots(room, token)) is None:
        return None
    levels, (level, won) = list(BOTS), played
    if won and level != levels[-1]:
        harder = levels[levels.index(level) + 1]
        return LevelOfferView(harder, _("Next level: %(level)s", level=_(BOTS[harder].title)))
    if won or level == levels[0]:
        return None
    lately = [result for one in rooms_of(tx, token, 10) if (result := _against_bots(one, token))]
    if lately[:_LOSSES_RUNNING] != [played] * _LOSSES_RUNNING:
        return None
    easier = levels[levels.index(level) - 1]
    return LevelOfferView(easier, _("Try an easier level: %(level)s", level=_(BOTS[easier].title)))
