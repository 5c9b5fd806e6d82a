"""What a ladder and a profile cost with 1,000 players: read cold, unchanged, and after one more result."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from sqlalchemy import insert, select

from engine.match import Result
from tests.profiles.stories import finished_room, singles
from tests.rigs.service import Service
from tests.rigs.stories import draw
from tourney.competition.matches.tables import Match, Side
from tourney.entries.tables import Player
from tourney.profiles.ladders import ONLINE, read_ladder
from tourney.profiles.records import record_of
from tourney.profiles.tables import Profile
from tourney.storage.columns import new_id
from tourney.storage.transaction import event_topic
from tourney.web.actor import STRANGER

PLAYERS, MATCHES, DAYS, EVENTS = 1000, 30_000, 365, 15


def fill(service, lot):
    """As many matches online as at events. They are written as rows, since only reading is timed."""
    api, ids = service.owner(), [f"p{number}" for number in range(PLAYERS)]
    models = [draw(api, singles(api, ["One", "Other"], "knockout"))[0]["id"] for _ in range(EVENTS)]
    with service.db.writing() as tx:
        home = tx.scalar(select(Player.organization_id))
        tx.add_all(Player(id=id, name=id, organization_id=home) for id in ids)
        tx.add_all(Profile(id=id, name=id, digest=id, is_public=True, created_at=tx.now) for id in ids)
        for model in models:
            row = dict(tx.execute(select(Match.__table__).filter_by(id=model)).mappings().one())
            row |= {
                "status": "finished",
                "result": Result(places=(1, 2)),
                "result_version": 1,
                "finished_at": tx.now,
            }
            copies = [row | {"id": new_id()} for _ in range(MATCHES // EVENTS)]
            sides = [
                {"match_id": copy["id"], "event_id": row["event_id"], "number": side, "player_ids": [player]}
                for copy in copies
                for side, player in enumerate(lot.sample(ids, 2))
            ]
            tx.execute(insert(Match), copies)
            tx.execute(insert(Side), sides)
        for _ in range(MATCHES):
            finished_room(tx, lot.sample(ids, 2), days_ago=lot.randrange(DAYS))
    return api.put("/ladder", {"name": "Club", "public": True})["id"], row["event_id"]


def main():
    with TemporaryDirectory() as folder, Service(str(Path(folder) / "bench.db")) as service:
        club, last_event = fill(service, Random(1))

        def cost(read, *arguments):
            began = process_time()
            with service.db.reading() as tx:
                read(tx, *arguments)
            return (process_time() - began) * 1000

        for name, ladder, change in [
            ("Online", ONLINE, lambda tx: finished_room(tx, ["p0", "p1"])),
            ("Organization's", club, lambda tx: tx.touch(event_topic(last_event))),
        ]:
            cold, warm = (cost(read_ladder, ladder, "rating", STRANGER) for _ in range(2))
            with service.db.writing() as tx:
                change(tx)
            again = cost(read_ladder, ladder, "rating", STRANGER)
            print(f"{name} ladder, {MATCHES:,} matches: {cold:.0f} ms cold")
            print(f"  unchanged: {warm:.0f} ms, {warm / cold:.3f} of cold")
            print(f"  after a change: {again:.0f} ms, {again / cold:.3f} of cold")
        profile = min(cost(lambda tx: record_of(tx, tx.find(Profile, "p0"))) for _ in range(3))
        print(f"A profile: {profile:.0f} ms")


if __name__ == "__main__":
    main()
