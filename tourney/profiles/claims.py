"""Joining an organization's player to a profile, and parting them again."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.tables import Organization
from tourney.entries.tables import UNPLACED, Entry, Member, Player, Substitution
from tourney.profiles.schemas import PlayerClaimView
from tourney.profiles.service import lock_own
from tourney.profiles.tables import PlayerClaim
from tourney.storage.marks import mark
from tourney.storage.transaction import Tx, event_topic, not_found
from tourney.web.actor import Actor

MOST_CLAIMS = 50


def claim_player(tx: Tx, entry_id: str, player_id: str, key: str | None, by: Actor) -> PlayerClaimView:
    entry = tx.find(Entry, entry_id)
    if player_id not in (player.id for player in entry.players):
        raise Impossible(_("That player is not in %(name)s. Choose one who is.", name=entry.name), "player")
    if entry.competition.event.is_rehearsal:
        raise NotNow(_("This is a rehearsal, so it is on nobody's record."))
    if entry.status in UNPLACED:
        raise NotNow(_("%(name)s has no place yet. Claim your record once it is in.", name=entry.name))
    profile, player = lock_own(tx, key), tx.lock(Player, player_id)
    claim = tx.get(PlayerClaim, player_id)
    if claim is None:
        _check_room_for(tx, profile.id, player)
        tx.add(PlayerClaim(player_id=player_id, profile_id=profile.id, at=tx.now))
        note(tx, entry.event_id, by, Action.claimed_record, name=player.name)
    elif claim.profile_id != profile.id:
        message = _(
            "Another profile has claimed %(name)s. If that is wrong, ask the organizer to undo it.",
            name=player.name,
        )
        raise NotNow(message, "player")
    return claims_where(tx, PlayerClaim.player_id == player_id)[0]


def _check_room_for(tx: Tx, profile_id: str, player: Player) -> None:
    if (tx.scalar(select(func.count()).where(PlayerClaim.profile_id == profile_id)) or 0) >= MOST_CLAIMS:
        raise NotNow(_("A profile can claim at most %(most)s records. Give one up first.", most=MOST_CLAIMS))
    entered = select(Entry.competition_id).join(Member).where(Entry.left_at.is_(None))
    rival = tx.scalar(
        select(Player.name)
        .join(PlayerClaim)
        .join(Member, Member.player_id == Player.id)
        .join(Entry, Entry.id == Member.entry_id)
        .where(PlayerClaim.profile_id == profile_id, Entry.left_at.is_(None))
        .where(Entry.competition_id.in_(entered.where(Member.player_id == player.id).correlate(None)))
        .order_by(Player.id)
        .limit(1)
    )
    if rival:
        message = _(
            "You have claimed %(other)s, who plays in the same competition as %(name)s. "
            "Each player needs a profile of their own.",
            other=rival,
            name=player.name,
        )
        raise NotNow(message, "player")


def give_up_claim(tx: Tx, key: str | None, player_id: str) -> None:
    profile, claim = lock_own(tx, key), _locked(tx, player_id)
    if claim.profile_id != profile.id:
        raise not_found()
    _part(tx, claim, Actor(name=claim.player.name))


def undo_claim(tx: Tx, player_id: str, by: Actor) -> None:
    _part(tx, _locked(tx, player_id), by)


def _locked(tx: Tx, player_id: str) -> PlayerClaim:
    claim = tx.get(PlayerClaim, tx.lock(Player, player_id).id)
    if claim is None:
        raise not_found()
    return claim


def _part(tx: Tx, claim: PlayerClaim, by: Actor) -> None:
    events = select(Member.event_id).filter_by(player_id=claim.player_id).distinct().order_by(Member.event_id)
    for event_id in tx.scalars(events).all():
        note(tx, event_id, by, Action.undid_record_claim, name=claim.player.name)
    mark(tx, PlayerClaim, [claim.player_id])
    tx.delete(claim)


def follow_merge(tx: Tx, kept: str, duplicate: str) -> None:
    # The merge tells the events that the player is in now, but not those they were substituted out of.
    left = select(Substitution.event_id).filter_by(leaving_id=kept)
    tx.touch(*map(event_topic, tx.scalars(left)))
    stays, goes = tx.get(PlayerClaim, kept), tx.get(PlayerClaim, duplicate)
    if goes is None:
        return
    if stays is None:
        tx.add(PlayerClaim(player_id=kept, profile_id=goes.profile_id, at=goes.at))
    elif stays.profile_id != goes.profile_id:
        message = _(
            "Both %(one)s and %(other)s have claimed these players. Undo one claim on the Ladder page.",
            one=stays.profile.name,
            other=goes.profile.name,
        )
        raise NotNow(message)
    tx.delete(goes)
    tx.flush()


def claims_where(tx: Tx, condition: ColumnElement[bool]) -> list[PlayerClaimView]:
    query = (
        select(PlayerClaim, Organization.name).join(PlayerClaim.player).join(Organization).where(condition)
    )
    return [
        PlayerClaimView(claim.player_id, claim.player.name, organization, claim.profile.name, claim.at)
        for claim, organization in tx.execute(query.order_by(Player.name_key, Player.id))
    ]


def claims_of(tx: Tx, profile_id: str) -> list[PlayerClaimView]:
    return claims_where(tx, PlayerClaim.profile_id == profile_id)


def claims_in(tx: Tx, by: Actor) -> list[PlayerClaimView]:
    return claims_where(tx, Player.organization_id == by.organization_id)


def claimants(tx: Tx, player_ids: Sequence[str] | None = None) -> dict[str, str]:
    """The profile of each of these players who has one, or of every player."""
    query = select(PlayerClaim.player_id, PlayerClaim.profile_id)
    if player_ids is not None:
        query = query.where(PlayerClaim.player_id.in_(player_ids))
    return dict(tx.execute(query).all())
