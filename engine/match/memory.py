"""A match kept in memory, for programs that have no database."""

from collections.abc import Mapping

from engine.match.entries import LogEntry
from engine.match.gates import allowed
from engine.match.log import begin, read_entry, record
from engine.match.state import State, Step
from engine.match.terms import Terms


class Match:
    """`log` holds a step for each accepted entry, and `state` is how the match stands."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.state: State = begin(terms)
        self.log: list[Step] = []

    def record(self, entry: LogEntry | Mapping[str, object]) -> Step:
        """Add an entry, given as one of `entries` or as plain data. A refused one changes nothing."""
        step = record(self.terms, self.state, read_entry(entry), lambda seq: self.log[seq - 1].state)
        self.log.append(step)
        self.state = step.state
        return step

    @property
    def allowed(self) -> tuple[str, ...]:
        """The `type` of every entry that the match can take now."""
        return allowed(self.terms, self.state)
