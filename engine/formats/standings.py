"""The table of a two-sided stage in which wins earn points."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.formats.format import Format
from engine.formats.stage import Stage, Standing
from engine.formats.tiebreaks import TIEBREAK_LABELS, Criterion, TieBreak, by_figure, by_playoff, ranked, tidy
from engine.match import Result
from engine.options import Ask
from engine.refusals import Impossible
from engine.words import N_, _

MeetingOutcome = Literal["win", "draw", "loss", "forfeit"]
"""A forfeit is a loss that earns nothing, even where a loss earns something."""
_SHARE: Mapping[MeetingOutcome, float] = {"win": 1, "draw": 0.5, "loss": 0, "forfeit": 0}
"""Of the opponent's points, in Sonneborn-Berger."""

TieBreaks = Annotated[
    tuple[TieBreak, ...],
    Ask(
        N_("Tie-breaks"),
        N_("What separates entries that are level on points, in order."),
        choices=TIEBREAK_LABELS,
    ),
]


class Meeting(Struct, frozen=True, gc=False):
    """A decided match as one of its entries saw it. A bye has no opponent."""

    opponent: str | None
    outcome: MeetingOutcome
    scored: int
    conceded: int
    round: int
    fixture: str
    counts_as_walkover: bool = False
    """In tie-breaks, since the opponent left its group part of the way through."""


def meetings(stage: Stage, as_of: int | None = None, *, byes: bool = False) -> dict[str, list[Meeting]]:
    """Each entry's decided matches up to a round, with its byes as wins if `byes`."""
    record: dict[str, list[Meeting]] = defaultdict(list)
    for seating in stage.seatings:
        round, key, result = seating.fixture.round, seating.fixture.key, seating.result
        if as_of is not None and round > as_of:
            continue
        if seating.state == "bye":
            for entry in filter(None, seating.entries if byes else ()):
                record[entry].append(Meeting(None, "win", stage.unplayed_score(key), 0, round, key))
        elif result is not None:
            first, second = seating.entries
            outcomes, scores = _worth(result, stage.unplayed_score(key))
            if first is not None:
                record[first].append(Meeting(second, outcomes[0], scores[0], scores[1], round, key))
            if second is not None:
                record[second].append(Meeting(first, outcomes[1], scores[1], scores[0], round, key))
    return record


def _treat_opponents_alike(record: dict[str, list[Meeting]], stage: Stage) -> None:
    """Those who met an entry before it left its group get the same walkover score as those who did not."""
    counted = {meeting.fixture for met in record.values() for meeting in met}
    walkover: dict[str | None, int] = {}
    for seating in stage.seatings:
        for side in seating.absent if seating.fixture.key in counted else ():
            walkover.setdefault(seating.entries[side], stage.unplayed_score(seating.fixture.key))
    for entry, met in record.items() if walkover else ():
        if entry not in walkover:
            met[:] = [
                replace(one, scored=walkover[one.opponent], conceded=0, counts_as_walkover=True)
                if one.opponent in walkover
                else one
                for one in met
            ]


@lru_cache(maxsize=4096)
def _worth(result: Result, unplayed: int) -> tuple[list[MeetingOutcome], list[int]]:
    """By side. A large stage has few different results."""
    return [_outcome(result, side) for side in (0, 1)], [_score(result, side, unplayed) for side in (0, 1)]


def _score(result: Result, side: int, unplayed: int) -> int:
    if not result.games and result.absent == (1 - side,):
        return unplayed
    if result.left:
        # A match with no games counts the men pocketed, and a walkover all of them.
        return unplayed - result.left[side]
    return sum(game[side] for game in result.games)


def _outcome(result: Result, side: int) -> MeetingOutcome:
    if side in result.absent:
        return "loss" if result.ending == "retirement" else "forfeit"
    own, theirs = result.places[side], result.places[1 - side]
    return "win" if own < theirs else "loss" if own > theirs else "draw"


