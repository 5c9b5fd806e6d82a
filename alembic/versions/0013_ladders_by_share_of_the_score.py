"""Let a ladder count the share of the score"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column(
        "club_ladders", sa.Column("score_share", sa.Boolean(), nullable=False, server_default=sa.false())
    )
