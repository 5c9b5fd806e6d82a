"""The print centre, and the addresses that pages link to for paper."""

from dataclasses import replace
from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath, QueryParameter
from msgspec import Meta

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import anyone, desk, organizers
from tourney.competition.matches.tables import Match
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition, Event
from tourney.printing import centre, letterheads, logos, press
from tourney.printing.catalog import DOCUMENTS, Document
from tourney.printing.delivery import API_PATHS, route, save_logo, send_logo
from tourney.printing.letterheads import MOST_SIGNATORIES, LetterheadView, NewSignatories
from tourney.printing.options import Day
from tourney.printing.tables import Signatory
from tourney.storage.transaction import Tx
from tourney.web.page import Link, Page
from tourney.web.responses import Reply
from tourney.web.shapes import ONE_LINE, Input, Line, Name
from tourney.web.templates import day as day_in_words
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, rendered

_PUBLIC_PATHS = {Competition: "/c/{competition_id:str}", Match: "/m/{match_id:str}"}


class _TypedSignatory(Input):
    name: Name | None = None
    title: Line = ""


class _TypedSignatories(Input):
    signatories: Annotated[list[_TypedSignatory], Meta(max_length=MOST_SIGNATORIES)]


@get("/manage/events/{event_id:str}/print", guards=[desk])
async def print_centre_page(
    event_id: FromPath[str],
    visit: CurrentVisit,
    competition: Annotated[str | None, QueryParameter(max_length=64, pattern=ONE_LINE)] = None,
) -> Reply:
    advice = await centre.advice(visit, event_id)
    return await visit.render(centre.page, event_id, competition, visit, advice)


@get("/manage/events/{event_id:str}/press-results", guards=[desk])
@rendered
def press_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit, day: Day = None) -> Page:
    results = press.press_results(tx, event_id, day)
    days = [
        Link(day_in_words(one), url("press_page", event_id, day=one), one == results.day)
        for one in results.days
    ]
    frame = manage_frame(tx.find(Event, event_id), None, visit.actor, "print", live=True)
    return Page("printing/press.html", replace(frame, switch=days), text=results.text)


@get("/manage/events/{event_id:str}/letterhead", guards=[organizers])
@rendered
def letterhead_page(tx: Tx, event_id: FromPath[str], visit: CurrentVisit) -> Page:
    return Page(
        "printing/letterhead.html",
        replace(manage_frame(tx.find(Event, event_id), None, visit.actor, "print"), switch=()),
        letterhead=LetterheadView.of(letterheads.letterhead_of(tx, event_id)),
        most_megabytes=logos.MOST_MEGABYTES,
        most_pixels=logos.MOST_PIXELS_ACROSS,
        most_signatories=MOST_SIGNATORIES,
    )


@get("/manage/events/{event_id:str}/logo", guards=[organizers])
async def logo_picture(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await send_logo(visit, event_id)


@post("/manage/events/{event_id:str}/logo", guards=[organizers], request_max_body_size=logos.MOST_BODY_BYTES)
async def set_logo_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await save_logo(visit, event_id, await visit.upload("file").read())
    return visit.redirect_back(_("The logo is saved."))


@post("/manage/events/{event_id:str}/logo/removal", guards=[organizers])
async def remove_logo_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(letterheads.set_logo, event_id, None, visit.actor)
    return visit.redirect_back(_("The logo is removed."))


@post("/manage/events/{event_id:str}/signatories", guards=[organizers])
async def set_signatories_form(event_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed = visit.form(_TypedSignatories).signatories
    for number, one in enumerate(typed):
        if one.title and not one.name:
            message = _("A signatory needs a name. Fill it in, or clear the title.")
            raise Impossible(message, f"signatories.{number}.name")
    new = NewSignatories([Signatory(one.name, one.title) for one in typed if one.name])
    await visit.db.write(letterheads.set_signatories, event_id, new, visit.actor)
    return visit.redirect_back(_("Saved."))


def _folder(document: Document[Any]) -> str:
    return (
        _PUBLIC_PATHS[document.about] if document.guard is anyone else f"/manage{API_PATHS[document.about]}"
    )


ROUTES = [route(document, _folder(document), document.file) for document in DOCUMENTS]
