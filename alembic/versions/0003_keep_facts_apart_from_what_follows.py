"""Keep a match's facts apart from what follows from them"""

import json
import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

NONE_ABSENT = "[1,[]]"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("has_started", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("matches", sa.Column("seed", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("recorded", sa.Text()))
    op.add_column("draws", sa.Column("first_field", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("log", sa.Column("by_organizer", sa.Boolean(), nullable=False, server_default=sa.false()))
    database = op.get_bind()

    rows = database.execute(sa.text("SELECT * FROM matches")).all()
    with_rubbers = {row.parent_id for row in rows}
    with_play = {row.parent_id for row in rows if row.seq and row.status != "void"}
    changes = []
    for row in rows:
        is_entered = row.result is not None and row.result_version > 0
        # A tie's result holds its rubbers' games, unless it was entered for the tie as a whole.
        is_summed = is_entered and row.id in with_rubbers and _value(row.result).get("games")
        is_whole = row.state is not None and _value(row.state).get("result")
        recorded = row.result if is_entered and (is_whole or not is_summed) else None
        changes.append(
            {
                "id": row.id,
                "has_started": bool(row.seq or is_entered or (row.id in with_play and not row.result)),
                "seed": _value(row.terms).get("seed", 0) if row.terms else secrets.randbits(48),
                "recorded": recorded,
                "absent": NONE_ABSENT if recorded else row.absent,
            }
        )
    if changes:
        columns = "has_started = :has_started, seed = :seed, recorded = :recorded, absent = :absent"
        database.execute(sa.text(f"UPDATE matches SET {columns} WHERE id = :id"), changes)

    for id, entrants in database.execute(sa.text("SELECT id, entrants FROM draws")).all():
        change = sa.text("UPDATE draws SET first_field = :count WHERE id = :id")
        database.execute(change, {"id": id, "count": len(_value(entrants))})
    database.execute(sa.text("UPDATE log SET by_organizer = TRUE WHERE client_id LIKE 'withdrawal %'"))


def _value(stored: str):
    return json.loads(stored)[1]
