"""A hall of 256 Octa teams: 32 pads, the control room, a hall screen and phones. It needs Linux.

The phones are a process of their own, at a low priority, so that their work is not timed as the pads'.
"""

import asyncio
import json
import multiprocessing
import os
import random
import shutil
import sys
import time
from collections import Counter, defaultdict
from statistics import median, quantiles

from playwright.async_api import async_playwright

from tests.bench._load import Connection, bench_folder, cpu_seconds, megabytes
from tests.bench._phones import News, Pad, Page
from tests.rigs.browser import find_chromium
from tests.rigs.people import sign_in_cookie
from tests.rigs.process import Process
from tests.rigs.service import Service
from tests.rigs.stories import draw, matches, new_competition, new_event
from tourney.web.cookies import SIGN_IN

TEAMS, TABLES, RESULT_EVERY = 256, 32, 5
ARRIVING_A_SECOND, SETTLING, SECONDS, GRACE = 200, 10, 40, 20
HALLS = {
    "empty": (0, None),
    "chromium": (5, None),
    "streams": (2000, None),
    "polls": (2000, 10),
    "crush": (10_000, None),
}
"""How many phones, and how often they poll instead of following a stream."""
WON = 'aria-label="Won"'


def prepare(database):
    with Service(database) as service:
        api = service.owner()
        event = new_event(api, tables=TABLES)
        competition = new_competition(api, event, entries=TEAMS)
        draw(api, competition)
        api.post(f"/events/{event['id']}/calls")
        called = [match for match in matches(api, competition) if match["table"]]
        return competition | {"called": called, "cookie": sign_in_cookie(service)}


