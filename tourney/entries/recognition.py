"""Knowing a player again by their details, and making one who is new."""

import re
from collections.abc import Hashable, Sequence

from babel.core import get_global
from phonenumbers import SUPPORTED_REGIONS
from sqlalchemy import ColumnElement, Text, cast, delete, false, func, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.competition.matches.tables import Side
from tourney.entries.erasure import erase_unneeded
from tourney.entries.schemas import DETAILS, NewPlayer, PlayerChanges
from tourney.entries.sheets import EMAIL, id_key, read_birthdays, read_nation, read_phone
from tourney.entries.tables import CONTACT_DETAILS, Entry, LightPlayer, Member, Player, Substitution, name_key
from tourney.events.tables import Competition, Event
from tourney.storage.marks import mark
from tourney.storage.transaction import Tx, batches
from tourney.web.actor import Actor


def marks_of(player: Player | LightPlayer) -> list[Hashable]:
    """What shows that two are one person, in any event. A phone alone does not: a family may share it."""
    ways = (player.code and f"#{id_key(player.code)}", player.phone, player.email, player.born_on)
    return [(player.name_key, way) for way in ways if way]


def codes_differ(one: Player | LightPlayer, other: Player | LightPlayer) -> bool:
    return bool(one.code and other.code) and id_key(one.code) != id_key(other.code)


def are_told_apart(one: Player | LightPlayer, other: Player | LightPlayer) -> bool:
    """Whether two of one name differ in a detail that both have."""
    pairs = [
        (getattr(one, key), getattr(other, key)) for key in ("phone", "email", "born_on", "sex", "nation")
    ]
    pairs.append((name_key(one.club), name_key(other.club)))
    return codes_differ(one, other) or any(this and that and this != that for this, that in pairs)


def news_of(known: Player | LightPlayer, written: LightPlayer, *, is_here: bool) -> dict[str, str]:
    """What a recognised player takes from an entry: what was blank, a refusal to be named, and a new club.

    Within one event another club may be only a partner's, unless the birth date shows whose details they are.
    """
    news = {key: getattr(written, key) for key in DETAILS if not getattr(known, key)}
    if not is_here or (written.born_on and written.born_on == known.born_on):
        news["club"] = written.club
    if written.consent == "no":
        news["consent"] = "no"
    return {key: value for key, value in news.items() if value and value != getattr(known, key)}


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
    born_on = details.get("born_on")
    if born_on and not (re.fullmatch(r"(19|20)\d\d-\d\d-\d\d", born_on) and read_birthdays([born_on])[0]):
        raise Impossible(
            _("Give the birth date as year, month and day, such as 2001-09-30."), field + "born_on"
        )
    if nation := details.get("nation"):
        details["nation"] = read_nation(nation) or ""
        if not details["nation"]:
            raise Impossible(
                _("“%(text)s” is not a country. Give its name, or a code such as IND.", text=nation),
                field + "nation",
            )
    return details


def plays_elsewhere(event: Event, by: Actor) -> ColumnElement[bool]:
    """Whether a player is also in an event whose entries this person may neither see nor change."""
    own = [event.id, *(id for id in by.roles if by.has_role(id, "organizer", "desk"))]
    others = select(Member.id).where(Member.player_id == Player.id, Member.event_id.not_in(own))
    return false() if by.is_owner else others.correlate(Player).exists()


def tells_nothing(known: Player | LightPlayer, written: LightPlayer) -> bool:
    """Taking these two for one shows nobody a contact detail that they did not have."""
    return all(getattr(known, detail) == getattr(written, detail) for detail in CONTACT_DETAILS)


def changed_for(
    tx: Tx, event: Event, player: Player, name: str | None, details: dict[str, str], by: Actor
) -> Player:
    """If the change would reach someone else's event, this one gets a copy, which the owner can merge."""
    if name in (None, player.real_name) and all(
        getattr(player, key) == value for key, value in details.items()
    ):
        return player
    if tx.scalar(select(Player.id).where(Player.id == player.id, plays_elsewhere(event, by))):
        same = {key: getattr(player, key) for key in DETAILS}
        number = _next_namesake(tx, player.pool, player.name)
        id, player = (
            player.id,
            tx.insert(Player(**player.pool, **same, name=player.real_name, namesake=number)),
        )
        for member in tx.scalars(select(Member).filter_by(event_id=event.id, player_id=id)):
            member.player = player
        played = select(Side).where(Side.event_id == event.id, cast(Side.player_ids, Text).contains(id))
        for side in tx.scalars(played):
            side.player_ids = [player.id if one == id else one for one in side.player_ids or ()]
    change_details(tx, player, name, details)
    return player


