"""Score sheets as values: the blank form, what is stamped on it, and what a played match fills in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, radians, sin
from typing import Literal

from engine.match import Game, Terms, conditions_of, length_in_words, match_options
from engine.words import _
from tourney.events.colours import Colour, colour
from tourney.printing.layout.marks import Form, Leaf
from tourney.storage.transaction import batches
from tourney.text.languages import dotted

CARDS_ON_A_PAGE, CARD_HEIGHT = 4, 63
ROWS_WHEN_SHORT = 9
ROWS_WITHOUT_A_LIMIT = 16
MOST_ROWS = 20


@dataclass(frozen=True)
class PlanSeat:
    """A chair in the seating plan, on a circle of radius 1."""

    number: int
    colour: Colour
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class SheetForm:
    """All that is the same on every sheet of a stage."""

    layout: Literal["tallies", "games", "boards", "tie"]
    """Tallies for several sides on one board; games of boards; boards that are each a game; or rubbers."""
    title: str
    length: str
    settings: tuple[str, ...]
    crib: tuple[tuple[str, str], ...]
    colours: tuple[Colour, ...]
    """By side, where sides keep one colour for the match. Otherwise the colours of the men."""
    seats: tuple[PlanSeat, ...]
    men: int
    men_word: str
    games: int
    rows: int
    owned: bool
    has_extras: bool
    rubbers: tuple[str, ...] = ()
    """What each of a team tie's is."""
    completed: bool = False
    """For a result that is printed in it, so without the rules and the room to write."""

    @property
    def fits_a_card(self) -> bool:
        return self.layout == "games" and self.games <= 3


@dataclass(frozen=True)
class SheetSide:
    name: str
    players: str = ""
    known: bool = True
    """Otherwise `name` says where the side will come from, and room is left to write it in."""


@dataclass(frozen=True, kw_only=True)
class SideTally:
    pocketed: int | None
    returned: int | None
    left: int | None
    place: int | None
    absent: bool
    order: int | None
    """When it first shot in sudden death, from 1."""
    shots: tuple[bool, ...]
    """Whether each of its shots in sudden death scored."""


@dataclass(frozen=True, kw_only=True)
class Filled:
    """What was recorded of a match."""

    tallies: tuple[SideTally, ...]
    ending: str
    games: tuple[Game, ...]
    scores: tuple[tuple[int, ...], ...]
    times: tuple[tuple[str, str], ...]
    """When each game, or the only board, started and finished."""
    toss: str
    queen: int | None
    winner: str
    remarks: str

    def values(self) -> Iterator[tuple[str, object]]:
        yield from {
            "toss": self.toss,
            "winner": self.winner,
            "remarks": self.remarks,
            self.ending: True,
        }.items()
        for side, tally in enumerate(self.tallies):
            shots = [str(int(scored)) for scored in tally.shots]
            own = {
                "pocketed": _("Absent") if tally.absent else tally.pocketed,
                "returned": tally.returned,
                "queen": self.queen == side,
                "left": tally.left,
                "place": tally.place,
                "order": tally.order,
                **{f"shot{n}": " ".join(some) for n, some in enumerate((shots[:1], shots[1:2], shots[2:]))},
            }
            yield from ((f"{key}-{side}", value) for key, value in own.items())
        for game, (started, finished) in enumerate(self.times):
            yield from ((f"started-{game}", started), (f"finished-{game}", finished))
        for game, scores in enumerate(self.scores):
            yield from ((f"score-{game}-{side}", score) for side, score in enumerate(scores))
        for game, played in enumerate(self.games):
            for row, board in enumerate(played.boards):
                broke, place = _("B") if board.breaker % 2 else _("A"), f"{game}-{row}"
                yield from ((f"broke-{place}", broke), (f"broke-{game}", broke))
                yield f"slam-{place}", board.slam and colour(board.slam).letter
                for side, total in enumerate(board.totals):
                    won, covered = board.winner == side, board.queen == side
                    yield f"covered-{game}-{side}", covered
                    yield f"queen-{place}-{side}", (board.queen_points if won else 0) if covered else None
                    yield f"men-{place}-{side}", board.men if won else None
                    yield f"extra-{place}-{side}", (won and board.extra) or None
                    yield f"total-{place}-{side}", total