class Crowd:
    """Phones, a fifth on each kind of page."""

    def __init__(self, port, competition, count, polls):
        self.phones, self.about, self.delays = [], defaultdict(list), defaultdict(list)
        for number in range(count):
            entry, match = (
                competition["entries"][number // 5 % TEAMS],
                competition["called"][number // 5 % TABLES],
            )
            kind, subject, path = [
                ("own page", entry["id"], "/team/" + entry["link"].rpartition("/")[2]),
                ("own bracket", entry["id"], f"/c/{competition['id']}?team={entry['id']}"),
                ("next match", entry["id"], f"/e/{competition['event']}/next/{entry['id']}"),
                ("standings", "", f"/c/{competition['id']}/standings"),
                ("match", match["id"], f"/m/{match['id']}"),
            ][number % 5]
            self.phones.append(Page(port, path, polls=polls, keeps_text=number % 50 == 1))
            self.about[kind, subject].append(self.phones[-1])

    def expect(self, kind, subjects, pattern, since):
        for phone in (phone for subject in subjects for phone in self.about[kind, subject]):
            phone.awaited.append(News(kind, pattern, since, self.delays[kind]))

    def hear(self, what, match, since):
        card = rf'/m/{match["id"]}"(?:(?!</article>).)*'
        if what == "call":
            self.expect("own page", match["entries"], 'data-status="(called|playing)"', since)
            self.expect("own bracket", match["entries"], card + "Table", since)
            return
        self.expect("own page", match["entries"], WON, since)
        self.expect("own bracket", match["entries"], card + WON, since)
        self.expect("match", [match["id"]], WON, since)
        self.expect("standings", [""], "", since)
        for phone in (phone for phone in self.phones if match["id"] in phone.text):
            phone.awaited.append(
                News("another's bracket", card + WON, since, self.delays["another's bracket"])
            )

    async def in_chromium(self, counts):
        """Open each phone's page in a real browser too, and count what that asks for."""
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_chromium())
            for phone in self.phones:
                page = await browser.new_page()
                page.on(
                    "request",
                    lambda sent, phone=phone: counts.update([phone] * (sent.resource_type == "fetch")),
                )
                await page.goto(f"http://127.0.0.1:{phone.port}{phone.path}")
            await asyncio.Event().wait()

    async def watch(self, pipe):
        real = Counter()
        tasks = (
            [asyncio.create_task(self.in_chromium(real))] if len(self.phones) == HALLS["chromium"][0] else []
        )
        for phone in random.sample(self.phones, len(self.phones)):
            tasks.append(asyncio.create_task(phone.stay_open()))
            await asyncio.sleep((len(tasks) % 10 == 0) * 10 / ARRIVING_A_SECOND)
        pipe.send("all here")
        while news := await asyncio.to_thread(pipe.recv):
            self.hear(*news)
        for task in tasks:
            assert not task.done(), task.result()
        report = [
            f"news on {kind}: median {median(delays):.1f} s, worst {max(delays):.1f} s"
            for kind, delays in sorted(self.delays.items())
            if delays
        ]
        report += [
            f"{one.path[:3]}: {one.answers.total()} fetches, and {n} in Chromium" for one, n in real.items()
        ]
        missed = Counter(news.kind for phone in self.phones for news in phone.awaited)
        fetches = sum((phone.answers for phone in self.phones), Counter())
        pipe.send(
            [*report, f"not shown {GRACE} s after the last: {dict(missed)}", f"answers: {dict(fetches)}"]
        )


def crowd(pipe, *details):
    os.nice(10)
    asyncio.run(Crowd(*details).watch(pipe))


async def finish_and_call(port, token, pads, pipe):
    """One table after another ends its match, and is given the next."""
    async with Connection(port, token) as desk:
        for pad in pads:
            await asyncio.sleep(RESULT_EVERY)
            pipe.send(("result", pad.match, time.perf_counter()))
            pad.wanted.put_nowait({"type": "result", "left": [1, 2, 3, 4]})
            await pad.wanted.join()
            since = time.perf_counter()
            call = json.loads((await desk.fetch(f"/api/v1/tables/{pad.slip['table']}/call", body={}))[2])
            pad.match = json.loads((await desk.fetch(f"/api/v1/matches/{call['match']}"))[2])
            pipe.send(("call", pad.match, since))


async def run(server, competition, phones, polls):
    api, port, pid, event, taps = server.owner(), server.port, server.popen.pid, competition["event"], []
    pads = [Pad(port, slip, taps) for slip in api.get(f"/events/{event}/slips")["items"]]
    for match in competition["called"]:
        pads[match["table"] - 1].match = match
    control_room = Page(port, f"/manage/events/{event}", f"Cookie: {SIGN_IN}={competition['cookie']}\r\n")
    work = [*map(Pad.umpire, pads), control_room.stay_open(), Page(port, f"/e/{event}/hall").stay_open()]
    staff = [*map(asyncio.create_task, [*work, *map(Pad.keep_the_next_match, pads)])]
    pipe, theirs = multiprocessing.Pipe()
    details = (theirs, port, competition, phones, polls)
    multiprocessing.get_context("spawn").Process(target=crowd, args=details, daemon=True).start()
    theirs.close()
    await asyncio.to_thread(pipe.recv)
    await asyncio.sleep(SETTLING)

    taps.clear()
    spent, results = cpu_seconds(pid), asyncio.create_task(finish_and_call(port, api.token, pads, pipe))
    await asyncio.sleep(SECONDS + RESULT_EVERY / 2)
    share, timed = (cpu_seconds(pid) - spent) / (SECONDS + RESULT_EVERY / 2), [*taps]
    for task in (*staff, results):
        assert not task.done(), task.result()
    results.cancel()
    slow = quantiles(timed, n=20)[18]
    print(f"  tap to ruling: median {median(timed) * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms")
    print(f"  server: {share:.0%} of a core, {megabytes(pid):.0f} MB")

    await asyncio.sleep(GRACE if phones else 0)
    pipe.send(None)
    print(*(f"  {line}" for line in await asyncio.to_thread(pipe.recv)), sep="\n")
    await asyncio.sleep(2)
    async with Connection(port) as late:
        after = await late.ask(f"/c/{competition['id']}?stage=1")
    print(f"  a new page, two seconds after they leave: {after * 1000:.0f} ms")
    return slow


def main():
    with bench_folder() as folder:
        competition, slowest = prepare(str(folder / "drawn.db")), {}
        for name in sys.argv[1:] or HALLS:
            print(f"{name}: {HALLS[name][0]} phones")
            with Process(str(shutil.copy(folder / "drawn.db", folder / f"{name}.db"))) as server:
                slowest[name] = asyncio.run(run(server, competition, *HALLS[name]))
            if name != "empty" and "empty" in slowest:
                print(f"  against the empty hall: {slowest[name] / slowest['empty']:.1f} (target: at most 2)")


if __name__ == "__main__":
    main()
