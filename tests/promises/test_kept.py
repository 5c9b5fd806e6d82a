"""What each released version stored is still read whole, and means the same."""

import gzip
import json
from datetime import datetime

import pytest
from sqlalchemy import select

from engine.match import describe, entries, record
from engine.rules import RULE_SETS, find_rule
from tests.promises.festival import OWNER
from tests.promises.keep import ADDRESS, KEPT, RELEASES, serving, stored_columns
from tests.rigs.service import both_databases
from tests.rigs.stories import log
from tourney.backups.restoring import restore_while_stopped
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.tables import Match

VERSIONS = [folder.name for folder in RELEASES]
LOGS = sorted(path.relative_to(KEPT).as_posix() for path in KEPT.glob("*/log-*.jsonl"))


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


class Kept:
    def __init__(self, version):
        self.folder = KEPT / version
        self.answers = dict(lines(self.folder / "answers.jsonl"))
        self.at, self.event = datetime.fromisoformat(self.answers.pop("at")), self.answers.pop("event")

    def file(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def items(self, part):
        lists = (answer for path, answer in self.answers.items() if path.endswith(f"/{part}"))
        return [item for answer in lists for item in answer["items"]]

    def check_answers(self, api):
        for path, answer in self.answers.items():
            assert as_far_as(answer, api.get(path)) == answer, path

    def play_on(self, api):
        playing = [match for match in self.items("matches") if match["status"] == "playing" and match["seq"]]
        for match in playing:
            assert log(api, dict(match), "stroke")["position"]["seat"] != match["position"]["seat"]
        assert len(playing) >= 5


def as_far_as(old, new):
    """`new` without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.fixture(params=VERSIONS)
def kept(request):
    return Kept(request.param)


def test_a_backup_is_restored_whole_and_play_goes_on(kept, database, tmp_path):
    backup = tmp_path / "backup.db"
    backup.write_bytes(kept.file("database.sqlite"))

    restore_while_stopped(database, backup, kept.at)

    with serving(database, kept.at) as service:
        kept.check_answers(service.owner())
        kept.play_on(service.owner())


def test_a_database_opens_in_place_with_its_pages_passwords_and_printed_links(kept, tmp_path):
    database = tmp_path / "tourney.db"
    database.write_bytes(kept.file("database.sqlite"))

    with serving(database, kept.at) as service:
        with service.db.reading() as tx:
            decoded = {str(column): tx.scalars(select(column)).all() for column in stored_columns()}
        assert all(decoded[column] for column in ("log.state", "moves.played", "imports.reading"))

        reader = service.visitor()
        for competition in kept.items("competitions"):
            path = f"/c/{competition['id']}"
            leader = kept.answers[f"/competitions/{competition['id']}/standings"]["items"][0]
            assert leader["name"] in reader.open(path)
            assert leader["name"] in reader.open(f"{path}/standings")
        for match in (match for match in kept.items("matches") if match["seq"] > 1):
            assert "Play begins." in reader.open(f"/m/{match['id']}")
        entry = kept.items("entries")[0]
        assert entry["name"] in reader.open(entry["link"].removeprefix(ADDRESS))
        reader.open(kept.items("slips")[0]["url"].removeprefix(ADDRESS))
        reader.open("/sign-in")
        reader.submit("/sign-in", OWNER)
        assert "Entered the result" in reader.open(f"/manage/events/{kept.event}/history")


@both_databases
def test_an_event_file_is_imported_whole_and_play_goes_on(kept, database):
    with serving(database, kept.at) as service:
        api = service.owner()

        assert api.http.post("/event-files", content=kept.file("event.tourney")).status_code == 201

        kept.check_answers(api)
        kept.play_on(api)


@pytest.mark.parametrize("name", LOGS)
def test_a_match_log_is_told_and_its_last_row_is_enough_to_go_on(name):
    def read(column, value):
        return column.type.process_result_value(json.dumps(value), None)

    head, *stored = lines(KEPT / name)
    terms = read(Match.terms, head["terms"])
    rows = [[read(getattr(LogRow, key), row[key]) for key in ("entry", "ruling", "state")] for row in stored]

    for seq, (entry, ruling, state) in enumerate(rows, 1):
        assert state.seq == seq
        assert describe(entry, ruling).headline
        assert all(map(find_rule, ruling.cited))
    assert name.endswith(f"-{terms.rules}-{state.status}.jsonl")
    if state.status == "finished":
        assert 1 in state.result.places
    else:
        assert record(terms, state, entries.Stroke(), lambda seq: rows[seq - 1][2]).state.seq == seq + 1


def test_every_rule_set_has_its_logs_kept():
    assert {name.split("-")[-2] for name in LOGS} == set(RULE_SETS)
