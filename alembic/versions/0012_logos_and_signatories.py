"""Add an event's logo and signatories"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "letterheads",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("id", "event_id", "signatories")),
        sa.Column("logo", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_letterheads"),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_letterheads_event_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_letterheads_event_id", "letterheads", ["event_id"], unique=True)
