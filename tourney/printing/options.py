"""What can be asked of a printout. Each function reads the query of those printouts that take the same."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from litestar.params import FromQuery, QueryParameter

from tourney.web.shapes import Ordinal

Which = Literal["all", "blank", "completed", "spare"]
AsPage = Annotated[bool, QueryParameter(description="A page for the browser to print, instead of a PDF.")]
Day = Annotated[
    date | None, QueryParameter(description="In the event's time zone. Left out, the latest with results.")
]
Places = Annotated[int, QueryParameter(ge=0, le=10_000, description="0 is everyone who took part.")]


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    address: str = ""
    """The venue's. An event may have others for its public codes."""
    private: bool = False
    """For the staff alone, so it may hold what they typed."""
    stage: int | None = None
    round: int | None = None
    which: Which = "all"
    compact: bool = False
    places: int = 3
    as_page: bool = False


async def nothing() -> PrintOptions:
    return PrintOptions()


async def plain(as_page: AsPage = False) -> PrintOptions:
    return PrintOptions(as_page=as_page)


async def by_round(stage: Ordinal = None, round: Ordinal = None, as_page: AsPage = False) -> PrintOptions:
    return PrintOptions(stage=stage, round=round, as_page=as_page)


async def for_bracket(
    stage: Ordinal = None, which: FromQuery[Literal["all", "blank"]] = "all", as_page: AsPage = False
) -> PrintOptions:
    return PrintOptions(stage=stage, which=which, as_page=as_page)


async def for_sheets(
    stage: Ordinal = None,
    round: Ordinal = None,
    which: FromQuery[Which] = "all",
    compact: FromQuery[bool] = False,
    as_page: AsPage = False,
) -> PrintOptions:
    return PrintOptions(stage=stage, round=round, which=which, compact=compact, as_page=as_page)


async def for_certificates(places: Places = 3, as_page: AsPage = False) -> PrintOptions:
    return PrintOptions(places=places, as_page=as_page)


async def for_export(stage: Ordinal = None, round: Ordinal = None) -> PrintOptions:
    return PrintOptions(stage=stage, round=round)
