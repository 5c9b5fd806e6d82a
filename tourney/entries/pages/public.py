"""The entry form and the list of teams, for anyone."""

import secrets
from dataclasses import replace

from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import select

from engine.words import _
from tourney.access.guards import anyone
from tourney.entries import registration
from tourney.entries.forms import answers_by_label, is_blank, player_rows
from tourney.entries.listing import Search, found_entries, names_in
from tourney.entries.places import STATUS_WORDS, counts
from tourney.entries.schemas import NewApplication, team_path
from tourney.entries.search import typed_as
from tourney.entries.tables import Entry
from tourney.events.addresses import sender_of
from tourney.events.frames import competition_switch, public_frame
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotAllowed
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.visit import CurrentVisit, cached, rendered

_SPARE_ROWS = 4


@get("/c/{competition_id:str}/enter", guards=[anyone])
@rendered
def enter_page(tx: Tx, competition_id: FromPath[str]) -> Page:
    competition = tx.find(Competition, competition_id)
    frame = public_frame(competition.event, competition)
    form = registration.registration_of(tx, competition)
    return Page(
        "entries/enter.html",
        replace(frame, switch=competition_switch(competition.event, competition, "enter_page")),
        registration=form,
        player_rows=min(form.most_players, player_rows(competition, form) + _SPARE_ROWS),
        charges_each_player=competition.charges_each_player,
        form_id=secrets.token_urlsafe(16),
    )


@post("/c/{competition_id:str}/enter", guards=[anyone])
async def enter_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    if visit.text("leave_empty"):
        raise NotAllowed(_("A box that people do not see was filled in. Send the form again, by hand."))
    sent = visit.form(NewApplication)
    while sent.players and is_blank(sent.players[-1]):
        sent.players.pop()
    sent.answers = answers_by_label(visit, sent.answers)

    def apply(tx: Tx) -> tuple[str, str]:
        entry = registration.apply(tx, competition_id, sent, sender_of(tx, visit))
        notices = {
            "waiting": _("Every place is taken, so you are on the waiting list. Keep this page's link."),
            "pending": _("Your entry has gone to the organizer for approval. Keep this page's link."),
        }
        return team_path(entry), notices.get(entry.status, _("You are entered. Keep this page's link."))

    return visit.redirect(*await visit.db.write(apply))


@get("/c/{competition_id:str}/teams", guards=[anyone])
@cached
def teams_page(tx: Tx, competition_id: FromPath[str], search: Search) -> Page:
    competition = tx.find(Competition, competition_id)
    query = select(Entry).filter_by(competition_id=competition_id, is_public=True)
    entries = found_entries(
        tx, query.order_by(Entry.status != "accepted", Entry.number), search, private=False
    )
    return Page(
        "entries/teams.html",
        public_frame(competition.event, competition, "teams", live=True),
        entries=entries,
        names=names_in(entries),
        counts=counts(tx, competition_id),
        statuses=STATUS_WORDS,
        typed_as=typed_as,
        registration=registration.registration_of(tx, competition),
    )
