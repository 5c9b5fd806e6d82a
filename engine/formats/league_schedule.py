"""Tables of four for several rounds, with as few repeated opponents as can be found.

This is the social golfer problem, which has no general solution. A pattern gives the known perfect
schedules, and a tabu search improves the others.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from random import Random

import rustworkx

from engine.formats.seeding import even_sizes

Tables = list[list[int]]
"""One round: the teams at each table, by position in the field. A table of one is a rest."""

SEATS = 4
SEARCH_STEPS = 4000
SWAPS_TRIED = 32
# Multiplication in the field of four elements, where addition is exclusive or.
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def schedule(teams: int, rounds: int, lot: Random, played: Sequence[Sequence[int]] = ()) -> list[Tables]:
    """The rounds to come, after the tables already `played`."""
    if teams == SEATS + 1:
        rests = Counter(team for table in played if len(table) == 1 for team in table)
        queue = sorted(range(teams), key=lambda team: (rests[team], -team))
        resting = [queue[index % teams] for index in range(rounds)]
        timetable = [[[team for team in range(teams) if team != rest], [rest]] for rest in resting]
    else:
        # Starting the pattern again would repeat every table that has been played.
        done = max(Counter(team for table in played for team in table).values(), default=0)
        start = [_pattern(teams, done + index) for index in range(rounds)]
        timetable = _TabuSearch(start, teams, played).best(lot)
    return _rotated(timetable)


def _pattern(teams: int, index: int) -> Tables:
    """The field is written in rows, and each round's tables are the lines of one slope through them.

    With four tables these are the lines of the affine plane of order 4, whose fifth direction is the rows
    themselves. Round one is so taken that every table has one team from each row of seeds.
    """
    count = -(-teams // SEATS)
    slope = index % (count + 1)
    if slope == count:
        field = iter(range(teams))
        return [list(islice(field, size)) for size in even_sizes(teams, count)]
    tables: Tables = [[] for _table in range(count)]
    for team in range(teams):
        row, column = divmod(team, count)
        tables[column ^ _TIMES[row][slope] if count == SEATS else (column + row * slope) % count].append(team)
    return tables


class _TabuSearch:
    """Swaps a team that repeats an opponent with the best other of its round, even when that is worse."""

    def __init__(self, timetable: list[Tables], teams: int, played: Sequence[Sequence[int]]) -> None:
        self.timetable = timetable
        self.teams = teams
        self.met: list[Counter[int]] = [Counter() for _team in range(teams)]
        self.cost = 0
        self.meetings = 0
        # One repeat fewer is worth more than any spreading of the repeats over different pairs.
        self.repeat = teams * (len(timetable) + len(played)) ** 2
        for table in [*played, *(table for tables in timetable for table in tables)]:
            self._count(combinations(table, 2), 1)

    def _price(self, times_before: int) -> int:
        return times_before and self.repeat + times_before

    def _count(self, pairs: Iterable[tuple[int, int]], change: int) -> None:
        for a, b in pairs:
            self.cost += change * self._price(self.met[a][b] - (change < 0))
            self.meetings += change
            self.met[a][b] += change
            self.met[b][a] += change

    def _least_possible(self) -> int:
        pairs = self.teams * (self.teams - 1) // 2
        each, extra = divmod(self.meetings, pairs)
        return pairs * sum(map(self._price, range(each))) + extra * self._price(each)

    def _change(self, team: int, leaves: list[int], joins: list[int], instead_of: int) -> int:
        met = self.met[team]
        gained = sum(self._price(met[other]) for other in joins if other != instead_of)
        return gained - sum(self._price(met[other] - 1) for other in leaves if other != team)

    def _swap(self, a: int, own: list[int], b: int, theirs: list[int]) -> None:
        for leaving, joining, table in ((a, b, own), (b, a, theirs)):
            table.remove(leaving)
            self._count(((leaving, other) for other in table), -1)
            self._count(((joining, other) for other in table), 1)
            table.append(joining)

    def _repeating(self) -> list[tuple[int, list[int], int]]:
        return [
            (index, table, team)
            for index, tables in enumerate(self.timetable)
            for table in tables
            for team in table
            if any(self.met[team][other] > 1 for other in table)
        ]

    def _copy(self) -> list[Tables]:
        return [[sorted(table) for table in tables] for tables in self.timetable]

    def best(self, lot: Random) -> list[Tables]:
        floor, least, best = self._least_possible(), self.cost, self._copy()
        barred: dict[tuple[int, int], int] = {}
        queue: list[tuple[int, list[int], int]] = []
        for step in range(SEARCH_STEPS if self.teams > SEATS else 0):
            if not queue:
                queue = self._repeating()
                lot.shuffle(queue)
                if self.cost < least:
                    least, best = self.cost, self._copy()
                if least == floor or not queue:
                    break
            index, own, a = queue.pop()
            if a not in own or all(self.met[a][other] < 2 for other in own):
                continue
            tables = lot.sample(self.timetable[index], min(len(self.timetable[index]), SWAPS_TRIED // SEATS))
            swaps = [
                (self._change(a, own, table, b) + self._change(b, table, own, a), lot.random(), b, table)
                for table in tables
                for b in table
                if table is not own and barred.get((index, b), 0) <= step
            ]
            if swaps:
                change, luck, b, theirs = min(swaps)
                if change <= 0 or luck < 0.02:
                    self._swap(a, own, b, theirs)
                    barred[index, a] = barred[index, b] = step + lot.randint(2, 8)
        return self._copy() if self.cost < least else best


def _rotated(timetable: list[Tables]) -> list[Tables]:
    """Seat the tables so that in four rounds at full tables a team has each seat and colour once.

    Teams and tables are the two sides of a graph in which nobody has more than four edges, so by Kőnig's
    theorem four colours are enough for its edges.
    """
    for start in range(0, len(timetable), SEATS):
        tables = [table for tables in timetable[start : start + SEATS] for table in tables]
        graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
        graph.extend_from_edge_list([(i, len(tables) + team) for i, t in enumerate(tables) for team in t])
        colours = rustworkx.graph_bipartite_edge_color(graph)
        edge = 0
        for table in tables:
            table[:] = [team for _colour, team in sorted((colours[edge + i], t) for i, t in enumerate(table))]
            edge += len(table)
    return timetable
