"""The tablet's referee: the server's match, carried on by the entries that the server has yet to rule on."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.match import IS_FINISHED, IS_FIXED, Words, entries, forfeit, read_entry, record, with_breaker
from engine.refusals import NotNow, Refusal
from engine.words import _, speaking
from tourney.pad.screen.differences import Believed, Board, differences, in_brief
from tourney.pad.screen.facts import PadMatch, PadRow
from tourney.pad.screen.schemas import PadView
from tourney.pad.screen.view import pad_view, told


class Tap(Struct, frozen=True):
    id: str
    entry: dict[str, Any]


class Question(Struct):
    taps: list[Tap]
    believed: Believed | None = None


class Refused(Struct):
    id: str
    reason: str
    can_insist: bool


class Answer(Struct):
    view: PadView
    refused: list[Refused]
    believed: Believed
    """To send back with the next question, once the umpire has seen this view."""
    changed: Words | None


class _Taken(Struct):
    tap: Tap
    match: PadMatch
    """As it stood afterwards."""
    outcome: str | Refused


class Tablet:
    """Its methods take and give JSON."""

    def __init__(self, catalog: bytes) -> None:
        self._language = GNUTranslations(BytesIO(catalog)) if catalog else NullTranslations()
        self._rows: list[PadRow] = []
        self._taken: list[_Taken] = []

    def follow(self, match: str, kept: int, rows: str) -> None:
        """The match as the server has it. Its log is the first `kept` rows so far, and then these."""
        self._match = msgspec.json.decode(match, type=PadMatch)
        self._rows[kept:] = msgspec.json.decode(rows, type=list[PadRow])
        self._recorded, self._taken = {row.id for row in self._rows}, []

    def rule(self, question: str) -> str:
        asked = msgspec.json.decode(question, type=Question)
        with speaking(self._language):
            match = self._carry_on([tap for tap in asked.taps if tap.id not in self._recorded])
            view = pad_view(match, self._row)
            changed = differences(asked.believed, match, self._row, view) if asked.believed else None
        said = {one.tap.id: one.outcome for one in self._taken if isinstance(one.outcome, str)}
        refused = [one.outcome for one in self._taken if isinstance(one.outcome, Refused)]
        believed = Believed(Board.of(view), self._match.seq, said)
        return msgspec.json.encode(Answer(view, refused, believed, changed)).decode()

    def _row(self, seq: int) -> PadRow:
        return self._rows[seq - 1]

    def _carry_on(self, taps: list[Tap]) -> PadMatch:
        """Only the taps after those that it had already ruled on are ruled on now."""
        pairs = enumerate(zip(self._taken, taps, strict=False))
        same = next((n for n, (taken, tap) in pairs if taken.tap != tap), min(len(self._taken), len(taps)))
        del self._taken[same:]
        match = self._taken[-1].match if self._taken else self._match
        del self._rows[match.seq :]
        for tap in taps[same:]:
            outcome: str | Refused
            try:
                match = self._after(match, tap)
                outcome = in_brief(told(match, self._row, match.seq))
            except Refusal as refusal:
                outcome = Refused(tap.id, refusal.message, bool(refusal.details.get("override")))
            self._taken.append(_Taken(tap, match, outcome))
        return match

    def _after(self, match: PadMatch, tap: Tap) -> PadMatch:
        entry, before = with_breaker(match.state, read_entry(tap.entry), match.breaker), match.state
        if not match.takes_entries:
            raise NotNow(match.idle or _(IS_FINISHED))
        if (
            isinstance(entry, entries.Undo)
            and before.back is not None
            and self._row(before.back + 1).is_fixed
        ):
            raise NotNow(_(IS_FIXED))
        step = record(match.terms, before, entry, lambda seq: self._row(seq).state, match.bell)
        self._rows.append(PadRow(tap.id, step.entry, step.ruling, step.state))
        state = forfeit(match.terms, step.state, match.withdrawn, match.disqualified)
        result = state.result if state.status == "finished" else None
        return replace(match, state=state, seq=state.seq, result=result)
