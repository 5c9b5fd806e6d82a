"""Who may do what."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sqlalchemy import select

from engine.words import _
from tourney.access.actors import STRANGER, Actor
from tourney.access.tables import Role
from tourney.columns import Base, Row
from tourney.refusals import NotAllowed, NotSignedIn
from tourney.transaction import Tx, not_found

Path = Mapping[str, str]


@dataclass(frozen=True)
class Permission:
    """Owners always pass, and staff in their own event. Both reach only their organization's rows.

    The rows in question are those that the path names, such as `{match_id}`. Where it names no event,
    a role in any event will do.
    """

    roles: tuple[Role, ...] = ()
    is_public: bool = False
    any_account: bool = False
    or_else: Callable[[Tx, Actor, Path], bool] | None = None
    """Another way in, such as holding the slip of the table that the match is on."""

    def check(self, tx: Tx, actor: Actor, path: Path) -> None:
        if self.is_public or (self.or_else and self.or_else(tx, actor, path)):
            return
        if actor is STRANGER:
            raise NotSignedIn(_("Sign in, or send a token, to do this."))
        if actor.organization_id is None:
            raise NotAllowed(_("Your link does not allow this. Ask the organizer."))
        event_id = _event_named(tx, actor.organization_id, path)
        roles = actor.roles.values() if event_id is None else [actor.roles.get(event_id)]
        if not (actor.is_owner or self.any_account or any(role in self.roles for role in roles)):
            raise NotAllowed(_("That is not part of your job at this event. Ask the organizer."))


def _event_named(tx: Tx, organization_id: str, path: Path) -> str | None:
    events = Base.metadata.tables["events"]
    event_ids = set()
    for parameter, id in path.items():
        if not parameter.endswith("_id"):
            continue
        table = Row.by_parameter[parameter].__table__
        if "event_id" in table.c:
            query = select(events.c.organization_id, events.c.id).join(table, table.c.event_id == events.c.id)
        else:
            query = select(table.c.organization_id, table.c.id)
        found = tx.execute(query.where(table.c.id == id)).first()
        if found is None or found[0] != organization_id:
            raise not_found()
        if table is events or "event_id" in table.c:
            event_ids.add(found[1])
    if len(event_ids) > 1:
        raise not_found()
    return next(iter(event_ids), None)
