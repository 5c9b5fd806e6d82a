"""One entry at the desk, and checking entries in."""

from litestar import get, post
from litestar.params import FromPath
from msgspec import UNSET
from sqlalchemy import func, select

from engine.words import _
from tourney.access.guards import desk
from tourney.competition import changes
from tourney.entries import service, substitutions
from tourney.entries.forms import answers_by_label, chosen_players
from tourney.entries.listing import Search, found_entries, names_in
from tourney.entries.names import distinct_names
from tourney.entries.places import STATUS_WORDS, in_the_draw
from tourney.entries.players import also_playing, suggestions
from tourney.entries.registration import registration_of
from tourney.entries.replies import desk_page
from tourney.entries.schemas import CheckIn, EntryChanges, NewSubstitution, team_link
from tourney.entries.search import typed_as
from tourney.entries.tables import Entry
from tourney.events.frames import manage_frame
from tourney.events.tables import Event
from tourney.storage.transaction import Tx
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered, writing


def _entry(tx: Tx, visit: Visit, entry_id: str, template: str) -> Page:
    entry = tx.find(Entry, entry_id)
    form = registration_of(tx, entry.competition)
    asked = [box.label for box in form.boxes if (box.player or 0) < len(entry.members)]
    return desk_page(
        template,
        visit,
        entry.competition,
        entry=entry,
        names=distinct_names(entry.players),
        registration=form,
        labels=list(dict.fromkeys([*asked, *entry.answers])),
        known=suggestions(tx, entry.competition, visit.actor),
        is_drawn=bool(in_the_draw(tx, entry.competition, [entry])),
        substitutions=substitutions.substitutions_of(tx, entry_id),
        link=team_link(entry, visit.address),
    )


@get("/manage/entries/{entry_id:str}", guards=[desk])
async def entry_page(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await visit.render(_entry, visit, entry_id, "entries/entry.html")


@post("/manage/entries/{entry_id:str}", guards=[desk])
@writing
def save_entry_form(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    change = visit.form(EntryChanges)
    if change.answers is not UNSET:
        change.answers = answers_by_label(visit, change.answers)
    if change.players is not UNSET:
        change.players = chosen_players(tx, tx.find(Entry, entry_id).competition, change.players, visit.actor)
    service.change_entry(tx, entry_id, change, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/entries/{entry_id:str}/status", guards=[desk])
async def entry_status_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    change = EntryChanges(status=visit.form(EntryChanges).status)
    await visit.db.write(service.change_entry, entry_id, change, visit.actor)
    return visit.redirect_back(_("Saved."))


@post("/manage/entries/{entry_id:str}/delete", guards=[desk])
async def delete_entry_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = await visit.db.write(service.delete_entry, entry_id, visit.actor)
    return visit.redirect(url("entries_page", entry.competition_id), _("Deleted %(name)s.", name=entry.name))


@post("/manage/entries/{entry_id:str}/link", guards=[desk])
async def replace_entry_link_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(service.revoke_link, entry_id, visit.actor)
    return visit.redirect_back(_("The old link no longer works. Give the team this one."))


@post("/manage/entries/{entry_id:str}/substitutions", guards=[desk])
@writing
def substitute_form(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    new = visit.form(NewSubstitution)
    meant = chosen_players(tx, tx.find(Entry, entry_id).competition, [new.joining], visit.actor)
    new.joining = meant[0] if meant else new.joining
    made = changes.substitute(tx, entry_id, new, visit.actor)
    known = also_playing(tx, tx.find(Entry, entry_id), [made.joining])
    return visit.redirect_back(" ".join([_("The substitution is on the record."), *known]))


@get("/manage/entries/{entry_id:str}/check-in", guards=[desk])
async def scanned_entry_page(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    """Where a team's QR code leads. On plain http a page has no camera, so the phone's own does the scan."""
    return await visit.render(_entry, visit, entry_id, "entries/scanned.html")


@post("/manage/entries/{entry_id:str}/check-in", guards=[desk])
async def check_in_form(entry_id: FromPath[str], visit: CurrentVisit) -> Reply:
    present = visit.form(CheckIn).present
    name = await visit.db.write(lambda tx: service.check_in(tx, entry_id, present, visit.actor).name)
    return visit.redirect_back(
        _("%(name)s is checked in.", name=name) if present else _("%(name)s is not checked in.", name=name)
    )


@get("/manage/events/{event_id:str}/check-in", guards=[desk])
@rendered
def check_in_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit, search: Search) -> Page:
    event = tx.find(Event, event_id)
    expected = (Entry.event_id == event_id, Entry.left_at.is_(None))
    entries = found_entries(tx, select(Entry).where(*expected).order_by(Entry.name_key, Entry.id), search)
    tally = select(func.count(Entry.checked_in_at), func.count(Entry.id))
    present, total = tx.execute(tally.where(*expected, Entry.status == "accepted")).one()
    return Page(
        "entries/check_in.html",
        manage_frame(event, None, visit.actor, "entries", live=True),
        entries=entries,
        names=names_in(entries),
        statuses=STATUS_WORDS,
        typed_as=typed_as,
        present=present,
        total=total,
    )
