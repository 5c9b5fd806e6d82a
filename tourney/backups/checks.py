"""Holding the rows of a file to what a request could have stored. Any fault is raised as it comes."""

from functools import cache
from types import GenericAlias
from typing import Annotated, Any, get_args, get_type_hints

import msgspec
from sqlalchemy import Connection, Table, inspect, select
from sqlalchemy.orm import Mapper, Session

from engine.rules import rule_set
from tourney.access.actions import Action
from tourney.access.tables import HistoryLine
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Player
from tourney.events.colours import colour
from tourney.events.schemas import NewCompetition, NewEvent
from tourney.events.service import check_place
from tourney.events.stage_setup import setup_of
from tourney.events.stages import CheckedSetup
from tourney.events.tables import Competition, Event
from tourney.floor.schemas import FloorSettingsChanges
from tourney.floor.tables import FloorSettings
from tourney.storage.columns import Base, Stored
from tourney.tables import TABLES
from tourney.web.shapes import Name

_BOUNDS: dict[type[Base], dict[str, Any]] = {
    Event: get_type_hints(NewEvent, include_extras=True)
    | {"currency_digits": Annotated[int, msgspec.Meta(ge=0, le=4)]},
    Competition: get_type_hints(NewCompetition, include_extras=True),
    FloorSettings: get_type_hints(FloorSettingsChanges, include_extras=True),
    Player: {"name": Name},
}


def check_rows(file: Connection) -> None:
    if set(inspect(file).get_table_names()) != {"alembic_version", *(table.name for table in TABLES)}:
        raise ValueError("It has other tables")
    for mapper in Base.registry.mappers:
        table, shape = _shape(mapper)
        for rows in file.execute(table.select().execution_options(yield_per=2000)).partitions():
            msgspec.convert([tuple(row) for row in rows], shape)  # Reading them has decoded their JSON.
    with Session(file) as session:
        for event in session.scalars(select(Event)):
            check_place(event.timezone, event.currency)
        for competition in session.scalars(select(Competition)):
            rules = rule_set(competition.rules).name
            if not [CheckedSetup.read(setup_of(stage), rules) for stage in competition.stages]:
                raise ValueError("A competition has no stage")
            for key in competition.colours:
                colour(key)
        for terms in session.scalars(select(Match.terms).where(Match.terms.is_not(None))):
            rule_set(terms.rules if terms else "")
        if not set(session.scalars(select(HistoryLine.action).distinct())) <= set(Action.__members__):
            raise ValueError("Its history has an unknown action")


@cache
def _shape(mapper: Mapper[Any]) -> tuple[Table, Any]:
    """SQLite lets a column hold anything, so each is held to its annotation, or to its request's."""
    table, hints = mapper.class_.__table__, get_type_hints(mapper.class_)
    kinds = {name: get_args(hints[name])[0] for name in table.c.keys()} | _BOUNDS.get(mapper.class_, {})  # noqa: SIM118
    columns = tuple(Any if isinstance(column.type, Stored) else kinds[column.name] for column in table.c)
    return table, GenericAlias(list, GenericAlias(tuple, columns))
