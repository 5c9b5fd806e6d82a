"""Setting up events and competitions."""

from functools import cache
from zoneinfo import available_timezones

from babel.numbers import list_currencies

from engine.refusals import Impossible
from engine.rules import rule_set
from engine.words import N_, _
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.events.schemas import NewCompetition, NewEvent
from tourney.events.stages import plan_stage
from tourney.events.tables import Competition, Event, Table
from tourney.live.topics import EVENTS
from tourney.transaction import Tx

timezones = cache(available_timezones)


def create_event(tx: Tx, new: NewEvent, by: Actor) -> Event:
    if new.timezone not in timezones():
        message = _("There is no time zone “%(name)s”. Use a name such as Asia/Kolkata.", name=new.timezone)
        raise Impossible(message, "timezone")
    if new.currency not in list_currencies():
        raise Impossible(
            _("There is no currency “%(name)s”. Use a code such as INR.", name=new.currency), "currency"
        )
    details = {name: value for name, value in new.given().items() if name != "tables"}
    event = tx.insert(Event(organization_id=by.organization_id, created_at=tx.now, **details))
    tx.add_all(Table(event=event, number=number + 1) for number in range(new.tables))
    note(tx, event.id, by, N_("Created the event %(name)s."), name=event.name)
    tx.touch(EVENTS)
    tx.flush()
    return event


def create_competition(tx: Tx, event_id: str, new: NewCompetition, by: Actor) -> Competition:
    event = tx.lock(Event, event_id)
    rules = rule_set(new.rules)
    if new.colours and len(set(new.colours)) < len(new.colours):
        raise Impossible(_("Two sides have the same colour. Give each its own."), "colours")
    competition = Competition(
        event=event,
        number=max((other.number for other in event.competitions), default=0) + 1,
        name=new.name,
        rules=rules.name,
        team_size=new.team_size or rules.seats_per_side,
        fee=new.fee,
        colours=new.colours or ["blue", "green", "yellow", "black"],
    )
    tx.insert(competition)
    tx.add_all([plan_stage(competition, number, plan) for number, plan in enumerate(new.stages, 1)])
    note(tx, event.id, by, N_("Added the competition %(name)s."), name=competition.name)
    tx.flush()
    tx.expire(event, ["competitions"])
    return competition
