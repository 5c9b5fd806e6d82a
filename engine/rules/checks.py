"""Refusals for positions and strokes that cannot happen under any rule set."""

from engine.refusals import Impossible
from engine.rules.position import Position, Stroke
from engine.rules.traits import Traits
from engine.words import _, listed

LARGEST_COUNT = 9999


def check_index(value: int, count: int, field: str) -> None:
    if not 0 <= value < count:
        raise Impossible(
            _("“%(field)s” must be a number from 0 to %(last)d at this table.", field=field, last=count - 1),
            field,
        )


def check_counts(counts: tuple[int, ...], length: int, most: int, field: str) -> None:
    if len(counts) != length or not all(0 <= count <= most for count in counts):
        raise Impossible(
            _(
                "“%(field)s” needs %(length)d numbers, each from 0 to %(most)d.",
                field=field,
                length=length,
                most=most,
            ),
            field,
        )


def check_table(rules: Traits, sides: int, seats: int) -> None:
    if sides not in rules.sides:
        raise Impossible(
            _(
                "%(title)s cannot be played with that many sides. It is for %(sides)s.",
                title=_(rules.title),
                sides=_(", ").join(map(str, rules.sides)),
            ),
            "left",
        )
    if seats not in (sides, 2 * sides):
        raise Impossible(
            _("%(sides)d sides sit in %(sides)d or %(pairs)d seats.", sides=sides, pairs=2 * sides), "seats"
        )


def check_position(rules: Traits, position: Position) -> None:
    sides = len(position.left)
    check_table(rules, sides, position.seats)
    check_counts(position.left, sides, rules.men_each, "left")
    check_counts(position.score, sides, LARGEST_COUNT, "score")
    check_counts(position.owed, sides, LARGEST_COUNT, "owed")
    if any(position.owed) and not rules.debts:
        raise Impossible(
            _("Nothing is ever owed in %(title)s. Leave “owed” out.", title=_(rules.title)), "owed"
        )
    if not rules.owned:
        _check_taken(rules, position)
    if len(position.opened) != sides:
        raise Impossible(
            _("“opened” needs true or false for each of the %(sides)d sides.", sides=sides), "opened"
        )
    check_index(position.seat, position.seats, "seat")
    check_index(position.breaker, position.seats, "breaker")
    check_index(position.strokes, LARGEST_COUNT + 1, "strokes")
    if position.covered_by is not None:
        check_index(position.covered_by, sides, "queen")
    if not position.plays(position.seat):
        raise Impossible(_("Nobody sits in that seat. Give the turn to a player at the table."), "seat")


def _check_taken(rules: Traits, position: Position) -> None:
    if len(position.taken) != position.sides:
        raise Impossible(
            _("“taken” needs a list for each of the %(sides)d sides.", sides=position.sides), "taken"
        )
    for held in position.taken:
        check_counts(held, len(position.left), rules.men_each, "taken")
    if any(sum(counts) > rules.men_each for counts in zip(position.left, *position.taken, strict=True)):
        raise Impossible(
            _("There are only %(most)d of each colour. Lower “left” or “taken”.", most=rules.men_each),
            "taken",
        )


def check_fault(rules: Traits, fault: str) -> None:
    keys = [known.key for known in rules.faults]
    if fault not in keys:
        raise Impossible(
            _(
                "“%(fault)s” is not a fault in these rules. They name %(keys)s.",
                fault=fault[:40],
                keys=listed(keys),
            ),
            "fault",
        )


def check_stroke(rules: Traits, position: Position, stroke: Stroke) -> None:
    if len(stroke.pocketed) != len(position.left) or min(stroke.pocketed) < 0:
        raise Impossible(
            _("“pocketed” needs %(length)d numbers, none of them negative.", length=len(position.left)),
            "pocketed",
        )
    for colour, left in enumerate(position.left):
        if stroke.pocketed[colour] > left:
            raise Impossible(
                _(
                    "More %(colour)s %(men)s were pocketed than the %(left)d on the board. "
                    "Check the stroke, or match the board first.",
                    colour=_(rules.colours_at(position)[colour]),
                    men=_(rules.men),
                    left=left,
                ),
                "pocketed",
            )
    if stroke.queen and position.queen != "board":
        raise Impossible(
            _(
                "The queen is already down, so she cannot be pocketed. Check the stroke, or match the board "
                "first."
            ),
            "queen",
        )
    if not stroke.touched and (stroke.queen or any(stroke.pocketed)):
        raise Impossible(_("A stroke that touched nothing cannot have pocketed a piece."), "touched")
    if stroke.fault is not None:
        check_fault(rules, stroke.fault)


def board_is_over() -> Impossible:
    return Impossible(_("The board would already be over in that position. Check the counts."), "left")


def check_both_have_men(position: Position) -> None:
    """Where emptying wins or loses at once, a side with no man left means that the board is over."""
    if 0 in position.left:
        raise board_is_over()
