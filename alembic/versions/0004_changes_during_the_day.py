"""Keep where a match was played, each side's proposed result, and a rehearsal's own players"""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

NAMING_PLAYERS = {
    "members": ("player_id",),
    "substitutions": ("leaving_id", "joining_id"),
    "sides": ("player_ids",),
    "line_ups": ("rubbers",),
}


def upgrade() -> None:
    op.add_column("floor_settings", sa.Column("clock_started_at", sa.DateTime()))
    op.add_column("matches", sa.Column("disqualified", sa.Text(), nullable=False, server_default="[1,[]]"))
    op.add_column("matches", sa.Column("former_tables", sa.Text()))
    op.add_column("matches", sa.Column("was_online", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE matches SET was_online = TRUE WHERE has_started AND table_id IS NULL AND ("
        "stage_id IN (SELECT stage_id FROM online_stages) "
        "OR id IN (SELECT match_id FROM rooms WHERE seq > 0))"
    )
    with op.batch_alter_table("proposals") as proposals:
        proposals.add_column(sa.Column("number", sa.BigInteger(), nullable=False, server_default="1"))
        proposals.drop_constraint("uq_proposals_match_id", type_="unique")
        proposals.create_unique_constraint("uq_proposals_match_id_entry_id", ["match_id", "entry_id"])

    op.add_column(
        "events", sa.Column("is_rehearsal", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE events SET is_rehearsal = TRUE WHERE id IN (SELECT event_id FROM rehearsals)")
    with op.batch_alter_table("players") as players:
        players.add_column(sa.Column("rehearsal_id", sa.Text()))
        players.create_index("ix_players_rehearsal_id", ["rehearsal_id"])
        players.create_foreign_key(
            "fk_players_rehearsal_id", "events", ["rehearsal_id"], ["id"], ondelete="CASCADE"
        )
    _copy_players(op.get_bind())


def _copy_players(database: sa.Connection) -> None:
    named = sa.text(
        "SELECT event_id, player_id FROM members WHERE event_id IN (SELECT event_id FROM rehearsals) UNION "
        "SELECT event_id, leaving_id FROM substitutions WHERE event_id IN (SELECT event_id FROM rehearsals)"
    )
    copy = sa.text(
        "INSERT INTO players "
        "(id, rehearsal_id, organization_id, name, name_key, namesake, club, phone, email, code) "
        "SELECT :new, :event, organization_id, name, name_key, namesake, club, '', '', '' "
        "FROM players WHERE id = :old"
    )
    values = [
        {"event": event, "old": old, "new": secrets.token_hex(8)}
        for event, old in database.execute(named).all()
    ]
    if values:
        database.execute(copy, values)
        for table, columns in NAMING_PLAYERS.items():
            for column in columns:
                change = (
                    f"UPDATE {table} SET {column} = replace({column}, :old, :new) WHERE event_id = :event"
                )
                database.execute(sa.text(change), values)
