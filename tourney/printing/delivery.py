"""Answering a request for a printout. The database is read first, and the worker does the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tourney.columns import Row
from tourney.languages import language
from tourney.live.cache import Rendered
from tourney.live.topics import event_topic
from tourney.printing.choices import Choices
from tourney.printing.listings import Listing
from tourney.printing.press import press
from tourney.printing.printout import Printout
from tourney.spreadsheets import MEDIA_TYPES, Kind, spreadsheet
from tourney.transaction import Tx
from tourney.web.responses import Reply, download
from tourney.web.visit import Visit

R = TypeVar("R", bound=Row)
Build = Callable[[Tx, R, Choices], Printout]

WORKER = "paper"
# A page to print carries its own styles, so that it is the very file that WeasyPrint is given.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


def file_asked(visit: Visit) -> str:
    return visit.request.url.path.rstrip("/").rpartition("/")[2]


async def _make(visit: Visit, kind: type[R], id: str, build: Build[R], choices: Choices) -> Rendered:
    def read(tx: Tx) -> tuple[Printout, dict[str, int]]:
        row = tx.find(kind, id)
        versions = tx.versions([event_topic(getattr(row, "event_id", row.id))])
        return build(tx, row, replace(choices, address=visit.address)), versions

    printout, versions = await visit.db.read(read)
    body = await visit.site.workers.run(WORKER, press, printout, for_browser=choices.as_page)
    return Rendered(body, b"", "", versions, visit.db.clock())


def _reply(visit: Visit, body: bytes) -> Reply:
    if body.startswith(b"%PDF"):
        return download(body, "application/pdf", file_asked(visit), inline=True)
    return Reply(body, media_type="text/html", headers={"content-security-policy": _POLICY})


async def printed(visit: Visit, kind: type[R], id: str, build: Build[R], choices: Choices) -> Reply:
    return _reply(visit, (await _make(visit, kind, id, build, choices)).body)


async def printed_for_all(visit: Visit, kind: type[R], id: str, build: Build[R], choices: Choices) -> Reply:
    """A public printout is made once for however many ask, until the event changes."""
    key = f"{language().code} {visit.address} {file_asked(visit)} {id} {choices}"
    made = await visit.site.cache.fetch(key, visit.db.clock(), lambda: _make(visit, kind, id, build, choices))
    return _reply(visit, made.body)


async def exported(visit: Visit, read: Callable[[Tx], Listing]) -> Reply:
    name = file_asked(visit)
    kind: Kind = "xlsx" if name.endswith(".xlsx") else "csv"
    listing = await visit.db.read(read)
    header = [column.label for column in listing.columns]
    return download(
        await visit.site.workers.run(WORKER, spreadsheet, kind, header, listing.rows), MEDIA_TYPES[kind], name
    )
