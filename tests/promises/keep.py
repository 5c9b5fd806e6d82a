"""The files that every later version must open, and the names that it must keep.

`python -m tests.promises.keep` puts this version's in `kept/VERSION`. Once it is released, they never change.
"""

import gzip
import json
import sqlite3
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promises.festival import hold_festival
from tests.promises.surface import record
from tests.rigs.service import Clock, Service
from tourney.storage.columns import Base, Stored

KEPT = Path(__file__).with_name("kept")
RELEASES = sorted(path for path in KEPT.iterdir() if path.is_dir())
ADDRESS = "http://carrom.example.test"
# Sentences may be reworded. What they are about may not change.
_WORDS = ("headline", "detail", "reason", "clause", "separation", "warnings")
_OF_AN_EVENT = ("", "/competitions", "/fees", "/payments", "/slips", "/letterhead", "/bookings")


def serving(database, moment):
    clock = Clock()
    clock.set(moment)
    return Service(str(database), clock, public_url=ADDRESS)


def stored_columns():
    tables = Base.metadata.sorted_tables
    return [column for table in tables for column in table.c if isinstance(column.type, Stored)]


def keep(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        with serving(Path(scratch, "tourney.db"), datetime(2026, 3, 14, 4, tzinfo=UTC)) as service:
            event, api = hold_festival(service), service.owner()
            answers = {"at": service.clock().isoformat(), "event": event["id"], **_answers(api, event)}
            backup, file = api.get("/backup"), api.get(f"/events/{event['id']}/file")
        with closing(sqlite3.connect(service.database)) as database:
            _keep_logs(database, folder)
            _point_out_gaps(database)
    (folder / "database.sqlite.gz").write_bytes(gzip.compress(backup, mtime=0))
    (folder / "event.tourney.gz").write_bytes(gzip.compress(file, mtime=0))
    _write(folder / "answers.jsonl", answers.items())
    record(folder)


def _answers(api, event):
    paths = [f"/events/{event['id']}{part}" for part in _OF_AN_EVENT]
    for competition in api.get(paths[1])["items"]:
        paths += [f"/competitions/{competition['id']}/{part}" for part in ("entries", "matches", "standings")]
    return {path: _without_words(api.get(path)) for path in paths}


def _without_words(answer):
    if isinstance(answer, dict):
        return {key: _without_words(value) for key, value in answer.items() if key not in _WORDS}
    return [_without_words(value) for value in answer] if isinstance(answer, list) else answer


def _keep_logs(database, folder):
    """For each rule set, the longest log that is finished and the longest in play, as they are stored."""
    longest = """
        SELECT stages.rules, status, matches.id, terms, max(seq)
        FROM matches JOIN stages ON stages.id = stage_id
        WHERE seq > 0 AND status IN ('finished', 'playing') GROUP BY stages.rules, status
    """
    for rules, status, id, terms, _seq in database.execute(longest).fetchall():
        log = database.execute("SELECT entry, ruling, state FROM log WHERE match_id = ? ORDER BY seq", [id])
        rows = [dict(zip(("entry", "ruling", "state"), map(json.loads, row), strict=True)) for row in log]
        _write(folder / f"log-{rules}-{status}.jsonl", [{"terms": json.loads(terms)}, *rows])


def _point_out_gaps(database):
    for column in stored_columns():
        if not database.execute(f'SELECT count("{column.name}") FROM {column.table.name}').fetchone()[0]:
            print(f"The festival stores nothing in {column}. Add a step that does.")


def _write(path, rows):
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    project = tomllib.loads((KEPT.parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    keep(KEPT / project["version"])
