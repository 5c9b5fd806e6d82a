"""Every printout and export by the name of its file. The pages and the API serve the same ones."""

from collections.abc import Callable, Iterable, Mapping

from tourney.events.service import note_printed_address
from tourney.events.tables import Competition, Event
from tourney.fees.tables import Payment
from tourney.matches.tables import Match
from tourney.printing import desk, pairings, score_sheets, signs, standings
from tourney.printing.brackets import bracket
from tourney.printing.choices import Choices
from tourney.printing.delivery import Build, exported, file_asked, printed, printed_for_all
from tourney.printing.listings import Listing
from tourney.printing.rules import rules
from tourney.transaction import Tx
from tourney.web.responses import Reply
from tourney.web.visit import Visit

PUBLIC: Mapping[str, Build[Competition]] = {
    "bracket.pdf": bracket,
    "pairings-by-table.pdf": pairings.pairings_by_table,
    "pairings-by-name.pdf": pairings.pairings_by_name,
    "standings.pdf": standings.standings,
    "cross-tables.pdf": standings.cross_tables,
    "rules.pdf": rules,
}
FOR_THE_DESK: Mapping[str, Build[Competition]] = {
    "entries.pdf": desk.entry_list,
    "check-in.pdf": desk.check_in_list,
    "certificates.pdf": standings.certificates,
}
SIGNS: Mapping[str, Build[Event]] = {"poster.pdf": signs.poster, "table-cards.pdf": signs.table_cards}
COMPETITION_EXPORTS: Mapping[str, Callable[[Tx, Competition, Choices], Listing]] = {
    "results": pairings.results,
    "standings": standings.exported,
}
EVENT_EXPORTS: Mapping[str, Callable[[Tx, Event], Listing]] = {"fees": desk.fees, "payments": desk.payments}


def paths(prefix: str, files: Iterable[str]) -> list[str]:
    return [f"{prefix}/{file}" for file in files]


def spreadsheets(names: Iterable[str]) -> list[str]:
    return [f"{name}.{kind}" for name in names for kind in ("xlsx", "csv")]


async def public_paper(visit: Visit, competition_id: str, choices: Choices) -> Reply:
    return await printed_for_all(visit, Competition, competition_id, PUBLIC[file_asked(visit)], choices)


async def desk_paper(visit: Visit, competition_id: str, choices: Choices) -> Reply:
    return await printed(visit, Competition, competition_id, FOR_THE_DESK[file_asked(visit)], choices)


async def sheets(visit: Visit, competition_id: str, choices: Choices) -> Reply:
    await visit.db.write(_note_sheets, competition_id, choices, visit.address)
    return await printed(visit, Competition, competition_id, score_sheets.score_sheets, choices)


async def sheet(visit: Visit, match_id: str, choices: Choices) -> Reply:
    """Anyone may have it, but only the staff's copy counts as the one in the umpire's hand."""

    def staffed(tx: Tx) -> str | None:
        competition = tx.find(Match, match_id).competition
        event = competition.event
        is_ours = event.organization_id == visit.actor.organization_id
        return competition.id if is_ours and visit.actor.has_role(event.id, "organizer", "desk") else None

    if competition_id := await visit.db.read(staffed):
        await visit.db.write(_note_sheets, competition_id, choices, visit.address, match_id)
    return await printed_for_all(visit, Match, match_id, score_sheets.match_sheet, choices)


async def sign(visit: Visit, event_id: str, choices: Choices) -> Reply:
    await visit.db.write(note_printed_address, event_id, visit.address)
    return await printed(visit, Event, event_id, SIGNS[file_asked(visit)], choices)


async def slips(visit: Visit, event_id: str, choices: Choices) -> Reply:
    await visit.db.write(note_printed_address, event_id, visit.address)
    return await printed(visit, Event, event_id, signs.slips, choices)


async def cash_up(visit: Visit, event_id: str, choices: Choices) -> Reply:
    return await printed(visit, Event, event_id, desk.cash_up, choices)


async def receipt(visit: Visit, payment_id: str, choices: Choices) -> Reply:
    return await printed(visit, Payment, payment_id, desk.receipt, choices)


async def competition_export(visit: Visit, competition_id: str, choices: Choices) -> Reply:
    build = COMPETITION_EXPORTS[file_asked(visit).partition(".")[0]]
    return await exported(visit, lambda tx: build(tx, tx.find(Competition, competition_id), choices))


async def event_export(visit: Visit, event_id: str) -> Reply:
    build = EVENT_EXPORTS[file_asked(visit).partition(".")[0]]
    return await exported(visit, lambda tx: build(tx, tx.find(Event, event_id)))


def _note_sheets(
    tx: Tx, competition_id: str, choices: Choices, address: str, match_id: str | None = None
) -> None:
    """Done before the sheets are read, so that a change in between makes one look stale rather than fresh."""
    note_printed_address(tx, tx.find(Competition, competition_id).event_id, address)
    score_sheets.mark_sheets_printed(tx, competition_id, choices, match_id)
