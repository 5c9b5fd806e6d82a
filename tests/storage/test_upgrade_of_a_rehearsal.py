import gzip
import sqlite3
from contextlib import closing

from sqlalchemy import select

from tests.rigs.process import ROOT
from tourney.competition.matches.tables import Side
from tourney.entries.tables import Member, Player
from tourney.storage.database import Database


def test_a_released_rehearsal_gets_players_of_its_own(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((ROOT / "tests/promises/kept/1.0.0/database.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        [event] = old.execute("SELECT event_id FROM sides WHERE player_ids IS NOT NULL").fetchone()
        old.execute("INSERT OR IGNORE INTO rehearsals VALUES ('r', ?, 1, 'paused')", [event])
        real = dict(old.execute("SELECT id, name FROM players"))
        names = sorted(
            real[id] for [id] in old.execute("SELECT player_id FROM members WHERE event_id = ?", [event])
        )

    with Database(str(path)) as db, db.reading() as tx:
        copies = [member.player for member in tx.scalars(select(Member).filter_by(event_id=event))]
        played = {
            id for ids in tx.scalars(select(Side.player_ids).filter_by(event_id=event)) for id in ids or ()
        }

        assert sorted(player.name for player in copies) == names
        assert {(one.rehearsal_id, one.phone) for one in copies} == {(event, "")}
        assert played and {tx.find(Player, id).rehearsal_id for id in played} == {event}
        assert dict(tx.execute(select(Player.id, Player.name).filter_by(rehearsal_id=None)).all()) == real
