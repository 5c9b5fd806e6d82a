"""Let a match be fixed to a time or a table, and a round to a time"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    links = {
        "event_id": ("events", "CASCADE"),
        "stage_id": ("stages", "CASCADE"),
        "match_id": ("matches", "CASCADE"),
        "table_id": ("tables", "SET NULL"),
    }
    op.create_table(
        "bookings",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("id", "event_id", "stage_id")),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("match_id", sa.Text()),
        sa.Column("at", sa.DateTime()),
        sa.Column("table_id", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_bookings"),
        *(
            sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_bookings_{column}", ondelete=action)
            for column, (table, action) in links.items()
        ),
    )
    for column in links:
        op.create_index(f"ix_bookings_{column}", "bookings", [column])
