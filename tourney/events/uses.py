"""Whether later features have built on a row. They import this feature, so their tables are found by name."""

from sqlalchemy import exists, select

from tourney.columns import Base
from tourney.transaction import Tx


def has_rows(tx: Tx, table: str, **values: object) -> bool:
    columns = Base.metadata.tables[table].c
    return bool(tx.scalar(select(exists().where(*(columns[name] == values[name] for name in values)))))
