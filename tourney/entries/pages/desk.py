"""A competition's entries at the desk: the list, seeds, the form's settings, and exports."""

from datetime import datetime
from zoneinfo import ZoneInfo

from litestar import get, post
from litestar.params import FromPath, FromQuery
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _, ngettext
from tourney.access.guards import desk, organizers
from tourney.competition.standings.categories import category_names
from tourney.entries import registration, service
from tourney.entries.eligibility import set_eligibility, unranked_because
from tourney.entries.forms import chosen_players, player_rows
from tourney.entries.listing import Search, found_entries, names_in
from tourney.entries.places import counts, is_drawn, too_many
from tourney.entries.players import also_playing, suggestions
from tourney.entries.replies import desk_page
from tourney.entries.schemas import (
    MOST_QUESTIONS,
    NewEntry,
    RegistrationSettings,
    Seeds,
    TickedEntries,
    team_link,
)
from tourney.entries.tables import Entry, EntryQuestion
from tourney.events.tables import Competition, Eligibility
from tourney.seasons.service import seasons_for
from tourney.storage.transaction import Tx
from tourney.web.forms import read_form
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered, writing


@get("/manage/competitions/{competition_id:str}/entries", guards=[desk])
@rendered
def entries_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    competition = tx.find(Competition, competition_id)
    query = select(Entry).filter_by(competition_id=competition_id)
    entries = found_entries(tx, query.order_by(Entry.status != "pending", Entry.number), search)
    form = registration.registration_of(tx, competition)
    return desk_page(
        "entries/list.html",
        visit,
        competition,
        live=True,
        entries=entries,
        names=names_in(entries),
        counts=counts(tx, competition_id),
        registration=form,
        player_rows=player_rows(competition, form),
        too_many=too_many(tx, competition),
        known=suggestions(tx, competition, visit.actor),
        is_drawn=is_drawn(competition),
        link=competition.event.address_to_enter(visit.address) + url("enter_page", competition_id),
    )


@post("/manage/competitions/{competition_id:str}/entries", guards=[desk])
@writing
def add_entry_form(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    new = visit.form(NewEntry)
    new.players = chosen_players(tx, tx.find(Competition, competition_id), new.players, visit.actor)
    for player in new.players:
        player.namesake = visit.text("namesakes") == "true"
    entry = service.add_entry(tx, competition_id, new, visit.actor, recognise=True)
    renamed = _("Another entry has that name, so this one is shown as %(name)s.", name=entry.name)
    added = _("Added %(name)s.", name=entry.name) if entry.name == entry.title else renamed
    notices = (
        added,
        *also_playing(tx, entry, entry.players),
        *([entry.held_because] if entry.held_because else unranked_because(entry.competition, entry.players)),
        too_many(tx, entry.competition),
    )
    return visit.redirect_back(" ".join(filter(None, notices)))


@post("/manage/competitions/{competition_id:str}/entries/selection", guards=[desk])
async def selected_entries_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    ids = visit.form(TickedEntries).entries
    if not ids:
        raise Impossible(_("Tick at least one entry first."))
    if visit.text("action") == "delete":
        await visit.db.write(service.delete_entries, competition_id, ids, visit.actor)
        done = ngettext("Deleted %(num)s entry.", "Deleted %(num)s entries.", len(ids))
    else:
        await visit.db.write(service.accept_entries, competition_id, ids, visit.actor)
        done = ngettext("Accepted %(num)s entry.", "Accepted %(num)s entries.", len(ids))
    return visit.redirect_back(done)


@get("/manage/competitions/{competition_id:str}/links", guards=[desk])
@rendered
def private_links_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    """Entries that were imported, or added at the desk, have never seen their own page."""
    query = select(Entry).filter_by(competition_id=competition_id, left_at=None)
    entries = found_entries(tx, query.order_by(Entry.name_key, Entry.number), search)
    links = {entry.id: team_link(entry, visit.address) for entry in entries.items}
    competition = tx.find(Competition, competition_id)
    return desk_page("entries/links.html", visit, competition, entries=entries, links=links)


@get("/manage/competitions/{competition_id:str}/seeds", guards=[organizers])
@rendered
def seeds_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    competition = tx.find(Competition, competition_id)
    query = select(Entry).filter_by(competition_id=competition_id, left_at=None)
    entries = found_entries(tx, query.order_by(Entry.seed.is_(None), Entry.seed, Entry.number), search)
    return desk_page(
        "entries/seeds.html",
        visit,
        competition,
        entries=entries,
        is_drawn=is_drawn(competition),
        seasons={one.id: one.name for one in seasons_for(tx, visit.actor)},
    )


@post("/manage/competitions/{competition_id:str}/seeds", guards=[organizers])
async def save_seeds_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.set_seeds, competition_id, visit.form(Seeds), visit.actor)
    return visit.redirect_back(_("The seeds are saved."))


@get("/manage/competitions/{competition_id:str}/registration", guards=[organizers])
@rendered
def registration_page(
    tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, limits: FromQuery[bool] = False
) -> Page:
    competition = tx.find(Competition, competition_id)
    form = registration.registration_of(tx, competition)
    zone = ZoneInfo(competition.event.timezone)
    opens, closes = (
        f"{moment.astimezone(zone):%Y-%m-%dT%H:%M}" if moment else ""
        for moment in (form.settings.opens_at, form.settings.closes_at)
    )
    spare = [EntryQuestion("")] * min(2, MOST_QUESTIONS - len(form.settings.questions))
    return desk_page(
        "entries/registration.html",
        visit,
        competition,
        registration=form,
        opens=opens,
        categories=category_names(),
        closes=closes,
        shows_limits=limits,
        questions=form.settings.questions + spare,
    )


@post("/manage/competitions/{competition_id:str}/registration", guards=[organizers])
async def save_registration_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = dict(visit.typed)
    for place in range(MOST_QUESTIONS):
        row = f"questions.{place}."
        if visit.text(row + "label").strip():
            typed[row + "choices"] = visit.text(row + "choices").splitlines()
        else:
            typed = {name: values for name, values in typed.items() if not name.startswith(row)}
    times = {name: _local_time(visit.text(name), name) for name in ("opens_at", "closes_at")}
    if visit.text("door") != "auto":
        times = dict.fromkeys(times)  # The page hides them then.
    settings = read_form(typed, RegistrationSettings, times)
    await visit.db.write(registration.set_registration, competition_id, settings, visit.actor)
    return visit.redirect_back(_("The entry form is saved."))


def _local_time(text: str, field: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.strip()) if text.strip() else None
    except ValueError as error:
        raise Impossible(_("Give a date and a time, such as 2026-02-14 18:00."), field) from error


@post("/manage/competitions/{competition_id:str}/eligibility", guards=[organizers])
async def eligibility_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(set_eligibility, competition_id, visit.form(Eligibility), visit.actor)
    return visit.redirect_back(_("Saved."))
