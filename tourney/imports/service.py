"""Importing a sheet: keeping it for a preview, adding its entries in one step, and undoing that."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from msgspec import structs
from sqlalchemy import delete, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.names import free_name, refresh_entries_of, tell_apart
from tourney.entries.recognition import change_details
from tourney.entries.service import keep_sources, next_number, remove
from tourney.entries.sheets import MEANINGS, Reading, SheetEntry, SheetOptions
from tourney.entries.tables import (
    LEFT,
    Applied,
    Change,
    Entry,
    Import,
    Member,
    Player,
    Source,
    name_key,
    shown_name,
)
from tourney.events.service import lock_whole_event
from tourney.events.tables import Competition
from tourney.imports import payments
from tourney.imports.differences import answers_of, needs_an_organizer, seats
from tourney.imports.matching import is_same_person
from tourney.imports.preview import Addition, ImportPreview, Update, preview_import
from tourney.imports.schemas import ImportChoices, ImportConfirmation, fingerprint
from tourney.imports.updating import apply_changes, forget_those_who_left, reversed_changes
from tourney.storage.bulk import insert_rows
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx, batches
from tourney.text.refusals import NotAllowed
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
    for key, meaning in choices.meanings.items():
        if key in reading.wordings and meaning not in ("", *MEANINGS[reading.wordings[key].about]):
            raise Impossible(
                _("“%(text)s” cannot mean that. Choose again.", text=reading.wordings[key].text), "meanings"
            )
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
    preview = preview_import(tx, sheet, by)
    _check_as_shown(sheet, preview, confirmed, by)
    origin = max(preview.sheets, key=preview.sheets.__getitem__, default=sheet.id)
    ids = _write(tx, sheet, preview, origin, progress)
    for player_id, detail, value, _before in preview.filled:
        _fill(tx, tx.find(Player, player_id), detail, value)
    sheet.changed = _update(tx, preview, origin, confirmed, by)
    _tell_apart(tx, sheet)
    if paid := _payments(preview, ids, sheet.competition.event.currency_digits, confirmed.paid):
        payments.record(tx, sheet, paid, by)
    ignored = sorted(sheet.reading.ignored + preview.already)
    kept = {"entries": [], "columns": [], "held_words": [], "held": preview.held, "ignored": ignored}
    warnings = sorted(sheet.reading.warnings + preview.warnings)
    sheet.reading = structs.replace(sheet.reading, **kept, warnings=warnings)
    sheet.status, sheet.at, sheet.source = "done", tx.now, b""
    sheet.added, sheet.filled = len(ids), preview.filled
    note(tx, sheet.event_id, by, Action.imported_sheet, file=sheet.filename, count=len(ids))


def _tell_apart(tx: Tx, sheet: Import) -> None:
    for competition in sheet.competition.event.competitions:
        tell_apart(tx, competition.id)


def _fill(tx: Tx, player: Player, detail: str, value: str) -> None:
    shown = player.name
    change_details(tx, player, None, {detail: value})
    if player.name != shown:
        refresh_entries_of(tx, [player])


def _check_as_shown(sheet: Import, preview: ImportPreview, confirmed: ImportConfirmation, by: Actor) -> None:
    if confirmed.withdraw and not by.has_role(sheet.event_id, "organizer"):
        raise NotAllowed(_("Only an organizer can withdraw an entry."), "withdraw")
    changes = [change for one in preview.updates for change in one.changes]
    if (
        confirmed.entries not in (None, len(preview.additions))
        or confirmed.fingerprint not in (None, fingerprint(changes))
        or not set(confirmed.overwrite) <= {change.key for change in changes}
        or not set(confirmed.withdraw) <= {entry.id for entry in preview.gone}
    ):
        raise NotNow(_("The entries have changed since this preview. Look it over again, then import."))


def _update(
    tx: Tx, preview: ImportPreview, origin: str, confirmed: ImportConfirmation, by: Actor
) -> list[Applied]:
    applied, sources, overwritten, leaving = [], {}, set(confirmed.overwrite), set(confirmed.withdraw)
    for one in preview.updates:
        entry = one.entry
        wanted = [change for change in one.changes if not change.clash or change.key in overwritten]
        made = apply_changes(tx, entry.id, wanted, by) if wanted else []
        made += [change for change in wanted if change.what == "payment"]
        source = _source(origin, one.row.entry, _player_ids(one, made))
        if made or source != entry.source:
            sources[entry.id] = source
            applied.append(Applied(entry.id, entry.name, made, entry.source))
    for entry in (entry for entry in preview.gone if entry.id in leaving):
        change = Change(entry.id, "status", _("Status"), entry.status, "withdrawn")
        applied.append(Applied(entry.id, entry.name, apply_changes(tx, entry.id, [change], by), entry.source))
    keep_sources(tx, sources)
    forget_those_who_left(tx, [change for one in applied for change in one.changes])
    return applied


def _player_ids(update: Update, made: list[Change]) -> list[str]:
    """Whom each name in the row stands for. Someone whom the desk keeps out stands for nobody."""
    joined = {change.joining.name_key: change.joining.id for change in made if change.joining}
    ids = []
    for new, old, member in seats(update.row, update.entry):
        if new:
            same = next((one.id for one in (member, old) if one and is_same_person(one, new)), "")
            ids.append(joined.get(new.name_key, same))
    return ids


def _source(origin: str, row: SheetEntry, player_ids: list[str]) -> Source:
    return Source(origin, structs.replace(row, rows=[]), player_ids)


def _write(
    tx: Tx, sheet: Import, preview: ImportPreview, origin: str, progress: Callable[[int, int], None]
) -> list[str]:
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
            entry = _entry_row(tx, sheet, addition, taken[home]) | {
                "number": numbers[home],
                "source": _source(origin, addition.source, [player.id for player in addition.players]),
            }
            numbers[home] += 1
            entries.append(entry)
            for number, player in enumerate(addition.players):
                members.append(
                    {"event_id": event.id, "entry_id": entry["id"], "player_id": player.id, "number": number}
                )
                if unwritten.pop(player.id, None):
                    players.append(player.columns | event.player_pool)
        for kind, rows in ((Player, players), (Entry, entries), (Member, members)):
            insert_rows(tx, kind, rows)
        ids += [entry["id"] for entry in entries]
        progress(len(ids), len(preview.additions))
    return ids


def _entry_row(tx: Tx, sheet: Import, addition: Addition, taken: set[str]) -> dict[str, Any]:
    source, players = addition.source, addition.players
    title = source.name or " & ".join(shown_name(player.name, player.consent) for player in players)
    name = free_name(title, taken, players[0].namesake if title == players[0].name else 1)
    taken.add(name_key(name))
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
        "answers": answers_of(source),
        "created_at": tx.now,
        "import_id": sheet.id,
        "fee": addition.competition.fee_for(len(players)),
        "is_public": source.status not in ("pending", "declined"),
    }


def _payments(
    preview: ImportPreview, ids: list[str], digits: int, vouched: bool
) -> list[payments.SheetPayment]:
    """A row that enters several categories gives its payment with the first, and it covers them all."""
    paid = [
        payments.payment_of(one.row.entry, one.entry.id, digits, vouched)
        for one in preview.updates
        if any(change.what == "payment" for change in one.changes)
    ]
    paying_row = None
    for entry_id, addition in zip(ids, preview.additions, strict=True):
        source = addition.source
        if source.says_paid or source.payment_ref:
            paying_row = source.rows[0]
            paid.append(payments.payment_of(source, entry_id, digits, vouched))
        elif source.rows[0] == paying_row:
            paid[-1].entry_ids.append(entry_id)
    return paid


def undo_import(tx: Tx, import_id: str, by: Actor) -> None:
    """What the desk has changed since, in an entry that was there before, stays."""
    sheet = _lock(tx, import_id)
    if sheet.status != "done":
        raise NotNow(_("This sheet is not imported, so there is nothing to undo."))
    _check_can_undo(tx, sheet, by)
    payments.take_back(tx, sheet.id, by)
    for competition in sheet.competition.event.competitions:
        entries = tx.scalars(select(Entry).filter_by(import_id=sheet.id, competition_id=competition.id)).all()
        if entries:
            remove(tx, competition, entries)
    tx.expunge_all()  # Rows were deleted behind its back.
    sheet = tx.find(Import, import_id)
    standing = set(tx.scalars(select(Entry.id).filter_by(event_id=sheet.event_id)))
    applied = [one for one in reversed(sheet.changed) if one.entry_id in standing]
    made = [
        change
        for one in applied
        if one.changes
        for change in apply_changes(tx, one.entry_id, reversed_changes(one.changes), by)
    ]
    keep_sources(tx, {one.entry_id: one.before for one in applied})
    forget_those_who_left(tx, made)
    for player_id, detail, value, before in reversed(sheet.filled):
        if (player := tx.get(Player, player_id)) and getattr(player, detail) == value:
            _fill(tx, player, detail, before)
    _tell_apart(tx, sheet)
    sheet.status, sheet.filled, sheet.changed = "undone", [], []
    note(tx, sheet.event_id, by, Action.undid_import, file=sheet.filename)


def _check_can_undo(tx: Tx, sheet: Import, by: Actor) -> None:
    if not by.has_role(sheet.event_id, "organizer") and any(
        needs_an_organizer(change) for one in sheet.changed for change in one.changes
    ):
        raise NotAllowed(_("This import set seeds or withdrew entries, so only an organizer can undo it."))
    own = {one.entry_id for one in sheet.changed} | set(
        tx.scalars(select(Entry.id).filter_by(import_id=sheet.id))
    )
    later = select(Import).filter_by(event_id=sheet.event_id, status="done").where(Import.at > sheet.at)
    for other in tx.scalars(later.order_by(Import.at.desc())):
        if any(one.entry_id in own for one in other.changed):
            raise NotNow(
                _("%(file)s has changed these entries since. Undo that import first.", file=other.filename)
            )
