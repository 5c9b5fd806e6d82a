"""500 events with 100,000 matches, loaded over HTTP by SoL and by us. Then a season's table."""

import json
import time
from random import Random

import httpx

from tests.bench._load import bench_folder
from tests.rigs.process import Process
from tests.rigs.sol import SYLLABLES, Sol


def history():
    lot = Random(1)
    names = ["".join(SYLLABLES[number >> shift & 15] for shift in (0, 4, 8)).title() for number in range(600)]
    header = {
        "clubs": [{"description": "Club"}],
        "championships": [
            {"description": f"Season {year}", "club": 1, "skipworstprizes": 2} for year in range(2001, 2026)
        ],
        "players": [{"firstname": "Asha", "lastname": name, "agreedprivacy": "A"} for name in names],
    }

    def tourney(number):
        competitors = [
            {"players": [player], "prize": str(50 - place)}
            for place, player in enumerate(lot.sample(range(1, 601), 50))
        ]
        matches = [
            {
                "turn": turn,
                "board": board,
                "competitor1": board,
                "competitor2": 26 + (board + turn) % 25,
                "score1": 25,
                "score2": lot.randrange(25),
            }
            for turn in range(1, 9)
            for board in range(1, 26)
        ]
        when = f"{2001 + number // 20}-03-{1 + number % 20:02}"
        return {
            "championship": 1 + number // 20,
            "description": f"Open {number}",
            "date": when,
            "prized": True,
            "currentturn": 8,
            "rankedturn": 8,
            "competitors": competitors,
            "matches": matches,
        }

    return json.dumps([header, *map(tourney, range(500))]).encode()


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main():
    body = history()
    with bench_folder() as folder, Process(str(folder / "tourney.db")) as server:
        api = server.owner()
        ours = timed(lambda: api.http.post("/sol-imports", content=body, timeout=1800).raise_for_status())
        with httpx.Client(base_url=server.url) as visitor:
            first, *others = (
                timed(lambda id=one["id"]: visitor.get(f"/seasons/{id}").raise_for_status())
                for one in api.get("/seasons")["items"]
            )
        print(f"Our import takes {ours:.1f} s", flush=True)
        median = sorted(others)[12] * 1000
        print(f"A season's table, not cached: median {median:.0f} ms, first {first * 1000:.0f}", flush=True)
    with Sol() as sol:
        theirs = timed(lambda: sol.upload(body))
    print(f"SoL's takes {theirs:.1f} s: we are {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
