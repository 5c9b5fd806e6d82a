"""Alembic's entry point. `tourney.migrate` supplies the connection and its transaction."""

from alembic import context

from tourney.storage.columns import Base, Moment, Stored


def render_item(kind, item, _context):
    """A migration names only plain column types, so that it outlives the classes behind them."""
    if kind == "type" and isinstance(item, Moment | Stored):
        return f"sa.{item.impl!r}"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=render_item,
    transactional_ddl=True,
)
context.run_migrations()
