"""Knowing a player again by their details, and making one who is new."""

from collections.abc import Hashable, Sequence

from babel.core import get_global
from msgspec import Struct
from phonenumbers import SUPPORTED_REGIONS
from sqlalchemy import delete, func, select

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.erasure import erase_unneeded
from tourney.entries.schemas import DETAILS, NewPlayer, PlayerChanges
from tourney.entries.sheets import EMAIL, id_key, read_phone
from tourney.entries.tables import CONTACT_DETAILS, Member, Player, Substitution, name_key
from tourney.events.tables import Event
from tourney.storage.marks import mark
from tourney.storage.transaction import Tx, batches
from tourney.web.actor import Actor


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


def marks_of(player: Player | LightPlayer) -> list[Hashable]:
    """What shows that two are one person. A name alone never does, nor a phone, which a family may share."""
    ways = (player.code and f"#{id_key(player.code)}", player.phone, player.email)
    return [(player.name_key, way) for way in ways if way]


def codes_differ(one: Player | LightPlayer, other: LightPlayer) -> bool:
    return bool(one.code and other.code) and id_key(one.code) != id_key(other.code)


def region_of(event: Event) -> str:
    """The country of phone numbers that are written without a country code."""
    zone = get_global("zone_aliases").get(event.timezone, event.timezone)
    region: str = get_global("zone_territories").get(zone, "001")
    return region if region in SUPPORTED_REGIONS else "IN"


def details_of(given: PlayerChanges, region: str, field: str) -> dict[str, str]:
    """The details that were sent, in the form in which they are stored and compared."""
    details = {name: value.strip() for name in DETAILS if isinstance(value := getattr(given, name), str)}
    if phone := details.get("phone"):
        details["phone"] = read_phone(phone, region) or phone
    if email := details.get("email"):
        if not EMAIL.fullmatch(email):
            raise Impossible(_("“%(text)s” is not an email address. Check it.", text=email), field + "email")
        details["email"] = email.lower()
    return details


def find_player(tx: Tx, event: Event, given: NewPlayer, field: str, by: Actor, *, recognise: bool) -> Player:
    """The player that is meant, made if they are new. `field` is the prefix of their fields in the form."""
    details = details_of(given, region_of(event), field)
    if given.id is not None:
        known = tx.get(Player, given.id)
        here = select(Member.id).where(Member.player_id == given.id, Member.event_id == event.id)
        if not known or known.pool != event.player_pool or not (by.is_owner or tx.scalar(here)):
            raise Impossible(_("That player is not known. Give a name to add a new one."), field + "id")
        change_details(tx, known, given.name, details)
        return known
    if given.name is None:
        raise Impossible(_("Each player needs a name."), field + "name")
    if recognise:
        written = LightPlayer(name=given.name, name_key=name_key(given.name), namesake=0, **details)
        alike = select(Player).filter_by(**event.player_pool, name_key=written.name_key)
        for known in tx.scalars(alike.order_by(Player.namesake)):
            if set(marks_of(known)) & set(marks_of(written)) and not codes_differ(known, written):
                blanks = {name: value for name, value in details.items() if not getattr(known, name)}
                change_details(tx, known, None, blanks)
                return known
    number = _next_namesake(tx, event.player_pool, given.name)
    new = Player(**event.player_pool, name=given.name.strip(), namesake=number, **details)
    return tx.insert(new)


def change_details(tx: Tx, player: Player, name: str | None, details: dict[str, str]) -> None:
    if name and name_key(name) != player.name_key:
        player.namesake = _next_namesake(tx, player.pool, name)
    player.name = name.strip() if name else player.name
    if any(getattr(player, detail) and details.get(detail) == "" for detail in CONTACT_DETAILS):
        mark(tx, Player, [player.id])
    for detail, value in details.items():
        setattr(player, detail, value)


def _next_namesake(tx: Tx, pool: dict[str, str | None], name: str) -> int:
    last = select(func.max(Player.namesake)).filter_by(**pool, name_key=name_key(name))
    return (tx.scalar(last) or 0) + 1


def forget_unused(tx: Tx, player_ids: Sequence[str]) -> None:
    """Delete those of these players who are in no entry, and never were. Others may lose their last event."""
    tx.flush()
    uses = (Member.player_id, Substitution.leaving_id, Substitution.joining_id)
    unused = [~select(column).where(column == Player.id).exists() for column in uses]
    for batch in batches(player_ids):
        tx.execute(
            delete(Player).where(Player.id.in_(batch), *unused).execution_options(synchronize_session=False)
        )
        erase_unneeded(tx, Player.id.in_(batch))
