"""A competition's places: how large an entry is, how many fit, and who moves up from the waiting list."""

from collections.abc import Sequence

from msgspec import convert
from sqlalchemy import func, select

from engine.formats import Tie
from engine.refusals import Impossible
from engine.words import N_, _, ngettext
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.matches.tables import Side
from tourney.entries.schemas import RegistrationSettings
from tourney.entries.sheets import MOST_PLAYERS
from tourney.entries.tables import UNPLACED, Entry, Registration, Status
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.shapes import view_from

STATUS_WORDS: dict[Status, str] = {
    "accepted": N_("Accepted"),
    "pending": N_("Awaiting approval"),
    "waiting": N_("Waiting list"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
}


def registration_settings(tx: Tx, competition_id: str) -> RegistrationSettings:
    row = tx.scalar(select(Registration).filter_by(competition_id=competition_id))
    return view_from(RegistrationSettings, row) if row else RegistrationSettings()


def is_drawn(competition: Competition) -> bool:
    return any(stage.drawn_at for stage in competition.stages)


def in_the_draw(tx: Tx, competition: Competition, entries: Sequence[Entry]) -> list[Entry]:
    """Those that have a seat in a match, or that were there for the draw and may be resting."""
    if not is_drawn(competition):
        return []
    drawn_at = min(stage.drawn_at for stage in competition.stages if stage.drawn_at)
    seated = set(tx.scalars(select(Side.entry_id).where(Side.event_id == competition.event_id)))
    return [
        entry
        for entry in entries
        if entry.id in seated or (entry.created_at <= drawn_at and entry.status not in UNPLACED)
    ]


def sizes(competition: Competition) -> tuple[int, int]:
    """The fewest and the most players in an entry. A squad needs only enough to fill its rubbers."""
    squads = [convert(stage.tie, Tie).smallest_squad for stage in competition.stages if stage.tie is not None]
    return (max(squads), MOST_PLAYERS) if squads else (competition.team_size, competition.team_size)


def check_size(competition: Competition, count: int) -> None:
    fewest, most = sizes(competition)
    if fewest <= count <= most:
        return
    if fewest == most:
        message = ngettext(
            "An entry in %(name)s has %(num)s player, not %(count)s. Give exactly one.",
            "An entry in %(name)s has %(num)s players, not %(count)s. Give them all, and no more.",
            fewest,
            name=competition.name,
            count=count,
        )
    else:
        message = _(
            "A squad in %(name)s has from %(fewest)s to %(most)s players, not %(count)s.",
            name=competition.name,
            fewest=fewest,
            most=most,
            count=count,
        )
    raise Impossible(message, f"players.{count}.name" if count < fewest else "players")


def counts(tx: Tx, competition_id: str) -> dict[Status, int]:
    query = select(Entry.status, func.count()).filter_by(competition_id=competition_id).group_by(Entry.status)
    return dict.fromkeys(STATUS_WORDS, 0) | dict(tx.execute(query).all())


def places_left(tx: Tx, competition_id: str, settings: RegistrationSettings) -> int | None:
    """An entry that awaits approval holds its place meanwhile."""
    if settings.capacity is None:
        return None
    by_status = counts(tx, competition_id)
    return max(0, settings.capacity - by_status["accepted"] - by_status["pending"])


def place_in_line(tx: Tx, entry: Entry) -> int:
    """Where a waiting entry stands, from 1."""
    line = select(func.count(Entry.id)).filter_by(competition_id=entry.competition_id, status="waiting")
    return tx.scalar(line.where(Entry.number <= entry.number)) or 0


def fill_places(tx: Tx, competition: Competition) -> None:
    """Give free places to those who have waited longest. After the draw that is the organizer's call."""
    settings = registration_settings(tx, competition.id)
    if settings.capacity is not None and not is_drawn(competition):
        move_up(tx, competition, settings)


def move_up(tx: Tx, competition: Competition, settings: RegistrationSettings) -> None:
    line = select(Entry).filter_by(competition_id=competition.id, status="waiting").order_by(Entry.number)
    for entry in tx.scalars(line.limit(places_left(tx, competition.id, settings))).all():
        entry.status = "pending" if settings.approval else "accepted"
        by = Actor(name=_("Waiting list"))
        note(tx, entry.event_id, by, Action.moved_up, name=entry.name)
