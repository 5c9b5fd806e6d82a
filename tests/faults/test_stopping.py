"""However it is asked to stop, the server leaves one whole database file and a fresh backup."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.rigs.files import everything
from tests.rigs.process import Process
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import new_event
from tourney.backups.folder import roll
from tourney.storage.database import Database

pytestmark = [sqlite_only, pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and modes.")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_leaves_one_file_and_a_backup(database, tmp_path, name):
    with Process(database) as server:
        new_event(server.owner())
        server.popen.send_signal(signal.Signals[name])
        assert server.popen.wait(60) == 0

    assert not Path(f"{database}-wal").exists()
    [backup] = (tmp_path / "backups").iterdir()
    for file in (database, backup):
        assert len(everything(shutil.copy(file, tmp_path / "copy.db"))["events"]) == 1


def test_only_its_own_user_can_read_the_data(database, tmp_path):
    folder, before = tmp_path / "data", os.umask(0o022)
    try:
        with Service(str(folder / "new.db")) as service:
            new_event(service.owner())
            roll(service.database, service.clock())
            made = [folder, *folder.iterdir(), tmp_path / "backups", *(tmp_path / "backups").iterdir()]
            modes = {path.name: path.stat().st_mode & 0o077 for path in made}
    finally:
        os.umask(before)

    assert {"new.db", "new.db-wal", "new.db-shm"} <= modes.keys()
    assert not any(modes.values()), modes


def test_a_database_that_was_open_to_all_is_closed(database):
    Path(database).chmod(0o644)

    Database(database).close()

    assert Path(database).stat().st_mode & 0o777 == 0o600
