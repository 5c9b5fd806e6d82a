"""Giving a finished match a new result, or having it played again."""

from msgspec import structs

from engine.formats import Downstream
from engine.match import Result, entries, read_entry, result_of
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.draws import stages
from tourney.competition.draws.schemas import CorrectionEffectView
from tourney.competition.matches.queries import lock_with_competition
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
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
    if not match.has_started:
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


def correct(
    tx: Tx, match_id: str, typed: entries.Result | None, reason: str, downstream: Downstream | None, by: Actor
) -> CorrectionEffectView:
    match = lock_with_competition(tx, match_id)
    result, was = checked(match, typed), stages.read_all(tx, match.competition)
    if result:
        lifecycle.record_result(tx, match, result, by, reason)
    else:
        lifecycle.replay(tx, match)
    note(
        tx,
        match.event_id,
        by,
        Action.corrected if result else Action.voided,
        match=title_of(match),
        reason=reason,
    )
    effect = lifecycle.settle(tx, match.competition, by, match=match, was=was, downstream=downstream)
    own = tx.find(Match, match.parent_id or match.id)
    if downstream == "keep" and effect.started and own.status != "finished":
        raise NotNow(_("Later matches cannot be kept while this one has no result. Void them."), "downstream")
    return effect


def effect_of(tx: Tx, match_id: str, typed: entries.Result | None, by: Actor) -> CorrectionEffectView:
    """For `Database.preview`: the correction itself, with whatever is in its way voided."""
    return correct(tx, match_id, typed, "", "void", by)
