"""The result that a pad's late entries add up to, beside the one that their match was given meanwhile."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select

from engine.match import Result, State, begin, entries, record, with_breaker
from engine.refusals import Refusal
from engine.words import _
from tourney.competition.log.devices import score_of
from tourney.competition.log.tables import LateLogEntry, LogRow
from tourney.competition.matches.proposed import scores_in_words
from tourney.competition.matches.queries import round_bell
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.storage.transaction import Tx


class Rival(NamedTuple):
    match: Match
    recorded: Result
    pads: Result | None
    """None if its entries stop before the end."""

    @property
    def agrees(self) -> bool:
        """A result may be typed as places alone, which no score contradicts."""
        ours, pads = self.recorded, self.pads
        if pads is None or (ours.places, ours.absent) != (pads.places, pads.absent):
            return False
        scores = ours.games or ours.left, pads.games or pads.left
        return not all(scores) or scores[0] == scores[1]

    @property
    def sentences(self) -> list[str]:
        return [
            _(
                "The pad came back with another result: %(scores)s.",
                scores=scores_in_words(self.match, self.pads),
            )
            if self.pads
            else _("The pad came back with entries that stop before the end of the match."),
            _("On the record: %(scores)s.", scores=scores_in_words(self.match, self.recorded)),
        ]


def rival_of(tx: Tx, match: Match, waiting: Sequence[LateLogEntry]) -> Rival | None:
    recorded = score_of(match)
    if not (recorded and waiting):
        return None
    state = _played_out(tx, match, waiting)
    return Rival(match, recorded, state.result or state.provisional)


def _played_out(tx: Tx, match: Match, waiting: Sequence[LateLogEntry]) -> State:
    """The match as the pad had it. What the rules refuse is left out, as it would have been."""
    terms, bell, made = terms_of(match), round_bell(tx, match), dict[int, State]()

    def state_at(seq: int) -> State:
        logged = select(LogRow.state).where(LogRow.match_id == match.id, LogRow.seq == seq)
        return made.get(seq) or tx.scalar(logged) or begin(terms)

    state = state_at(min(waiting[0].after, match.seq))
    # An entry that is sent again names the log's end, though it was made before the result there.
    if (
        state.status == "finished"
        and state.back is not None
        and not isinstance(waiting[0].entry, entries.Undo)
    ):
        state = state_at(state.back)
    for late in waiting:
        with suppress(Refusal):
            entry = with_breaker(state, late.entry, match.fixture.breaker)
            state = record(terms, state, entry, state_at, bell).state
            made[state.seq] = state
    return state
