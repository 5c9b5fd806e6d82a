"""Add seasons, categories, what a federation knows of a player, and what came from SoL"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

NEW_COLUMNS = [
    *(
        ("players", name, sa.Text(), "")
        for name in ("born_on", "sex", "nation", "consent", "private_name", "family_name")
    ),
    ("players", "rating", sa.BigInteger(), None),
    ("players", "rating_deviation", sa.BigInteger(), None),
    ("players", "rated_on", sa.Date(), None),
    ("entries", "held_because", sa.Text(), ""),
    ("competitions", "eligibility", sa.Text(), "[1,{}]"),
    ("competitions", "keeps_its_table", sa.Boolean(), sa.false()),
    ("competitions", "published", sa.Text(), None),
    ("matches", "noted_boards", sa.Text(), None),
]


def upgrade() -> None:
    for table, name, kind, default in NEW_COLUMNS:
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    _create(
        "seasons",
        {"organization_id": "organizations"},
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "scale", "points", "count_by")),
        sa.Column("drop_worst", sa.BigInteger(), nullable=False),
        sa.Column("count_best", sa.BigInteger()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    _create(
        "season_competitions",
        {"season_id": "seasons", "competition_id": "competitions"},
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Column("scores", sa.Text()),
        sa.Column("scored_for", sa.BigInteger()),
    )
    _create(
        "sol_identities",
        {
            "organization_id": "organizations",
            "player_id": "players",
            "competition_id": "competitions",
            "season_id": "seasons",
        },
        sa.Column("guid", sa.Text(), nullable=False),
        sa.Column("progress", sa.BigInteger(), nullable=False),
        sa.UniqueConstraint("organization_id", "guid", name="uq_sol_identities_organization_id_guid"),
        optional=("player_id", "competition_id", "season_id"),
    )
    _create(
        "sol_uploads",
        {"organization_id": "organizations"},
        sa.Column("body", sa.Text(), nullable=False),
    )


def _create(
    table: str, parents: dict[str, str], *more: sa.schema.SchemaItem, optional: tuple[str, ...] = ()
) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Text(), nullable=False),
        *(sa.Column(column, sa.Text(), nullable=column in optional) for column in parents),
        *more,
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint(
                [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
            )
            for column, parent in parents.items()
        ),
    )
    for column in parents:
        op.create_index(f"ix_{table}_{column}", table, [column])
