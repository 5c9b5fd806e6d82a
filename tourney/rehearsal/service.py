"""Copying an event to rehearse, and setting the pace."""

import secrets
from typing import Annotated

from msgspec import Meta
from sqlalchemy import select

from engine.refusals import NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.copying.service import accepted_entries, copy_competition, copy_entry, empty_copy
from tourney.entries.schemas import NewPlayer
from tourney.events.tables import Event
from tourney.rehearsal.tables import Pace, Rehearsal
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.shapes import Input

REHEARSALS = "rehearsals"
"""The topic that changes when one starts or changes pace."""
MOST_ENTRIES = 1024


class NewRehearsal(Input):
    pace: Pace = "quick"
    seed: Annotated[int, Meta(ge=0, lt=2**31)] | None = None


class RehearsalPace(Input):
    pace: Pace


def rehearsal_of(tx: Tx, event_id: str) -> Rehearsal | None:
    return tx.scalar(select(Rehearsal).where(Rehearsal.event_id == event_id))


def rehearse(tx: Tx, event_id: str, new: NewRehearsal, by: Actor) -> Event:
    """Copy the event's competitions, accepted entries and their players' names."""
    real = tx.find(Event, event_id)
    fields = {competition: accepted_entries(tx, competition) for competition in real.competitions}
    fields = {competition: field for competition, field in fields.items() if len(field) > 1}
    if not fields:
        raise NotNow(_("There is nobody to play yet. Add at least two entries, then rehearse."))
    if sum(map(len, fields.values())) > MOST_ENTRIES:
        raise NotNow(_("A rehearsal takes at most %(most)s entries.", most=MOST_ENTRIES))
    copy = empty_copy(tx, real, _("Rehearsal: %(name)s", name=real.name)[:120], by)
    copy.is_rehearsal = True
    copies: dict[str, str] = {}
    for competition, field in fields.items():
        twin = copy_competition(tx, competition, copy, by)
        for entry in field:
            players = [
                NewPlayer(id=copies[one.id]) if one.id in copies else NewPlayer(name=one.name, club=one.club)
                for one in entry.players
            ]
            made = copy_entry(tx, entry, twin, players, by)
            copies |= {one.id: its.id for one, its in zip(entry.players, made.players, strict=True)}
    hand_to_bots(tx, copy.id, new)
    return copy


def hand_to_bots(tx: Tx, event_id: str, new: NewRehearsal) -> None:
    tx.add(
        Rehearsal(
            event_id=event_id, pace=new.pace, seed=secrets.randbits(31) if new.seed is None else new.seed
        )
    )
    tx.touch(REHEARSALS)


def set_pace(tx: Tx, event_id: str, pace: Pace, by: Actor) -> None:
    rehearsal = rehearsal_of(tx, tx.lock(Event, event_id).id)
    if rehearsal is None:
        raise NotNow(_("This is a real event, so bots do not play in it. Rehearse a copy instead."))
    rehearsal.pace = pace
    tx.touch(REHEARSALS)
    note(tx, event_id, by, Action.stopped_bots if pace == "paused" else Action.set_bots_pace)
