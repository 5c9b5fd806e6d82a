"""Tourney beside SoL, over HTTP, on a Swiss of 1,024 in round 7.

A round is drawn only once, so the draw and its cards are the medians of rounds 5 to 9.
SoL is installed with micromamba.
"""

import random
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from tests.rigs.process import Process
from tests.rigs.sol import Sol
from tests.rigs.stories import log, matches, new_competition, new_event

PLAYERS, TIMED_ROUNDS, RESULTS = 1024, range(5, 10), 21


def scores(lots):
    return lots.sample([25, lots.randrange(25)], 2)


class Ours:
    def __init__(self, server):
        self.api, self.lots = server.owner(), random.Random(1)
        self.pages = self.api.http
        stage = {"format": "swiss", "rounds": TIMED_ROUNDS[-1], "match": {"games": 1}}
        event = new_event(self.api, tables=PLAYERS // 2)
        competition = new_competition(self.api, event, PLAYERS, rules="icf", team_size=1, stages=[stage])
        self.competition, self.path = competition, f"/competitions/{competition['id']}"
        self.standings_url = f"{server.url}/c/{competition['id']}/standings"

    def draw(self):
        self.round = self.api.post(f"{self.path}/draw")["fixtures"][0]["round"]

    def open_matches(self):
        return matches(self.api, self.competition, "ready")

    def save(self, match):
        log(self.api, match, "result", games=[scores(self.lots)])

    def play_round(self):
        for match in self.open_matches():
            self.save(match)

    def cards(self):
        assert self.api.get(f"{self.path}/score-sheets.pdf", round=self.round, compact=True).startswith(
            b"%PDF"
        )

    def standings(self):
        self.pages.get(self.standings_url).raise_for_status()

    def nothing(self):
        self.pages.get(self.standings_url.partition("/c/")[0] + "/health").raise_for_status()


class Theirs:
    def __init__(self, sol):
        self.sol, self.lots, self.id = sol, random.Random(1), sol.swiss(PLAYERS)
        [self.guid] = sol.column("select guid from tourneys where idtourney=?", self.id)

    def draw(self):
        self.sol.call("/tourney/newTurn", idtourney=self.id)

    def open_matches(self):
        return self.sol.open_matches(self.id)

    def save(self, *ids):
        games = {id: scores(self.lots) for id in ids}
        self.sol.save("idmatch", [{"idmatch": id, "score1": a, "score2": b} for id, (a, b) in games.items()])

    def play_round(self):
        self.save(*self.open_matches())
        self.sol.call("/tourney/updateRanking", idtourney=self.id)

    def cards(self):
        assert self.sol.get(f"/pdf/scorecards/{self.id}").startswith(b"%PDF")

    def standings(self):
        self.sol.get(f"/lit/tourney/{self.guid}")


def timed(work, *args, pause=0.2):
    sleep(pause)  # So that nothing is left over from the other program's turn.
    began = perf_counter()
    work(*args)
    return (perf_counter() - began) * 1000


def compare(programs):
    """Each piece of work, with each program's times. They take turns."""
    times = {}

    def note(name, program, work, *args, **pause):
        times.setdefault(name, {}).setdefault(program, []).append(timed(work, *args, **pause))

    for round in range(1, TIMED_ROUNDS.stop):
        for program in programs:
            if round in TIMED_ROUNDS:
                note("Draw and publish the round", program, program.draw)
                note("512 compact score cards", program, program.cards)
            else:
                program.draw()
        waiting = {program: program.open_matches() for program in programs}
        for program in programs * (RESULTS if round == 7 else 0):
            note("Save a result", program, program.save, waiting[program].pop())
            note("The standings, first shown after a result", program, program.standings)
            note("The same page, unchanged", program, program.standings)
            program.save(waiting[program].pop())
            note("The same page, the instant a result is saved", program, program.standings, pause=0)
        for program in programs if round < TIMED_ROUNDS[-1] else ():
            program.play_round()
    return times


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(str(Path(folder, "bench.db"))) as server,
        Sol() as sol,
    ):
        ours, theirs = Ours(server), Theirs(sol)
        for name, times in compare([ours, theirs]).items():
            us, them = median(times[ours]), median(times[theirs])
            first = f"the first time {times[ours][0]:.0f} and {times[theirs][0]:.0f}"
            print(f"{name}: {us:.1f} ms against SoL's {them:.1f}, {them / us:.1f} times as fast ({first})")
        floor = median(timed(ours.nothing) for _ in range(RESULTS))
        print(f"A request that does nothing, timed alike: {floor:.1f} ms")


if __name__ == "__main__":
    main()
