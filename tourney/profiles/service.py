"""Making, changing and deleting a profile. Whoever holds its key owns it."""

import secrets
from datetime import timedelta

from msgspec import UNSET
from sqlalchemy import func, select, update

from engine.words import _
from tourney.access.actors import digest
from tourney.profiles.schemas import NewProfile, ProfileChanges, ProfileKeyView
from tourney.profiles.tables import Profile
from tourney.storage.marks import mark, revoke
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotSignedIn, TooOften
from tourney.web.urls import url

JUNK_WINDOW = timedelta(minutes=10)
MOST_FROM_AN_ADDRESS = 200
"""A whole venue shares one address."""


def find_profile(tx: Tx, key: str | None) -> Profile | None:
    return tx.scalar(select(Profile).filter_by(digest=digest(key))) if key else None


def own_profile(tx: Tx, key: str | None) -> Profile:
    profile = find_profile(tx, key)
    if profile is None:
        raise NotSignedIn(_("No profile was recognised. Open your newest private link, or make a profile."))
    return profile


def lock_own(tx: Tx, key: str | None) -> Profile:
    return tx.lock(Profile, own_profile(tx, key).id)


def create_profile(tx: Tx, new: NewProfile, sender: str, address: str) -> ProfileKeyView:
    """`sender` is where the request came from, and `address` is this server's."""
    expired = Profile.address_key.is_not(None), Profile.created_at <= tx.now - JUNK_WINDOW
    tx.execute(update(Profile).where(*expired).values(address_key=None))
    recent = tx.scalar(select(func.count()).where(Profile.address_key == digest(sender))) or 0
    if recent >= MOST_FROM_AN_ADDRESS:
        raise TooOften(
            _("Too many profiles have been made from here. Try again in ten minutes."),
            retry_after=int(JUNK_WINDOW.total_seconds()),
        )
    key = _new_key()
    profile = Profile(
        name=new.name.strip(),
        is_public=new.public,
        digest=digest(key),
        created_at=tx.now,
        address_key=digest(sender),
    )
    return ProfileKeyView(tx.insert(profile).id, key, private_link(address, key))


def change_profile(tx: Tx, key: str | None, changes: ProfileChanges) -> None:
    profile = lock_own(tx, key)
    if changes.name is not UNSET:
        profile.name = changes.name.strip()
    if changes.public is not UNSET:
        profile.is_public = changes.public
    mark(tx, Profile, [profile.id])


def replace_key(tx: Tx, key: str | None, address: str) -> ProfileKeyView:
    """The old link stops working, and so does every device that used it."""
    profile, new = lock_own(tx, key), _new_key()
    profile.digest = digest(new)
    mark(tx, Profile, [profile.id])
    return ProfileKeyView(profile.id, new, private_link(address, new))


def delete_profile(tx: Tx, profile: Profile) -> None:
    """Its claims go with it. Its games stay on its opponents' records."""
    revoke(tx, profile)


def private_link(address: str, key: str) -> str:
    return address + url("profile_link_page", key)


def _new_key() -> str:
    return secrets.token_urlsafe(24)
