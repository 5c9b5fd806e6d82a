"""What to tell an umpire when the record turns out to differ from what the pad had shown."""

from collections.abc import Iterator

from msgspec import Struct

from engine.match import Words
from engine.words import _
from tourney.pad.screen.facts import Log, PadMatch
from tourney.pad.screen.schemas import PadView
from tourney.pad.screen.view import told

_MOST_CAUSES = 3


class Board(Struct, frozen=True):
    """What the umpire may have acted on."""

    left: list[int]
    queen: str
    turn: int
    figures: list[str]
    phase: str
    next: str

    @classmethod
    def of(cls, view: PadView) -> "Board":
        queen, figures = (
            f"{view.queen.headline}. {view.queen.note}",
            [f"{s.figure} {s.note}" for s in view.sides],
        )
        return cls([man.left for man in view.men], queen, view.turn, figures, view.phase, view.next)


class Believed(Struct, frozen=True):
    board: Board
    seq: int
    """How much of the server's log the pad had."""
    told: dict[str, str]
    """By id, what it had said of each of its own entries since."""


def in_brief(words: Words) -> str:
    return f"{words.headline} {words.detail}".strip()


def differences(believed: Believed, match: PadMatch, log: Log, view: PadView) -> Words | None:
    was, now = believed.board, Board.of(view)
    if was == now:
        return None
    causes = [*_causes(believed, match, log)][-_MOST_CAUSES:] or [
        _("The organizer has changed the match, or an entry was discarded.")
    ]
    pieces = _pieces(was, now, view) if was.phase == now.phase == "play" else ()
    return Words(
        headline=_("The record has changed."), detail=" ".join([*pieces, *causes]), reason="", clause=""
    )


def _causes(believed: Believed, match: PadMatch, log: Log) -> Iterator[str]:
    for seq in range(believed.seq + 1, match.seq + 1):
        said, ruled = believed.told.get(log(seq).id), in_brief(told(match, log, seq))
        if said is None:
            yield _("Entered meanwhile: %(entries)s", entries=ruled)
        elif said != ruled:
            yield _("The server ruled: %(ruling)s", ruling=ruled)


def _pieces(was: Board, now: Board, view: PadView) -> Iterator[str]:
    for man, before in zip(view.men, was.left, strict=False):
        values = {"colour": man.colour.name, "count": abs(man.left - before), "left": man.left}
        if man.left > before:
            yield _("%(colour)s: put %(count)s back, so that the board has %(left)s.", **values)
        elif man.left < before:
            yield _("%(colour)s: take %(count)s off, so that the board has %(left)s.", **values)
    if was.queen != now.queen:
        yield now.queen.strip()
    if was.turn != now.turn:
        yield now.next
