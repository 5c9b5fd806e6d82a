"""What can be asked of a printout."""

from dataclasses import dataclass
from typing import Annotated, Literal

from litestar.params import FromQuery
from msgspec import Meta

Number = Annotated[int, Meta(ge=0, le=10_000)]
Which = Literal["all", "blank", "completed", "spare"]


@dataclass(frozen=True, kw_only=True)
class Choices:
    address: str = ""
    """This server's, for QR codes."""
    stage: int = 0
    round: int = 0
    """With `stage`, from 1. Zero means all of them."""
    which: Which = "all"
    compact: bool = False
    places: int = 3
    """Certificates go to this many places. Zero means everyone who took part."""
    as_page: bool = False
    """For the browser to print, instead of a PDF."""


async def choices_asked(
    stage: FromQuery[Number] = 0,
    round: FromQuery[Number] = 0,
    which: FromQuery[Which] = "all",
    compact: FromQuery[bool] = False,
    places: FromQuery[Number] = 3,
    as_page: FromQuery[bool] = False,
) -> Choices:
    return Choices(stage=stage, round=round, which=which, compact=compact, places=places, as_page=as_page)


async def form_asked(as_page: FromQuery[bool] = False) -> Choices:
    """For paper that has nothing else to choose."""
    return Choices(as_page=as_page)
