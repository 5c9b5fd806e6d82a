"""Swiss pairing on the band against the same matching on the complete graph, and its memory."""

import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import process_time

from engine.formats.pairing.matching import EvenField
from engine.formats.pairing.round import pair_round
from tests.engine.formats.swiss_fields import field_after


def squared_gaps(points, pairs):
    return sum((points[a] - points[b]) ** 2 for a, b in pairs)


def round_seven(count):
    """Six rounds played at random, with one match in twenty drawn and about sixteen entries to a club."""
    return field_after(6, count, Random(7), clubs=count // 16)


def peak_megabytes(count):
    """The whole process's peak where Linux reports it, and otherwise Python's share of it."""
    status = Path("/proc/self/status")
    if not status.exists():
        tracemalloc.start()
    ranked = round_seven(count)
    started = process_time()
    pair_round(ranked)
    seconds = process_time() - started
    if not status.exists():
        return tracemalloc.get_traced_memory()[1] / 1e6, seconds
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6, seconds


def on_the_complete_graph(ranked):
    field = EvenField(ranked)
    return field.match(field.every_pair())


def best_of_three(pair, ranked):
    runs = []
    for _run in range(3):
        started = process_time()
        pairs = pair(ranked)
        runs.append(process_time() - started)
    return min(runs), pairs


def main():
    ranked = round_seven(1024)
    banded, pairings = best_of_three(pair_round, ranked)
    complete, pairs = best_of_three(on_the_complete_graph, ranked)
    ours = squared_gaps({c.entry: c.points for c in ranked}, pairings)
    best = squared_gaps([c.points for c in ranked], pairs)
    print(f"Swiss round 7 of 1,024: {banded:.2f} s, complete graph {complete:.2f} s")
    print(f"  {complete / banded:.0f} times faster (target 20); squared gaps {ours} against {best}")
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        megabytes, seconds = fresh.submit(peak_megabytes, 4096).result()
    print(
        f"Swiss round 7 of 4,096: {seconds:.1f} s, peak of all seven rounds {megabytes:.0f} MB (target 500)"
    )


if __name__ == "__main__":
    main()
