"""Draft the next migration from what changed in the tables: python alembic/draft.py "Add receipts"."""

import sys
import tempfile
from pathlib import Path

from alembic import command
from alembic.script import ScriptDirectory

import tourney.tables  # noqa: F401
from tourney.storage.database import Database
from tourney.storage.migrate import alembic_config

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Database(str(Path(folder, "draft.db"))) as db,
        db.engine.begin() as connection,
    ):
        config = alembic_config(connection)
        number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
        command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
