"""What is sent and answered about accounts, staff and history."""

from datetime import datetime
from typing import Annotated, Self

from msgspec import Meta, Struct

from engine.words import _
from tourney.access.history import in_words
from tourney.access.tables import Account, HistoryLine, Invitation, SignIn, Staff, Token
from tourney.web.actor import Role
from tourney.web.shapes import Id, Input, Name, view_from

Password = Annotated[str, Meta(max_length=1000)]


class Credentials(Input):
    login: Name
    password: Password


class PasswordChange(Credentials):
    new_password: Password


class OrganizationChanges(Input):
    name: Name


class NewToken(Input):
    name: Name


class NewAccount(Credentials):
    name: Name
    key: Id
    """The end of the invitation's link."""


class Appointment(Input):
    role: Role


class NewInvitation(Appointment):
    name: Name


class OrganizationView(Struct):
    id: str
    name: str


class AccountView(Struct):
    id: str
    login: str
    name: str
    is_owner: bool


class SignInView(Struct):
    id: str
    account: AccountView
    device: str
    created_at: datetime
    expires_at: datetime

    @classmethod
    def of(cls, one: SignIn, account: Account) -> Self:
        return view_from(cls, one, account=view_from(AccountView, account))


class TokenView(Struct, omit_defaults=True):
    id: str
    name: str
    created_at: datetime
    token: str | None = None
    """Given only when it is made."""

    @classmethod
    def of(cls, token: Token, secret: str | None = None) -> Self:
        return cls(token.id, token.name, token.created_at, secret)


class StaffView(Struct):
    account: AccountView
    role: Role

    @classmethod
    def of(cls, post: Staff, account: Account) -> Self:
        return cls(view_from(AccountView, account), post.role)


class InvitationView(Struct, omit_defaults=True):
    id: str
    name: str
    role: Role | None
    expires_at: datetime
    url: str | None = None
    """Given only when it is made."""

    @classmethod
    def of(cls, invitation: Invitation, url: str | None = None) -> Self:
        return cls(invitation.id, invitation.name, invitation.role, invitation.expires_at, url)


class HistoryLineView(Struct):
    at: datetime
    author: str
    text: str

    @classmethod
    def of(cls, line: HistoryLine) -> Self:
        return cls(line.at, line.author or _("Tourney"), in_words(line))


class ConnectionView(Struct):
    address: str
    """The venue's, which the umpires' slips carry."""
    to_follow: str
    """What public codes and team links carry."""
    to_enter: str
    is_local_only: bool
    """Phones on mobile data cannot open the public codes."""
    other_addresses: list[str]
    reached_at: datetime | None
    """When another device was last noticed reaching this address."""
    printed_address: str | None
    """The address in the event's printed codes, if it is not the present one."""
