"""What the server does when it, its disk or one of its workers fails."""

import asyncio
import os
import random
import signal
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from sqlalchemy import select, text

from engine.formats import resolve
from tests.rigs.clients import Api, Visitor
from tests.rigs.process import Process
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition
from tourney.competition.draws import stages
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match
from tourney.events.tables import Stage
from tourney.storage.database import Database
from tourney.text.refusals import Unavailable
from tourney.web.serving.workers import Workers

KILLS = int(os.environ.get("TOURNEY_KILLS", 2))
UMPIRES = 4

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's signals and limits.")


class Umpire:
    """Plays a competition of its own, and after a crash sends again what got no answer."""

    def __init__(self, api, seed):
        self.api, self.random = api, random.Random(seed)
        self.acknowledged, self.unanswered, self.waiting, self.competition = {}, None, [], None

    def play_until_cut_off(self):
        try:
            while True:
                self.unanswered = self.unanswered or self._next()
                match, body = self.unanswered
                match.update(self.api.post(f"/matches/{match['id']}/log", body))
                self.acknowledged[body["id"]] = (match["id"], body["after"] + 1)
                self.unanswered = None
        except httpx.TransportError:
            return

    def _next(self):
        self.waiting = [match for match in self.waiting if match["status"] != "finished"]
        while not self.waiting:
            self.waiting = matches(self.api, self.competition, "ready") if self.competition else []
            if not self.waiting:
                self.competition = new_competition(self.api, entries=13)
                draw(self.api, self.competition)
        match = self.waiting[0]
        if match["seq"] < 2:
            entry = {"type": ("toss", "start")[match["seq"]]}
        elif self.random.random() < 0.6:
            entry = {"type": "stroke"}
        else:
            entry = {"type": "result", "left": self.random.sample(range(1, 7), len(match["entries"]))}
        return match, {"id": str(uuid.uuid4()), "after": match["seq"], **entry}


def assert_in_agreement(database, acknowledged):
    with Database(database) as db, db.reading() as tx:
        if db.is_sqlite:
            assert tx.scalar(text("PRAGMA integrity_check")) == "ok"
        rows = tx.execute(select(LogRow.client_id, LogRow.match_id, LogRow.seq)).all()
        stored = {id: (match_id, seq) for id, match_id, seq in rows}
        assert len(stored) == len(rows) and acknowledged.items() <= stored.items()
        played = tx.scalars(select(Match).where(Match.seq > 0)).all()
        assert {*stored.values()} == {(match.id, seq + 1) for match in played for seq in range(match.seq)}
        for match in played:
            last = tx.get(LogRow, (match.id, match.seq)).state
            assert (match.state, match.status, match.result) == (last, last.status, last.result)
        for stage in tx.scalars(select(Stage).where(Stage.drawn_at.is_not(None))):
            drawn = stages.read(tx, stage)
            worked_out = {key: seats.entries for key, seats in resolve(drawn.fixtures, drawn.facts).items()}
            seated = tx.scalars(select(Match).where(Match.stage_id == stage.id))
            assert worked_out == {match.key: tuple(match.entry_ids) for match in seated}


@pytest.mark.slow
def test_killing_the_server_during_writes_loses_nothing(database):
    timing = random.Random(1)
    with Process(database) as server, ThreadPoolExecutor(UMPIRES) as threads:
        token = server.owner().token
        umpires = [Umpire(Api(server.url, token), seed) for seed in range(UMPIRES)]

        def acknowledged():
            return {id: place for umpire in umpires for id, place in umpire.acknowledged.copy().items()}

        for _ in range(KILLS):
            enough = len(acknowledged()) + timing.randrange(10, 60)
            playing = [threads.submit(umpire.play_until_cut_off) for umpire in umpires]
            while len(acknowledged()) < enough and not any(umpire.done() for umpire in playing):
                time.sleep(0.003)
            server.kill()
            for umpire in playing:
                umpire.result()
            assert len(acknowledged()) >= enough
            server.start()
    assert_in_agreement(database, acknowledged())


@pytest.mark.slow
@linux_only
@sqlite_only
def test_a_full_disk_gives_a_clear_error_and_does_no_damage(database):
    import resource

    with Process(database) as server:
        api = server.owner()
        [match] = draw(api, new_competition(api, entries=4))
        log(api, match, "toss")
        log(api, match, "start")
        cap = Path(f"{database}-wal").stat().st_size + 100_000
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (cap, resource.RLIM_INFINITY))

        acknowledged = {}
        for after in range(2, 500):
            body = {"id": f"stroke {after}", "after": after, "type": "stroke"}
            response = api.http.post(f"/matches/{match['id']}/log", json=body)
            if not response.is_success:
                break
            acknowledged[body["id"]] = (match["id"], after + 1)
        assert (response.status_code, "disk space" in response.json()["detail"]) == (503, True)
        assert api.get(f"/matches/{match['id']}")["seq"] == after > 2

        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert api.post(f"/matches/{match['id']}/log", body)["seq"] == after + 1
    assert_in_agreement(database, acknowledged)


@pytest.mark.slow
@linux_only
@sqlite_only
def test_shutdown_is_clean_with_streams_open_and_no_link_is_logged(database):
    with Process(database) as server:
        api = server.owner()
        competition = new_competition(api, entries=1)
        visitor = Visitor(server.url)
        visitor.open("/umpire/t-secret-link", expect=404)
        with visitor.http.stream("GET", f"/live?on=event:{competition['event']}@999") as stream:
            server.popen.send_signal(signal.SIGINT)
            assert stream.read().startswith(b"retry")

        assert server.popen.wait(60) == 0
        assert not any(word in server.output for word in ("Traceback", "ERROR", "secret-link", api.token))
    assert not Path(f"{database}-wal").exists()


@pytest.mark.slow
def test_a_crashed_worker_is_replaced():
    workers, seen = Workers(), []

    async def story():
        seen.append(await workers.run("paper", os.getpid))
        os.kill(seen[0], signal.SIGTERM)
        seen.append(await workers.run("paper", os.getpid))
        with pytest.raises(Unavailable, match="stopped twice"):
            await workers.run("paper", os._exit, 1)
        seen.append(await workers.run("paper", os.getpid))

    # Playwright, once started, keeps an event loop running on this thread.
    thread = threading.Thread(target=asyncio.run, args=(story(),))
    thread.start()
    thread.join()
    workers.close()
    assert len(set(seen)) == 3
