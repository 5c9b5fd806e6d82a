"""Large printouts against laying their pages out in full, and what printing does to a stroke."""

import sys
import tempfile
import threading
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

from engine.match import Terms
from tests.rigs.process import Process
from tests.rigs.stories import draw, log, new_competition
from tourney.events.colours import colour
from tourney.printing.layout.pdf import has_pango, lay_out, render
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.sheets import Sheet, SheetSide, form_of, leaves_of

SHEETS, LAID_OUT = 512, 8
NAMES = {"Latin": "Asha Kelkar", "Devanagari": "आशा केळकर", "Arabic": "عائشة الكندي"}


def printout(count, name):
    form = form_of(Terms(rules="icf", team_size=2), [colour("white"), colour("black")])
    sheets = [
        Sheet(
            form=form,
            event="Spring Fest",
            competition="Doubles",
            title=f"Round 1, match {number}",
            table=str(number),
            when="25 Dec 2026, about 14:20",
            url=f"http://192.168.1.20:8000/m/{number:016}",
            sides=tuple(SheetSide(f"{name} {number}{side}", f"{name}, {name}") for side in "AB"),
        )
        for number in range(count)
    ]
    return Printout(title="Sheets", event="Spring Fest", printed="10:00", paper="A4", parts=leaves_of(sheets))


def in_full(sheets):
    lay_out(render(sheets, for_browser=True).decode()).write_pdf()


def each(make, count, name):
    """Milliseconds of processor time for a sheet."""
    make(printout(1, name))
    started = process_time()
    make(printout(count, name))
    return (process_time() - started) / count * 1000


def stroke_times(api, match, while_true):
    times = []
    while while_true(len(times)):
        started = perf_counter()
        log(api, match, "stroke")
        times.append((perf_counter() - started) * 1000)
    return median(times), quantiles(times, n=100)[-1]


def score_entry():
    """Milliseconds for a stroke, with the server idle and while it prints."""
    with tempfile.TemporaryDirectory() as folder, Process(str(Path(folder) / "bench.db")) as server:
        api = server.owner()
        competition = new_competition(api, entries=SHEETS + 1, rules="icf", stages=[{"format": "knockout"}])
        match = next(one for one in draw(api, competition) if one["status"] == "ready")
        log(api, match, "toss")
        log(api, match, "start")
        idle = stroke_times(api, match, lambda done: done < 300)
        path = f"/competitions/{competition['id']}/score-sheets.pdf"
        printing = threading.Thread(target=server.owner().get, args=(path,))
        printing.start()
        return idle, stroke_times(api, match, lambda done: printing.is_alive())


def main():
    if not has_pango():
        sys.exit("Pango is not installed, so there is no PDF to measure.")
    print(f"A sheet laid out in full: {each(in_full, LAID_OUT, NAMES['Latin']):.0f} ms")
    for script, name in NAMES.items():
        print(f"Stamped, with {script} names: {each(render, SHEETS, name):.1f} ms")
    for label, (middle, p99) in zip(("idle", "while printing"), score_entry(), strict=True):
        print(f"A stroke {label}: median {middle:.0f} ms, p99 {p99:.0f} ms")


if __name__ == "__main__":
    main()
