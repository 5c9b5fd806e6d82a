"""Profiles, claims and ladders over the API. A key is a header, so no other site can use it."""

from typing import Annotated

from litestar import delete, get, patch, post, put
from litestar.params import FromPath, FromQuery, HeaderParameter, JSONBody

from tourney.access.guards import Guard, anyone, holds_the_entry, organizers, owners
from tourney.access.permissions import Permission
from tourney.events.addresses import sender_of
from tourney.play import erasure
from tourney.profiles import claims, ladders, service
from tourney.profiles.cache import in_turn
from tourney.profiles.identity import HEADER
from tourney.profiles.records import public_record, record_of
from tourney.profiles.schemas import (
    LadderOrder,
    LadderSeedView,
    LadderSettings,
    LadderSummaryView,
    LadderView,
    NewLadderSeeds,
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
    return await visit.db.write(
        service.create_profile, data, (await visit.db.read(sender_of, visit)).address, visit.address
    )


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
    await visit.db.write(erasure.delete_profile, key)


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


@get("/ladders", guards=[anyone])
async def list_ladders(visit: CurrentVisit, limit: Limit = None) -> Items[LadderSummaryView]:
    """The online ladder, the public ones, and your own organization's."""
    return Items.of(await visit.db.read(ladders.ladders_for, visit.actor), limit)


@get("/ladders/{ladder:str}", guards=[anyone])
async def read_ladder(
    ladder: FromPath[str], visit: CurrentVisit, order: FromQuery[LadderOrder] = "rating", limit: Limit = None
) -> LadderView:
    """A ladder, best first. The one called `online` can also be ordered by points."""
    view = await in_turn(visit.db, visit.db.read(ladders.read_ladder, ladder, order, visit.actor))
    view.items = view.items[:limit]
    return view


@put("/ladder", guards=[owners])
async def keep_ladder(data: JSONBody[LadderSettings], visit: CurrentVisit) -> LadderSummaryView:
    """Start or change the organization's ladder. Its earlier events count too."""
    return await visit.db.write(ladders.keep_ladder, data, visit.actor)


@delete("/ladder", guards=[owners])
async def drop_ladder(visit: CurrentVisit) -> None:
    """Stop keeping a ladder. No result is lost."""
    await visit.db.write(ladders.drop_ladder, visit.actor)


@get("/competitions/{competition_id:str}/ladder-seeds", guards=[organizers])
async def propose_ladder_seeds(
    competition_id: FromPath[str], visit: CurrentVisit, limit: Limit = None
) -> Items[LadderSeedView]:
    """The seeds that the organization's ladder would give."""
    return Items.of(await in_turn(visit.db, visit.db.read(ladders.propose_seeds, competition_id)), limit)


@post("/competitions/{competition_id:str}/ladder-seeds", guards=[organizers], status_code=200)
async def seed_from_ladder(
    competition_id: FromPath[str], data: JSONBody[NewLadderSeeds], visit: CurrentVisit
) -> Items[LadderSeedView]:
    """Replace the competition's seeds with the ladder's. Refused once it is drawn."""
    return Items(await ladders.seed_from_ladder(visit.db, competition_id, data, visit.actor))
