"""Add seasons, and what a federation knows of a player"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for column in (
        sa.Column("born_on", sa.Date()),
        sa.Column("sex", sa.Text(), nullable=False, server_default=""),
        sa.Column("nation", sa.Text(), nullable=False, server_default=""),
        sa.Column("consents", sa.Boolean()),
        sa.Column("rating", sa.BigInteger()),
        sa.Column("rating_deviation", sa.BigInteger()),
        sa.Column("rated_on", sa.Date()),
    ):
        op.add_column("players", column)
