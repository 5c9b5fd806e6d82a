"""One entry while it is being taken into a match."""

from collections.abc import Callable
from datetime import datetime
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.match.clock import Clock
from engine.match.entries import LogEntry
from engine.match.state import Game, Happening, Mismatch, Note, State, Step, Verdict
from engine.match.terms import Conditions

MOST_WARNINGS = 20

Earlier = Callable[[int], State]


class Fold:
    """`state` is the match so far, and `before` is how the entry found it."""

    def __init__(
        self,
        conditions: Conditions,
        state: State,
        entry: LogEntry,
        earlier: Earlier,
        bell_at: datetime | None = None,
    ) -> None:
        self.conditions = conditions
        self.rules = conditions.rules
        self.entry = entry
        self.earlier = earlier
        self.at: datetime | None = entry.at or state.at
        self.bell_has_rung = bool(bell_at and self.at and bell_at <= self.at)
        self.before = state
        self.state = replace(state, seq=state.seq + 1, back=state.seq, at=self.at)
        self.verdict = Verdict()

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def rule(self, **changes: Any) -> None:
        self.verdict = replace(self.verdict, **changes)

    def cite(self, *subjects: str) -> None:
        self.rule(rule=self._rule_on(*subjects))

    def note(
        self, what: Happening, *subjects: str, sides: tuple[int, ...] = (), values: tuple[int, ...] = ()
    ) -> None:
        self.rule(notes=(*self.verdict.notes, Note(what, self._rule_on(*subjects), sides, values)))

    def warn(self, mismatch: Mismatch) -> None:
        self.set(warnings=(*self.state.warnings, mismatch)[-MOST_WARNINGS:])
        self.note("mismatch")

    def _rule_on(self, *subjects: str) -> str | None:
        """The id of this book's rule on the first subject that it has one for."""
        return next((rule.id for rule in map(self.rules.rule, subjects) if rule), None)

    @property
    def game(self) -> Game:
        return self.state.card[-1]

    def set_game(self, **changes: Any) -> None:
        self.set(card=(*self.state.card[:-1], replace(self.game, **changes)))

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(side for side in range(self.conditions.terms.sides) if side not in self.state.absent)

    def lot(self, *purpose: object) -> Random:
        """A draw that depends only on the seed and its purpose, so that undoing it cannot change it."""
        return Random(repr((self.conditions.terms.seed, *purpose)))

    def run_out(self, clock: Clock | None) -> bool:
        """A bell that the whole hall shares ends play as this clock would."""
        return self.bell_has_rung or bool(clock and clock.run_out(self.at))

    def clocks(self, change: Callable[[Clock, datetime | None], Clock]) -> None:
        state = self.state
        self.set(
            clock=change(state.clock, self.at),
            board_clock=state.board_clock and change(state.board_clock, self.at),
            stroke_clock=state.stroke_clock and change(state.stroke_clock, self.at),
        )

    def restart_stroke_clock(self) -> None:
        if self.state.stroke_clock:
            self.set(stroke_clock=Clock(limit=self.conditions.stroke_seconds).run(self.at))

    def stop_play(self) -> None:
        self.clocks(Clock.stop)
        self.set(paused=False, bell=False, change_sides=False, sudden_death=None, undecided=())

    def step(self) -> Step:
        return Step(entry=self.entry, ruling=self.verdict, state=self.state)
