from contextlib import contextmanager

from sqlalchemy import event

from tests.competition.running import Running
from tests.rigs.service import sqlite_only
from tests.rigs.stories import log


@contextmanager
def counting_steps(service):
    """SQLite's own count of the work it does, in tens of instructions."""
    steps = []

    def watch(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def unwatch(connection, *_):
        connection.set_progress_handler(None, 0)

    listeners = (("checkout", watch), ("checkin", unwatch))
    for name, listener in listeners:
        event.listen(service.db.engine, name, listener)
    yield steps
    for name, listener in listeners:
        event.remove(service.db.engine, name, listener)


@sqlite_only
def test_a_result_costs_the_database_no_more_in_a_large_bracket(service, api):
    costs = []
    for entries in (8, 64):
        match = Running(api, entries, {"format": "double_elimination"}).draw().matches()[0]
        with counting_steps(service) as steps:
            log(api, match, "result", games=[[25, 12]])
        costs.append(len(steps))
    assert 0 < costs[1] < 1.2 * costs[0]
