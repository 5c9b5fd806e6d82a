"""Entries and players over the API."""

from litestar import delete, get, patch, post, put
from litestar.params import FromPath, FromQuery, JSONBody

from tourney import merging
from tourney.access.guards import anyone, desk, organizers, owners
from tourney.access.permissions import is_at_desk
from tourney.competition import changes
from tourney.entries import erasure, players, registration, service, substitutions
from tourney.entries.eligibility import set_eligibility
from tourney.entries.schemas import (
    CheckIn,
    EntryChanges,
    EntryView,
    ErasureView,
    NewApplication,
    NewEntry,
    NewSubstitution,
    PlayerChanges,
    PlayerMerge,
    PlayerView,
    RegistrationSettings,
    RegistrationView,
    Seeds,
    SubstitutionView,
)
from tourney.entries.tables import Entry, Player
from tourney.events.addresses import sender_of
from tourney.events.tables import Competition, Eligibility
from tourney.storage.transaction import Tx, not_found
from tourney.web.shapes import Items, Limit, Line
from tourney.web.visit import CurrentVisit, reading, writing


@post("/competitions/{competition_id:str}/entries", guards=[desk])
@writing
def add_entry(
    tx: Tx, competition_id: FromPath[str], data: JSONBody[NewEntry], visit: CurrentVisit
) -> EntryView:
    """Enter a team or a player. It is accepted at once, paid or not."""
    return EntryView.of(service.add_entry(tx, competition_id, data, visit.actor), visit.address)


