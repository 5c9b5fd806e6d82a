"""What Online, Classic and Freestyle have in common: the set-up, fouls, the queen and the match."""

from collections.abc import Iterator
from typing import Any

from engine.rules.book import Book, Fault
from engine.rules.effects import AwaitCover, Cite, CoverQueen, Effect, Foul, ReturnQueen
from engine.rules.incidents import Jump, Timeout
from engine.rules.play import Play
from engine.words import N_

CITATION = N_("Rule %(clause)s")

FAULTS = (
    Fault("base_line", N_("Striker off the base line")),
    Fault("push", N_("Pushed instead of flicked")),
    Fault("backwards", N_("Shot backwards")),
)

FORWARDS = N_(
    "The striker goes anywhere on the shooter's base line, and shots go forwards. Men behind the line are "
    "reached off a cushion."
)
PARTNERS = N_(
    "Two sides face each other. Partners sit opposite and share a count, and with four seats play goes "
    "anticlockwise."
)
STROKE_CLOCK = N_("Where turns are timed, a turn left unplayed goes to the other side.")


class Common:
    """Writes the shared rules into a book, and rules by them. `stated` is whether that book states them."""

    def __init__(self, book: Book, *, stated: bool) -> None:
        self.book = book
        add = book.stated if stated else book.house
        book.topic(N_("Fouls and the queen"))
        self.striker = add(
            "foul", "", N_("Pocketing the striker is a foul, and a foul always ends the turn.")
        )
        self.improper = book.house(
            "improper",
            "",
            N_("At a real table an improper stroke is the same foul. One stroke is at most one foul."),
        )
        self.pending = add(
            "queen-pending",
            "",
            N_("Anyone may pocket the queen at any time, and then shoots again to cover her."),
        )
        self.covered = add("queen-covered", "", N_("The queen is covered on the same stroke or the next."))
        self.failed = add(
            "cover-failed",
            "",
            N_("If the next stroke does not cover the queen, she returns to the centre and the turn ends."),
        )
        self.queen_foul = book.house(
            "queen-foul",
            "",
            N_("A foul on the queen's stroke or the next cannot cover her, and returns her."),
        )
        self.jumped = book.house(
            "jumped", "", N_("A piece that leaves the board is put on the centre at no cost.")
        )

    def foul(self, play: Play[Any]) -> Iterator[Effect]:
        if causes := play.faults:
            rule = self.striker if play.stroke.striker else self.improper
            yield Foul(rule, play.before.seat, causes)
            play.lose_turn(rule)

    def queen(self, play: Play[Any], covers: bool) -> Iterator[Effect]:
        """`covers` is whether the stroke pocketed a man that can cover her."""
        if not play.queen_in_play:
            return
        if play.faults:
            yield ReturnQueen(self.queen_foul)
        elif covers:
            yield CoverQueen(self.covered, play.side)
        elif play.stroke.queen:
            yield AwaitCover(self.pending, play.side)
        else:
            yield ReturnQueen(self.failed)

    def queen_by_own(self, rule: str, play: Play[Any]) -> Iterator[Effect]:
        """Where only an own man covers her. `rule` is cited when another man drops instead."""
        yield from self.queen(play, covers=play.own > 0)
        if play.queen_in_play and not play.own and any(play.stroke.pocketed):
            yield Cite(rule)

    def turn(self, play: Play[Any], scored: bool, rule: str) -> Iterator[Effect]:
        if not scored and not play.stroke.queen:
            play.lose_turn(rule)
        yield play.next_turn(rule)

    def jump(self, play: Play[Any], incident: Jump) -> Iterator[Effect]:
        yield Cite(self.jumped)

    def timeout(self, rule: str, play: Play[Any], incident: Timeout) -> Iterator[Effect]:
        yield Cite(rule)
        yield from play.break_off(rule, self.failed)
        yield play.next_turn(rule)


def rules_of_play(book: Book) -> tuple[str, ...]:
    """These books are short enough to go on a score sheet whole."""
    return tuple(rule.id for rule in book.rules.values() if rule.in_play)


def add_match_rules(book: Book) -> None:
    """The decisions that a tournament needs, on which the published rules have nothing to say."""
    book.house("clock", "", N_("There is no clock unless the organizers set one."))
    book.house(
        "time-up", "", N_("When a game's time is up, the board in play is finished and the leader wins.")
    )
    book.house(
        "sudden-death",
        "",
        N_(
            "A level match that needs a winner goes to one more board, or to a shoot-out if the organizers "
            "have chosen one."
        ),
    )
    book.house("places", "", N_("The winner is placed first. Sides that draw share first place."))
    book.house("concede", "", N_("A side may concede at any time."))
    book.house("absence", "", N_("A side that does not come, retires or is disqualified loses the match."))
    book.house(
        "decision", "", N_("The umpire settles anything these rules do not, and the reason is recorded.")
    )
