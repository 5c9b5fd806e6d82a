"""Keep each entry's own fee and its row of a sheet, gifts, and who recorded a receipt"""

import json

import sqlalchemy as sa
from alembic import op

from tourney.entries.tables import search_key
from tourney.fees.references import plain_reference

revision = "0008"
down_revision = "0007"

NEW_COLUMNS = [
    ("events", "cancelled_at", sa.DateTime(), None),
    ("competitions", "charges_each_player", sa.Boolean(), sa.false()),
    ("players", "search_key", sa.Text(), ""),
    ("entries", "search_key", sa.Text(), ""),
    ("entries", "fee", sa.BigInteger(), "0"),
    ("entries", "is_public", sa.Boolean(), sa.true()),
    ("entries", "set_back_at", sa.DateTime(), None),
    ("entries", "left_a_draw", sa.Boolean(), sa.false()),
    ("entries", "source", sa.Text(), None),
    ("imports", "changed", sa.Text(), "[1,[]]"),
    ("payments", "collector_login", sa.Text(), ""),
    ("payment_shares", "given", sa.BigInteger(), "0"),
]
FILLED = [
    "UPDATE events SET cancelled_at = (SELECT cancelled_at FROM fee_settings WHERE event_id = events.id)",
    "UPDATE competitions SET charges_each_player = id IN (SELECT competition_id FROM player_fees)",
    "UPDATE entries SET fee = (SELECT competitions.fee * CASE WHEN charges_each_player"
    " THEN (SELECT count(*) FROM members WHERE entry_id = entries.id) ELSE 1 END"
    " FROM competitions WHERE competitions.id = entries.competition_id)",
    "UPDATE entries SET is_public = FALSE WHERE coalesce(left_as, status) = 'pending'"
    " OR (coalesce(left_as, status) = 'waiting' AND import_id IS NULL"
    " AND competition_id IN (SELECT competition_id FROM registrations WHERE approval))",
    "UPDATE payment_claims SET import_id = (SELECT imports.id FROM imports JOIN entries ON"
    " entries.import_id = imports.id WHERE entries.id = entry_id AND imports.at = payment_claims.at)",
]
DERIVED = [
    ("players", "name", "search_key", search_key),
    ("entries", "name", "search_key", search_key),
    ("payments", "reference", "plain_reference", plain_reference),
    ("payment_claims", "reference", "plain_reference", plain_reference),
]


def upgrade() -> None:
    database = op.get_bind()
    for table, name, kind, default in NEW_COLUMNS:
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    with op.batch_alter_table("payment_claims") as claims:
        claims.add_column(sa.Column("import_id", sa.Text()))
        claims.create_index("ix_payment_claims_import_id", ["import_id"])
        claims.create_foreign_key(
            "fk_payment_claims_import_id", "imports", ["import_id"], ["id"], ondelete="SET NULL"
        )
    for statement in FILLED:
        op.execute(statement)
    for table, written, key, derive in DERIVED:
        rows = database.execute(sa.text(f"SELECT id, {written} FROM {table}"))
        if keys := [{"id": id, "key": derive(text)} for id, text in rows]:
            database.execute(sa.text(f"UPDATE {table} SET {key} = :key WHERE id = :id"), keys)
    for (entrants,) in database.execute(sa.text("SELECT entrants FROM draws")).all():
        drawn = [{"id": entrant["id"]} for entrant in json.loads(entrants)[1]]
        left = "UPDATE entries SET left_a_draw = TRUE WHERE id = :id AND left_at IS NOT NULL"
        if drawn:
            database.execute(sa.text(left), drawn)
    op.drop_table("player_fees")
    with op.batch_alter_table("fee_settings") as settings:
        settings.drop_column("cancelled_at")
