"""What is sent and answered about a match's log."""

import hashlib
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args

import msgspec
from litestar.params import HeaderParameter
from msgspec import Meta, Struct

from engine.formats import Downstream
from engine.match import LogEntry, read_entry
from tourney.web.shapes import ONE_LINE, Id, Input, Line

ClientId = Annotated[str, Meta(min_length=1, max_length=200, pattern=ONE_LINE)]
Seq = Annotated[int, Meta(ge=0, le=10**9)]
Sides = Annotated[
    list[Id | None], Meta(max_length=16, description="The entries by side, as the sender saw them")
]

DEVICE = HeaderParameter(
    name="X-Device", description="Any text that a pad keeps as its own name", max_length=64
)

# Each of the engine's entries, with the fields that make it safe to send late or again. The API has no
# other shape for one: it is read back as it was sent.
_SENT = {
    kind: msgspec.defstruct(
        f"{kind.__name__}LogEntry",
        [("id", ClientId), ("after", Seq), ("entries", Sides | None, None)],
        bases=(kind,),
        module=__name__,
        namespace={"__doc__": kind.__doc__},
        tag=kind.__struct_config__.tag,
        frozen=True,
        kw_only=True,
    )
    for kind in get_args(LogEntry)
}
if TYPE_CHECKING:
    SentEntry = Any
else:
    SentEntry = reduce(or_, _SENT.values())


def as_sent(entry: LogEntry, id: str, after: int) -> SentEntry:
    return _SENT[type(entry)](**msgspec.structs.asdict(entry), id=id, after=after)


class Submission(Struct, frozen=True):
    id: str
    after: int
    entry: LogEntry
    device: str | None = None
    """The pad that sent it. A program or a form is not a pad, and never holds a match."""
    sides: list[str | None] | None = None

    @classmethod
    def of(cls, sent: SentEntry, device: str | None) -> Self:
        fields = msgspec.to_builtins(sent)
        id, after, sides = fields.pop("id"), fields.pop("after"), fields.pop("entries", None)
        return cls(id, after, read_entry(fields), device, sides)

    @property
    def digest(self) -> str:
        """Without `after`, which an outbox fills in afresh each time it sends."""
        return hashlib.blake2b(msgspec.json.encode(self.entry), digest_size=12).hexdigest()


class LogRowView(Struct, kw_only=True):
    """One row of a log, with its ruling in words."""

    seq: int
    entry: SentEntry
    """As it was sent, with its time and any drawn toss filled in."""
    cited: tuple[str, ...]
    headline: str
    detail: str
    reason: str
    clause: str
    undone: bool


class LateLogEntryView(Struct):
    id: str
    entry: SentEntry
    author: str


class LateLogEntryDecision(Input):
    add: bool
    """True adds it to the log now, and false sets it aside."""


class LateLogEntryChoices(Input):
    """By id. One that is in neither list goes on waiting, and one in both is added."""

    add: Annotated[list[Id], Meta(max_length=2000)] = []
    drop: Annotated[list[Id], Meta(max_length=2000)] = []


class NewWithdrawal(Input):
    disqualified: bool = False
    reason: Line = ""


class NewReinstatement(Input):
    downstream: Downstream | None = None
    """What becomes of matches that have started since, and would now have other sides."""
