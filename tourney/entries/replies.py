"""Who is asking about entries, and the answers that several handlers give them."""

import asyncio
from collections.abc import Sequence

from tourney.entries.export import entries_table
from tourney.entries.registration import Sender
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition, Event
from tourney.text.spreadsheets import MEDIA_TYPES, FileKind, spreadsheet
from tourney.web.csrf import csrf_secret
from tourney.web.page import Page
from tourney.web.responses import Reply, download
from tourney.web.visit import Visit


def is_at_desk(visit: Visit, event: Event) -> bool:
    actor = visit.actor
    return actor.organization_id == event.organization_id and actor.has_role(event.id, "organizer", "desk")


def sender_of(visit: Visit) -> Sender:
    client = visit.request.client
    return Sender(client.host if client else "", csrf_secret(visit.request))


async def download_entries(visit: Visit, competition_id: str, kind: FileKind) -> Reply:
    name, header, rows = await visit.db.read(entries_table, competition_id)
    body = await asyncio.to_thread(spreadsheet, kind, header, rows)
    return download(body, MEDIA_TYPES[kind], f"{name} entries.{kind}")


def desk_page(
    template: str, visit: Visit, competition: Competition, follows: Sequence[str] = (), **shown: object
) -> Page:
    event = competition.event
    return Page(
        template,
        manage_frame(event, competition, visit.actor, "entries"),
        follows,
        organizes=visit.actor.has_role(event.id, "organizer"),
        owns=visit.actor.is_owner,
        **shown,
    )
