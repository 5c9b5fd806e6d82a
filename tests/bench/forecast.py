"""The queue and the forecast of a large event, against the same work on a small one."""

from functools import partial
from random import Random
from timeit import repeat

from engine.floor import forecast, queue
from tests.engine.floor.days import at, hall, rounds


def swiss(players):
    random = Random(0)
    people = [str(n) for n in range(players)]
    tables = players // 4
    visits = {person: [str(random.randint(1, tables)) for _ in range(6)] for person in people}
    hours = [(at(9, day=day), at(18, day=day)) for day in (1, 2, 3)]
    return hall(tables, rounds("swiss", people, 9, 40, random), rest=10, visits=visits, hours=hours)


def main():
    small, large = swiss(100), swiss(1000)
    for work in (queue, forecast):
        few, many = (min(repeat(partial(work, floor), number=1, repeat=3)) for floor in (small, large))
        print(
            f"{work.__name__}, nine rounds: {many * 1000:.0f} ms for 1,000 players on 250 tables, "
            f"{many / few:.1f} times the cost of 100 players on 25"
        )


if __name__ == "__main__":
    main()
