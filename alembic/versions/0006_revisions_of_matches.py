"""Give each match a revision, so that a stage is read again only where it has changed"""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    database = op.get_bind()
    op.add_column("matches", sa.Column("revision", sa.BigInteger(), nullable=False, server_default="0"))
    if ids := database.scalars(sa.text("SELECT id FROM matches")).all():
        change = sa.text("UPDATE matches SET revision = :revision WHERE id = :id")
        database.execute(change, [{"id": id, "revision": secrets.randbits(48)} for id in ids])
    op.drop_index("ix_matches_stage_id_status", "matches")
    columns = ["stage_id", "status", "parent_id", "revision", "id"]
    op.create_index(f"ix_matches_{'_'.join(columns)}", "matches", columns)
