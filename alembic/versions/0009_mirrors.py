"""Add mirrors, and an event's addresses on the internet"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("events", sa.Column("internet_address", sa.Text()))
    op.add_column("events", sa.Column("mirror_address", sa.Text()))
    op.add_column("events", sa.Column("mirrored_at", sa.DateTime()))
    op.create_table(
        "changed_rows",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("id", "watcher", "table_name", "key")),
        sa.PrimaryKeyConstraint("id", name="pk_changed_rows"),
    )
    texts = ("id", "event_id", "address", "key", "state", "mark", "next_mark", "trouble")
    op.create_table(
        "mirrors",
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("sends_all", sa.Boolean(), nullable=False),
        sa.Column("heard_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_mirrors"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_mirrors_event_id", ondelete="CASCADE"),
    )
    op.create_index("ix_mirrors_event_id", "mirrors", ["event_id"])
    op.create_table(
        "mirror_keys",
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("id", "organization_id", "digest", "mark", "origin")
        ),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("copy_id", sa.Text()),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("taken_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_mirror_keys"),
        sa.UniqueConstraint("digest", name="uq_mirror_keys_digest"),
        sa.ForeignKeyConstraint(
            ["copy_id"], ["events.id"], name="fk_mirror_keys_copy_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["organization_id"],
            ["organizations.id"],
            name="fk_mirror_keys_organization_id",
            ondelete="CASCADE",
        ),
    )
    for column in ("copy_id", "organization_id"):
        op.create_index(f"ix_mirror_keys_{column}", "mirror_keys", [column])
