"""Answering a request for a document or a logo. The database is read first, and the worker does the rest."""

import asyncio
from dataclasses import fields, replace
from inspect import getdoc, signature
from typing import Any

from litestar import get
from litestar.di import NamedDependency, Provide
from litestar.handlers import HTTPRouteHandler

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import anyone
from tourney.access.permissions import is_at_desk
from tourney.competition.matches.tables import Match
from tourney.events.addresses import venue_address
from tourney.events.tables import Competition, Event
from tourney.fees.tables import Payment
from tourney.printing import letterheads, logos
from tourney.printing.catalog import Document
from tourney.printing.layout.pdf import WORKER, render
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import ReportListing
from tourney.printing.options import PrintOptions
from tourney.printing.tables import Letterhead
from tourney.storage.columns import Row
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import language
from tourney.text.spreadsheets import MEDIA_TYPES, FileKind, spreadsheet
from tourney.web.live.cache import Rendered, key_of
from tourney.web.responses import Reply, download
from tourney.web.visit import CurrentVisit, Visit

API_PATHS: dict[type[Row], str] = {
    Event: "/events/{event_id:str}",
    Competition: "/competitions/{competition_id:str}",
    Match: "/matches/{match_id:str}",
    Payment: "/payments/{payment_id:str}",
}
PUBLIC_WORKER = "public paper"
"""So that nobody's printout holds up the staff's."""
_PDF = "application/pdf"
# A page to print carries its own styles, so that it is the very file that WeasyPrint is given.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


def route(document: Document[Any], folder: str, name: str) -> HTTPRouteHandler:
    """`folder` has one parameter: the id of what the document is about."""

    async def send_document(options: NamedDependency[PrintOptions], visit: CurrentVisit) -> Reply:
        _refuse_other_options(visit, document)
        [id] = visit.request.path_params.values()
        return await _deliver(visit, document, id, options)

    return get(
        f"{folder}/{document.file}",
        name=name,
        guards=[document.guard],
        dependencies={"options": Provide(document.takes)},
        media_type=_media_type(document),
        summary=document.file,
        description=getdoc(document.build),
    )(send_document)


async def save_logo(visit: Visit, event_id: str, file: bytes) -> Letterhead:
    png = await visit.site.workers.run(WORKER, logos.small_png, file)
    return await visit.db.write(letterheads.set_logo, event_id, png, visit.actor)


async def send_logo(visit: Visit, event_id: str) -> Reply:
    return download(await visit.db.read(letterheads.logo_of, event_id), "image/png", "logo.png", inline=True)


def _spreadsheet_kind(document: Document[Any]) -> FileKind:
    return "xlsx" if document.file.endswith(".xlsx") else "csv"


def _media_type(document: Document[Any]) -> str:
    return _PDF if document.file.endswith(".pdf") else MEDIA_TYPES[_spreadsheet_kind(document)]


def _refuse_other_options(visit: Visit, document: Document[Any]) -> None:
    for name in (option.name for option in fields(PrintOptions)):
        if name in visit.request.query_params and name not in signature(document.takes).parameters:
            message = _("%(file)s has no choice “%(name)s”. Leave it out.", file=document.file, name=name)
            raise Impossible(message, name)


async def _deliver(visit: Visit, document: Document[Any], id: str, options: PrintOptions) -> Reply:
    # Noted before it is read, so that a change in between makes a sheet look stale rather than fresh.
    event, runs_here = await visit.db.read(_event_of, document, id)
    # Anyone may have a match's sheet, but only the staff's copy counts as the one in the umpire's hand.
    options = replace(options, address=venue_address(event, visit), private=is_at_desk(visit.actor, event))
    if document.note is not None and options.private and runs_here:
        await visit.db.write(document.note, id, options)
    if document.guard is anyone:
        # Made once for however many ask, until the event changes.
        key = key_of(language().code, document.file, id, options)
        made = await visit.site.cache.fetch(
            key, visit.db.clock(), lambda: _make(visit, document, id, options)
        )
    else:
        made = await _make(visit, document, id, options)
    filename = document.file
    if title := document.title:
        filename = await visit.db.read(lambda tx: f"{title(tx.find(document.about, id))} {document.file}")
    return paper_reply(made.body, _media_type(document), filename)


def paper_reply(body: bytes, media_type: str, filename: str) -> Reply:
    if media_type == _PDF and not body.startswith(b"%PDF"):
        return Reply(body, media_type="text/html", headers={"content-security-policy": _POLICY})
    return download(body, media_type, filename, inline=media_type == _PDF)


def _event_of(tx: Tx, document: Document[Any], id: str) -> tuple[Event, bool]:
    event = tx.find(Event, _event_id(tx.find(document.about, id)))
    return event, event.runs_here


def _event_id(row: Row) -> str:
    return getattr(row, "event_id", row.id)


async def _make(visit: Visit, document: Document[Any], id: str, options: PrintOptions) -> Rendered:
    def read(tx: Tx) -> tuple[Printout | ReportListing, dict[str, int]]:
        row = tx.find(document.about, id)
        versions = tx.versions([event_topic(_event_id(row))])
        return document.build(tx, row, options), versions

    built, versions = await visit.db.read(read)
    worker = WORKER if options.private else PUBLIC_WORKER
    if isinstance(built, Printout):
        body = await visit.site.workers.run(worker, render, built, for_browser=options.as_page)
    else:
        header = [column.label for column in built.columns]
        body = await visit.site.workers.run(
            worker, spreadsheet, _spreadsheet_kind(document), header, built.rows
        )
    return await asyncio.to_thread(Rendered.of, body, versions, visit.db.clock())
