"""One match as the pad sees it, and the questions that are asked about its people."""

from functools import cached_property

from engine.match import allowed, conditions_of, entry_types, rules_of
from engine.words import _
from tourney.competition.matches.cards import side_colour
from tourney.competition.matches.names import names_of
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.events.colours import Colour, colour
from tourney.pad.proposals import PLAYERS_ENTER
from tourney.pad.schemas import PadChoice, PadField
from tourney.storage.transaction import Tx


class PadScene:
    def __init__(self, tx: Tx, match: Match, player: str | None = None) -> None:
        self.match = match
        self.player = player
        """The entry that holds the pad, where the players score their own table."""
        self.terms = terms_of(match)
        self.conditions = conditions_of(self.terms)
        self.rules = rules_of(self.terms)
        self.state = state_of(match)
        self.position = self.state.position
        self.names = names_of(tx, match)
        self.sides = [side for side in range(self.terms.sides) if side not in self.state.absent]

    @cached_property
    def types(self) -> set[str]:
        """Of the log entries that this pad can ever make."""
        types = set(entry_types(self.terms))
        return types & PLAYERS_ENTER if self.player else types

    @cached_property
    def allowed(self) -> tuple[str, ...]:
        match = self.match
        if not match.takes_entries or match.is_tie or (self.player and match.status == "finished"):
            return ()
        return tuple(type for type in allowed(self.terms, self.state) if type in self.types)

    @cached_property
    def colours(self) -> list[Colour]:
        """Indexed like the position's `left`."""
        keys = self.rules.colours_at(self.position)
        return [side_colour(self.match, index) or colour(key) for index, key in enumerate(keys)]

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
