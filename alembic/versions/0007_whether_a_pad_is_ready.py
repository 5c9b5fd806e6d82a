"""Keep whether each table's pad can rule with no network"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("pad_is_ready", sa.Boolean()))
