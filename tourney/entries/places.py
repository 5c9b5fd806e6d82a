"""A competition's places: how large an entry is, how many fit, and who moves up from the waiting list."""

from msgspec import convert
from sqlalchemy import func, select

from engine.formats import Tie
from engine.refusals import Impossible
from engine.words import N_, _, ngettext
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.entries.schemas import MOST_PLAYERS, RegistrationSettings
from tourney.entries.tables import Entry, Registration, Status
from tourney.events.tables import Competition
from tourney.transaction import Tx

STATUS_WORDS: dict[Status, str] = {
    "accepted": N_("Accepted"),
    "pending": N_("Awaiting approval"),
    "waiting": N_("Waiting list"),
    "withdrawn": N_("Withdrawn"),
    "disqualified": N_("Disqualified"),
}


def registration_settings(tx: Tx, competition_id: str) -> RegistrationSettings:
    row = tx.scalar(select(Registration).filter_by(competition_id=competition_id))
    return RegistrationSettings(
        **{name: getattr(row, name) for name in RegistrationSettings.__struct_fields__ if row}
    )


def is_drawn(competition: Competition) -> bool:
    return any(stage.drawn_at for stage in competition.stages)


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


def places_left(tx: Tx, competition_id: str, plan: RegistrationSettings) -> int | None:
    """An entry that awaits approval holds its place meanwhile."""
    if plan.capacity is None:
        return None
    by_status = counts(tx, competition_id)
    return max(0, plan.capacity - by_status["accepted"] - by_status["pending"])


def place_in_line(tx: Tx, entry: Entry) -> int:
    """Where a waiting entry stands, from 1."""
    line = select(func.count(Entry.id)).filter_by(competition_id=entry.competition_id, status="waiting")
    return tx.scalar(line.where(Entry.number <= entry.number)) or 0


def fill_places(tx: Tx, competition: Competition) -> None:
    """Give free places to those who have waited longest. After the draw that is the organizer's call."""
    plan = registration_settings(tx, competition.id)
    if plan.capacity is not None and not is_drawn(competition):
        move_up(tx, competition, plan)


def move_up(tx: Tx, competition: Competition, plan: RegistrationSettings) -> None:
    line = select(Entry).filter_by(competition_id=competition.id, status="waiting").order_by(Entry.number)
    for entry in tx.scalars(line.limit(places_left(tx, competition.id, plan))).all():
        entry.status = "pending" if plan.approval else "accepted"
        by = Actor(name=_("Waiting list"))
        note(tx, entry.event_id, by, N_("%(name)s moved up from the waiting list."), name=entry.name)
