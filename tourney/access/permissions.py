"""Who may do what."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Executable, bindparam, select

from engine.words import _
from tourney.access.tables import Account, Invitation, SignIn, Token
from tourney.competition.log.tables import LateLogEntry
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Entry, Import, Player
from tourney.events.tables import Competition, Event, Stage, Table
from tourney.fees.tables import Payment, PaymentClaim
from tourney.floor.tables import Umpire
from tourney.mirror.tables import MirrorKey
from tourney.seasons.tables import Season
from tourney.sol.tables import SolUpload
from tourney.storage.columns import InEvent, InOrganization
from tourney.storage.transaction import Tx, not_found
from tourney.text.refusals import NotAllowed, NotSignedIn
from tourney.web.actor import STRANGER, Actor, Role

Path = Mapping[str, str]

ROWS_IN_PATHS: dict[str, type[InEvent] | type[InOrganization]] = {
    "account_id": Account,
    "competition_id": Competition,
    "entry_id": Entry,
    "event_id": Event,
    "import_id": Import,
    "invitation_id": Invitation,
    "late_log_entry_id": LateLogEntry,
    "match_id": Match,
    "mirror_key_id": MirrorKey,
    "payment_claim_id": PaymentClaim,
    "payment_id": Payment,
    "player_id": Player,
    "season_id": Season,
    "sign_in_id": SignIn,
    "sol_upload_id": SolUpload,
    "stage_id": Stage,
    "table_id": Table,
    "token_id": Token,
    "umpire_id": Umpire,
}
"""What each parameter of a guarded route names."""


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


def is_at_desk(actor: Actor, event: Event) -> bool:
    """For a route that is open to all, and shows or does more for the event's own staff."""
    return actor.organization_id == event.organization_id and actor.has_role(event.id, "organizer", "desk")


@cache
def _owners_of(parameter: str) -> Executable:
    """The organization of the row that it names, and its event if it has one."""
    table = ROWS_IN_PATHS[parameter].__table__
    own, owners = table.c.id == bindparam("id"), select(Event.organization_id, Event.id)
    if "event_id" in table.c:
        return owners.join(table, table.c.event_id == Event.id).where(own)
    return (owners if table is Event.__table__ else select(table.c.organization_id)).where(own)


def _event_named(tx: Tx, organization_id: str, path: Path) -> str | None:
    event_ids: set[str] = set()
    for parameter, id in path.items():
        if not parameter.endswith("_id"):
            continue
        found = tx.connection().execute(_owners_of(parameter), {"id": id}).first()
        if found is None or found[0] != organization_id:
            raise not_found()
        event_ids.update(found[1:])
    if len(event_ids) > 1:
        raise not_found()
    return next(iter(event_ids), None)
