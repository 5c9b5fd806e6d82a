"""Long lists, a page at a time, with a search that reaches past the page."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar
from urllib.parse import urlencode

from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Meta
from sqlalchemy import Select, func, select

from tourney.entries.names import distinct_names
from tourney.entries.search import entry_matches
from tourney.entries.tables import Entry
from tourney.storage.transaction import Tx
from tourney.web.shapes import Line

T = TypeVar("T")
PageNumber = Annotated[int, Meta(ge=1, le=10_000)]
PAGE_SIZE = 400


@dataclass(frozen=True)
class ListQuery:
    q: FromQuery[Line] = ""
    page: FromQuery[PageNumber] = 1

    def shown(self, size: int) -> slice:
        return slice((self.page - 1) * size, self.page * size)


Search = NamedDependency[ListQuery]
"""How a handler asks for the words that were searched for, and the page."""


@dataclass(frozen=True)
class ListPage(Generic[T]):
    items: list[T]
    total: int
    search: ListQuery
    size: int

    @property
    def pages(self) -> list[tuple[int, str]]:
        """Each page's number and address; none if one page holds everything."""
        count = -(-self.total // self.size)
        numbers = range(1, count + 1) if count > 1 else ()
        return [(number, "?" + urlencode({"q": self.search.q, "page": number})) for number in numbers]


def listing(tx: Tx, query: Select[T], search: ListQuery, size: int | None = None) -> ListPage[T]:
    size = size or PAGE_SIZE
    total = tx.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0
    items = tx.scalars(query.offset(search.shown(size).start).limit(size))
    return ListPage(list(items), total, search, size)


def found_entries(
    tx: Tx, query: Select[Entry], search: ListQuery, *, private: bool = True
) -> ListPage[Entry]:
    return listing(tx, query.where(entry_matches(search.q, private=private)), search)


def names_in(entries: ListPage[Entry]) -> dict[str, str]:
    return distinct_names(player for entry in entries.items for player in entry.players)


def page_of(found: list[T], search: ListQuery) -> ListPage[T]:
    return ListPage(found[search.shown(PAGE_SIZE)], len(found), search, PAGE_SIZE)
