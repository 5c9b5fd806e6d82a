"""Where there are no umpires: one side enters the result through its link, and an opponent confirms it."""

from sqlalchemy import delete, select

from engine.match import entries, result_of
from engine.refusals import Impossible, NotNow
from engine.words import N_, _
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.floor.settings import players_score
from tourney.live.topics import match_topic
from tourney.matches.service import lock_with_competition
from tourney.matches.tables import ON_TABLE, Match, Side
from tourney.matches.terms import terms_of
from tourney.matches.titles import title_of
from tourney.pad.tables import Proposal
from tourney.refusals import NotAllowed
from tourney.scoring import service as scoring
from tourney.scoring.schemas import Submission
from tourney.transaction import Tx


def match_to_score(tx: Tx, entry_id: str) -> Match | None:
    """The entry's match that has been called, or else its first that can be played."""
    playable = select(Match).join(Side).where(Side.entry_id == entry_id, Match.status.in_(ON_TABLE))
    in_turn = playable.order_by(Match.table_id.is_(None), Match.round, Match.number, Match.id)
    return next((match for match in tx.scalars(in_turn) if not match.is_tie), None)


def standing_proposal(tx: Tx, match: Match) -> Proposal | None:
    proposal = tx.scalar(select(Proposal).where(Proposal.match_id == match.id))
    return proposal if proposal and proposal.seated == match.entry_ids and match.status in ON_TABLE else None


def propose(tx: Tx, match_id: str, typed: entries.Result, by: Actor) -> Proposal:
    match = tx.lock(Match, match_id)
    entry_id = _player_of(tx, match, by)
    if typed.absent or typed.override:
        raise Impossible(_("Only the organizer can record an absence, or overrule an umpire."), "absent")
    result_of(terms_of(match), typed)
    tx.execute(delete(Proposal).where(Proposal.match_id == match.id))
    note(tx, match.event_id, by, N_("Proposed a result for %(match)s."), match=title_of(match))
    tx.touch(match_topic(match.id))
    return tx.insert(
        Proposal(
            event_id=match.event_id, match_id=match.id, entry_id=entry_id, seated=match.entry_ids, typed=typed
        )
    )


def confirm(tx: Tx, match_id: str, proposal_id: str, by: Actor) -> Match:
    match = lock_with_competition(tx, match_id)
    entry_id = _player_of(tx, match, by)
    proposal = standing_proposal(tx, match)
    if proposal is None or proposal.id != proposal_id:
        raise NotNow(_("The result has been changed since you looked at it. Check it again."))
    if proposal.entry_id == entry_id:
        raise NotAllowed(_("You entered this result, so an opponent has to confirm it."))
    scoring.submit(tx, match.id, Submission(proposal.id, match.seq, proposal.typed), by)
    tx.delete(proposal)
    return match


def _player_of(tx: Tx, match: Match, by: Actor) -> str:
    if by.holds is None or by.holds not in match.entry_ids:
        raise NotAllowed(_("Only the sides in this match can do this, each through its own link."))
    if not players_score(tx, match.event_id):
        raise NotAllowed(_("At this event the umpires enter the results."))
    if match.status not in ON_TABLE or match.is_tie:
        raise NotNow(_("This match is not open for a result. Ask the organizer if one is wrong."))
    return by.holds
