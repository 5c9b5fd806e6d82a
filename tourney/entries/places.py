"""A competition's places: how large an entry is, how many fit, and who moves up from the waiting list."""

from collections.abc import Sequence

from msgspec import convert
from sqlalchemy import ColumnElement, Select, func, select

from engine.formats import Tie
from engine.refusals import Impossible
from engine.words import N_, _, ngettext
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws.tables import Draw
from tourney.competition.matches.tables import Side
from tourney.entries.schemas import RegistrationSettings
from tourney.entries.sheets import MOST_PLAYERS
from tourney.entries.tables import Entry, Registration, Status
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx, batches, entry_topic
from tourney.web.actor import Actor
from tourney.web.shapes import view_from

STATUS_WORDS: dict[Status, str] = {
    "accepted": N_("Accepted"),
    "pending": N_("Awaiting approval"),
    "waiting": N_("Waiting list"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
    "declined": N_("Declined"),
}


def registration_settings(tx: Tx, competition_id: str) -> RegistrationSettings:
    row = tx.scalar(select(Registration).filter_by(competition_id=competition_id))
    return view_from(RegistrationSettings, row) if row else RegistrationSettings()


def is_drawn(competition: Competition) -> bool:
    return any(stage.drawn_at for stage in competition.stages)


def in_the_draw(tx: Tx, competition: Competition, entries: Sequence[Entry]) -> list[Entry]:
    """Those that a draw has taken, whether or not they have a match yet."""
    if not is_drawn(competition):
        return []
    draws = select(Draw.entrants).where(Draw.stage_id.in_([stage.id for stage in competition.stages]))
    taken = {entrant.id for entrants in tx.scalars(draws) for entrant in entrants}
    for batch in batches([entry.id for entry in entries if entry.id not in taken]):
        taken.update(filter(None, tx.scalars(select(Side.entry_id).where(Side.entry_id.in_(batch)))))
    return [entry for entry in entries if entry.id in taken]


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
    return None if settings.capacity is None else max(0, settings.capacity - _placed(tx, competition_id))


def _placed(tx: Tx, competition_id: str) -> int:
    """An entry that awaits approval holds its place meanwhile."""
    by_status = counts(tx, competition_id)
    return by_status["accepted"] + by_status["pending"]


def too_many(tx: Tx, competition: Competition, adding: int = 0) -> str:
    """What to say if there are more entries than places."""
    places = registration_settings(tx, competition.id).capacity
    if places is None or (count := _placed(tx, competition.id) + adding) <= places:
        return ""
    return _("That makes more entries (%(count)s) than places (%(places)s).", count=count, places=places)


def _line(competition_id: str) -> Select[Entry]:
    waiting = select(Entry).filter_by(competition_id=competition_id, status="waiting")
    return waiting.order_by(func.coalesce(Entry.set_back_at, Entry.created_at), Entry.number)


def place_in_line(tx: Tx, entry: Entry) -> int:
    """Where a waiting entry stands, from 1."""
    return tx.scalars(_line(entry.competition_id).with_only_columns(Entry.id)).all().index(entry.id) + 1


def fill_places(tx: Tx, competition: Competition, *only: ColumnElement[bool]) -> None:
    """Give free places to those who have waited longest. After the draw that is the organizer's call."""
    settings = registration_settings(tx, competition.id)
    if settings.capacity is not None and not is_drawn(competition):
        move_up(tx, competition, settings, *only)


def move_up(
    tx: Tx, competition: Competition, settings: RegistrationSettings, *only: ColumnElement[bool]
) -> None:
    line = _line(competition.id).where(*only)
    for entry in tx.scalars(line.limit(places_left(tx, competition.id, settings))).all():
        entry.is_public = entry.is_public and not settings.approval
        entry.status = "accepted" if entry.is_public else "pending"
        tx.touch(entry_topic(entry.id))
        by = Actor(name=_("Waiting list"))
        note(tx, entry.event_id, by, Action.moved_up, name=entry.name)
