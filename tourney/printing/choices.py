"""What can be asked of a printout."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from litestar import Request
from litestar.params import FromQuery
from msgspec import Meta

from engine.refusals import Impossible
from engine.words import _

Number = Annotated[int, Meta(ge=0, le=10_000)]
Which = Literal["all", "blank", "completed", "spare"]

_BY_ROUND = {"stage", "round"}
_TAKEN = {
    "score-sheets": {*_BY_ROUND, "which", "compact"},
    "bracket": {"stage", "which"},
    "certificates": {"places"},
    **dict.fromkeys(
        ("pairings-by-table", "pairings-by-name", "standings", "cross-tables", "results"), _BY_ROUND
    ),
}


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
    request: Request[Any, Any, Any],
    stage: FromQuery[Number] = 0,
    round: FromQuery[Number] = 0,
    which: FromQuery[Which] = "all",
    compact: FromQuery[bool] = False,
    places: FromQuery[Number] = 3,
    as_page: FromQuery[bool] = False,
) -> Choices:
    """A choice that this printout cannot follow is refused, rather than passed over."""
    file = PurePosixPath(request.url.path)
    for name in ("stage", "round", "which", "compact", "places"):
        if name in request.query_params and name not in _TAKEN.get(file.stem, ()):
            raise Impossible(
                _("%(file)s has no choice “%(name)s”. Leave it out.", file=file.name, name=name), name
            )
    return Choices(stage=stage, round=round, which=which, compact=compact, places=places, as_page=as_page)


async def form_asked(as_page: FromQuery[bool] = False) -> Choices:
    """For paper that has nothing else to choose."""
    return Choices(as_page=as_page)
