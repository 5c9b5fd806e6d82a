"""A file's players: who is known, who is new, and who may be here already under another record."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import select, update

from tourney.entries.names import refresh_entries_of
from tourney.entries.recognition import change_details
from tourney.entries.sheets import read_nation
from tourney.entries.tables import LightPlayer, Player, name_key
from tourney.sol.shapes import Header, Person, SolFile
from tourney.sol.tables import SolIdentity
from tourney.storage.bulk import insert_rows
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx

_CONSENT_IS_ASSUMED_FROM = date(2020, 1, 1)


@dataclass
class People:
    ids: list[str] = field(default_factory=list)
    """In the order of the file."""
    new: int = 0
    doubtful: list[str] = field(default_factory=list)


def _is_scrambled(person: Person, header: Header, has_played_lately: bool) -> bool:
    """Without consent SoL writes each name as its initial and seven other letters."""
    has_the_shape = len(person.firstname) == len(person.lastname) == 8
    has_consented = person.agreedprivacy == "A" or (person.agreedprivacy != "N" and has_played_lately)
    return header.users is not None and has_the_shape and not has_consented


def _details(person: Person, header: Header, is_scrambled: bool) -> dict[str, str]:
    consent = "no" if is_scrambled else {"A": "yes", "N": "no"}.get(person.agreedprivacy or "", "")
    return {
        "club": header.clubs[person.club - 1].description[:200] if person.club else "",
        "phone": (person.phone or "")[:200],
        "email": (person.email or "").lower()[:200],
        "born_on": str(person.birthdate or ""),
        "sex": person.sex if person.sex in ("F", "M") else "",
        "nation": read_nation(person.nationality or "") or "",
        "consent": consent,
    }


def take_people(tx: Tx, file: SolFile, known: dict[str, tuple[str, int]], organization_id: str) -> People:
    header, people, pool = file.header, People(), {"organization_id": organization_id, "rehearsal_id": None}
    lately = {
        number
        for one in file.tourneys
        if one.date >= _CONSENT_IS_ASSUMED_FROM
        for entry in one.competitors
        for number in entry.players
    }
    here = {player.id: player for player in tx.scalars(select(Player).filter_by(**pool))}
    births = {(player.name_key, player.born_on) for player in here.values()}
    undated = {key for key, born_on in births if not born_on}
    namesakes = Counter(
        {player.name_key: player.namesake for player in sorted(here.values(), key=lambda one: one.namesake)}
    )
    earlier = set(namesakes)
    rows, identities = [], []
    for number, person in enumerate(header.players, 1):
        is_scrambled = _is_scrambled(person, header, number in lately)
        details, key = _details(person, header, is_scrambled), name_key(person.name)
        former = (str(one[0] if isinstance(one, list) and one else one) for one in person.merged)
        id, had_real_name = next(
            (known[guid] for guid in (person.guid, *former) if guid in known), (new_id(), 0)
        )
        if id in here:
            _bring_up_to_date(tx, here[id], person, details, takes_name=not (had_real_name or is_scrambled))
        else:
            namesakes[key] += 1
            made = LightPlayer(id=id, name=person.name, name_key=key, namesake=namesakes[key], **details)
            rows.append(
                made.columns
                | pool
                | {"family_name": "" if is_scrambled or details["consent"] == "no" else person.lastname}
            )
            if key in earlier and (
                not details["born_on"] or key in undated or (key, details["born_on"]) in births
            ):
                people.doubtful.append(person.name)
        if person.guid not in known:
            identities.append(
                {"guid": person.guid, "player_id": id, "progress": int(had_real_name > 0 or not is_scrambled)}
            )
        people.ids.append(id)
    people.new = len(rows)
    insert_rows(tx, Player, rows)
    insert_rows(tx, SolIdentity, identities, organization_id=organization_id)
    _take_ratings(tx, header, people.ids, {id: player.rated_on for id, player in here.items()})
    return people


def _bring_up_to_date(
    tx: Tx, player: Player, person: Person, details: dict[str, str], *, takes_name: bool
) -> None:
    """Blanks are filled, and a refusal of consent always counts. A scrambled name never replaces a real
    one.
    """
    shown = player.name
    news = {key: value for key, value in details.items() if value and not getattr(player, key)}
    if takes_name or person.agreedprivacy == "N":
        news["consent"] = details["consent"]
    if not takes_name and person.agreedprivacy not in ("A", "N"):
        news.pop("consent", None)
    change_details(tx, player, person.name if takes_name else None, news)
    if takes_name:
        tx.execute(update(SolIdentity).filter_by(player_id=player.id).values(progress=1))
    if player.name != shown:
        refresh_entries_of(tx, [player])


def _take_ratings(tx: Tx, header: Header, ids: list[str], rated_on: dict[str, date | None]) -> None:
    """Each player's latest, and on one day that of the highest level."""
    rates = sorted(header.rates, key=lambda one: (one.date, str(header.ratings[one.rating - 1].level) == "1"))
    latest = {ids[one.player - 1]: one for one in rates}
    values = [
        {"id": id, "rating": one.rate, "rating_deviation": one.deviation, "rated_on": one.date}
        for id, one in latest.items()
        if one.date > (rated_on.get(id) or date.min)
    ]
    if values:
        tx.execute(update(Player), values)
