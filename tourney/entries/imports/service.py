"""Importing a sheet: keeping it for a preview, adding its entries in one step, and undoing that."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from msgspec import structs
from sqlalchemy import delete, insert, select, update

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.imports.preview import Addition, ImportPreview, preview_import
from tourney.entries.imports.schemas import ImportChoices, ImportConfirmation
from tourney.entries.names import free_name
from tourney.entries.service import next_number, remove
from tourney.entries.sheets import Reading, SheetOptions
from tourney.entries.tables import LEFT, Entry, Import, Member, Player, name_key
from tourney.events.service import lock_whole_event
from tourney.events.tables import Competition
from tourney.fees import imports as fees
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx, batches
from tourney.web.actor import Actor

PREVIEWS_LAST = timedelta(days=1)
_Values = list[dict[str, Any]]


def imports_of(tx: Tx, competition_id: str) -> list[Import]:
    return list(
        tx.scalars(select(Import).filter_by(competition_id=competition_id).order_by(Import.at.desc()))
    )


def keep_preview(
    tx: Tx, competition_id: str, filename: str, source: bytes, options: SheetOptions, reading: Reading
) -> str:
    competition = tx.find(Competition, competition_id)
    stale = delete(Import).filter_by(event_id=competition.event_id, status="preview")
    tx.execute(stale.where(Import.at < tx.now - PREVIEWS_LAST))
    sheet = Import(
        event_id=competition.event_id,
        competition=competition,
        filename=filename,
        at=tx.now,
        source=source,
        options=options,
        reading=reading,
    )
    return tx.insert(sheet).id


def as_preview(sheet: Import) -> Import:
    if sheet.status != "preview":
        raise NotNow(_("This sheet has already been imported. To import it again, upload it again."))
    return sheet


def change_preview(
    tx: Tx, import_id: str, choices: ImportChoices, options: SheetOptions, reading: Reading
) -> None:
    sheet = as_preview(tx.lock(Import, import_id))
    ours = {competition.id for competition in sheet.competition.event.competitions}
    if not set(choices.targets.values()) <= ours | {""}:
        raise Impossible(_("Choose one of this event's competitions for each category."), "targets")
    found = {entry.category for entry in (*sheet.reading.entries, *reading.entries)}
    if unknown := sorted(choices.targets.keys() - found):
        raise Impossible(_("The sheet has no category “%(name)s”.", name=unknown[0]), "targets")
    sheet.options, sheet.reading = options, reading
    sheet.targets, sheet.match_names = choices.targets, choices.match_names


def _lock(tx: Tx, import_id: str) -> Import:
    """A sheet may reach every competition of its event."""
    lock_whole_event(tx, tx.find(Import, import_id).event_id)
    return tx.lock(Import, import_id)


def run_import(
    tx: Tx, import_id: str, confirmed: ImportConfirmation, progress: Callable[[int, int], None], by: Actor
) -> None:
    """`progress` is told how many entries are written, and how many there are."""
    sheet = as_preview(_lock(tx, import_id))
    preview = preview_import(tx, sheet)
    if confirmed.entries not in (None, len(preview.additions)):
        raise NotNow(_("The entries have changed since this preview. Look it over again, then import."))
    ids = _write(tx, sheet, preview, progress)
    for player_id, detail, value in preview.filled:
        tx.execute(update(Player).filter_by(id=player_id).values({detail: value}))
    if payments := _payments(preview, ids, sheet.competition.event.currency_digits, confirmed.paid):
        fees.record(tx, sheet.id, payments, by)
    ignored = sorted(sheet.reading.ignored + preview.already)
    sheet.reading = structs.replace(sheet.reading, entries=[], columns=[], held=preview.held, ignored=ignored)
    sheet.status, sheet.at, sheet.source = "done", tx.now, b""
    sheet.added, sheet.filled = len(ids), preview.filled
    note(tx, sheet.event_id, by, Action.imported_sheet, file=sheet.filename, count=len(ids))


def _write(tx: Tx, sheet: Import, preview: ImportPreview, progress: Callable[[int, int], None]) -> list[str]:
    """Rows go in by the thousand, as score entry waits for this transaction on SQLite."""
    event = sheet.competition.event
    adding = Counter(addition.competition for addition in preview.additions)
    numbers = {competition.id: next_number(tx, competition, count) for competition, count in adding.items()}
    taken: dict[str, set[str]] = defaultdict(set)
    for competition_id, name in tx.execute(
        select(Entry.competition_id, Entry.name).filter_by(event_id=event.id)
    ):
        taken[competition_id].add(name_key(name))
    ids: list[str] = []
    unwritten = dict(preview.new_players)
    for batch in batches(preview.additions, 500):
        players: _Values = []
        entries: _Values = []
        members: _Values = []
        for addition in batch:
            home = addition.competition.id
            entry = _entry_row(tx, sheet, addition, taken[home]) | {"number": numbers[home]}
            numbers[home] += 1
            entries.append(entry)
            for number, player in enumerate(addition.players):
                members.append(
                    {"event_id": event.id, "entry_id": entry["id"], "player_id": player.id, "number": number}
                )
                if unwritten.pop(player.id, None):
                    players.append(structs.asdict(player) | event.player_pool)
        for kind, rows in ((Player, players), (Entry, entries), (Member, members)):
            if rows:
                tx.connection().execute(insert(kind), rows)
        ids += [entry["id"] for entry in entries]
        progress(len(ids), len(preview.additions))
    return ids


def _entry_row(tx: Tx, sheet: Import, addition: Addition, taken: set[str]) -> dict[str, Any]:
    source, players = addition.source, addition.players
    title = source.name or " & ".join(player.name for player in players)
    name = free_name(title, taken, players[0].namesake if title == players[0].name else 1)
    taken.add(name_key(name))
    # The seeding page looks for this label, so it is the same in every language.
    rating = {"Rating": str(source.rating)} if source.rating is not None else {}
    return {
        "id": new_id(),
        "event_id": sheet.event_id,
        "competition_id": addition.competition.id,
        "name": name,
        "team_name": source.name,
        "name_key": name_key(title),
        "seed": source.seed,
        "status": source.status or "accepted",
        "left_at": tx.now if source.status in LEFT else None,
        "answers": source.answers | rating,
        "created_at": tx.now,
        "import_id": sheet.id,
        "source_key": addition.source_key,
    }


def _payments(preview: ImportPreview, ids: list[str], digits: int, vouched: bool) -> list[fees.SheetPayment]:
    """A row that enters several categories gives its payment with the first, and it covers them all."""
    payments: list[fees.SheetPayment] = []
    paying_row = None
    for entry_id, addition in zip(ids, preview.additions, strict=True):
        source = addition.source
        if source.says_paid or source.payment_ref:
            amount = round(source.amount.scaleb(digits)) if source.amount else None
            confirmed, paying_row = vouched and source.says_paid, source.rows[0]
            payments.append(
                fees.SheetPayment([entry_id], amount, source.method, source.payment_ref, confirmed)
            )
        elif source.rows[0] == paying_row:
            payments[-1].entry_ids.append(entry_id)
    return payments


def undo_import(tx: Tx, import_id: str, by: Actor) -> None:
    sheet = _lock(tx, import_id)
    if sheet.status != "done":
        raise NotNow(_("This sheet is not imported, so there is nothing to undo."))
    fees.take_back(tx, sheet.id, by)
    for competition in sheet.competition.event.competitions:
        entries = tx.scalars(select(Entry).filter_by(import_id=sheet.id, competition_id=competition.id)).all()
        if entries:
            remove(tx, competition, entries)
    for player_id, detail, value in sheet.filled:
        tx.execute(update(Player).filter_by(id=player_id, **{detail: value}).values({detail: ""}))
    sheet.status, sheet.filled = "undone", []
    note(tx, sheet.event_id, by, Action.undid_import, file=sheet.filename)
