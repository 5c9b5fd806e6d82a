"""What is sent and answered about a match's log."""

import hashlib
from datetime import datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args

import msgspec
from msgspec import Meta, Struct

from engine.match import LogEntry, read_entry
from tourney.shapes import ONE_LINE, Input, Line

ClientId = Annotated[str, Meta(min_length=1, max_length=200, pattern=ONE_LINE)]
Seq = Annotated[int, Meta(ge=0, le=10**9)]

if TYPE_CHECKING:
    SentEntry = Any
else:
    # Each of the engine's entries, with the two fields that make it safe to send again.
    SentEntry = reduce(
        or_,
        (
            msgspec.defstruct(
                f"{kind.__name__}Entry",
                [("id", ClientId), ("after", Seq)],
                bases=(kind,),
                module=__name__,
                namespace={"__doc__": kind.__doc__},
                tag=kind.__struct_config__.tag,
                frozen=True,
                kw_only=True,
            )
            for kind in get_args(LogEntry)
        ),
    )


class Submission(Struct, frozen=True):
    id: str
    after: int
    entry: LogEntry
    device: str | None = None
    """The pad that sent it. A program or a form is not a pad, and never holds a match."""

    @classmethod
    def of(cls, sent: SentEntry, device: str | None) -> Self:
        fields = msgspec.to_builtins(sent)
        return cls(fields.pop("id"), fields.pop("after"), read_entry(fields), device)

    @property
    def digest(self) -> str:
        """Without `after`, which an outbox fills in afresh each time it sends."""
        return hashlib.blake2b(msgspec.json.encode(self.entry), digest_size=12).hexdigest()


class Told(Struct, kw_only=True):
    """One row of a log, with its ruling in words."""

    seq: int
    id: str
    entry: LogEntry
    at: datetime
    cited: tuple[str, ...]
    headline: str
    detail: str
    reason: str
    clause: str
    undone: bool


class LateView(Struct):
    id: str
    entry: LogEntry
    author: str


class LateDecision(Input):
    add: bool
    """True adds it to the log now, and false sets it aside."""


class Withdrawal(Input):
    disqualified: bool = False
    reason: Line = ""
