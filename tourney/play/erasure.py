"""A deleted profile's name goes from the rooms that it sat in."""

from sqlalchemy import select, update

from tourney.play.referee import room_topic
from tourney.play.tables import Seat
from tourney.profiles import service as profiles
from tourney.profiles.tables import Profile
from tourney.storage.transaction import Tx


def delete_profile(tx: Tx, key: str | None) -> None:
    profiles.delete_profile(tx, profiles.lock_own(tx, key))
    forget_names(tx)


def forget_names(tx: Tx) -> None:
    gone = (Seat.profile_id.not_in(select(Profile.id)), Seat.profile_id.is_not(None), Seat.name != "")
    tx.touch(*map(room_topic, tx.scalars(update(Seat).where(*gone).values(name="").returning(Seat.room_id))))