@dataclass(frozen=True, kw_only=True)
class Sheet:
    form: SheetForm
    event: str
    competition: str
    title: str = ""
    table: str = ""
    when: str = ""
    umpire: str = ""
    url: str = ""
    sides: tuple[SheetSide, ...] = ()
    filled: Filled | None = None

    @property
    def fits_a_card(self) -> bool:
        return self.filled is None and self.form.fits_a_card

    def values(self) -> dict[str, object]:
        """By the names of the fields in `sheet.html` and `card.html`."""
        values: dict[str, object] = {
            key: getattr(self, key) for key in ("competition", "title", "table", "when", "umpire", "url")
        }
        values["occasion"] = dotted(self.event, self.competition)
        for number, side in enumerate(self.sides):
            key = "from" if not side.known else "team" if side.players else "name"
            values |= {f"{key}-{number}": side.name, f"players-{number}": side.players}
        return values | dict(self.filled.values()) if self.filled else values

    def blank(self) -> SheetForm:
        form, filled = self.form, self.filled
        if filled is None:
            return form
        if form.layout == "boards":
            return replace(form, completed=True, rows=max(form.games, len(filled.scores)))
        played = [len(game.boards) for game in filled.games if form.layout == "games"]
        return replace(form, completed=True, rows=max([min(form.rows, ROWS_WHEN_SHORT), *played]))


def form_of(terms: Terms, colours: Sequence[Colour]) -> SheetForm:
    conditions = conditions_of(terms)
    rules = conditions.rules
    boards = conditions.length.boards if conditions.adds_boards else 1
    # The rest of the match's settings are in the sentence about its length.
    shown = [
        option
        for option in match_options(terms.rules, terms.match)
        if option.key == "when_level" or option.on_strokes
    ]
    shown += [option for option in rules.describe_options() if not option.in_match]
    return SheetForm(
        layout="games" if rules.points else "boards" if conditions.has_games else "tallies",
        title=_(rules.title),
        length=length_in_words(terms),
        settings=tuple(_("%(label)s: %(value)s", label=option.label, value=option.shown) for option in shown),
        crib=tuple((_(rule.text), rule.source) for rule in rules.crib),
        colours=tuple(colours),
        seats=_seats(terms, colours) if rules.shape == "octagon" else (),
        men=rules.men_each,
        men_word=_(rules.men),
        games=conditions.length.games,
        rows=min(boards + 1, MOST_ROWS) if boards else ROWS_WITHOUT_A_LIMIT,
        owned=rules.owned,
        has_extras=rules.rule("extra-points") is not None,
    )


def _seats(terms: Terms, colours: Sequence[Colour]) -> tuple[PlanSeat, ...]:
    """Clockwise from the bottom with partners opposite, leaving out the unused chairs."""
    seats = []
    for seat in range(terms.seats):
        partner, side = divmod(seat, terms.sides)
        angle = radians(90 + 45 * side + 180 * partner)
        seats.append(PlanSeat(seat + 1, colours[side], round(cos(angle), 3), round(sin(angle), 3)))
    return tuple(seats)


def leaves_of(sheets: Sequence[Sheet], *, compact: bool = False) -> list[Leaf]:
    """The sheets still to be filled in, then the completed ones."""
    cards = [sheet for sheet in sheets if compact and sheet.fits_a_card]
    whole = [sheet for sheet in sheets if not (compact and sheet.fits_a_card)]
    whole.sort(key=lambda sheet: sheet.filled is not None)
    return [
        *(
            Leaf([Form("card", one.form, one.values(), y=CARD_HEIGHT * n) for n, one in enumerate(page)])
            for page in batches(cards, CARDS_ON_A_PAGE)
        ),
        *(Leaf([Form("sheet", sheet.blank(), sheet.values())]) for sheet in whole),
    ]
