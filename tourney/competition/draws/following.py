"""What follows in the draw from a result: the next seats, or everything that a change to the past reaches.

Nothing here writes. `lifecycle` stores the answers.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import bindparam, select
from sqlalchemy.orm import defer

from engine import formats
from engine.formats import Downstream, Entrant, Facts, Impact, Seating, fixture_name, impact, requalified
from engine.refusals import NotNow
from engine.words import _, listed, ngettext
from tourney.competition.draws.schemas import AffectedMatchView, CorrectionEffectView
from tourney.competition.draws.stages import Drawn, exits, qualified
from tourney.competition.draws.tables import Feed
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Entry
from tourney.storage.transaction import Tx

_NAMED_IN_FULL = 6
_FED = select(Feed.key).where(Feed.stage_id == bindparam("stage"), Feed.feeder == bindparam("feeder"))


class StageChange(NamedTuple):
    drawn: Drawn
    entrants: tuple[Entrant, ...]
    impact: Impact
    level: list[str]


def next_seats(tx: Tx, match: Match) -> Iterator[tuple[Match, Seating]]:
    """The matches that wait for this one, as they should now be seated. Only their feeders are read."""
    keys = tx.connection().scalars(_FED, {"stage": match.stage_id, "feeder": match.key})
    for following in _matches(tx, match.stage_id, keys.all()):
        if following.status in ("waiting", "bye"):
            yield following, _reseated(tx, following)


def stage_changes(
    was: Sequence[Drawn], now: Sequence[Drawn], downstream: Downstream, qualifiers: Downstream
) -> list[StageChange]:
    """Each stage seated afresh. `downstream` is for matches that have started and would have other sides.

    `qualifiers` is for entries that have begun the next stage and would no longer reach it.
    """
    changes: list[StageChange] = []
    for number, (old, new) in enumerate(zip(was, now, strict=True)):
        entrants, level = new.entrants, list[str]()
        if changes and not new.format.by_round:
            last = changes[-1]
            ended = replace(
                last.drawn.seated(last.impact.seatings, last.impact.facts), entrants=last.entrants
            )
            entrants, level = requalified(
                last.drawn.format, was[number - 1].now(), ended, new.now(), qualifiers
            )
        decided = {key: row.record for key, row in old.rows.items() if row.result}
        before = replace(old.facts, records={**old.facts.records, **decided})
        after = replace(new.facts, qualified=qualified(entrants))
        changes.append(StageChange(new, entrants, impact(new.fixtures, before, after, downstream), level))
    return changes


def effect_of(changes: Sequence[StageChange]) -> CorrectionEffectView:
    effect = CorrectionEffectView([], [], [entry for change in changes for entry in change.level])
    for drawn, _entrants, outcome, _level in changes:
        for key, now in outcome.seatings.items():
            row = drawn.rows[key]
            if now.state != "bye" and (key in outcome.started or row.is_reseated_by(now)):
                name, sides = fixture_name(row.fixture), (list(row.entries), list(now.entries))
                affected = effect.started if key in outcome.started and row.has_started else effect.reseated
                affected.append(AffectedMatchView(row.id, name, drawn.stage.number, *sides))
    return effect


def in_the_way(started: list[AffectedMatchView]) -> NotNow:
    names = [match.name for match in started]
    if len(names) > _NAMED_IN_FULL:
        names[_NAMED_IN_FULL - 1 :] = [_("%(count)s more", count=len(names) - _NAMED_IN_FULL + 1)]
    message = ngettext(
        "This changes who plays in %(matches)s, which has started. An organizer can keep it or void it.",
        "This changes who plays in %(matches)s, which have started. An organizer can keep them or void them.",
        len(names),
        matches=listed(names),
    )
    return NotNow(message, "downstream", matches=started)


def _matches(tx: Tx, stage_id: str, keys: Collection[str]) -> list[Match]:
    if not keys:
        return []
    query = select(Match).where(Match.stage_id == stage_id, Match.key.in_(keys)).options(defer(Match.state))
    found = [match for match in tx.scalars(query) if match.status != "void" and match.parent_id is None]
    return sorted(found, key=lambda match: (match.round, match.key))


def _reseated(tx: Tx, match: Match) -> Seating:
    feeders = {one.key: _seating(tx, one) for one in _matches(tx, match.stage_id, match.fixture.feeders)}
    near = {entry for seating in feeders.values() for entry in seating.entries} | set(match.entry_ids)
    out = exits(tx.execute(select(Entry.id, Entry.status).where(Entry.id.in_(near - {None}))))
    return formats.advance(Seating(match.fixture, tuple(match.entry_ids), "waiting"), feeders, Facts(out=out))


def _seating(tx: Tx, match: Match) -> Seating:
    if match.status == "bye":
        return _reseated(tx, match)
    state: formats.SeatingState = "finished" if match.has_started else "settled"
    return Seating(match.fixture, tuple(match.entry_ids), state if match.result else "waiting", match.result)
