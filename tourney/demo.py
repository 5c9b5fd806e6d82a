"""An event in full swing: a rehearsal that began a while ago."""

import asyncio
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from engine.words import _
from tourney.access.actors import first_organization
from tourney.entries.schemas import NewEntry, NewPlayer
from tourney.entries.service import add_entry
from tourney.events.competitions import create_competition
from tourney.events.schemas import NewCompetition, NewEvent
from tourney.events.service import create_event
from tourney.fees.schemas import NewPayment
from tourney.fees.service import pay
from tourney.rehearsal.background import SECONDS_A_STROKE
from tourney.rehearsal.runner import Runner
from tourney.rehearsal.service import NewRehearsal, hand_to_bots
from tourney.settings import Settings
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.site import Site

SEED = 7
STROKES_SO_FAR = 72
_ZONE = "Asia/Kolkata"
_FEE = 4000
_UNPAID = 2
# Made-up teams.
_TEAMS = {
    "Queen Hunters": "Ishaan, Tanvi",
    "Thumb Shots": "Meher, Rudra",
    "Rebound, Inc.": "Oviya, Joel",
    "Powder Puff": "Devika, Sana",
    "Edge Runners": "Kabir, Anaya",
    "Cut Shot": "Farhan, Nila",
    "राणीचे शिलेदार": "गार्गी, हृदय",
    "Wing B": "Zoya, Arjun",
    "Double Cut": "Gargi, Hriday",
    "வெற்றி": "கவின், யாழினி",
    "Coin Toss": "Tenzin, Mira",
    "Flick Two": "Imran, Lavanya",
    "Red Alert": "Noel, Ritu",
    "Net Gain": "Yash, Aditi",
    "Base Liners": "Sahil, Prerna",
    "Slam Dunk": "Omkar, Fiza",
    "Board Room": "Vihaan, Tara",
    "Pocket Money": "Leela, Dev",
    "Striking Distance": "Amrit, Keya",
    "Last Cookie": "Nikhil, Ira",
    "Cover Story": "Rehan, Diya",
    "Cushion Club": "Bodhi, Maya",
    "Eight Pockets": "Samar, Uma",
}


def prepare(database: str, now: datetime) -> str:
    """Fill an empty database, and give the event's id. A server on it carries on the play."""
    stroke = timedelta(seconds=SECONDS_A_STROKE["real"])
    time = now - stroke * STROKES_SO_FAR

    async def play(runner: Runner) -> None:
        nonlocal time
        for _stroke in range(STROKES_SO_FAR):
            await runner.step()
            time += stroke

    with closing(Site.open(Settings(database=database, clock=lambda: time))) as site:
        with site.db.writing() as tx:
            event_id = _set_up(tx)
        asyncio.run(play(Runner(site, event_id, SEED)))
    return event_id


def _set_up(tx: Tx) -> str:
    by = Actor(name=_("Demo"), organization_id=first_organization(tx).id, is_owner=True)
    today = tx.now.astimezone(ZoneInfo(_ZONE)).date()
    new = NewEvent(name="Spring Fest", venue="Main hall", timezone=_ZONE, tables=3, starts_on=today)
    event = create_event(tx, new, by)
    octa = NewCompetition(name="Octa Carrom", rules="octa", fee=_FEE, stages=[{"format": "heats"}])
    competition = create_competition(tx, event.id, octa, by)
    for number, (name, players) in enumerate(_TEAMS.items()):
        team = NewEntry(
            name=name, seed=number + 1, players=[NewPlayer(name=player) for player in players.split(", ")]
        )
        entry = add_entry(tx, competition.id, team, by)
        if number >= _UNPAID:
            pay(tx, entry.id, NewPayment(amount=_FEE, method="cash"), by)
    hand_to_bots(tx, event.id, NewRehearsal(pace="real", seed=SEED))
    return event.id
