"""What the reader is told, and what it answers."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from engine.words import N_, _, listed

MOST_PLAYERS = 20


class ColumnRole(StrEnum):
    """What a column holds."""

    TEAM = "team"
    TEAM_ID = "team_id"
    NAME = "name"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    PLAYERS = "players"
    PHONE = "phone"
    EMAIL = "email"
    ID = "id"
    PARTNER_ID = "partner_id"
    CLUB = "club"
    BORN_ON = "born_on"
    SEX = "sex"
    NATION = "nation"
    CONSENT = "consent"
    CATEGORY = "category"
    SEED = "seed"
    RATING = "rating"
    PAID = "paid"
    METHOD = "method"
    REFERENCE = "reference"
    STATUS = "status"
    TIMESTAMP = "timestamp"
    ANSWER = "answer"
    SKIP = "skip"

    @property
    def label(self) -> str:
        return _(_LABELS[self])

    @property
    def personal(self) -> bool:
        """Whether each player has their own."""
        return self in NAME_PARTS or self in DETAILS


ANSWER_MARK = "Answer: "
"""An export puts this before a question, which might otherwise read as a header of another kind."""
NAME_PARTS = (ColumnRole.FIRST_NAME, ColumnRole.NAME, ColumnRole.MIDDLE_NAME, ColumnRole.LAST_NAME)
NAMING = (*NAME_PARTS, ColumnRole.PLAYERS)
ABOUT_A_PERSON = (ColumnRole.BORN_ON, ColumnRole.SEX, ColumnRole.NATION, ColumnRole.CONSENT)
"""Each is named as the field that it fills."""
DETAILS = (ColumnRole.PHONE, ColumnRole.EMAIL, ColumnRole.ID, ColumnRole.CLUB, *ABOUT_A_PERSON)
_LABELS = {
    ColumnRole.TEAM: N_("Team name"),
    ColumnRole.TEAM_ID: N_("Team number"),
    ColumnRole.NAME: N_("Name"),
    ColumnRole.FIRST_NAME: N_("First name"),
    ColumnRole.MIDDLE_NAME: N_("Middle name"),
    ColumnRole.LAST_NAME: N_("Last name"),
    ColumnRole.PLAYERS: N_("All players in one cell"),
    ColumnRole.PHONE: N_("Phone"),
    ColumnRole.EMAIL: N_("Email"),
    ColumnRole.ID: N_("ID or roll number"),
    ColumnRole.PARTNER_ID: N_("Partner's ID"),
    ColumnRole.CLUB: N_("Club"),
    ColumnRole.BORN_ON: N_("Birth date"),
    ColumnRole.SEX: N_("Sex"),
    ColumnRole.NATION: N_("Nation"),
    ColumnRole.CONSENT: N_("Consent to be named"),
    ColumnRole.CATEGORY: N_("Category"),
    ColumnRole.SEED: N_("Seed"),
    ColumnRole.RATING: N_("Rating"),
    ColumnRole.PAID: N_("Paid"),
    ColumnRole.METHOD: N_("Payment method"),
    ColumnRole.REFERENCE: N_("Payment reference"),
    ColumnRole.STATUS: N_("Status"),
    ColumnRole.TIMESTAMP: N_("Time of entry"),
    ColumnRole.ANSWER: N_("Other answer"),
    ColumnRole.SKIP: N_("Left out"),
}


class ColumnChoice(Struct, frozen=True, forbid_unknown_fields=True):
    """The organizer's word on a column. `player` counts from 1."""

    role: ColumnRole
    player: int | None = None


class SheetOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever is left out is worked out from the sheet.

    `header_row` 0 says that there is no header. `columns` is keyed by column number, from 1.
    `region` is the country of phone numbers written without a country code. `meanings` answers the
    reading's `wordings`, by their keys.
    """

    team_size: int | None = None
    tab: str | None = None
    header_row: int | None = None
    columns: dict[int, ColumnChoice] = {}
    encoding: str | None = None
    region: str = "IN"
    meanings: dict[str, str] = {}
    hidden_rows: bool = False


class SheetColumn(Struct):
    number: int
    header: str
    role: ColumnRole
    player: int | None = None
    why: str = ""
    samples: list[str] = []

    @property
    def letter(self) -> str:
        """The column's name in a spreadsheet."""
        high, low = divmod(self.number - 1, 26)
        return (chr(64 + high) if high else "") + chr(65 + low)

    @property
    def meaning(self) -> str:
        if self.player is None or (self.role, self.player) == (ColumnRole.CLUB, 1):
            return self.role.label
        return _("%(what)s of player %(number)s", what=self.role.label, number=self.player)


class SheetPlayer(Struct, omit_defaults=True):
    name: str
    phone: str | None = None
    email: str | None = None
    id: str | None = None
    club: str | None = None
    born_on: str | None = None
    sex: str | None = None
    nation: str | None = None
    consent: str | None = None


class SheetEntry(Struct):
    """`category` is one key for all spellings of `category_name`. Payments are only the sheet's claim."""

    rows: list[int]
    name: str | None = None
    players: list[SheetPlayer] = []
    club: str | None = None
    category: str | None = None
    category_name: str | None = None
    seed: int | None = None
    rating: int | None = None
    amount: Decimal | None = None
    says_paid: bool = False
    method: str | None = None
    payment_ref: str | None = None
    status: str | None = None
    answers: dict[str, str] = {}
    sent: str | None = None
    """When its form was sent, as digits. It is what surest knows the row again."""

    @property
    def title(self) -> str:
        return self.name or listed([player.name for player in self.players])


class RowRemark(Struct, frozen=True, order=True):
    row: int
    reason: str


class Wording(Struct):
    """What some status or payment cells say, which is not plain. `meaning` is the organizer's answer."""

    key: str
    text: str
    about: Literal["status", "payment"]
    rows: int = 0
    meaning: str | None = None


class Reading(Struct):
    """Each row is in `held`, in `ignored`, in the `rows` of an entry, or is the `header_row`.

    A row that enters two categories can be imported for one and held for the other.
    `notes` are the decisions that were taken about the sheet as a whole.
    """

    entries: list[SheetEntry] = []
    held: list[RowRemark] = []
    ignored: list[RowRemark] = []
    warnings: list[RowRemark] = []
    notes: list[str] = []
    columns: list[SheetColumn] = []
    header_row: int | None = None
    row_count: int = 0
    team_size: int | None = None
    tab: str | None = None
    tabs: list[str] = []
    encoding: str | None = None
    delimiter: str | None = None
    wordings: dict[str, Wording] = {}
    hidden_rows: int = 0
    held_words: list[str] = []
    """The words of each held row, so that its entry is not thought to have left the sheet."""

    def hold(self, rows: list[int], reason: str) -> None:
        self.held += [RowRemark(row, reason) for row in rows]

    def ignore(self, row: int, reason: str) -> None:
        self.ignored.append(RowRemark(row, reason))


class Draft(Struct):
    """An entry on its way through the reader. Its warnings are shown only if it is imported."""

    entry: SheetEntry
    size: int | None = None
    team_id: str | None = None
    partner_id: str | None = None
    sent: tuple[datetime, ...] = ()
    doubt: str | None = None
    """Why it must be held, whatever else is right."""
    repeats: list[RowRemark] = []
    warnings: list[RowRemark] = []

    @property
    def row(self) -> int:
        return self.entry.rows[0]

    def warn(self, reason: str) -> None:
        self.warnings.append(RowRemark(self.row, reason))
