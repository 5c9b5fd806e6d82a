"""Each race runs twice on PostgreSQL: as it ships, and without its row locks, when it must go wrong."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import event, text

from tests.rigs.service import postgres_only, sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition, new_event
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.storage.transaction import Tx


@contextmanager
def neck_and_neck(service):
    """Hold each writer at its first write until the other has also done its checks, if it can."""
    both_checked = threading.Barrier(2)

    def hold(connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and not both_checked.broken:
            with suppress(threading.BrokenBarrierError):
                both_checked.wait(3 if Tx.lock is Tx.find else 0.4)
            both_checked.abort()

    event.listen(service.db.engine, "before_cursor_execute", hold)
    yield
    event.remove(service.db.engine, "before_cursor_execute", hold)


def race(service, api, *requests):
    with neck_and_neck(service), ThreadPoolExecutor(2) as threads:
        return list(threads.map(lambda request: api.http.post(request[0], json=request[1]), requests))


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def two_umpires(service, api):
    [match] = draw(api, new_competition(api, entries=2))
    sent = [{"id": str(left), "after": 0, "type": "result", "left": left} for left in ([1, 2], [2, 1])]
    answers = race(service, api, *[(f"/matches/{match['id']}/log", body) for body in sent])
    [first] = [answer.json() for answer in answers if answer.is_success]
    return statuses(answers) == [201, 409] and api.get(f"/matches/{match['id']}") == first


def two_heats_into_one_final(service, api):
    competition = new_competition(api, entries=8)
    result = {"id": "result", "after": 0, "type": "result", "left": [1, 2, 3, 4]}
    race(service, api, *[(f"/matches/{heat['id']}/log", result) for heat in draw(api, competition)[:2]])
    final = matches(api, competition)[2]
    return final["status"] == "ready" and None not in final["entries"]


def two_draws(service, api):
    competition = new_competition(api, entries=8)
    answers = race(service, api, *[(f"/competitions/{competition['id']}/draw", {})] * 2)
    return statuses(answers) == [201, 409] and len(matches(api, competition)) == 3


def the_last_place(service, api):
    path = f"/competitions/{new_competition(api, entries=1)['id']}"
    api.put(f"{path}/registration", {"capacity": 2})
    teams = [{"name": name, "players": [{"name": f"{name} one"}, {"name": f"{name} two"}]} for name in "AB"]
    answers = race(service, api, *[(f"{path}/applications", team) for team in teams])
    return sorted(str(answer.json()["status"]) for answer in answers) == ["accepted", "waiting"]


def a_correction_against_a_match_starting(service, api):
    competition = new_competition(api, entries=3, rules="icf", team_size=1, stages=[{"format": "knockout"}])
    semi_final, _ = draw(api, competition)
    log(api, semi_final, "result", places=[1, 2])
    final = matches(api, competition)[1]
    correction, _ = race(
        service,
        api,
        (f"/matches/{semi_final['id']}/corrections", {"result": {"places": [2, 1]}, "reason": "Misread"}),
        (f"/matches/{final['id']}/log", {"id": "toss", "after": 0, "type": "toss"}),
    )
    # Either the match began and the correction was stopped, or it began with the corrected players.
    finalist = semi_final["entries"][correction.is_success]
    with service.db.reading() as tx:
        sides = tx.find(Match, final["id"]).sides
        return correction.status_code < 500 and any(
            side.entry_id == finalist and side.player_ids == [one.id for one in side.entry.players]
            for side in sides
        )


RACES = [
    two_umpires,
    two_heats_into_one_final,
    two_draws,
    the_last_place,
    a_correction_against_a_match_starting,
]


@postgres_only
@pytest.mark.parametrize("has_one_winner", RACES)
def test_a_race_has_one_winner_because_of_the_locks(service, api, has_one_winner, monkeypatch):
    assert has_one_winner(service, api)

    monkeypatch.setattr(Tx, "lock", Tx.find)
    # Without them, one may still happen to commit before the other reads.
    assert not all(has_one_winner(service, api) for _ in range(8))


@sqlite_only
def test_on_sqlite_the_one_writer_settles_every_race(service, api):
    assert [has_one_winner(service, api) for has_one_winner in RACES] == [True] * len(RACES)


@postgres_only
def test_a_lock_finds_a_row_that_was_put_back_while_it_waited(service, api):
    id, rows = new_event(api)["id"], Event.__table__

    def lock():
        with service.db.writing() as tx:
            return tx.lock(Event, id).id

    def is_waiting():
        with service.db.reading() as tx:
            ours = "SELECT wait_event_type FROM pg_stat_activity WHERE datname = current_database()"
            return "Lock" in tx.scalars(text(ours)).all()

    with ThreadPoolExecutor(1) as thread:
        with service.db.writing() as tx:
            row = tx.execute(rows.delete().returning(rows)).one()
            tx.execute(rows.insert(), row._asdict())
            locked = thread.submit(lock)
            while not is_waiting():
                assert not locked.done()
        assert locked.result() == id


@sqlite_only
def test_an_entry_that_began_first_and_was_numbered_second_waits_second(service, api):
    competition = new_competition(api, entries=2)
    path = f"/competitions/{competition['id']}"
    api.put(f"{path}/registration", {"capacity": 2})

    def apply(name):
        players = [{"name": f"{name} one"}, {"name": f"{name} two"}]
        return api.post(f"{path}/applications", {"name": name, "players": players})["id"]

    service.clock.advance(seconds=10)
    first = apply("A")
    service.clock.advance(seconds=-5)
    second = apply("B")

    assert [api.get(f"/entries/{id}/status")["place_in_line"] for id in (first, second)] == [1, 2]
