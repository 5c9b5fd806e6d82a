"""Changing one match: its table, its progress and its result."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import Text, cast, select

from engine.match import Result, State, Terms
from tourney.competition.matches.tables import Match, ResultVersion, Side
from tourney.competition.matches.terms import terms_of
from tourney.events.tables import Competition, Table
from tourney.storage.topics import event_topic, match_topic, play_topic
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def lock_with_competition(tx: Tx, match_id: str) -> Match:
    """For a change that may reach other matches."""
    tx.lock(Competition, tx.find(Match, match_id).competition_id)
    return tx.lock(Match, match_id)


def put_on_table(tx: Tx, match: Match, table: Table) -> None:
    match.table = table
    match.called_at = match.called_at or tx.now
    tx.touch(event_topic(match.event_id), match_topic(match.id))


def take_off_table(tx: Tx, match: Match) -> None:
    match.table = match.called_at = None
    tx.touch(event_topic(match.event_id), match_topic(match.id))


def mark_printed(tx: Tx, matches: Iterable[Match]) -> None:
    for match in matches:
        match.printed_for = match.entry_ids
        tx.touch(event_topic(match.event_id))


def fix_terms(match: Match, seed: int | None = None) -> Terms:
    """Settle the options, the players and the seed of its lots, as a match's log begins."""
    if match.terms is None:
        match.terms = replace(terms_of(match), seed=secrets.randbits(48) if seed is None else seed)
        for side in match.sides:
            if side.player_ids is None and side.entry is not None:
                side.player_ids = [member.player_id for member in side.entry.members]
    return match.terms


def store_state(tx: Tx, match: Match, state: State) -> None:
    if state.status != match.status:
        tx.touch(event_topic(match.event_id))
    match.state, match.seq, match.status = state, state.seq, state.status
    # A tablet's time is believed, except that nothing has happened in the future.
    at = min(state.at or tx.now, tx.now)
    match.started_at = None if state.status == "ready" else match.started_at or at
    match.finished_at = (match.finished_at or at) if state.status in ("over", "finished") else None
    tx.touch(match_topic(match.id), play_topic(match.event_id))


def store_result(tx: Tx, match: Match, result: Result, by: Actor, reason: str = "") -> None:
    """Make this the match's result. Earlier versions are kept, and the caller moves the draw."""
    match.result, match.status = result, "finished"
    match.finished_at = match.finished_at or tx.now
    match.result_version += 1
    tx.add(
        ResultVersion(
            event_id=match.event_id,
            match_id=match.id,
            number=match.result_version,
            result=result,
            author=by.name,
            reason=reason,
            at=tx.now,
        )
    )
    tx.touch(event_topic(match.event_id), match_topic(match.id))


def hand_to(tx: Tx, match: Match, device: str) -> None:
    """Let this pad, and no other, write the match's log."""
    if match.device not in (None, device):
        others = [former for former in match.former_devices if former != device]
        match.former_devices = (*others, match.device)
        match.taken_over_at = tx.now
        tx.touch(event_topic(match.event_id), match_topic(match.id))
    match.device = device


def store_rubbers(tx: Tx, tie: Match, won: tuple[int, ...]) -> None:
    tie.rubbers_won = won
    tx.touch(event_topic(tie.event_id), match_topic(tie.id))


def take_back_result(match: Match) -> None:
    """For an absence that was undone. Its versions stay on the record."""
    match.result = None


def follow_merge(tx: Tx, kept: str, duplicate: str) -> None:
    for side in tx.scalars(select(Side).where(cast(Side.player_ids, Text).contains(f'"{duplicate}"'))):
        side.player_ids = [kept if id == duplicate else id for id in side.player_ids or ()]
