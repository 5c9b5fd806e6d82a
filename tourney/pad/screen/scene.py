"""One match as the pad sees it, and the questions that are asked about its people."""

from functools import cached_property

from engine.match import allowed, conditions_of, entry_types, rules_of
from engine.words import _
from tourney.events.colours import Colour, colour
from tourney.pad.screen.facts import PLAYERS_ENTER, PadMatch
from tourney.pad.screen.schemas import PadChoice, PadField


class PadScene:
    def __init__(self, match: PadMatch) -> None:
        self.match, self.terms, self.state, self.names = match, match.terms, match.state, match.names
        self.conditions = conditions_of(self.terms)
        self.rules = rules_of(self.terms)
        self.position = self.state.position
        self.sides = [side for side in range(self.terms.sides) if side not in self.state.absent]

    @cached_property
    def types(self) -> set[str]:
        """Of the log entries that this pad can ever make."""
        types = set(entry_types(self.terms))
        return types & PLAYERS_ENTER if self.match.is_for_a_player else types

    @cached_property
    def allowed(self) -> tuple[str, ...]:
        if not self.match.takes_entries:
            return ()
        return tuple(type for type in allowed(self.terms, self.state) if type in self.types)

    @cached_property
    def colours(self) -> list[Colour]:
        """Indexed like the position's `left`."""
        keys, chosen = self.rules.colours_at(self.position), dict(enumerate(self.match.colours))
        return [chosen.get(index) or colour(key) for index, key in enumerate(keys)]

    @property
    def colours_swap(self) -> bool:
        return self.rules.owned and self.rules.breaker_takes_first_colour

    def colour_of(self, side: int) -> Colour | None:
        """None before the toss that decides it, and where nobody owns a colour."""
        undecided = self.colours_swap and self.state.toss is None
        return self.colours[side] if self.rules.owned and not undecided else None

    def side(self, side: int, /, **sets: object) -> PadChoice:
        return PadChoice(self.names.sides[side], sets, None if self.colours_swap else self.colour_of(side))

    def seat(self, seat: int, /, **sets: object) -> PadChoice:
        return PadChoice(self.names.seats[seat], sets, self.side(self.position.side_of(seat)).colour)

    def which_side(self, label: str = "", name: str = "side") -> PadField:
        choices = [self.side(side, **{name: side}) for side in self.sides]
        return PadField(kind="one", label=label or _("Which side?"), choices=choices)

    def which_seat(self, label: str = "", name: str = "seat", side: int | None = None) -> PadField:
        position = self.position
        seats = [
            seat
            for seat in range(position.seats)
            if position.side_of(seat) in self.sides and side in (None, position.side_of(seat))
        ]
        seats.sort(key=position.side_of)
        choices = [self.seat(seat, **{name: seat}) for seat in seats]
        return PadField(kind="one", label=label or _("Which player?"), choices=choices)


def one_of(label: str, name: str, labels: dict[object, str], value: int | None = None) -> PadField:
    choices = [PadChoice(text, {name: answer}) for answer, text in labels.items()]
    return PadField(kind="one", label=label, choices=choices, value=value)


def reason(*, optional: bool = True) -> PadField:
    return PadField(kind="text", label=_("Reason"), name="reason", optional=optional)
