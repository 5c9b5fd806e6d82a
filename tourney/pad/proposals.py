"""Where there are no umpires: one side enters the boards or the result, and an opponent confirms."""

from msgspec.structs import replace
from sqlalchemy import delete, func, select

from engine.match import conditions_of, entries, result_of, rules_of
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.log import service as scoring
from tourney.competition.log.schemas import Submission
from tourney.competition.matches.proposed import Proposed, proposals_for
from tourney.competition.matches.queries import lock_with_competition
from tourney.competition.matches.tables import ON_TABLE, Match, Side
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
from tourney.floor.settings import players_score
from tourney.pad.screen.facts import PLAYERS_ENTER
from tourney.pad.tables import ResultProposal
from tourney.storage.transaction import Tx, match_topic
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor


def match_to_score(tx: Tx, entry_id: str) -> Match | None:
    """The entry's match that has been called, or else its first that can be played."""
    playable = select(Match).join(Side).where(Side.entry_id == entry_id, Match.status.in_(ON_TABLE))
    in_turn = playable.order_by(Match.table_id.is_(None), Match.round, Match.number, Match.id)
    return next((match for match in tx.scalars(in_turn) if not match.is_tie), None)


def standing_proposal(tx: Tx, match: Match) -> Proposed | None:
    return next(reversed(proposals_for(tx, match)), None)


def takes_boards(match: Match) -> bool:
    """Whether its players can enter it a board at a time."""
    terms = terms_of(match)
    return match.device is None and conditions_of(terms).has_games and rules_of(terms).owned


def record(tx: Tx, match_id: str, sent: Submission, by: Actor) -> Match:
    """A player's entry goes straight into the log. The one that ends play also proposes the result."""
    match = lock_with_competition(tx, match_id)
    if scoring.is_repeat(tx, match, sent):
        return match
    entry_id = _player_of(tx, match, by)
    if sent.entry.__struct_config__.tag not in PLAYERS_ENTER:
        raise NotAllowed(_("Only an umpire or the organizer can enter that."), "type")
    if not takes_boards(match):
        raise NotNow(_("The players cannot enter this match board by board. Type its result instead."))
    if isinstance(sent.entry, entries.Confirm) and match.status == "over":
        proposal = standing_proposal(tx, match)
        _check_opponent(proposal.row if proposal and not proposal.row.typed else None, entry_id)
    scoring.submit(tx, match.id, sent, by)
    if match.status == "over":
        _put_forward(tx, match, entry_id, None, by)
    return match


def propose(tx: Tx, match_id: str, typed: entries.Result, seen: list[str | None] | None, by: Actor) -> None:
    match = tx.lock(Match, match_id)
    entry_id = _player_of(tx, match, by)
    scoring.check_sides(match, seen)
    if typed.absent or typed.override:
        raise Impossible(_("Only the organizer can record an absence, or overrule an umpire."), "absent")
    result_of(terms_of(match), typed)
    # Both sides together may overrule their own boards, and the difference stays on the record.
    _put_forward(tx, match, entry_id, replace(typed, override=match.device is None and bool(match.seq)), by)


def confirm(tx: Tx, match_id: str, proposal_id: str, by: Actor) -> Match:
    match = lock_with_competition(tx, match_id)
    entry_id = _player_of(tx, match, by)
    latest = standing_proposal(tx, match)
    proposal = _check_opponent(latest.row if latest and latest.row.id == proposal_id else None, entry_id)
    scoring.submit(tx, match.id, Submission(proposal.id, match.seq, proposal.typed or entries.Confirm()), by)
    return match


def _put_forward(tx: Tx, match: Match, entry_id: str, typed: entries.Result | None, by: Actor) -> None:
    last = tx.scalar(select(func.max(ResultProposal.number)).filter_by(match_id=match.id)) or 0
    tx.execute(delete(ResultProposal).filter_by(match_id=match.id, entry_id=entry_id))
    note(tx, match.event_id, by, Action.proposed_result, match=title_of(match))
    tx.touch(match_topic(match.id))
    proposal = ResultProposal(entry_id=entry_id, seated=match.entry_ids, seq=match.seq, typed=typed)
    proposal.event_id, proposal.match_id, proposal.number = match.event_id, match.id, last + 1
    tx.insert(proposal)


def _check_opponent(seen: ResultProposal | None, entry_id: str) -> ResultProposal:
    if seen is None:
        raise NotNow(_("The result has been changed since you looked at it. Check it again."))
    if seen.entry_id == entry_id:
        raise NotAllowed(_("You entered this result, so an opponent has to confirm it."))
    return seen


def _player_of(tx: Tx, match: Match, by: Actor) -> str:
    if by.holds is None or by.holds not in match.entry_ids:
        raise NotAllowed(_("Only the sides in this match can do this, each through its own link."))
    if not players_score(tx, match.event_id):
        raise NotAllowed(_("At this event the umpires enter the results."))
    if match.status not in ON_TABLE or match.is_tie:
        raise NotNow(_("This match is not open for a result. Ask the organizer if one is wrong."))
    return by.holds
