"""Players, the entries they make up, and the ways that entries arrive."""

import re
from datetime import date, datetime
from typing import Annotated, Literal

from anyascii import anyascii
from msgspec import Meta, Struct, field, structs
from sqlalchemy import Index, Text, UniqueConstraint
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from tourney.entries.sheets import Reading, SheetEntry, SheetOptions, fold
from tourney.events.tables import Competition
from tourney.settings import system_clock
from tourney.storage.columns import InEvent, InOrganization, Linked, Stored, part_of, pointing_at
from tourney.web.shapes import Input, Name

Status = Literal["accepted", "pending", "waiting", "withdrawn", "disqualified", "declined"]
UNPLACED = ("pending", "waiting", "declined")
"""An entry that has no place yet is in no draw."""
LEFT = ("withdrawn", "disqualified", "declined")
ImportStatus = Literal["preview", "done", "undone"]
Door = Literal["auto", "open", "closed"]


CONTACT_DETAILS = ("phone", "email", "code", "born_on")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return fold(name) or name


def search_key(name: str) -> str:
    """In plain letters, with initials run together, as people type a name that they look for."""
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", fold(anyascii(name)))


def _search_key_of_row(context: DefaultExecutionContext) -> str:
    return search_key(context.get_current_parameters()["name"])  # type: ignore[no-untyped-call]


def shown_name(name: str, consent: str) -> str:
    return " ".join(f"{word[0]}." for word in name.split()) if consent == "no" else name


class Player(InOrganization):
    __tablename__ = "players"
    __table_args__ = (Index(None, "organization_id", "name_key"),)

    rehearsal_id: Mapped[str | None] = part_of("events")
    """Set for a copy, which only that rehearsal knows."""
    name: Mapped[str]
    name_key: Mapped[str]
    search_key: Mapped[str] = mapped_column(default=_search_key_of_row)
    namesake: Mapped[int] = mapped_column(default=1)
    """Counts the organization's players of this name, so that each is told apart the same way everywhere."""
    club: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    code: Mapped[str] = mapped_column(default="")
    """A roll, licence or staff number."""
    born_on: Mapped[str] = mapped_column(default="")
    """As 2001-09-30. Never public."""
    sex: Mapped[str] = mapped_column(default="")
    """F or M."""
    nation: Mapped[str] = mapped_column(default="")
    """Three letters, as in IND."""
    consent: Mapped[str] = mapped_column(default="")
    """To being named in public: "yes", "no", or empty if they were not asked."""
    private_name: Mapped[str] = mapped_column(default="")
    """With no consent `name` is only initials, so that nothing can show more by mistake. This is the rest."""
    family_name: Mapped[str] = mapped_column(default="")
    """Where it is known to be more than the last word."""
    rating: Mapped[int | None]
    """Brought from elsewhere, for the club's ladder to start from."""
    rating_deviation: Mapped[int | None]
    rated_on: Mapped[date | None]
    """The day up to which `rating` already counts their results."""
    changed_at: Mapped[datetime | None] = mapped_column(onupdate=system_clock)
    """Says which of two servers' copies is the newer."""

    @property
    def pool(self) -> dict[str, str | None]:
        return {"organization_id": self.organization_id, "rehearsal_id": self.rehearsal_id}

    @property
    def real_name(self) -> str:
        return self.private_name or self.name

    @validates("name")
    def _keep_keys(self, _column: str, name: str) -> str:
        shown = shown_name(name, self.consent)
        self.private_name = "" if shown == name else name
        self.name_key, self.search_key = name_key(name), search_key(shown)
        return shown


class LightPlayer(Struct, kw_only=True):
    """A player who is known, or who may be added. It is far lighter than a row, and sheets are long."""

    id: str = ""
    name: str
    name_key: str
    namesake: int = 0
    club: str = ""
    phone: str = ""
    email: str = ""
    code: str = ""
    born_on: str = ""
    sex: str = ""
    nation: str = ""
    consent: str = ""

    @property
    def real_name(self) -> str:
        return self.name

    @property
    def columns(self) -> dict[str, object]:
        """For inserting it in bulk."""
        shown = shown_name(self.name, self.consent)
        return structs.asdict(self) | {"name": shown, "private_name": "" if shown == self.name else self.name}


class Source(Struct):
    """What an entry's row last said, which tells a change in the sheet from an edit at the desk."""

    sheet: str
    """The same for every version of one sheet: the id of its first import."""
    row: SheetEntry
    player_ids: list[str]


class Change(Struct, omit_defaults=True):
    """One difference between an entry and its row. With a `clash`, the old value is the desk's own."""

    key: str
    what: Literal["name", "seed", "status", "answer", "detail", "player", "payment"]
    label: str
    old: str
    new: str
    clash: bool = False
    subject: str = ""
    """The question, or the player's detail."""
    leaving: LightPlayer | None = None
    """The player whom it is about."""
    joining: LightPlayer | None = None


class Applied(Struct):
    """What an import did to an entry that was there before."""

    entry_id: str
    name: str
    changes: list[Change]
    before: Source | None