def find_player(
    tx: Tx,
    competition: Competition,
    given: NewPlayer,
    entry: Entry | None,
    field: str,
    by: Actor,
    *,
    recognise: bool,
) -> Player:
    """The player that is meant, made if they are new.

    They may be in `entry` already. `field` is the prefix of their fields in the form.
    """
    event = competition.event
    details = details_of(given, region_of(event), field)
    if given.id is not None:
        known = tx.get(Player, given.id)
        here = select(Member.id).where(Member.player_id == given.id, Member.event_id == event.id)
        if not known or known.pool != event.player_pool or not (by.is_owner or tx.scalar(here)):
            raise Impossible(_("That player is not known. Give a name to add a new one."), field + "id")
        return changed_for(tx, event, known, given.name, details, by)
    if given.name is None:
        raise Impossible(_("Each player needs a name."), field + "name")
    written = LightPlayer(name=given.name, name_key=name_key(given.name), namesake=0, **details)
    if recognise and (known := _recognised(tx, competition, written, given.namesake, entry, field, by)):
        return known
    number = _next_namesake(tx, event.player_pool, given.name)
    new = Player(**event.player_pool, **details, name=given.name.strip(), namesake=number)
    return tx.insert(new)


def _recognised(
    tx: Tx,
    competition: Competition,
    written: LightPlayer,
    is_namesake: bool,
    entry: Entry | None,
    field: str,
    by: Actor,
) -> Player | None:
    """A stranger could type anyone's name or guess a birth date, so those count only from staff."""
    event = competition.event
    trusts_names = by.has_role(event.id, "organizer", "desk") and not is_namesake
    marks = set(marks_of(written)) - (set() if trusts_names else {(written.name_key, written.born_on)})
    plays_here = Player.id.in_(select(Member.player_id).filter_by(event_id=event.id)) | Player.id.in_(
        select(Substitution.leaving_id).filter_by(event_id=event.id)
    )
    query = select(Player).filter_by(**event.player_pool, name_key=written.name_key)
    query = query.order_by(plays_here.desc(), Player.namesake)
    alike = tx.execute(query.add_columns(plays_here, plays_elsewhere(event, by))).all()
    found = [
        (known, is_here, is_elsewhere)
        for known, is_here, is_elsewhere in alike
        if marks & set(marks_of(known))
        and not codes_differ(known, written)
        and (is_here or not is_elsewhere or tells_nothing(known, written))
    ]
    if alike and not found and trusts_names:
        playing = playing_as(tx, competition.id, written.name_key)
        found = [
            (known, is_here, is_elsewhere)
            for known, is_here, is_elsewhere in alike
            if is_here and playing.get(known, entry) is entry and not are_told_apart(known, written)
        ]
        if len(found) > 1:
            message = _(
                "Several players of this event are called %(name)s. Pick one from the suggestions.",
                name=written.name,
            )
            raise NotNow(message, field + "name")
    if not found:
        return None
    known, is_here, is_elsewhere = found[0]
    change_details(tx, known, None, {} if is_elsewhere else news_of(known, written, is_here=is_here))
    return tx.find(Player, known.id)


def playing_as(tx: Tx, competition_id: str, key: str) -> dict[Player, Entry]:
    """Those who play in a competition under a name, with their entries."""
    query = select(Player, Entry).select_from(Member).join(Player).join(Entry).order_by(Entry.number)
    query = query.where(Entry.competition_id == competition_id, Entry.left_at.is_(None))
    return dict(tx.execute(query.where(Player.name_key == key)).all())


def change_details(tx: Tx, player: Player, name: str | None, details: dict[str, str]) -> None:
    if name and name_key(name) != player.name_key:
        player.namesake = _next_namesake(tx, player.pool, name)
    name = name.strip() if name else player.real_name
    if any(getattr(player, detail) and details.get(detail) == "" for detail in CONTACT_DETAILS):
        mark(tx, Player, [player.id])
    for detail, value in details.items():
        setattr(player, detail, value)
    player.name = name  # After the consent, which decides how it is shown.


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
