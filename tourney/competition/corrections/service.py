"""Giving a finished match a new result, or having it played again."""

from dataclasses import replace

from msgspec import structs

from engine.formats import Downstream, Record
from engine.match import Result, entries, read_entry, result_of
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws import ripple, stages
from tourney.competition.draws.schemas import CorrectionEffectView
from tourney.competition.lifecycle import lock_with_competition, store_result
from tourney.competition.matches import seating
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
from tourney.competition.ties.rubbers import rubbers_of, take_stock
from tourney.events.stages import tie_of
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def typed_from(fields: dict[str, object] | None) -> entries.Result | None:
    if fields is None:
        return None
    entry = read_entry({**fields, "type": "result"})
    assert isinstance(entry, entries.Result)
    return entry


def check_correctable(match: Match) -> None:
    if match.status == "void":
        raise NotNow(_("%(match)s was voided. Correct the match that replaced it.", match=title_of(match)))
    if match.status != "finished":
        raise NotNow(_("%(match)s has no confirmed result to correct.", match=title_of(match)))
    if not match.result_version:
        message = _(
            "%(match)s was settled because a side was missing. Reinstate that entry, or correct the match "
            "it came from.",
            match=title_of(match),
        )
        raise NotNow(message)


def checked(match: Match, typed: entries.Result | None) -> Result | None:
    """The new result. None has the match played again."""
    check_correctable(match)
    if typed is None:
        return None
    if match.is_tie and (typed.games or typed.left):
        raise Impossible(_("A tie's score comes from its rubbers. Correct the rubber instead."), "games")
    return result_of(structs.replace(terms_of(match), cuts=match.fixture.cuts), typed)


def preview(tx: Tx, match_id: str, typed: entries.Result | None) -> CorrectionEffectView:
    match = tx.find(Match, match_id)
    revision = ripple.revision_of(tx, match.stage, stages.read)
    return ripple.follow(_corrected(tx, revision, match, checked(match, typed)), "void").effect()


def correct(
    tx: Tx, match_id: str, typed: entries.Result | None, reason: str, downstream: Downstream | None, by: Actor
) -> Match:
    match = lock_with_competition(tx, match_id)
    result = checked(match, typed)
    revision = _corrected(tx, ripple.revision_of(tx, match.stage), match, result)
    key = match.fixture.key if match.parent_id is None else tx.find(Match, match.parent_id).key
    record = revision.after.records.get(key)
    if (
        downstream == "keep"
        and not (record and record.result)
        and ripple.follow(revision, "void").effect().started
    ):
        raise NotNow(_("Later matches cannot be kept while this one has no result. Void them."), "downstream")

    action = Action.corrected if result else Action.voided
    note(tx, match.event_id, by, action, match=title_of(match), reason=reason)
    if result:
        store_result(tx, match, result, by, reason)
    if match.parent_id:
        _store_tie(tx, match, result, reason, by)
    ripple.commit(tx, revision, downstream, reason, by)
    return match


def _corrected(tx: Tx, revision: ripple.Revision, match: Match, result: Result | None) -> ripple.Revision:
    if match.parent_id is None:
        key, record = match.key, Record(tuple(match.entry_ids), result) if result else None
    else:
        tie = tx.find(Match, match.parent_id)
        key, record = tie.key, Record(tuple(tie.entry_ids), _tie_result(tx, tie, match, result))
    return replace(revision, after=ripple.with_record(revision.before, key, record))


def _tie_result(tx: Tx, tie: Match, rubber: Match, result: Result | None) -> Result | None:
    setup = tie_of(tie.stage)
    if setup is None or (tie.state and tie.state.result):
        # The tie was decided as a whole, by an absence or by the organizer.
        return tie.result
    results = [result if one is rubber else one.result for one in rubbers_of(tx, tie)]
    return setup.result(results, draws=not tie.fixture.cuts)


def _store_tie(tx: Tx, rubber: Match, result: Result | None, reason: str, by: Actor) -> None:
    tie = tx.lock(Match, rubber.parent_id or "")
    if result is None:
        seating.void(tx, rubber)
        players = [side.player_ids or () for side in rubber.sides]
        seating.create_rubber(tx, tie, rubber.number, rubber.fixture, players)
    outcome = take_stock(tx, tie)
    if outcome and outcome != tie.result:
        store_result(tx, tie, outcome, by, reason)
    elif tie.result and not outcome:
        seating.clear_result(tx, tie)
