"""What is sent and answered about entries, players and registration."""

from datetime import datetime
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType, field

from tourney.access.links import link_key
from tourney.entries.sheets import MOST_PLAYERS
from tourney.entries.tables import Door, Entry, EntryQuestion, Player, Status, Substitution
from tourney.web.shapes import Id, Input, Line, Name, Paragraph
from tourney.web.urls import url

MOST_ENTRIES = 20_000
MOST_QUESTIONS = 12
Seed = Annotated[int, Meta(ge=1, le=100_000)]
Answers = Annotated[dict[Line, Paragraph], Meta(max_length=250)]
DETAILS = ("club", "phone", "email", "code", "born_on", "sex", "nation", "consent")


class PlayerChanges(Input):
    """`code` is a roll, licence or staff number, `born_on` a date and `nation` a country's name or code.

    Without `consent` to be named, only their initials are shown.
    """

    name: Name | None = None
    phone: Line | UnsetType = UNSET
    email: Line | UnsetType = UNSET
    club: Line | UnsetType = UNSET
    code: Line | UnsetType = UNSET
    born_on: Line | UnsetType = UNSET
    sex: Literal["", "F", "M"] | UnsetType = UNSET
    nation: Line | UnsetType = UNSET
    consent: Literal["", "yes", "no"] | UnsetType = UNSET


class NewPlayer(PlayerChanges):
    """`id` names a known player. In a new entry, one without it is a new player.

    In a change or a substitution, a name that is in another of the event's competitions is that player,
    unless a detail differs or `namesake` says that it is someone else.
    """

    id: Id | None = None
    namesake: bool = False


Players = Annotated[list[NewPlayer], Meta(min_length=1, max_length=MOST_PLAYERS)]


class NewEntry(Input):
    players: Players
    name: Name | None = None
    seed: Seed | None = None
    answers: Answers = field(default_factory=dict)


class EntryChanges(Input):
    """In `players`, one with an `id` stays, with any details given; one left out leaves."""

    name: Name | UnsetType | None = UNSET
    seed: Seed | UnsetType | None = UNSET
    players: Players | UnsetType = UNSET
    answers: Answers | UnsetType = UNSET
    status: Literal["accepted", "pending", "waiting", "declined"] | UnsetType = UNSET


class NewApplication(Input):
    """A team entering itself. `answers` go by the labels in the registration's `boxes`.

    Sending the same `id` and names again gives the same entry and its private link, so make `id` random.
    """

    players: Annotated[list[PlayerChanges], Meta(min_length=1, max_length=MOST_PLAYERS)]
    name: Name | None = None
    answers: Answers = field(default_factory=dict)
    id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class NewSubstitution(Input):
    leaving: Id
    joining: NewPlayer
    reason: Line = ""


class Seeds(Input):
    """By entry id. An entry left out keeps its seed."""

    seeds: Annotated[dict[Id, Seed | None], Meta(max_length=MOST_ENTRIES)] = field(default_factory=dict)


class TickedEntries(Input):
    entries: Annotated[list[Id], Meta(max_length=MOST_ENTRIES)] = field(default_factory=list)


class CheckIn(Input):
    present: bool = True


class PlayerMerge(Input):
    duplicate: Id


class RegistrationSettings(Input):
    """With `door` "auto" the form keeps to its times and closes at the draw. Otherwise it has no times.

    A time without an offset is in the event's zone. `code_label`, such as "Roll number", asks each
    player for theirs.
    """

    door: Door = "auto"
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    capacity: Annotated[int, Meta(ge=1, le=MOST_ENTRIES)] | None = None
    approval: bool = False
    needs_phone: bool = False
    asks_club: bool = False
    code_label: Line = ""
    message: Paragraph = ""
    questions: Annotated[list[EntryQuestion], Meta(max_length=MOST_QUESTIONS)] = field(default_factory=list)


class AnswerBoxView(Struct):
    """Where the form takes an answer. `player` is an index into `players`, or null for the whole entry."""

    label: str
    question: EntryQuestion
    player: int | None

    @property
    def options(self) -> dict[str, str]:
        return {choice: choice for choice in self.question.choices}


class RegistrationView(Struct):
    settings: RegistrationSettings
    is_open: bool
    closed_because: str | None
    places_left: int | None
    fewest_players: int
    most_players: int
    boxes: list[AnswerBoxView]


class PlayerView(Struct, omit_defaults=True):
    """Those from `phone` on are for staff only, and so is the name of one who has not consented."""

    id: str
    name: str
    club: str
    phone: str | None = None
    email: str | None = None
    code: str | None = None
    born_on: str = ""
    sex: str = ""
    nation: str = ""
    consent: str = ""

    @classmethod
    def of(cls, player: Player, *, private: bool = False) -> Self:
        if private:
            return cls(player.id, player.real_name, *(getattr(player, detail) for detail in DETAILS))
        return cls(player.id, player.name, player.club)


class EntryView(Struct, omit_defaults=True):
    """`shown_as` differs from `name` when another entry had the name first. The last four are private."""

    id: str
    competition: str
    name: str
    shown_as: str
    players: list[PlayerView]
    seed: int | None
    status: Status
    checked_in: bool | None = None
    answers: dict[str, str] | None = None
    link: str | None = None
    held_because: str = ""

    @classmethod
    def of(cls, entry: Entry, address: str | None = None) -> Self:
        """Given the server's address, it is the private view."""
        players = [PlayerView.of(player, private=address is not None) for player in entry.players]
        view = cls(entry.id, entry.competition_id, entry.title, entry.name, players, entry.seed, entry.status)
        if address is not None:
            view.checked_in, view.answers = entry.checked_in_at is not None, entry.answers
            view.held_because = entry.held_because if entry.status == "pending" else ""
            view.link = team_link(entry, address)
        return view

    @classmethod
    def own(cls, entry: Entry, address: str) -> Self:
        """For the entry itself. A recognised player's stored details are not for whoever names them."""
        view = cls.of(entry, address)
        view.players = [PlayerView.of(player) for player in entry.players]
        return view


def team_link(entry: Entry, address: str) -> str:
    return entry.competition.event.address_to_follow(address) + team_path(entry)


def team_path(entry: Entry) -> str:
    return url("team_page", link_key(entry))


class SubstitutionView(Struct):
    id: str
    leaving: PlayerView
    joining: PlayerView
    reason: str
    at: datetime

    @classmethod
    def of(cls, made: Substitution) -> Self:
        return cls(made.id, PlayerView.of(made.leaving), PlayerView.of(made.joining), made.reason, made.at)


class ErasureView(Struct):
    """`kept` counts the players whose details another event still needs."""

    erased: int
    kept: int
