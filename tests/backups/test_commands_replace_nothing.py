"""No command replaces a file unasked, or makes a database that it was only to read."""

import shutil

import pytest

from tests.rigs.files import everything, run
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import new_event

pytestmark = sqlite_only


def test_a_backup_replaces_only_an_earlier_backup_of_the_same_database(service, api, tmp_path):
    with Service(str(tmp_path / "other.db")) as other:
        new_event(other.owner())
    run("backup", tmp_path / "others-backup.db", database=tmp_path / "other.db")
    (tmp_path / "notes.txt").write_text("Prize list")
    (tmp_path / "event.db").write_bytes(api.get(f"/events/{new_event(api)['id']}/file"))

    for name in ("other.db", "others-backup.db", "notes.txt", "event.db"):
        before = (tmp_path / name).read_bytes()
        refused = run("backup", tmp_path / name, database=service.database)
        assert (refused.exit_code, "--replace" in refused.stderr) == (1, True), name
        assert (tmp_path / name).read_bytes() == before
    assert run("backup", service.database, "--replace", database=service.database).exit_code == 1

    for words in (["nightly.db"], ["nightly.db"], ["notes.txt", "--replace"]):
        assert run("backup", tmp_path / words[0], *words[1:], database=service.database).exit_code == 0
        assert len(everything(shutil.copy(tmp_path / words[0], tmp_path / "read.db"))["events"]) == 1


def test_a_database_made_anew_does_not_replace_the_lost_ones_backup(database, empty_sqlite, tmp_path):
    with Service(database) as lost:
        new_event(lost.owner())
    run("backup", tmp_path / "nightly.db", database=database)
    shutil.copy(empty_sqlite, database)

    assert run("backup", tmp_path / "nightly.db", database=database).exit_code == 1


@pytest.mark.parametrize("words", [["backup", "good.db"], ["renew"], ["restore", "missing.db"]])
def test_a_mistyped_database_is_not_created(database, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    good = shutil.copy(database, tmp_path / "good.db").read_bytes()

    assert run(*words, database="typo.db").exit_code == 1

    assert not (tmp_path / "typo.db").exists()
    assert (tmp_path / "good.db").read_bytes() == good
