"""128 score sheets, stamped over one form, against laying every sheet out in full."""

import sys
import tempfile
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

from engine.match import Terms
from tests.rigs.service import Service
from tests.rigs.stories import draw, log, new_competition
from tourney.events.colours import colour
from tourney.printing.pdf import has_pango, markup, render, to_pdf
from tourney.printing.printout import Printout
from tourney.printing.sheets import Sheet, SheetSide, form_of, leaves_of

SHEETS = 128


def printout(count):
    form = form_of(Terms(rules="icf", team_size=2), [colour("white"), colour("black")])
    sheets = [
        Sheet(
            form=form,
            competition="Doubles",
            title=f"Round 1, match {number}",
            table=str(number),
            when="25 Dec 2026, about 14:20",
            url=f"http://192.168.1.20:8000/m/{number:016}",
            sides=tuple(SheetSide(f"Team {number}{side}", f"Asha {number}, Ravi {number}") for side in "AB"),
        )
        for number in range(count)
    ]
    return Printout(
        title="Sheets", event="Spring Fest", printed="10:00", paper="A4", leaves=leaves_of(sheets)
    )


def in_full(sheets):
    """In runs, which costs no more time for each page and spares this machine gigabytes."""
    for start in range(0, len(sheets.leaves), 16):
        to_pdf(markup(sheets, sheets.leaves[start : start + 16]))


def measured(render):
    """Seconds, and the process's peak in megabytes where Linux reports it. Otherwise Python's share of it."""
    status = Path("/proc/self/status")
    render(printout(1))
    started = process_time()
    render(printout(SHEETS))
    seconds = process_time() - started
    if status.exists():
        return seconds, int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    tracemalloc.start()
    render(printout(SHEETS))
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6


def alone(render):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measured, render).result()


def stroke_times(api, match, while_true):
    times = []
    while while_true(len(times)):
        started = perf_counter()
        log(api, match, "stroke")
        times.append((perf_counter() - started) * 1000)
    return median(times), quantiles(times, n=100)[-1]


def score_entry():
    """Milliseconds for a stroke, with the server idle and while it prints."""
    with tempfile.TemporaryDirectory() as folder, Service(str(Path(folder) / "bench.db")) as service:
        api = service.owner()
        stages = [{"format": "knockout"}]
        competition = new_competition(api, entries=SHEETS + 1, rules="icf", stages=stages)
        match = next(one for one in draw(api, competition) if one["status"] == "ready")
        log(api, match, "toss")
        log(api, match, "start")
        idle = stroke_times(api, match, lambda done: done < 300)
        path = f"/competitions/{competition['id']}/score-sheets.pdf"
        printing = threading.Thread(target=service.owner().get, args=(path,))
        printing.start()
        return idle, stroke_times(api, match, lambda done: printing.is_alive())


def main():
    if not has_pango():
        sys.exit("Pango is not installed, so there is no PDF to measure.")
    (quick, peak), (slow, _) = alone(render), alone(in_full)
    print(f"{SHEETS} score sheets: {quick:.1f} s stamped, {slow:.1f} s as plain tables")
    print(f"Stamping is {slow / quick:.1f} times faster, and its worker peaks at {peak:.0f} MB")
    for label, (middle, p99) in zip(("idle", "while printing"), score_entry(), strict=True):
        print(f"A stroke {label}: median {middle:.0f} ms, p99 {p99:.0f} ms")


if __name__ == "__main__":
    main()
