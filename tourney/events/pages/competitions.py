"""The pages that set up competitions and their stages."""

from litestar import get, post
from litestar.params import FromPath
from msgspec import structs

from engine.match import length_in_words
from engine.rules import rule_set
from engine.words import _
from tourney.access.guards import organizers
from tourney.competition import changes
from tourney.events import competitions, preset_form, stage_form
from tourney.events.colours import colour_names
from tourney.events.frames import manage_frame
from tourney.events.schemas import CompetitionChanges
from tourney.events.stage_setup import MOST_STAGES, setup_of
from tourney.events.stages import CheckedSetup, final_after, format_of, is_fixed, stage_terms
from tourney.events.tables import Competition, Event, Stage
from tourney.fees.repricing import repricing
from tourney.storage.transaction import Tx
from tourney.text.money import parse_money
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered, writing


@get("/manage/events/{event_id:str}/new-competition", guards=[organizers])
@rendered
def new_competition_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    event = tx.find(Event, event_id)
    frame = manage_frame(event, None, visit.actor, "settings")
    return Page("events/new_competition.html", frame, asked=preset_form.questions())


@post("/manage/events/{event_id:str}/new-competition", guards=[organizers])
async def create_competition_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.typed
    currency = await visit.db.read(lambda tx: tx.find(Event, event_id).money)
    with stage_form.pointing_at_fields(typed, preset_form.prefixes(typed)):
        new = preset_form.read_competition(typed, currency)
        competition = await visit.db.write(competitions.create_competition, event_id, new, visit.actor)
    return visit.redirect(url("competition_settings_page", competition.id), _("The competition is added."))


@get("/manage/competitions/{competition_id:str}/settings", guards=[organizers])
@rendered
def competition_settings_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    competition = tx.find(Competition, competition_id)
    return Page(
        "events/competition.html",
        manage_frame(competition.event, competition, visit.actor, "settings"),
        stages=[_outline(stage) for stage in competition.stages],
        has_colours=competition.chooses_colours,
        colour_names=colour_names(),
        differing=len(repricing(tx, competition)),
        has_room=len(competition.stages) < MOST_STAGES,
    )


def _outline(stage: Stage) -> dict[str, object]:
    return {
        "row": stage,
        "format": _(format_of(stage).label),
        "qualify": format_of(stage).qualify,
        "rules": _(rule_set(stage.rules).title),
        "length": length_in_words(stage_terms(stage)),
    }


@post("/manage/competitions/{competition_id:str}/settings", guards=[organizers])
async def change_competition_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    currency = await visit.db.read(lambda tx: tx.find(Competition, competition_id).event.money)
    data = visit.form(CompetitionChanges, fee=parse_money(visit.text("fee") or "0", currency, "fee"))
    await visit.db.write(changes.change_competition, competition_id, data, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/competitions/{competition_id:str}/deletion", guards=[organizers])
async def delete_competition_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    event_id = await visit.db.write(competitions.delete_competition, competition_id, visit.actor)
    return visit.redirect(url("event_settings_page", event_id), _("The competition is deleted."))


@get("/manage/competitions/{competition_id:str}/new-stage", guards=[organizers])
@rendered
def new_stage_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    competition = tx.find(Competition, competition_id)
    last = competition.stages[-1]
    setup = structs.replace(CheckedSetup.of(last), format=final_after(format_of(last)), format_options={})
    return Page(
        "events/stage.html",
        manage_frame(competition.event, competition, visit.actor, "settings"),
        stage=None,
        setup=setup,
        fixed=[],
        qualify=format_of(last).qualify or 4,
        asked=stage_form.questions(setup, is_last=True),
    )


@post("/manage/competitions/{competition_id:str}/new-stage", guards=[organizers])
async def add_stage_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.typed
    with stage_form.pointing_at_fields(typed, stage_form.prefixes(typed)):
        setup = stage_form.read_stage(typed, {"format": "", "rules": ""})
        await visit.db.write(
            competitions.add_stage, competition_id, setup, visit.text("qualify"), visit.actor
        )
    return visit.redirect(url("competition_settings_page", competition_id), _("The stage is added."))


@get("/manage/stages/{stage_id:str}", guards=[organizers])
@rendered
def stage_page(tx: Tx, stage_id: FromPath[str], visit: CurrentVisit) -> Page:
    stage = tx.find(Stage, stage_id)
    competition, setup = stage.competition, CheckedSetup.of(stage)
    return Page(
        "events/stage.html",
        manage_frame(competition.event, competition, visit.actor, "settings"),
        stage=stage,
        setup=setup,
        fixed=[one.key for one in setup.describe_format() if is_fixed(competition, stage, one.key)],
        asked=stage_form.questions(setup, is_last=stage is competition.stages[-1]),
    )


@post("/manage/stages/{stage_id:str}", guards=[organizers])
@writing
def change_stage_form(tx: Tx, stage_id: FromPath[str], visit: CurrentVisit) -> Reply:
    stage = tx.find(Stage, stage_id)
    with stage_form.pointing_at_fields(visit.typed, stage_form.prefixes(visit.typed, stage)):
        changes.change_stage(tx, stage_id, stage_form.read_stage(visit.typed, setup_of(stage)), visit.actor)
    return visit.redirect(url("competition_settings_page", stage.competition_id), _("Saved."))


@post("/manage/stages/{stage_id:str}/removal", guards=[organizers])
async def remove_stage_form(stage_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(competitions.remove_stage, stage_id, visit.actor)
    return visit.redirect_back(_("The stage is removed."))
