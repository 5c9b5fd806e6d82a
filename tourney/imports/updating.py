"""Changing an entry in place as its row says, and changing it back."""

from collections.abc import Sequence
from typing import cast

from msgspec import structs
from sqlalchemy import insert

from engine.words import _
from tourney.competition import lifecycle
from tourney.competition.changes import reinstate, withdraw
from tourney.competition.log.schemas import NewWithdrawal
from tourney.entries.members import set_members
from tourney.entries.names import refresh_entries_of
from tourney.entries.places import in_the_draw, is_drawn
from tourney.entries.recognition import change_details, changed_for, forget_unused
from tourney.entries.schemas import DETAILS
from tourney.entries.service import lock_entry, set_status
from tourney.entries.tables import Change, Entry, LightPlayer, Member, Player, Status, Substitution
from tourney.imports.matching import is_same_person
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def apply_changes(tx: Tx, entry_id: str, changes: Sequence[Change], by: Actor) -> list[Change]:
    """Answers with those that it made: one whose old value is no longer there is passed over."""
    entry = lock_entry(tx, entry_id)
    made = [change for change in changes if _apply(tx, entry, change, by)]
    tx.flush()
    refresh_entries_of(tx, entry.players)
    if any(change.what == "player" for change in made) and is_drawn(entry.competition):
        lifecycle.settle(tx, entry.competition, by)
    return made


def reversed_changes(changes: Sequence[Change]) -> list[Change]:
    return [
        structs.replace(one, old=one.new, new=one.old, leaving=one.joining, joining=one.leaving)
        if one.what == "player"
        else structs.replace(one, old=one.new, new=one.old)
        for one in reversed(changes)
    ]


def _apply(tx: Tx, entry: Entry, change: Change, by: Actor) -> bool:
    member = next(
        (one for one in entry.members if change.leaving and one.player_id == change.leaving.id), None
    )
    match change.what:
        case "name" if (entry.team_name or "") == change.old:
            entry.team_name = change.new or None
        case "seed" if str(entry.seed or "") == change.old:
            entry.seed = int(change.new or 0) or None
        case "status" if entry.status == change.old:
            _move(tx, entry, cast(Status, change.new), by)
        case "answer" if entry.answers.get(change.subject, "") == change.old:
            entry.answers = {
                label: text for label, text in {**entry.answers, change.subject: change.new}.items() if text
            }
        case "detail" if (player := _player_called(entry, change)) is not None:
            name, details = (
                (change.new, {}) if change.subject == "name" else (None, {change.subject: change.new})
            )
            changed_for(tx, entry.competition.event, player, name, details, by)
        case "player" if member or not change.leaving:
            _replace(tx, entry, member, change.joining)
        case _:
            return False
    return True


def _player_called(entry: Entry, change: Change) -> Player | None:
    """By name if not by id, as a change may have given this event a copy of the player."""
    alike = [
        one
        for one in entry.players
        if getattr(one, "real_name" if change.subject == "name" else change.subject) == change.old
    ]
    sought = change.leaving
    return next(
        (one for one in alike if sought and (one.id == sought.id or is_same_person(one, sought))), None
    )


def _move(tx: Tx, entry: Entry, status: Status, by: Actor) -> None:
    if entry.status in ("withdrawn", "disqualified"):
        reinstate(tx, entry.id, by)
    if status in ("withdrawn", "disqualified"):
        withdraw(tx, entry.id, NewWithdrawal(disqualified=status == "disqualified"), by)
    else:
        set_status(tx, entry, status, by)


def _replace(tx: Tx, entry: Entry, member: Member | None, joining: LightPlayer | None) -> None:
    player = tx.get(Player, joining.id) if joining else None
    if joining and player is None:
        tx.execute(insert(Player), [joining.columns | entry.competition.event.player_pool])
        player = tx.find(Player, joining.id)
    elif joining and player:
        change_details(
            tx, player, None, {key: getattr(player, key) or getattr(joining, key) for key in DETAILS}
        )
    if member and player and in_the_draw(tx, entry.competition, [entry]):
        where = {"event_id": entry.event_id, "entry_id": entry.id, "at": tx.now}
        tx.add(Substitution(**where, leaving=member.player, joining=player, reason=_("The sheet changed.")))
    players = [player if one is member else one.player for one in entry.members] + (
        [] if member else [player]
    )
    set_members(entry, [one for one in players if one])
    tx.flush()


def forget_those_who_left(tx: Tx, changes: Sequence[Change]) -> None:
    forget_unused(tx, [change.leaving.id for change in changes if change.what == "player" and change.leaving])