@get("/competitions/{competition_id:str}/entries", guards=[anyone])
async def list_entries(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[EntryView]:
    """Entries in order of arrival. Only the desk sees contact details, and entries that await approval."""

    def views(tx: Tx) -> list[EntryView]:
        address = (
            visit.address if is_at_desk(visit.actor, tx.find(Competition, competition_id).event) else None
        )
        entries = service.entries_of(tx, competition_id)
        return [EntryView.of(entry, address) for entry in entries if address or entry.is_public]

    return Items.of(await visit.db.read(views), limit)


@get("/entries/{entry_id:str}", guards=[anyone])
@reading
def read_entry(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> EntryView:
    """One entry. Only the desk sees its contact details and private link."""
    entry = tx.find(Entry, entry_id)
    if is_at_desk(visit.actor, entry.competition.event):
        return EntryView.of(entry, visit.address)
    if not entry.is_public and visit.actor.holds != entry.id:
        raise not_found()
    return EntryView.of(entry)


@patch("/entries/{entry_id:str}", guards=[desk])
@writing
def change_entry(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[EntryChanges], visit: CurrentVisit
) -> EntryView:
    """Edit an entry, approve it, or move it on or off the waiting list."""
    return EntryView.of(service.change_entry(tx, entry_id, data, visit.actor), visit.address)


@delete("/entries/{entry_id:str}", guards=[desk])
async def delete_entry(entry_id: FromPath[str], visit: CurrentVisit) -> None:
    """Delete an entry that is in no draw and has paid nothing."""
    await visit.db.write(service.delete_entry, entry_id, visit.actor)


@put("/entries/{entry_id:str}/check-in", guards=[desk])
@writing
def check_in(tx: Tx, entry_id: FromPath[str], data: JSONBody[CheckIn], visit: CurrentVisit) -> EntryView:
    """Mark an entry present, or take that back."""
    return EntryView.of(service.check_in(tx, entry_id, data.present, visit.actor), visit.address)


@post("/entries/{entry_id:str}/link", guards=[desk])
@writing
def replace_entry_link(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> EntryView:
    """Revoke the entry's private link, and answer with a new one."""
    return EntryView.of(service.revoke_link(tx, entry_id, visit.actor), visit.address)


@post("/entries/{entry_id:str}/substitutions", guards=[desk])
@writing
def substitute(
    tx: Tx, entry_id: FromPath[str], data: JSONBody[NewSubstitution], visit: CurrentVisit
) -> SubstitutionView:
    """Replace a player, on the record. Matches that have begun keep those who played them."""
    return SubstitutionView.of(changes.substitute(tx, entry_id, data, visit.actor))


@get("/entries/{entry_id:str}/substitutions", guards=[desk])
async def list_substitutions(
    entry_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[SubstitutionView]:
    """An entry's substitutions, oldest first."""
    made = await visit.db.read(substitutions.substitutions_of, entry_id)
    return Items.of([SubstitutionView.of(one) for one in made], limit)


@put("/competitions/{competition_id:str}/seeds", guards=[organizers], status_code=204)
async def set_seeds(competition_id: FromPath[str], data: JSONBody[Seeds], visit: CurrentVisit) -> None:
    """Set several seeds at once. A draw that has been made keeps its own."""
    await visit.db.write(service.set_seeds, competition_id, data, visit.actor)


@get("/competitions/{competition_id:str}/registration", guards=[anyone])
@reading
def read_registration(tx: Tx, competition_id: FromPath[str]) -> RegistrationView:
    """Whether teams can enter themselves, and what they are asked."""
    return registration.registration_of(tx, tx.find(Competition, competition_id))


@put("/competitions/{competition_id:str}/registration", guards=[organizers])
async def set_registration(
    competition_id: FromPath[str], data: JSONBody[RegistrationSettings], visit: CurrentVisit
) -> RegistrationView:
    """Set the form's times, capacity, approval and questions. What is left out gets its default."""
    return await visit.db.write(registration.set_registration, competition_id, data, visit.actor)


@post("/competitions/{competition_id:str}/applications", guards=[anyone])
@writing
def apply_to_enter(
    tx: Tx, competition_id: FromPath[str], data: JSONBody[NewApplication], visit: CurrentVisit
) -> EntryView:
    """Enter as the public form does. The answer has the entry's status and its private link."""
    sender = sender_of(tx, visit)
    return EntryView.own(registration.apply(tx, competition_id, data, sender), visit.address)


def _view(player: Player) -> PlayerView:
    return PlayerView.of(player, private=True)


@get("/players", guards=[owners])
async def list_players(
    visit: CurrentVisit, q: FromQuery[Line] = "", limit: Limit = None
) -> Items[PlayerView]:
    """The organization's players by name. `q` searches names, clubs, phones and codes."""
    query = players.players_query(visit.actor, q).limit(limit)
    return Items(await visit.db.read(lambda tx: [*map(_view, tx.scalars(query))]))


@get("/players/{player_id:str}", guards=[owners])
@reading
def read_player(tx: Tx, player_id: FromPath[str]) -> PlayerView:
    """One player, with their contact details."""
    return _view(tx.find(Player, player_id))


@patch("/players/{player_id:str}", guards=[owners])
@writing
def change_player(
    tx: Tx, player_id: FromPath[str], data: JSONBody[PlayerChanges], visit: CurrentVisit
) -> PlayerView:
    """Change a player's name or details, in every entry that they are in."""
    return _view(players.change_player(tx, player_id, data, visit.actor))


@post("/players/{player_id:str}/merge", guards=[owners])
@writing
def merge_players(
    tx: Tx, player_id: FromPath[str], data: JSONBody[PlayerMerge], visit: CurrentVisit
) -> PlayerView:
    """Give this player everything that a duplicate played, and delete the duplicate."""
    return _view(merging.merge_players(tx, player_id, data.duplicate, visit.actor))


@post("/events/{event_id:str}/erasure", guards=[organizers])
async def erase_contacts(event_id: FromPath[str], visit: CurrentVisit) -> ErasureView:
    """Erase phones, emails, codes, answers and imported sheets for good. Names and results stay."""
    return await visit.db.write(erasure.erase_contacts, event_id, visit.actor)


@get("/competitions/{competition_id:str}/eligibility", guards=[anyone])
@reading
def read_eligibility(tx: Tx, competition_id: FromPath[str]) -> Eligibility:
    """Who may enter, and which categories are ranked."""
    return tx.find(Competition, competition_id).eligibility


@put("/competitions/{competition_id:str}/eligibility", guards=[organizers])
async def put_eligibility(
    competition_id: FromPath[str], data: JSONBody[Eligibility], visit: CurrentVisit
) -> Eligibility:
    """An entry that does not qualify then awaits approval, with `held_because`. What is left out has no
    limit.
    """
    return await visit.db.write(set_eligibility, competition_id, data, visit.actor)
