"""Who a request comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Role = Literal["organizer", "desk", "umpire"]


@dataclass(frozen=True, kw_only=True)
class Actor:
    name: str = ""
    organization_id: str | None = None
    is_owner: bool = False
    """An owner's account or an API token: it may do anything in its organization."""
    account_id: str | None = None
    login: str = ""
    sign_in_id: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By event id."""
    holds: str | None = None
    """The id of the row whose private link was presented: a table's slip, or an entry's link."""

    def has_role(self, event_id: str, *roles: Role) -> bool:
        """For an event of this actor's own organization."""
        return self.is_owner or self.roles.get(event_id) in roles


STRANGER = Actor()


@dataclass(frozen=True)
class Sender:
    address: str
    device: str | None = None
