"""Results that players have sent for their own table, and that no opponent has confirmed yet."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from engine.match import Result, result_of
from engine.words import _, listed
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.pad.tables import ResultProposal
from tourney.storage.transaction import Tx


class Proposed(NamedTuple):
    row: ResultProposal
    match: Match

    @property
    def result(self) -> Result:
        typed = self.row.typed
        result = result_of(terms_of(self.match), typed) if typed else state_of(self.match).result
        assert result
        return result

    @property
    def text(self) -> str:
        names = {side.entry_id: side.entry.name for side in self.match.sides if side.entry}
        return _(
            "%(side)s sent this result, not yet confirmed: %(scores)s.",
            side=names[self.row.entry_id],
            scores=scores_in_words(self.match, self.result),
        )


def scores_in_words(match: Match, result: Result) -> str:
    def score(side: int) -> str:
        if result.games:
            return " · ".join(str(game[side]) for game in result.games)
        place = _("Place %(place)s", place=result.places[side])
        return f"{_('%(count)s left', count=result.left[side])} · {place}" if result.left else place

    return listed([f"{side.entry.name} ({score(side.number)})" for side in match.sides if side.entry])


def proposals_where(tx: Tx, condition: ColumnElement[bool]) -> defaultdict[str, list[Proposed]]:
    """By match, the latest last. A new log entry, or a new side, ends those made before it."""
    query = select(ResultProposal, Match).join(Match).where(Match.status.in_(ON_TABLE), condition)
    found = defaultdict(list)
    for row, match in tx.execute(
        query.where(ResultProposal.seq == Match.seq).order_by(ResultProposal.number)
    ):
        if row.seated == match.entry_ids:
            found[match.id].append(Proposed(row, match))
    return found


def proposals_for(tx: Tx, match: Match) -> list[Proposed]:
    return proposals_where(tx, Match.id == match.id)[match.id]


def is_disputed(proposed: list[Proposed]) -> bool:
    return len({one.result for one in proposed}) > 1
