"""What is put on a page, in millimetres. `x` runs from the edge where lines start."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Text(NamedTuple):
    """Words in a box. They wrap, and shrink from `size` points until they fit."""

    words: str
    x: float
    y: float
    width: float
    height: float
    size: float
    look: str = ""
    """Any of `bold` and `soft`; down the box `middle` or `bottom`; across it `centred`, `end` or `left`."""


class Box(NamedTuple):
    """A rectangle. A thin black one is a line."""

    x: float
    y: float
    width: float
    height: float
    fill: int | None = 0
    """A grey, from 0 for black to 255."""
    border: float = 0


class Code(NamedTuple):
    """A QR code, with its white margin."""

    url: str
    x: float
    y: float
    size: float


class Logo(NamedTuple):
    """Room for the event's logo, which stays empty if it has none."""

    x: float
    y: float
    width: float
    height: float
    across: float = 0
    """Where a narrower logo stands in it, from 0 at the start to 1 at the end."""

    def fitted(self, width: int, height: int) -> "Logo":
        """Just the room that a picture of this shape takes."""
        scale = min(self.width / width, self.height / height)
        wide, high = width * scale, height * scale
        return Logo(self.x + (self.width - wide) * self.across, self.y + (self.height - high) / 2, wide, high)


class Form(NamedTuple):
    """`printing/paper/TEMPLATE.html` with its fields filled in. Equal blanks are laid out once."""

    template: str
    blank: Hashable
    values: Mapping[str, object]
    x: float = 0
    y: float = 0


Mark = Text | Box | Code | Logo | Form


class Room(NamedTuple):
    """The page, less its margins."""

    width: float
    height: float


class Part(Protocol):
    """Something that starts on a new page. It is laid out in the worker."""

    def pages(self, room: Room) -> Iterator[Sequence[Mark]]: ...


@dataclass(frozen=True)
class Leaf:
    """One page."""

    marks: Sequence[Mark]

    def pages(self, room: Room) -> Iterator[Sequence[Mark]]:
        yield self.marks
