"""Applying a changed fee to the entries that are already in."""

from sqlalchemy import func, select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.service import set_fees
from tourney.entries.tables import Entry, Member
from tourney.events.tables import Competition
from tourney.fees.balances import balances
from tourney.fees.schemas import NewRepricing, RepricingView
from tourney.storage.transaction import Tx
from tourney.text.money import format_money
from tourney.web.actor import Actor


def repricing(tx: Tx, competition: Competition) -> list[RepricingView]:
    """Who would be affected."""
    players = select(func.count()).where(Member.entry_id == Entry.id).scalar_subquery()
    entries = select(Entry.id, Entry.fee, players).where(Entry.competition_id == competition.id)
    rows = tx.execute(entries.where(Entry.left_at.is_(None) | Entry.left_a_draw).order_by(Entry.number))
    fees = {id: new for id, old, count in rows if (new := competition.fee_for(count)) != old}
    owing = balances(tx, competition.event_id) if fees else {}
    return [RepricingView(id, owing[id].name, owing[id].fee, new, owing[id].paid) for id, new in fees.items()]


def reprice(tx: Tx, competition_id: str, seen: NewRepricing, by: Actor) -> list[RepricingView]:
    competition = tx.lock(Competition, competition_id)
    affected = repricing(tx, competition)
    if seen.fee not in (None, competition.fee) or seen.entries not in (None, len(affected)):
        raise NotNow(_("The fee or the entries have changed since this preview. Look it over again."))
    if affected:
        set_fees(tx, {one.entry: one.new for one in affected})
        fee = format_money(competition.fee, competition.event.money)
        note(
            tx, competition.event_id, by, Action.repriced, name=competition.name, fee=fee, count=len(affected)
        )
    return affected
