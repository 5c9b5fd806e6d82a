"""Following a change to the past through its own stage and those after it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec import structs

from engine import formats
from engine.formats import Downstream, Entrant, Facts, Impact, Record, fixture_name, impact, requalified
from engine.refusals import NotNow
from engine.words import _, listed, ngettext
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws import stages
from tourney.competition.draws.schemas import AffectedMatchView, CorrectionEffectView
from tourney.competition.draws.stages import Drawn
from tourney.competition.lifecycle import store_result
from tourney.competition.matches.tables import Match
from tourney.events.tables import Stage
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor

_NAMED_IN_FULL = 6


@dataclass(frozen=True)
class Revision:
    """A stage's facts and play-offs before and after. The stages that follow are as stored."""

    drawn: Drawn
    before: Facts
    after: Facts
    later: list[Drawn]
    playoff: tuple[str, ...] = ()


@dataclass
class Ripple:
    steps: list[tuple[Drawn, tuple[Entrant, ...], Impact]] = field(default_factory=list)
    level: list[str] = field(default_factory=list)

    def effect(self) -> CorrectionEffectView:
        def affected(keys_of: Callable[[Impact], tuple[str, ...]]) -> list[AffectedMatchView]:
            return [
                AffectedMatchView(
                    row.id,
                    fixture_name(row.fixture),
                    drawn.stage.number,
                    list(row.entries),
                    list(now.entries),
                )
                for drawn, _entrants, outcome in self.steps
                for key in keys_of(outcome)
                if (row := drawn.rows[key]) and (now := outcome.seatings[key]).state != "bye"
            ]

        return CorrectionEffectView(
            affected(lambda step: step.reseated), affected(lambda step: step.started), self.level
        )


def revision_of(tx: Tx, stage: Stage, reader: Callable[[Tx, Stage], Drawn] = stages.hold) -> Revision:
    """No change yet, but everything that one in this stage may reach."""
    first, *later = (reader(tx, one) for one in stages.drawn_stages(stage.competition)[stage.number - 1 :])
    return Revision(first, first.facts, first.facts, later)


def with_record(facts: Facts, key: str, record: Record | None) -> Facts:
    records = {other: kept for other, kept in facts.records.items() if other != key}
    return structs.replace(facts, records={**records, key: record} if record else records)


def follow(revision: Revision, downstream: Downstream) -> Ripple:
    ripple = Ripple()
    drawn, entrants = revision.drawn, revision.drawn.entrants
    was = (
        drawn.seated(formats.resolve(drawn.fixtures, revision.before), revision.before)
        if revision.later
        else None
    )
    outcome = impact(drawn.fixtures, revision.before, revision.after, downstream)
    ripple.steps.append((drawn, entrants, outcome))
    playoffs = (revision.playoff,) if revision.playoff else ()
    for onward in revision.later:
        now = drawn.seated(outcome.seatings, outcome.facts)
        now = structs.replace(now, entrants=entrants, playoffs=(*now.playoffs, *playoffs))
        entrants, seated = onward.entrants, onward.now()
        if not onward.format.by_round and was:
            entrants, level = requalified(drawn.format, was, now, seated, downstream)
            ripple.level += level
        after = structs.replace(onward.facts, qualified=stages.qualified(entrants))
        drawn, was, playoffs = onward, seated, ()
        outcome = impact(drawn.fixtures, drawn.facts, after, downstream)
        ripple.steps.append((drawn, entrants, outcome))
    return ripple


def commit(tx: Tx, revision: Revision, downstream: Downstream | None, reason: str, by: Actor) -> None:
    """Store a revision. If later matches have started, `downstream` must say what becomes of them."""
    ripple = follow(revision, "void")
    started = ripple.effect().started
    if started and downstream is None:
        raise in_the_way(started, may_choose=True)
    if started and downstream == "keep":
        ripple = follow(revision, "keep")
        _keep_walkovers(tx, ripple, reason, by)
    store(tx, ripple)
    kept, voided = Action.kept_later_match, Action.voided_later_match
    for match in started:
        note(
            tx, revision.drawn.stage.event_id, by, kept if downstream == "keep" else voided, match=match.name
        )


def store(tx: Tx, ripple: Ripple) -> None:
    for drawn, entrants, outcome in ripple.steps:
        if drawn.draw and entrants != drawn.entrants:
            drawn.draw.entrants = entrants
        voided = {
            key for key, row in drawn.rows.items() if row.has_started and key not in outcome.facts.records
        }
        stages.store(tx, drawn, outcome.seatings, voided)


def _keep_walkovers(tx: Tx, ripple: Ripple, reason: str, by: Actor) -> None:
    """A walkover that led to a kept match becomes a recorded result, since its cause is gone."""
    for drawn, _entrants, outcome in ripple.steps:
        for key, record in outcome.facts.records.items():
            row = drawn.rows[key]
            if record.result and not row.has_started and row.result == record.result:
                store_result(tx, tx.lock(Match, row.id), record.result, by, reason)


def in_the_way(started: list[AffectedMatchView], *, may_choose: bool) -> NotNow:
    names = [match.name for match in started]
    if len(names) > _NAMED_IN_FULL:
        names[_NAMED_IN_FULL - 1 :] = [_("%(count)s more", count=len(names) - _NAMED_IN_FULL + 1)]
    values: Mapping[str, object] = {"matches": listed(names)}
    if may_choose:
        message = ngettext(
            "This changes who plays in %(matches)s, which has started. Choose to keep it or to void it.",
            "This changes who plays in %(matches)s, which have started. Choose to keep them or to void them.",
            len(names),
            **values,
        )
    else:
        message = ngettext(
            "This changes who plays in %(matches)s, which has started. An organizer can void it first.",
            "This changes who plays in %(matches)s, which have started. An organizer can void them first.",
            len(names),
            **values,
        )
    return NotNow(message, "downstream" if may_choose else None, matches=started)
