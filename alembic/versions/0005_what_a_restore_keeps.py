"""Keep what a restore must not take back, each link's own code, and a currency's decimals"""

import base64
import hmac

import sqlalchemy as sa
from alembic import op
from babel.numbers import get_currency_precision

revision = "0005"
down_revision = "0004"

MARKS_SO_FAR = [
    "SELECT 'tables ' || id, link_counter FROM tables WHERE link_counter > 0",
    "SELECT 'entries ' || id, link_counter FROM entries WHERE link_counter > 0",
    "SELECT 'payments ' || event_id, max(number) FROM payments GROUP BY event_id",
    "SELECT 'events ' || event_id, count(*) FROM history_lines WHERE action = 'erased_contacts' "
    "GROUP BY event_id",
    "SELECT 'players ' || player_id, 1 FROM members JOIN entries ON entries.id = entry_id "
    "GROUP BY player_id HAVING count(erased_at) = count(*)",
]


def upgrade() -> None:
    database = op.get_bind()
    op.create_table(
        "marks",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_marks"),
    )
    for query in MARKS_SO_FAR:
        op.execute(f"INSERT INTO marks (key, number) {query}")
    for table, prefix in (("tables", "t"), ("entries", "e")):
        _keep_printed_links(database, table, prefix)

    op.add_column("events", sa.Column("currency_digits", sa.BigInteger(), nullable=False, server_default="2"))
    for currency in database.scalars(sa.text("SELECT DISTINCT currency FROM events")).all():
        change = sa.text("UPDATE events SET currency_digits = :digits WHERE currency = :currency")
        database.execute(change, {"currency": currency, "digits": get_currency_precision(currency)})

    op.add_column(
        "organizations",
        sa.Column("may_have_old_keys", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("players", sa.Column("changed_at", sa.DateTime()))
    op.add_column("rooms", sa.Column("address_key", sa.Text()))
    op.add_column("rooms", sa.Column("device_key", sa.Text()))
    op.create_index("ix_rooms_address_key", "rooms", ["address_key"])
    op.execute(
        "UPDATE seats SET name = ''"
        " WHERE profile_id IS NOT NULL AND profile_id NOT IN (SELECT id FROM profiles)"
    )


def _keep_printed_links(database: sa.Connection, table: str, prefix: str) -> None:
    op.add_column(table, sa.Column("link_code", sa.Text(), nullable=False, server_default=""))
    rows = f"SELECT {table}.id, link_counter, secret FROM {table} JOIN events ON events.id = event_id"
    codes = []
    for id, counter, secret in database.execute(sa.text(rows)).all():
        signature = hmac.digest(secret.encode(), f"{prefix} {id} {counter}".encode(), "sha256")
        codes.append({"id": id, "code": base64.b32encode(signature[:10]).decode().lower()})
    if codes:
        database.execute(sa.text(f"UPDATE {table} SET link_code = :code WHERE id = :id"), codes)
    with op.batch_alter_table(table) as changed:
        changed.drop_column("link_counter")
