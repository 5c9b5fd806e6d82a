"""How the cost of a Swiss table grows from 400 entries to 4,000, against n log n."""

from math import log
from random import Random
from time import process_time
from timeit import repeat

from engine.formats.swiss import Swiss
from engine.formats.tiebreaks import TIEBREAK_LABELS
from tests.engine.formats.tables import Running


def after_seven_rounds(count):
    """Paired at random, since only the table is being timed."""
    event, lot = Running(Swiss(rounds=7, tiebreaks=tuple(TIEBREAK_LABELS)), range(count)), Random(1)
    for number in range(1, 8):
        names = lot.sample([entrant.id for entrant in event.entrants], count)
        event.pair(*zip(names[::2], names[1::2], strict=True)).play_round(number, lot)
    return event.format, event.stage


def seconds(count):
    swiss, stage = after_seven_rounds(count)
    times = 8000 // count
    return min(repeat(lambda: swiss.standings(stage), timer=process_time, number=times, repeat=9)) / times


def main():
    small, large = seconds(400), seconds(4000)
    allowed = 4000 * log(4000) / (400 * log(400))
    print(f"Standings with every tie-break: {small * 1000:.1f} ms for 400, {large * 1000:.1f} ms for 4,000")
    print(f"  {large / small:.1f} times the cost (n log n allows {allowed:.1f})")


if __name__ == "__main__":
    main()
