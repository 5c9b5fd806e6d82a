"""All that the rest of the program may know about a way of playing carrom."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from msgspec import Struct, structs

from engine.options import Option
from engine.refusals import Impossible
from engine.rules import checks
from engine.rules.book import Book, Rule
from engine.rules.effects import Ruling
from engine.rules.incidents import Foul, Incident
from engine.rules.length import Scoring
from engine.rules.play import IncidentRule, Play, StrokeRule
from engine.rules.position import Position, Queen, Stroke
from engine.rules.traits import Traits
from engine.words import _


class Sketch(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A position as a person gives it. What is left out is filled in by `RuleSet.position`."""

    left: tuple[int, ...] | None = None
    queen: Queen | None = None
    seat: int | None = None
    seats: int | None = None
    owed: tuple[int, ...] | None = None
    score: tuple[int, ...] | None = None
    opened: tuple[bool, ...] | None = None
    strokes: int | None = None
    taken: tuple[tuple[int, ...], ...] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Traits):
    """A rule book with its options chosen."""

    book: Book
    scoring: Scoring
    steps: tuple[StrokeRule, ...]
    """What is done with a stroke, in the rule book's order."""
    incidents: Mapping[type[Incident], IncidentRule]
    check: Callable[[Position, Any], None]
    """Refuses a position that these rules, with these options, cannot reach."""
    essentials: Callable[[Any], tuple[str, ...]]
    """The ids of the rules that an umpire with only a sheet of paper needs, given the options."""
    break_must_touch: bool = False
    turn_seconds: int | None = None
    """The time for a turn, where the rules fix it and no option does."""
    queen_breaks_tie: bool = False
    """Whether a drawn board that needs a winner goes to the side that covered the queen."""
    count_values: Callable[[Any, Position], tuple[int, ...]] | None = None
    points: Callable[[Any, int, bool, int], int] | None = None
    """A board's worth from the options, the loser's men left, whether the winner has the queen, and the
    winner's score before it. None where a board is simply won or lost."""

    @property
    def name(self) -> str:
        return self.book.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(self.book.rules.values())

    @property
    def crib(self) -> tuple[Rule, ...]:
        """The rules in brief, for a score sheet."""
        return tuple(self.book.rules[rule] for rule in self.essentials(self.options))

    def rule(self, key: str) -> Rule | None:
        """This book's rule on a subject such as "toss", if it has one."""
        return self.book.rules.get(f"{self.name}.{key}")

    def with_options(self, options: Mapping[str, object]) -> "RuleSet":
        """These rules with some options changed. Unknown keys and bad values are refused."""
        return replace(self, options=self.options.changed(options)) if options else self

    def option(self, key: str) -> Any:
        """An option's value, or None if these rules have no such option."""
        return getattr(self.options, key, None)

    def describe_options(self) -> list[Option]:
        return self.options.describe()

    def totals(self, position: Position) -> tuple[int, ...]:
        """The value of what each side has taken so far. Empty where men have no values."""
        return self.count_values(self.options, position) if self.count_values else ()

    def opening(
        self,
        sides: int | None = None,
        seats: int | None = None,
        *,
        breaker: int = 0,
        score: tuple[int, ...] | None = None,
        absent: tuple[int, ...] = (),
        skipped: tuple[int, ...] = (),
    ) -> Position:
        """A full rack, with the seat `breaker` to play."""
        sides = max(self.sides) if sides is None else sides
        seats = sides * self.seats_per_side if seats is None else seats
        checks.check_table(self, sides, seats)
        for side in absent:
            checks.check_index(side, sides, "absent")
        for seat in skipped:
            checks.check_index(seat, seats, "skipped")
        zeros = (0,) * sides
        position = Position(
            left=(self.men_each,) * sides,
            seat=breaker,
            seats=seats,
            owed=zeros,
            score=zeros if score is None else score,
            opened=(False,) * sides,
            taken=() if self.owned else (zeros,) * sides,
            breaker=breaker,
            absent=tuple(sorted(set(absent))),
            skipped=tuple(sorted(set(skipped))),
            broken=not self.break_must_touch,
        )
        return self.checked(position)

    def position(self, sketch: Sketch, over: Position | None = None) -> Position:
        """Fill in and check a position: a board in mid-play, or changes to the position `over`."""
        given = {key: value for key, value in structs.asdict(sketch).items() if value is not None}
        if self.owned:
            given.pop("taken", None)
        if over is None:
            if sketch.left is None:
                raise Impossible(_("The position needs “left”: the men on the board for each side."), "left")
            over = self.opening(len(sketch.left), sketch.seats)
            over = structs.replace(over, broken=True, turns=over.seats)
        elif given.get("seats", over.seats) != over.seats:
            raise Impossible(_("The number of seats cannot change during a board."), "seats")
        position = structs.replace(over, **given)
        checks.check_counts(position.left, over.sides, self.men_each, "left")
        down = [left < self.men_each for left in position.left]
        if sketch.opened is None:
            has_men = down if self.owned else [any(held) for held in position.taken]
            opened = tuple(was or now for was, now in zip(over.opened, has_men, strict=False))
            position = structs.replace(position, opened=opened)
        if position.seat != over.seat:
            position = structs.replace(position, struck=False, tries=0, turns=over.turns + 1)
        position = structs.replace(
            position,
            broken=position.broken or any(down) or position.queen != "board",
            struck=position.struck or position.queen == "pending",
            placed=(),
        )
        return self.checked(position)

    def sketch(self, position: Position) -> Sketch:
        """What a person or an outside program is told of a position, with every key filled in."""
        sketch = Sketch(**{key: getattr(position, key) for key in Sketch.__struct_fields__})
        return structs.replace(sketch, taken=position.taken or ((0, 0),) * position.sides)

    def checked(self, position: Position) -> Position:
        """`position`, if play can go on from it."""
        checks.check_position(self, position)
        self.check(position, self.options)
        return position

    def judge(self, position: Position, stroke: Stroke) -> Ruling:
        """Rule on a stroke by the seat in turn. One that cannot have happened is refused."""
        if not stroke.pocketed:
            stroke = structs.replace(stroke, pocketed=(0,) * len(position.left))
        if stroke.fault is not None:
            stroke = structs.replace(stroke, improper=True)
        self.check(position, self.options)
        checks.check_stroke(self, position, stroke)
        play = Play(self.options, self.men_each, position, stroke)
        for step in self.steps:
            play.follow(step(play))
            if play.settled:
                break
        return play.ruling()

    def judge_incident(self, position: Position, incident: Incident) -> Ruling:
        """Rule on something that happened between strokes."""
        handler = self.incidents.get(type(incident))
        if handler is None:
            raise Impossible(
                _(
                    "%(title)s has no rule for that. Match the board if the counts changed.",
                    title=_(self.title),
                )
            )
        self.check(position, self.options)
        checks.check_index(getattr(incident, "seat", 0), position.seats, "seat")
        checks.check_index(getattr(incident, "side", 0), position.sides, "side")
        if isinstance(incident, Foul) and incident.fault is not None:
            checks.check_fault(self, incident.fault)
        play = Play(self.options, self.men_each, position, Stroke(pocketed=(0,) * len(position.left)))
        play.follow(handler(play, incident))
        return play.ruling()
