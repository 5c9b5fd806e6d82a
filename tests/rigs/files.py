"""Commands, and the files that they read and write."""

from click.testing import CliRunner

from tests.rigs.stories import draw, log, new_competition
from tourney.cli import main
from tourney.storage.columns import Base
from tourney.storage.database import Database


def run(*words, database):
    return CliRunner().invoke(main, [*map(str, words), "--database", str(database)])


def half_played(api):
    competition = new_competition(api, entries=8)
    api.post(f"/entries/{competition['entries'][0]['id']}/payments", {"amount": 4000, "method": "cash"})
    done, playing, _final = draw(api, competition)
    log(api, done, "result", left=[1, 2, 3, 4])
    log(api, playing, "toss", seat=0)
    log(api, playing, "start")
    log(api, playing, "stroke", pocketed=[1, 0, 0, 0])
    return competition


def everything(database):
    """But for what a restore itself changes."""
    with Database(str(database)) as db, db.reading() as tx:
        return {
            table.name: sorted(map(repr, tx.execute(table.select().with_only_columns(*_kept(table)))))
            for table in Base.metadata.sorted_tables
            if table.name not in ("versions", "marks")
        }


def _kept(table):
    return [column for column in table.c if column.name != "may_have_old_keys"]


def send(api, path, body, expect=201):
    response = api.http.post(path, content=body)
    assert response.status_code == expect, response.text
    return response.json()
