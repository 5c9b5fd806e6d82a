"""Whatever befalls the link or either end, the copy is a state that the venue has had, and catches up."""

import asyncio
import os
from random import Random

import pytest

from engine.refusals import Refusal
from tests.mirror.rig import caught_up, mirrored, rows, until
from tests.rigs.process import Process
from tests.rigs.service import both_databases
from tests.rigs.stories import enter, log, matches, new_competition
from tourney.mirror import calling
from tourney.storage.database import Database
from tourney.text.refusals import Unavailable


def change_something(venue, octa, lot, step):
    entry = lot.choice(venue.get(f"/competitions/{octa['id']}/entries")["items"])
    playing = [one for one in matches(venue, octa) if one["status"] in ("ready", "playing")]
    match lot.randrange(7):
        case 0:
            venue.post(f"/entries/{entry['id']}/payments", {"amount": 500})
        case 1:
            venue.patch(f"/players/{entry['players'][0]['id']}", {"name": f"Renamed {step}"})
        case 2:
            venue.http.delete(f"/entries/{entry['id']}")
        case 3:
            enter(venue, octa, 100 + step)
        case 4 if not any(one["seq"] for one in matches(venue, octa)):
            venue.http.post(f"/competitions/{octa['id']}/draw/take-back", json={"stage": 1, "round": 1})
        case _ if playing:
            match = lot.choice(playing)
            if match["seq"] < 3:
                log(venue, match, ("toss", "start", "stroke")[match["seq"]])
            else:
                log(venue, match, "result", places=list(range(1, len(match["entries"]) + 1)))
        case _:
            venue.http.post(f"/competitions/{octa['id']}/draw", json={})


@both_databases
@pytest.mark.parametrize("seed", range(int(os.environ.get("TOURNEY_MIRRORS", "2"))))
def test_lost_repeated_and_reordered_pushes_end_in_equal_copies(laptop, service, monkeypatch, seed):
    lot, network, real_call, held, is_stormy = Random(seed), Random(seed), calling.call, [], True

    async def stormy_call(*request):
        fate = network.choice(["lost", "no answer", "late", "fine", "fine"]) if is_stormy else "fine"
        held.append(request[1:])
        for old in network.sample(held, min(2, len(held))) if is_stormy and fate != "lost" else ():
            try:
                await real_call(request[0], *old)
            except Refusal:
                await asyncio.sleep(0)
        answer = await real_call(*request) if fate in ("fine", "no answer") else None
        if fate != "fine":
            raise Unavailable("The link is cut.")
        return answer

    venue = laptop.owner()
    octa = new_competition(venue, entries=12)
    mirrored(laptop, service, octa["event"])
    monkeypatch.setattr(calling, "call", stormy_call)
    had = [rows(laptop.db, octa["event"])]
    for step in range(40):
        change_something(venue, octa, lot, step)
        had.append(rows(laptop.db, octa["event"]))
        assert rows(service.db, octa["event"]) in had
        if lot.random() < 0.08:
            (end := lot.choice([laptop, service])).stop()
            end.start()

    is_stormy = False
    caught_up(laptop, service, octa["event"])


@pytest.mark.slow
def test_killing_either_end_ends_in_equal_copies(tmp_path):
    lot = Random(1)
    with Process(str(tmp_path / "laptop.db")) as laptop, Process(str(tmp_path / "host.db")) as host:
        venue = laptop.owner()
        octa = new_competition(venue, entries=12)
        venue.put(f"/events/{octa['event']}/mirror", {"link": host.owner().post("/mirror-keys")["link"]})
        for step in range(60):
            change_something(venue, octa, lot, step)
            if step % 15 == 14:
                (end := (laptop, host)[step % 2]).kill()
                end.start()
        with Database(laptop.database) as here, Database(host.database) as there:
            until(lambda: rows(here, octa["event"]) == rows(there, octa["event"]))
            assert rows(here, octa["event"]) == rows(there, octa["event"])
