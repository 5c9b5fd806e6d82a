"""What every format can be asked. An instance is a format together with its options."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from engine.formats.fixtures import Fixture
from engine.formats.stage import Entrant, Stage, Standing
from engine.options import Ask, Option, Options
from engine.refusals import Impossible, NotNow
from engine.words import N_, _

ClubsApart = Annotated[
    bool,
    Ask(N_("Keep clubs apart"), N_("Entries of one club meet as late as the seeds allow.")),
]


class Format(Options, frozen=True, kw_only=True):
    """A format's options are its fields."""

    name: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]
    sides: ClassVar[int] = 2
    """The most sides at one match."""
    bracket: ClassVar[bool] = False
    """Whether results decide who sits in later fixtures, so that it is shown as a tree and not as a table."""
    by_round: ClassVar[bool] = False
    """Whether each round is drawn only when the one before is complete."""
    all_meet: ClassVar[bool] = False
    """Whether everyone in a group meets everyone else, so that a cross table can show it."""
    bye_is_a_win: ClassVar[bool] = False
    """Whether a bye counts in the standings, rather than being only a rest."""
    can_be_first: ClassVar[bool] = True
    """Whether a competition can open with it."""
    takes_late_entries: ClassVar[bool] = True
    top_seeds: ClassVar[int] = 0
    """How many of its seeds play for more than the rest can, so that they may not be level with the rest."""
    alternatives: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """Sets of options worth comparing before the draw, by their description."""

    qualify: Annotated[
        int | None,
        Ask(
            N_("Entries that go on"),
            N_("How many reach the next stage, from each group if there are groups."),
            limits=(1, 4096),
        ),
    ] = None

    def describe(self) -> list[Option]:
        """The format's own options first, then those that it shares with others."""
        own = vars(type(self)).get("__annotations__", {})
        return sorted(super().describe(), key=lambda option: option.key not in own)

    def check_follows(self, before: "Format | None") -> None:
        """Refuses a stage before, or the lack of one, that this format cannot be drawn from."""

    def draw(self, stage: Stage) -> list[Fixture]:
        """The fixtures to add, feeders first: the whole stage, or its next round if drawn `by_round`."""
        raise NotImplementedError

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        """Every entrant, by group and then by rank, counting only the rounds up to `as_of`."""
        raise NotImplementedError

    def columns(self) -> Mapping[str, str]:
        """The keys of a standing's figures with their translated headings, in the order to show them."""
        return {}

    def field(self, stage: Stage) -> tuple[Entrant, ...]:
        """Those still in, if there are enough to draw."""
        if len(stage.still_in) < 2:
            raise NotNow(_("A draw needs at least two entries. Add entries, then draw."))
        return stage.still_in

    def rounds_for(self, entries: int) -> int:
        """How many times a field of this size is drawn: once, unless it goes `by_round`."""
        return 1

    def rounds_of(self, stage: Stage) -> int:
        """Entries that come or go after the first draw do not change it."""
        return self.rounds_for(stage.first_field or len(stage.entrants))

    def going_on(self, entries: int) -> int:
        """How many of a field of this size reach the next stage."""
        return min(entries, self.qualify or entries)

    def has_more_to_draw(self, stage: Stage) -> bool:
        return not stage.seatings

    def is_complete(self, stage: Stage) -> bool:
        return not self.has_more_to_draw(stage) and not any(seating.is_open for seating in stage.seatings)

    def pair_by_hand(self, stage: Stage, pairings: Sequence[Sequence[str | None]]) -> list[Fixture]:
        """The next round as the organizer wants it. None is the bye."""
        raise Impossible(
            _("%(format)s cannot be paired by hand. Draw it, then swap entries.", format=_(self.label)),
            "pairings",
        )

    def admit(self, stage: Stage, late: Sequence[Entrant], into: str | None = None) -> list[Fixture]:
        """All of the stage's fixtures, with late entries added, to the fixture `into` if one is named."""
        raise NotNow(
            _(
                "%(format)s has no room for late entries. Take the draw back and draw again.",
                format=_(self.label),
            )
        )

    def _refuse_a_choice(self, into: str | None) -> None:
        if into is not None:
            message = _("%(format)s decides where a late entry plays. Choose no match.", format=_(self.label))
            raise Impossible(message, "into")

    def move(self, stage: Stage, entry: str, into: str) -> list[Fixture]:
        """All of the stage's fixtures, with an entry moved to another of the same round."""
        raise Impossible(
            _("%(format)s has no free seats to move to. Swap two entries.", format=_(self.label))
        )
