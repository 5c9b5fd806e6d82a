"""Umpires at full speed, and a large event, against a real server on SQLite. It needs Linux."""

import asyncio
import sys
import time
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.bench._load import PROGRAM, Connection, bench_folder
from tests.rigs.browser import ARGUMENTS, SIZES, find_chromium, plain_http
from tests.rigs.process import Process
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.access.links import link_key
from tourney.competition.lifecycle import put_on_table
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.storage.columns import new_id
from tourney.storage.database import Database

SECONDS = 3
TURNS = 3
"""A figure and its baseline are measured alternately, this many times."""


def field(api, entries, tables=2, **details):
    event = new_event(api, tables=tables)
    competition = new_competition(api, event, entries=entries, **details)
    return competition, [match for match in draw(api, competition) if match["status"] == "ready"]


def started(api, match):
    log(api, match, "toss")
    log(api, match, "start")
    return match


async def send(connection, match, **entry):
    match["seq"] += 1
    body = {"id": new_id(), "after": match["seq"] - 1, **entry}
    return await connection.ask(f"/api/v1/matches/{match['id']}/log", body)


async def crowd(port, askers):
    """Each (token, request) asks as fast as it is answered. Gives every answer's seconds."""
    until, times = time.perf_counter() + SECONDS, []

    async def keep_asking(token, request):
        async with Connection(port, token) as connection:
            while time.perf_counter() < until:
                times.append(await request(connection))

    await asyncio.gather(*(keep_asking(*asker) for asker in askers))
    return times


async def alternately(port, *crowds):
    times = [[] for _ in crowds]
    for _ in range(TURNS):
        for gathered, askers in zip(times, crowds, strict=True):
            gathered += await crowd(port, askers)
    return times


def rate(times):
    return len(times) / SECONDS / TURNS


async def standings(server, api):
    swiss = [{"format": "swiss", "rounds": 7, "match": {"games": 1}}]
    competition, ready = field(api, 256, rules="icf", team_size=1, stages=swiss)

    async def results():
        async with Connection(server.port, api.token) as desk:
            for match in ready:
                await send(desk, match, type="result", games=[[25, 10]])
                await asyncio.sleep(1)

    paths = [
        "/health",
        f"/c/{competition['id']}/standings",
        f"/api/v1/competitions/{competition['id']}/standings",
    ]
    arriving = asyncio.create_task(results())
    crowds = [[("", lambda connection, path=path: connection.ask(path))] * 32 for path in paths]
    health, page, json = map(rate, await alternately(server.port, *crowds))
    arriving.cancel()
    print(
        f"Standings of 256, a result each second: page {page:.0f}/s, API {json:.0f}/s, /health {health:.0f}/s"
    )
    print(f"  ratios {page / health:.2f} and {json / health:.2f} (target: at least 0.5)")


async def umpires(server, api):
    competition, ready = field(api, 256, tables=64)
    with Database(server.database) as db, db.writing() as tx:
        event = tx.find(Event, competition["event"])
        for match, table in zip(ready, event.tables, strict=True):
            put_on_table(tx, tx.find(Match, match["id"]), table)
        slips = [link_key(table) for table in event.tables]
    strokers = [
        (slip, lambda connection, match=started(api, match): send(connection, match, type="stroke"))  # noqa: B008
        for slip, match in zip(slips, ready, strict=True)
    ]
    bare, strokes = await alternately(
        server.port, [("", lambda one: one.ask("/api/bare", {}))] * 64, strokers
    )
    spread = quantiles(strokes, n=100)[98] / median(strokes)
    print(f"64 umpires: {rate(strokes):.0f} strokes/s, against {rate(bare):.0f}/s for one bare commit")
    print(f"  ratio {len(strokes) / len(bare):.2f} (target: at least 0.5)")
    print(f"  median {median(strokes) * 1000:.0f} ms, p99 {spread:.1f} times that (target: at most 3)")


async def size(server, api):
    knockout = {"rules": "icf", "team_size": 1, "stages": [{"format": "knockout", "match": {"games": 1}}]}
    fields = [field(api, entries, **knockout)[1][:32] for entries in (64, 4096)]
    strokes, results = ([], []), ([], [])
    async with Connection(server.port, api.token) as umpire:
        for pair in zip(*fields, strict=True):
            for which, match in enumerate(pair):
                started(api, match)
                strokes[which].extend([await send(umpire, match, type="stroke") for _ in range(4)])
                results[which].append(await send(umpire, match, type="result", games=[[25, 10]]))
    for name, (small, large) in {"stroke": map(median, strokes), "result": map(median, results)}.items():
        print(f"A {name}: {large * 1000:.1f} ms among 4,096 entries, {small * 1000:.1f} ms among 64")
        print(f"  ratio {large / small:.2f} (target: at most 1.5)")


async def length(server, api):
    ready = [started(api, match) for match in field(api, 64)[1]]
    fifth, late = [], []
    async with Connection(server.port, api.token) as umpire:
        for short, long in zip(ready[:8], ready[8:], strict=True):
            for match, strokes, times in ((long, 500, late), (short, 5, fifth)):
                times.append([await send(umpire, match, type="stroke") for _ in range(strokes)][-1])
    print(f"The 500th stroke: {median(late) * 1000:.1f} ms, and the 5th {median(fifth) * 1000:.1f} ms")
    print(f"  ratio {median(late) / median(fifth):.2f} (target: at most 1.5)")


async def first_page(server, api):
    competition, _ = field(api, 40)
    url = f"{server.url}/c/{competition['id']}"
    sizes = await asyncio.to_thread(transferred, url)
    print(f"A participant's first page, 40 teams: {sum(sizes) / 1000:.0f} kB in {len(sizes)} requests")
    print("  (target: under 100)")


def transferred(url):
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        page, finished = browser.new_page(**SIZES["phone"]), []
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(plain_http(url))
        page.wait_for_timeout(2000)
        return [one.sizes()["responseBodySize"] + one.sizes()["responseHeadersSize"] for one in finished]


def main():
    for work in (standings, umpires, size, length, first_page):
        if work.__name__ in (sys.argv[1:] or [work.__name__]):
            with bench_folder() as folder, Process(str(folder / "scoring.db"), PROGRAM) as server:
                asyncio.run(work(server, server.owner()))


if __name__ == "__main__":
    main()
