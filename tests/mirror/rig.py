"""Two servers, and what it means for their copies of an event to be equal."""

import time

import pytest

from tests.rigs.service import Service
from tourney.entries.tables import Member
from tourney.mirror import background
from tourney.mirror.pushes import EVENTS, OWN, PLAYERS, sent_columns


@pytest.fixture
def laptop(empty_sqlite, tmp_path, monkeypatch, database):
    monkeypatch.setattr(background, "BETWEEN_PUSHES", 0.02)
    monkeypatch.setattr(background, "_RETRY_SECONDS", 0.05)
    with Service(str(tmp_path / "laptop.db")) as running:
        yield running


def rows(db, event_id):
    with db.reading() as tx:
        players = PLAYERS.c.id.in_(
            Member.__table__.select().with_only_columns(Member.player_id).where(Member.event_id == event_id)
        )
        wanted = {table: table.c.event_id == event_id for table in OWN} | {
            EVENTS: EVENTS.c.id == event_id,
            PLAYERS: players,
        }
        return {
            table.name: sorted(
                map(
                    repr,
                    tx.execute(table.select().with_only_columns(*table.c[*sent_columns(table)]).where(where)),
                )
            )
            for table, where in wanted.items()
        }


def until(is_so, seconds=20):
    deadline = time.monotonic() + seconds
    while not is_so() and time.monotonic() < deadline:
        time.sleep(0.02)


def caught_up(laptop, host, event_id):
    until(lambda: rows(laptop.db, event_id) == rows(host.db, event_id))
    assert rows(laptop.db, event_id) == rows(host.db, event_id)


def mirrored(laptop, host, event_id):
    link = host.owner().post("/mirror-keys")["link"]
    laptop.owner().put(f"/events/{event_id}/mirror", {"link": link})
    caught_up(laptop, host, event_id)
    return link