class Entry(Linked):
    """A player, a pair or a squad in one competition. Its private link shows its status."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("competition_id", "number"), Index(None, "competition_id", "name_key"))
    link_prefix = "e"

    competition_id: Mapped[str] = part_of("competitions")
    number: Mapped[int]
    """In order of arrival, from 1."""
    name: Mapped[str]
    """What everything shows: the `title`, with a club, a nation or a number if another entry has the same."""
    team_name: Mapped[str | None]
    name_key: Mapped[str] = mapped_column(default="")
    """Of the title."""
    search_key: Mapped[str] = mapped_column(default=_search_key_of_row)
    seed: Mapped[int | None]
    fee: Mapped[int]
    """What it was told when it entered, for all its players."""
    is_public: Mapped[bool] = mapped_column(default=True)
    """False from an application until its approval."""
    held_because: Mapped[str] = mapped_column(default="")
    """Why it did not qualify when it entered."""
    set_back_at: Mapped[datetime | None]
    """When the desk moved it to the end of the waiting list."""
    status: Mapped[Status] = mapped_column(Text, default="accepted")
    answers: Mapped[dict[str, str]] = mapped_column(Stored(dict[str, str]), default=dict)
    created_at: Mapped[datetime]
    checked_in_at: Mapped[datetime | None]
    left_at: Mapped[datetime | None]
    """When it withdrew or was disqualified."""
    left_as: Mapped[Status | None] = mapped_column(Text)
    """Its status until then."""
    left_a_draw: Mapped[bool] = mapped_column(default=False)
    """It had a place in a draw when it left."""
    erased_at: Mapped[datetime | None]
    import_id: Mapped[str | None] = pointing_at("imports")
    source_key: Mapped[str | None] = mapped_column(index=True)
    """Recognises the form or the row that it came from, even after the entry was edited."""
    source: Mapped[Source | None] = mapped_column(Stored(Source), deferred=True)
    address_key: Mapped[str | None]
    device_key: Mapped[str | None]
    """These two are digests, kept to limit junk."""

    competition: Mapped[Competition] = relationship()
    members: Mapped[list["Member"]] = relationship(
        order_by="Member.number", lazy="selectin", cascade="all, delete-orphan"
    )

    @property
    def players(self) -> list[Player]:
        return [member.player for member in self.members]

    @property
    def title(self) -> str:
        """An entry given no name is called after its players."""
        return self.team_name or " & ".join(player.name for player in self.players)

    @validates("name")
    def _keep_key(self, _column: str, name: str) -> str:
        self.search_key = search_key(name)
        return name

    def holder_name(self) -> str:
        return self.name


class Member(InEvent):
    __tablename__ = "members"

    entry_id: Mapped[str] = part_of("entries")
    player_id: Mapped[str] = part_of("players")
    number: Mapped[int]

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Substitution(InEvent):
    __tablename__ = "substitutions"

    entry_id: Mapped[str] = part_of("entries")
    leaving_id: Mapped[str] = part_of("players")
    joining_id: Mapped[str] = part_of("players")
    reason: Mapped[str]
    at: Mapped[datetime]

    leaving: Mapped[Player] = relationship(foreign_keys="Substitution.leaving_id", lazy="joined")
    joining: Mapped[Player] = relationship(foreign_keys="Substitution.joining_id", lazy="joined")


class EntryQuestion(Input):
    """With `choices` it is a list to pick from."""

    label: Name
    required: bool = False
    each_player: bool = False
    choices: Annotated[list[Name], Meta(max_length=60)] = field(default_factory=list)


class Registration(InEvent):
    """How a competition's public form works. A competition without a row has the defaults."""

    __tablename__ = "registrations"

    competition_id: Mapped[str] = part_of("competitions", unique=True)
    door: Mapped[Door] = mapped_column(Text)
    opens_at: Mapped[datetime | None]
    closes_at: Mapped[datetime | None]
    capacity: Mapped[int | None]
    approval: Mapped[bool]
    needs_phone: Mapped[bool]
    asks_club: Mapped[bool]
    code_label: Mapped[str]
    message: Mapped[str]
    questions: Mapped[list[EntryQuestion]] = mapped_column(Stored(list[EntryQuestion]))


Filled = tuple[str, str, str, str]
"""A detail that an import gave a known player: the player, the field, its value, and the value before."""
_FILLED = Stored(list[Filled], (lambda filled: [[*one, ""] for one in filled],))


class Import(InEvent):
    """A sheet from its preview to its undoing. The file is dropped once it has been imported."""

    __tablename__ = "imports"

    competition_id: Mapped[str] = part_of("competitions")
    filename: Mapped[str]
    status: Mapped[ImportStatus] = mapped_column(Text, default="preview")
    at: Mapped[datetime]
    source: Mapped[bytes] = mapped_column(Stored(bytes), deferred=True)
    options: Mapped[SheetOptions] = mapped_column(Stored(SheetOptions))
    reading: Mapped[Reading] = mapped_column(Stored(Reading), deferred=True)
    targets: Mapped[dict[str, str]] = mapped_column(Stored(dict[str, str]), default=dict)
    """The competition that the organizer chose for a category, or "" for none."""
    match_names: Mapped[bool] = mapped_column(default=True)
    added: Mapped[int] = mapped_column(default=0)
    filled: Mapped[list[Filled]] = mapped_column(_FILLED, default=list, deferred=True)
    changed: Mapped[list[Applied]] = mapped_column(Stored(list[Applied]), default=list, deferred=True)

    competition: Mapped[Competition] = relationship()
