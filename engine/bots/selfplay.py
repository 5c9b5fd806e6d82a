"""Bots against each other, to measure them."""

from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.bots.levels import Bot
from engine.bots.playing import play_board
from engine.refusals import Impossible
from engine.rules import RuleSet, Ruling
from engine.words import _

LONG_BOARD = 150


class SelfPlayReport(Struct, frozen=True, kw_only=True):
    """How the boards came out."""

    wins: tuple[int, ...]
    """For each bot."""
    draws: int
    """Boards with no single winner."""
    capped: int
    """Boards that reached 150 strokes, whether or not the rules stop there."""
    mean_strokes: float


def _last_rulings(rules: RuleSet, bots: Sequence[Bot], boards: int, seed: int | str) -> Iterator[Ruling]:
    for board in range(boards):
        opening = rules.opening(len(bots), breaker=board % len(bots))
        yield deque(play_board(rules, opening, bots, f"{seed}/{board}"), maxlen=1)[0].ruling


def self_play(rules: RuleSet, bots: Sequence[Bot], boards: int, seed: int | str) -> SelfPlayReport:
    """Play boards with one bot for each side. The sides break in turn."""
    if len(bots) not in rules.sides:
        raise Impossible(
            _(
                "Name one bot for each side. Sides in %(title)s: %(sides)s.",
                title=_(rules.title),
                sides=_(", ").join(map(str, rules.sides)),
            ),
            "bots",
        )
    if boards < 1:
        raise Impossible(_("Play at least one board."), "boards")
    winners, strokes = [], []
    for ruling in _last_rulings(rules, bots, boards, seed):
        winners.append(ruling.end.winner if ruling.end else None)
        strokes.append(ruling.position.strokes)
    return SelfPlayReport(
        wins=tuple(winners.count(side) for side in range(len(bots))),
        draws=winners.count(None),
        capped=sum(count >= LONG_BOARD for count in strokes),
        mean_strokes=sum(strokes) / boards,
    )
