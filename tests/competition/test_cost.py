from contextlib import contextmanager

from sqlalchemy import event

from engine.match import entries
from tests.competition.running import Running
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tourney.competition.draws import stages
from tourney.competition.log.schemas import Submission
from tourney.competition.log.service import submit
from tourney.competition.matches.tables import Match
from tourney.web.actor import Actor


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
    for count in (8, 64):
        match = Running(api, count, {"format": "double_elimination"}).draw().matches()[0]
        with counting_steps(service) as steps:
            log(api, match, "result", games=[[25, 12]])
        costs.append(len(steps))
    assert 0 < costs[1] < 1.2 * costs[0]


def test_a_stage_is_read_again_only_where_it_changed_and_forgets_what_was_rolled_back(service, api):
    competition = new_competition(api, entries=8, rules="icf", stages=[{"format": "round_robin"}])
    first, second, *_others = draw(api, competition)

    def rows(tx):
        return {row.id: row for row in stages.read(tx, tx.find(Match, first["id"]).stage).rows.values()}

    with service.db.reading() as tx:
        before = rows(tx)
    with service.db.previewing() as tx:
        submit(tx, second["id"], Submission("a", 0, entries.Walkover(absent=(0,))), Actor(name="Test"))
        assert rows(tx)[second["id"]].result
    log(api, first, "walkover", absent=[1])
    with service.db.reading() as tx:
        after = rows(tx)

    assert [id for id, row in after.items() if row.result] == [first["id"]]
    assert {id for id in after if after[id] is not before[id]} == {first["id"], second["id"]}
