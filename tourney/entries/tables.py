"""Players, the entries they make up, and the ways that entries arrive."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, field
from sqlalchemy import Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from tourney.entries.sheets import Reading, SheetOptions, fold
from tourney.events.tables import Competition
from tourney.settings import system_clock
from tourney.storage.columns import InEvent, InOrganization, Linked, Stored, part_of, pointing_at
from tourney.web.shapes import Input, Name

Status = Literal["accepted", "pending", "waiting", "withdrawn", "disqualified"]
UNPLACED = ("pending", "waiting")
"""An entry that has no place yet is in no draw."""
LEFT = ("withdrawn", "disqualified")
ImportStatus = Literal["preview", "done", "undone"]
Door = Literal["auto", "open", "closed"]


CONTACT_DETAILS = ("phone", "email", "code")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return fold(name) or name


class Player(InOrganization):
    __tablename__ = "players"
    __table_args__ = (Index(None, "organization_id", "name_key"),)

    rehearsal_id: Mapped[str | None] = part_of("events")
    """Set for a copy, which only that rehearsal knows."""
    name: Mapped[str]
    name_key: Mapped[str]
    namesake: Mapped[int] = mapped_column(default=1)
    """Counts the organization's players of this name, so that each is told apart the same way everywhere."""
    club: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    code: Mapped[str] = mapped_column(default="")
    """A roll, licence or staff number."""
    changed_at: Mapped[datetime | None] = mapped_column(onupdate=system_clock)
    """Says which of two servers' copies is the newer."""

    @property
    def pool(self) -> dict[str, str | None]:
        return {"organization_id": self.organization_id, "rehearsal_id": self.rehearsal_id}

    @validates("name")
    def _keep_key(self, _column: str, name: str) -> str:
        self.name_key = name_key(name)
        return name


class Entry(Linked):
    """A player, a pair or a squad in one competition. Its private link shows its status."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("competition_id", "number"), Index(None, "competition_id", "name_key"))
    link_prefix = "e"

    competition_id: Mapped[str] = part_of("competitions")
    number: Mapped[int]
    """In order of arrival, from 1."""
    name: Mapped[str]
    """What everything shows: the `title`, with a number if another entry has the same."""
    team_name: Mapped[str | None]
    name_key: Mapped[str] = mapped_column(default="")
    """Of the title."""
    seed: Mapped[int | None]
    status: Mapped[Status] = mapped_column(Text, default="accepted")
    answers: Mapped[dict[str, str]] = mapped_column(Stored(dict[str, str]), default=dict)
    created_at: Mapped[datetime]
    checked_in_at: Mapped[datetime | None]
    left_at: Mapped[datetime | None]
    """When it withdrew or was disqualified."""
    left_as: Mapped[Status | None] = mapped_column(Text)
    """Its status until then."""
    erased_at: Mapped[datetime | None]
    import_id: Mapped[str | None] = pointing_at("imports")
    source_key: Mapped[str | None] = mapped_column(index=True)
    """Recognises the form or the row that it came from, even after the entry was edited."""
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
    match_names: Mapped[bool] = mapped_column(default=False)
    added: Mapped[int] = mapped_column(default=0)
    filled: Mapped[list[tuple[str, str, str]]] = mapped_column(
        Stored(list[tuple[str, str, str]]), default=list, deferred=True
    )
    """The blank details of known players that it filled in: player, field and value."""

    competition: Mapped[Competition] = relationship()
