"""Every route names one guard, which finds out who is asking and applies a permission."""

from dataclasses import dataclass

from litestar.handlers import BaseRouteHandler

from tourney.access.actors import identify
from tourney.access.permissions import Path, Permission
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import STRANGER, Actor
from tourney.web.cookies import SIGN_IN, check_csrf, read_cookie
from tourney.web.site import Connection, site_of


@dataclass(frozen=True)
class Guard:
    permission: Permission

    async def __call__(self, connection: Connection, _handler: BaseRouteHandler) -> None:
        if "\x00" in connection.scope["path"]:
            raise not_found()  # No id holds one, and PostgreSQL refuses to look.
        scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
        bearer = secret.strip() if scheme.lower() == "bearer" else None
        cookie = read_cookie(connection, SIGN_IN)

        def admit(tx: Tx) -> Actor:
            actor = identify(tx, bearer, cookie) if bearer is not None or cookie else STRANGER
            connection.state.actor = actor
            self.permission.check(tx, actor, connection.path_params)
            return actor

        if bearer is not None or cookie or not self.permission.is_public:
            await site_of(connection).db.check(admit)
        if bearer is None:
            await check_csrf(connection)


def holds_the_entry(_tx: Tx, actor: Actor, path: Path) -> bool:
    return actor.holds == path["entry_id"]


anyone = Guard(Permission(is_public=True))
accounts = Guard(Permission(any_account=True))
staff = Guard(Permission(("organizer", "desk", "umpire")))
desk = Guard(Permission(("organizer", "desk")))
organizers = Guard(Permission(("organizer",)))
owners = Guard(Permission())
desk_or_entry = Guard(Permission(desk.permission.roles, or_else=holds_the_entry))
organizers_or_entry = Guard(Permission(organizers.permission.roles, or_else=holds_the_entry))
