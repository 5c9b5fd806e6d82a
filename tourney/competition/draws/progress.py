"""Moving the draw on after a result or a withdrawal. The caller holds the competition's lock."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace

from msgspec import structs
from sqlalchemy import select
from sqlalchemy.orm import defer, lazyload

from engine import formats
from engine.formats import Facts, Record, Seating
from tourney.competition.draws import ripple, stages
from tourney.competition.draws.tables import Feed
from tourney.competition.matches import seating as rows
from tourney.competition.matches.tables import Match, ResultVersion
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def advance(tx: Tx, match: Match) -> None:
    """Seat what follows from a new result. Only the neighbouring matches are read."""
    if any(stage.number > match.stage.number for stage in stages.drawn_stages(match.competition)):
        # A replayed match of an earlier stage. Whatever has been played since then stands.
        revision = ripple.revision_of(tx, match.stage)
        before = ripple.with_record(revision.before, match.key, Record(tuple(match.entry_ids)))
        ripple.store(tx, ripple.follow(replace(revision, before=before), "keep"))
        return
    changed = deque([match.key])
    while changed:
        keys = tx.scalars(
            select(Feed.key).where(Feed.stage_id == match.stage_id, Feed.feeder == changed.popleft())
        )
        for following in _matches(tx, match.stage, keys.all()):
            if following.status in ("waiting", "bye"):
                seating = _reseated(tx, following)
                rows.seat(tx, following, seating)
                if not seating.is_open:
                    changed.append(following.key)


def reseat(tx: Tx, competition: Competition) -> None:
    """Follow a withdrawal, or its undoing. It is refused if that would change a match that has started."""
    for stage in stages.drawn_stages(competition):
        drawn = stages.hold(tx, stage)
        # Taking every settled match as a result gives the seats as they were before the change.
        settled = {key: Record(row.entries, row.result) for key, row in drawn.rows.items() if row.result}
        before = structs.replace(drawn.facts, records={**drawn.facts.records, **settled})
        _follow_or_refuse(tx, ripple.Revision(drawn, before, drawn.facts, later=[]))


def reopen(tx: Tx, match: Match, by: Actor) -> None:
    """Follow the undoing of a result. It is refused if a match that followed from it has started."""
    revision = ripple.revision_of(tx, match.stage)
    versions = select(ResultVersion.result).where(ResultVersion.match_id == match.id)
    undone = Record(
        tuple(match.entry_ids), tx.scalar(versions.order_by(ResultVersion.number.desc()).limit(1))
    )
    _follow_or_refuse(tx, replace(revision, before=ripple.with_record(revision.before, match.key, undone)))


def _follow_or_refuse(tx: Tx, revision: ripple.Revision) -> None:
    outcome = ripple.follow(revision, "void")
    if started := outcome.effect().started:
        raise ripple.in_the_way(started, may_choose=False)
    ripple.store(tx, outcome)


def _matches(tx: Tx, stage: Stage, keys: Collection[str]) -> list[Match]:
    if not keys:
        return []
    query = select(Match).where(Match.stage_id == stage.id, Match.key.in_(keys)).options(defer(Match.state))
    found = [match for match in tx.scalars(query) if match.status != "void" and match.parent_id is None]
    return sorted(found, key=lambda match: (match.round, match.key))


def _reseated(tx: Tx, match: Match) -> Seating:
    feeders = {
        feeder.key: _seating(tx, feeder) for feeder in _matches(tx, match.stage, match.fixture.feeders)
    }
    near = {entry for seating in feeders.values() for entry in seating.entries} | set(match.entry_ids)
    gone = select(Entry).where(Entry.id.in_(near - {None}), Entry.left_at.is_not(None))
    out = stages.departures(tx.scalars(gone.options(lazyload(Entry.members))))
    return formats.advance(Seating(match.fixture, tuple(match.entry_ids), "waiting"), feeders, Facts(out=out))


def _seating(tx: Tx, match: Match) -> Seating:
    if match.status == "bye":
        return _reseated(tx, match)
    state: formats.SeatingState = (
        "waiting" if not match.result else "finished" if match.result_version else "settled"
    )
    return Seating(match.fixture, tuple(match.entry_ids), state, match.result)
