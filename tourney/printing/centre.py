"""The print centre: the few usual things first, then everything else."""

import asyncio
from dataclasses import replace

from sqlalchemy import func, select

from engine.words import _
from tourney.access.devices import connection
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry, Member, Player
from tourney.events.addresses import venue_address
from tourney.events.frames import manage_frame
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Event, Stage
from tourney.floor.alerts import stale_sheets
from tourney.printing.documents.score_sheets import form_of_stage
from tourney.printing.layout.fonts import font_advice, non_latin
from tourney.printing.layout.pdf import WORKER
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.web.page import Link, Page
from tourney.web.urls import url
from tourney.web.visit import Visit

PATIENCE_SECONDS = 5


def _non_latin_characters(tx: Tx, event_id: str) -> str:
    event = tx.find(Event, event_id)
    entries = tx.scalars(select(Entry.name).where(Entry.event_id == event_id))
    people = select(Player.name + Player.private_name + Player.club).join(Member)
    players = tx.scalars(people.where(Member.event_id == event_id))
    own = [_("Print"), event.name, event.venue, *(one.name for one in event.competitions)]
    return non_latin("".join([*own, *entries, *players]))


async def advice(visit: Visit, event_id: str) -> str | None:
    """Which fonts to install. It is not worth waiting behind a long printout."""
    characters = await visit.db.read(_non_latin_characters, event_id)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await visit.site.workers.run(WORKER, font_advice, characters) if characters else None
    except TimeoutError:
        return None


def page(tx: Tx, event_id: str, competition_id: str | None, visit: Visit, advice: str | None) -> Page:
    event, actor = tx.find(Event, event_id), visit.actor
    chosen = [one for one in event.competitions if one.id == competition_id] or event.competitions
    competition = next(iter(chosen), None)
    switch = [
        Link(one.name, url("print_centre_page", event.id, competition=one.id), one is competition)
        for one in event.competitions
    ]
    frame = replace(
        manage_frame(event, None, actor, "print", live=True), switch=switch if len(switch) > 1 else ()
    )
    stages = competition.stages if competition else []
    return Page(
        "printing/centre.html",
        frame,
        competition=competition,
        advice=advice,
        connection=connection(tx, event, venue_address(event, visit), visit.site.settings),
        is_organizer=actor.has_role(event.id, "organizer"),
        rounds=_rounds(tx, competition) if competition else [],
        stale=[
            Link(dotted(one.competition.name, title_of(one)), url("sheet.pdf", one.id))
            for one in stale_sheets(tx, event)
        ],
        has_cross_tables=any(format_of(stage).all_meet for stage in stages),
        with_cards=[stage.number for stage in stages if form_of_stage(stage).fits_a_card],
    )


def _rounds(tx: Tx, competition: Competition) -> list[tuple[int, int, int, int]]:
    """Each drawn round's stage and number, its matches that are ready, and those that are finished."""
    ready, finished = (func.count().filter(Match.status == status) for status in ("ready", "finished"))
    query = (
        select(Stage.number, Match.round, ready, finished)
        .join(Stage, Stage.id == Match.stage_id)
        .where(Match.competition_id == competition.id, Match.status.not_in(("void", "bye", "unneeded")))
    )
    rows = tx.execute(query.group_by(Stage.number, Match.round).order_by(Stage.number, Match.round))
    return [(stage, round, ready, finished) for stage, round, ready, finished in rows]
