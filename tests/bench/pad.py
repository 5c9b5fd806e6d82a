"""The pad in Chromium with its processor slowed four times, and a pad in play while 32 others load.

It needs Linux. Chromium slows only a page's own thread, so Python's time in its worker is counted four times.
"""

import asyncio
import re
import tempfile
import threading
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.bench._load import Connection
from tests.rigs.browser import ARGUMENTS, SIZES, find_chromium, plain_http
from tests.rigs.pad import Pad
from tests.rigs.process import Process
from tests.rigs.stories import draw, log, new_competition, new_event

SLOWED, TAPS, TABLETS = 4, 120, 32
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
TAP = """(number) => new Promise((resolve) => {
  const buttons = document.querySelectorAll("#panel .tall button:not([aria-disabled])");
  const began = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    document.body.getBoundingClientRect();
    resolve([performance.now() - began, performance.getEntriesByName("python").pop().duration]);
  }).observe(document.getElementById("table"), { childList: true });
  buttons[0].click();
})"""
WHEN = """(selector) => new Promise((resolve) => {
  const look = () => (document.querySelector(selector) ? resolve(performance.now()) : setTimeout(look, 10));
  look();
})"""


def slowed(tablet):
    page = tablet.new_page()
    tablet.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    return page


def megabytes(tablet):
    """Of the pages' processes, which hold the worker too, less what they share with others."""
    found = tablet.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    sizes = (Path(f"/proc/{one['id']}/status").read_text() for one in found if one["type"] == "renderer")
    return max(int(re.search(r"RssAnon:\s+(\d+)", text)[1]) for text in sizes) / 1000


def in_the_browser(server, slips, folder):
    with sync_playwright() as driver:
        tablet = driver.chromium.launch_persistent_context(
            folder, executable_path=find_chromium(), args=ARGUMENTS, **SIZES["tablet"]
        )
        for slip in slips.values():
            pad = Pad(slowed(tablet), slip, rules=True)
            pad.start()
            pad.pot()
        server.kill()
        for page in tablet.pages[1:]:
            page.close()
        for name, slip in slips.items():
            page = slowed(tablet)
            page.goto(slip, wait_until="commit")
            shown, ready = (
                page.evaluate(WHEN, one) for one in ("#pad[data-phase=play]", "[data-rules=device]")
            )
            ready += (SLOWED - 1) * page.evaluate("performance.getEntriesByName('python')[0].duration")
            print(
                f"{name}, opened with no server: "
                f"the match in {shown / 1000:.1f} s, rules in {ready / 1000:.1f} s"
            )
            taps = []
            for number in range(TAPS if name == "octa" else 5):
                whole, python = page.evaluate(TAP, number)
                taps.append(whole + (SLOWED - 1) * python)
                page.wait_for_timeout(100)
            print(
                f"  tap to ruling: median {median(taps):.0f} ms, "
                f"95th percentile {quantiles(taps, n=20)[18]:.0f}"
            )
            print(f"  memory: {megabytes(tablet):.0f} MB")
            page.close()
        tablet.close()


async def download(port, paths):
    async def one():
        async with Connection(port) as link:
            return sum([len((await link.fetch(path))[2]) for path in paths])

    return await asyncio.gather(*(one() for _tablet in range(TABLETS)))


def while_others_load(server, api, match, slip):
    def strokes(goes_on):
        times = []
        while goes_on(len(times)):
            began = perf_counter()
            log(api, match, "stroke")
            times.append((perf_counter() - began) * 1000)
        return f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[18]:.0f}"

    folder = re.search(r"/api/pad/python/\w+/", api.http.get(slip["url"]).text)[0]
    rules = api.http.get(f"{server.url}/api/pad/tables/{slip['table']}?rows=0").json()["rules"]
    log(api, match, "toss")
    log(api, match, "start")
    print("A stroke on a quiet server:", strokes(lambda done: done < 200))
    sizes, paths = [], [rules, *(folder + name for name in FILES)]
    loading = threading.Thread(target=lambda: sizes.extend(asyncio.run(download(server.port, paths))))
    loading.start()
    print(f"While {TABLETS} tablets load:", strokes(lambda done: loading.is_alive()))
    print(f"Each downloads {sizes[0] / 1e6:.1f} MB")


def main():
    with tempfile.TemporaryDirectory() as folder, Process(f"{folder}/bench.db") as server:
        api = server.owner()
        event = new_event(api, tables=2)
        octa, other, _final = draw(api, new_competition(api, event, entries=8))
        [icf] = draw(
            api, new_competition(api, event, entries=2, rules="icf", stages=[{"format": "knockout"}])
        )
        slips = api.get(f"/events/{event['id']}/slips")["items"]
        for match, slip in zip((octa, icf), slips, strict=True):
            api.post(f"/matches/{match['id']}/call", {"table": slip["table"]})
        while_others_load(server, api, other, slips[0])
        named = {name: plain_http(slip["url"]) for name, slip in zip(("octa", "icf"), slips, strict=True)}
        in_the_browser(server, named, f"{folder}/tablet")


if __name__ == "__main__":
    main()
