"""Holding the rows of a file to what a request could have stored. Any fault is raised as it comes."""

from collections.abc import Iterable
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, get_args, get_type_hints

import msgspec
from sqlalchemy import Connection, Table, inspect, select
from sqlalchemy.orm import Session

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
    for table in TABLES:
        shape = rows_of(
            Any if isinstance(one.type, Stored) else column_types(table)[one.name] for one in table.c
        )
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
def column_types(table: Table) -> dict[str, Any]:
    """SQLite lets a column hold anything, so each is held to its annotation, or to its request's."""
    [kind] = (mapper.class_ for mapper in Base.registry.mappers if mapper.local_table is table)
    hints = get_type_hints(kind)
    bounds = _BOUNDS.get(kind, {})
    return {column.name: bounds.get(column.name) or get_args(hints[column.name])[0] for column in table.c}


def rows_of(types: Iterable[Any]) -> Any:
    return GenericAlias(list, GenericAlias(tuple, tuple(types)))