class PointsTable(Format, frozen=True, kw_only=True):
    """What Swiss and round robin share."""

    always_shown: ClassVar[tuple[TieBreak, ...]] = ("net", "scored")

    win_points: Annotated[float, Ask(N_("Points for a win"), limits=(0, 100))] = 2
    draw_points: Annotated[float, Ask(N_("Points for a draw"), limits=(0, 100))] = 1
    loss_points: Annotated[float, Ask(N_("Points for a loss"), limits=(0, 100))] = 0
    tiebreaks: TieBreaks = ()

    def __post_init__(self) -> None:
        if not self.loss_points <= self.draw_points <= self.win_points or self.loss_points == self.win_points:
            message = _(
                "A win must earn more than a loss, and a draw must lie between them. Change the points."
            )
            raise Impossible(message, "win_points")
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise Impossible(_("A tie-break is listed twice. List each one once."), "tiebreaks")

    def groups_of(self, stage: Stage) -> Mapping[int, Sequence[str]]:
        """The entries of each table, best seed first."""
        return {0: [entrant.id for entrant in stage.entrants]}

    def columns(self) -> Mapping[str, str]:
        columns = {
            "played": _("Played"),
            "wins": _("Won"),
            "draws": _("Drawn"),
            "losses": _("Lost"),
            "points": _("Points"),
        }
        for key in (*self.tiebreaks, *self.always_shown):
            if key != "head_to_head":
                columns.setdefault(key, _(TIEBREAK_LABELS[key]))
        return columns

    def standings(self, stage: Stage, as_of: int | None = None) -> list[Standing]:
        record = self._meetings(stage, as_of)
        allowances = self._allowances(stage, record, as_of)
        points = {entrant.id: self._points(record[entrant.id]) for entrant in stage.entrants}
        shown = list(self.columns())
        figures = {
            entry: _figures(record[entry], points[entry], points, allowances, shown) for entry in points
        }
        head_to_head = Criterion(
            "head_to_head", partial(self._mini_table, record), ("points", "net", "scored")
        )
        tiebreaks = [
            head_to_head if key == "head_to_head" else by_figure(key, figures) for key in self.tiebreaks
        ]
        criteria = [by_figure("points", figures), *tiebreaks, by_playoff(stage, as_of)]
        groups = sorted(self.groups_of(stage).items())
        return [row for group, entries in groups for row in ranked(stage, entries, criteria, figures, group)]

    def _meetings(self, stage: Stage, as_of: int | None) -> dict[str, list[Meeting]]:
        record = meetings(stage, as_of, byes=self.bye_is_a_win)
        if self.all_meet:
            _treat_opponents_alike(record, stage)
        return record

    def _allowances(
        self, stage: Stage, record: Mapping[str, Sequence[Meeting]], as_of: int | None
    ) -> dict[str, int]:
        """What entries add to their opponents' Buchholz beyond their points."""
        return {}

    def _points(self, met: Sequence[Meeting]) -> float:
        earned = {"win": self.win_points, "draw": self.draw_points, "loss": self.loss_points, "forfeit": 0}
        return tidy(sum([earned[meeting.outcome] for meeting in met]))

    def _mini_table(
        self, record: Mapping[str, Sequence[Meeting]], level: Sequence[str]
    ) -> dict[str, tuple[float, ...]]:
        """Points, net and scored in the matches that the level entries played with one another."""
        rivals = set(level)
        table: dict[str, tuple[float, ...]] = {}
        for entry in level:
            met = [meeting for meeting in record[entry] if meeting.opponent in rivals]
            scored = sum(meeting.scored for meeting in met)
            table[entry] = (self._points(met), scored - sum(meeting.conceded for meeting in met), scored)
        return table


def _figures(
    met: Sequence[Meeting],
    own: float,
    points: Mapping[str, float],
    allowances: Mapping[str, int],
    shown: Sequence[str],
) -> dict[str, float]:
    outcomes = dict.fromkeys(_SHARE, 0)
    strengths, beaten, scored, conceded = [], 0.0, 0, 0
    for one in met:
        outcomes[one.outcome] += 1
        scored += one.scored
        conceded += one.conceded
        if one.opponent is not None:
            strength = points[one.opponent]
            strengths.append(strength + allowances.get(one.opponent, 0))
            beaten += strength * (1 if one.counts_as_walkover else _SHARE[one.outcome])
    figures = {
        "played": len(met),
        "wins": outcomes["win"],
        "draws": outcomes["draw"],
        "losses": outcomes["loss"] + outcomes["forfeit"],
        "points": own,
        "buchholz": tidy(sum(strengths)),
        "median_buchholz": tidy(sum(sorted(strengths)[1:-1])) if "median_buchholz" in shown else 0,
        "sonneborn_berger": tidy(beaten) if "sonneborn_berger" in shown else 0,
        "net": scored - conceded,
        "scored": scored,
    }
    return {key: figures[key] for key in shown}


def cross_table(stage: Stage, entries: Sequence[str], as_of: int | None = None) -> list[list[list[Meeting]]]:
    """For each of `entries` against each, in that order, the matches between them as the first saw them."""
    record = meetings(stage, as_of)
    column = {entry: index for index, entry in enumerate(entries)}
    table: list[list[list[Meeting]]] = [[[] for _other in entries] for _entry in entries]
    for row, entry in zip(table, entries, strict=True):
        for meeting in record[entry]:
            if meeting.opponent is not None and meeting.opponent in column:
                row[column[meeting.opponent]].append(meeting)
    return table
