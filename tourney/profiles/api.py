"""Profiles and claims over the API. The key is a header, not a cookie, so no other site can use it."""

from typing import Annotated

from litestar import delete, get, patch, post
from litestar.params import FromPath, HeaderParameter, JSONBody

from tourney.access.guards import Guard, anyone, holds_the_entry, owners
from tourney.access.permissions import Permission
from tourney.profiles import claims, service
from tourney.profiles.cache import in_turn
from tourney.profiles.identity import HEADER
from tourney.profiles.records import public_record, record_of
from tourney.profiles.schemas import (
    NewPlayerClaim,
    NewProfile,
    PlayerClaimView,
    ProfileChanges,
    ProfileKeyView,
    ProfileView,
)
from tourney.web.shapes import Items, Limit
from tourney.web.visit import CurrentVisit

_KeyHeader = Annotated[str | None, HeaderParameter(name=HEADER, description="The profile's key")]

holders = Guard(Permission(or_else=holds_the_entry))


@post("/profiles", guards=[anyone])
async def create_profile(data: JSONBody[NewProfile], visit: CurrentVisit) -> ProfileKeyView:
    """Make a profile. Send its key as `X-Profile-Key` to act as it, and when taking a seat in a room."""
    return await visit.db.write(service.create_profile, data, visit.client_host, visit.address)


@get("/profiles/{profile_id:str}", guards=[anyone])
async def read_profile(profile_id: FromPath[str], visit: CurrentVisit) -> ProfileView:
    """A public profile's record."""
    return await in_turn(visit.db, visit.db.read(public_record, profile_id))


@get("/profiles/me", guards=[anyone])
async def read_own_profile(visit: CurrentVisit, key: _KeyHeader = None) -> ProfileView:
    """Your own record, public or not."""
    return await in_turn(visit.db, visit.db.read(lambda tx: record_of(tx, service.own_profile(tx, key))))


@patch("/profiles/me", guards=[anyone])
async def change_profile(
    data: JSONBody[ProfileChanges], visit: CurrentVisit, key: _KeyHeader = None
) -> ProfileView:
    """Rename your profile, or choose whether it is public."""
    await visit.db.write(service.change_profile, key, data)
    return await in_turn(visit.db, visit.db.read(lambda tx: record_of(tx, service.own_profile(tx, key))))


@delete("/profiles/me", guards=[anyone])
async def delete_profile(visit: CurrentVisit, key: _KeyHeader = None) -> None:
    """Delete your profile and its claims."""
    await visit.db.write(service.delete_profile, key)


@post("/profiles/me/key", guards=[anyone])
async def replace_profile_key(visit: CurrentVisit, key: _KeyHeader = None) -> ProfileKeyView:
    """Get a new key and private link. The old ones stop working."""
    return await visit.db.write(service.replace_key, key, visit.address)


@get("/profiles/me/player-claims", guards=[anyone])
async def list_own_claims(
    visit: CurrentVisit, key: _KeyHeader = None, limit: Limit = None
) -> Items[PlayerClaimView]:
    """The players whose records you have claimed."""
    return Items.of(
        await visit.db.read(lambda tx: claims.claims_of(tx, service.own_profile(tx, key).id)), limit
    )


@delete("/profiles/me/player-claims/{player_id:str}", guards=[anyone])
async def give_up_player_claim(player_id: FromPath[str], visit: CurrentVisit, key: _KeyHeader = None) -> None:
    """Give up a record that you claimed."""
    await visit.db.write(claims.give_up_claim, key, player_id)


@post("/entries/{entry_id:str}/player-claims", guards=[holders])
async def claim_player(
    entry_id: FromPath[str], data: JSONBody[NewPlayerClaim], visit: CurrentVisit, key: _KeyHeader = None
) -> PlayerClaimView:
    """Claim the record of one of an entry's players. The key in the entry's link is the token for this."""
    return await visit.db.write(claims.claim_player, entry_id, data.player, key, visit.actor)


@get("/player-claims", guards=[owners])
async def list_player_claims(visit: CurrentVisit, limit: Limit = None) -> Items[PlayerClaimView]:
    """The organization's players whom a profile has claimed."""
    return Items.of(await visit.db.read(claims.claims_in, visit.actor), limit)


@delete("/player-claims/{player_id:str}", guards=[owners])
async def undo_player_claim(player_id: FromPath[str], visit: CurrentVisit) -> None:
    """Undo a wrong claim."""
    await visit.db.write(claims.undo_claim, player_id, visit.actor)


ROUTES = [
    create_profile,
    read_profile,
    read_own_profile,
    change_profile,
    delete_profile,
    replace_profile_key,
    list_own_claims,
    give_up_player_claim,
    claim_player,
    list_player_claims,
    undo_player_claim,
]
