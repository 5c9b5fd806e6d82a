"""The knockout draw from 400 to 4,000 entries, against n log n."""

from functools import partial
from math import log
from random import Random
from time import process_time
from timeit import repeat

from engine.formats import Entrant, Facts, Stage, make_format, resolve, seeded


def draw(entrants, options):
    resolve(make_format("knockout", options).draw(Stage(seeded(entrants, lot=1))), Facts())


def seconds(count, options):
    random = Random(count)
    entrants = [Entrant(f"entry {n}", club=f"club {random.randrange(40)}") for n in range(count)]
    return min(repeat(partial(draw, entrants, options), timer=process_time, number=1, repeat=7))


def main():
    allowed = 4000 * log(4000) / (400 * log(400))
    for label, options in (("Knockout draw", {}), ("With clubs apart", {"clubs_apart": True})):
        small, large = seconds(400, options), seconds(4000, options)
        print(
            f"{label}: {small * 1000:.1f} ms for 400, {large * 1000:.1f} ms for 4,000: "
            f"{large / small:.1f} times (n log n: {allowed:.1f})"
        )


if __name__ == "__main__":
    main()
