"""A mirror's lag, its bytes for a result, and what it adds to a stroke. Two servers on loopback."""

import time
from statistics import median

from sqlalchemy import select

from tests.bench._load import bench_folder
from tests.rigs.process import Process
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.mirror.sending import parcel_for
from tourney.mirror.tables import Mirror
from tourney.storage.database import Database

KNOCKOUT = {"rules": "icf", "team_size": 1, "stages": [{"format": "knockout", "match": {"games": 1}}]}


def drawn(api, count):
    competition = new_competition(api, new_event(api), **KNOCKOUT)
    names = "\n".join(
        f"Player {''.join(chr(97 + int(digit)) for digit in str(number))},{number}" for number in range(count)
    )
    sheet = api.post(f"/competitions/{competition['id']}/imports", {"text": "Name,Roll no\n" + names})
    api.post(f"/imports/{sheet['id']}/confirmation")
    return competition, [match for match in draw(api, competition) if match["status"] == "ready"]


def settled(api, event):
    while (mirror := api.get(f"/events/{event}/mirror"))["waiting"] or mirror["is_behind"]:
        time.sleep(0.05)


def stroke_time(api, match):
    started = time.perf_counter()
    log(api, match, "stroke")
    return (time.perf_counter() - started) * 1000


def measure(folder, count):
    with (
        Process(str(folder / f"venue{count}.db")) as venue,
        Process(str(folder / f"host{count}.db")) as host,
        Process(str(folder / f"alone{count}.db")) as alone,
    ):
        api, plain, far = venue.owner(), alone.owner(), host.owner()
        (competition, ready), (_same, unmirrored) = drawn(api, count), drawn(plain, count)
        started = time.perf_counter()
        api.put(f"/events/{competition['event']}/mirror", {"link": far.post("/mirror-keys")["link"]})
        settled(api, competition["event"])
        print(f"{count} entries: the first copy takes {time.perf_counter() - started:.1f} s")

        lags = []
        for number, match in enumerate(ready[:12]):
            time.sleep(number / 17)
            log(api, match, "result", games=[[25, 12]])
            started = time.perf_counter()
            while far.get(f"/matches/{match['id']}")["status"] != "finished":
                time.sleep(0.02)
            lags.append(time.perf_counter() - started)
        print(f"  a result reaches the copy in {median(lags):.2f} s, at worst {max(lags):.2f}")

        times = {api: [], plain: []}
        for one, matches in ((api, ready), (plain, unmirrored)):
            for match in matches[12:22]:
                log(one, match, "toss")
                log(one, match, "start")
        for turn in range(600):
            for one, matches in ((api, ready), (plain, unmirrored)):
                match = matches[12 + turn % 10]
                times[one].append(stroke_time(one, match))
                if turn // 10 % 2:
                    log(one, match, "undo")
        mirrored, baseline = median(times[api]), median(times[plain])
        print(
            f"  stroke: {mirrored:.2f} ms against {baseline:.2f} unmirrored, {mirrored / baseline - 1:+.0%}"
        )

        settled(api, competition["event"])
        host.kill()
        log(api, ready[22], "result", games=[[25, 12]])
        with Database(venue.database) as db, db.reading() as tx:
            print(f"  a result's push: {len(parcel_for(tx, tx.scalar(select(Mirror.id))).body)} bytes")


def main():
    with bench_folder() as folder:
        for count in (64, 4096):
            measure(folder, count)


if __name__ == "__main__":
    main()
