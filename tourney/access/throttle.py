"""Slowing down guesses at a password. It goes by login, because a whole venue shares one address."""

from datetime import timedelta
from math import ceil

from sqlalchemy import delete, text

from engine.words import ngettext
from tourney.access.actors import digest
from tourney.access.tables import PasswordAttempts
from tourney.storage.transaction import Tx
from tourney.text.refusals import TooOften

FREE_ATTEMPTS = 5
_FIRST_WAIT = timedelta(seconds=30)
# Waits stop growing at four minutes, so that a prank cannot keep an organizer out for long.
_MOST_DOUBLINGS = 3
_FORGOTTEN_AFTER = timedelta(hours=1)

_ENSURE = text(
    "INSERT INTO password_attempts (id, count) VALUES (:id, 0) ON CONFLICT (id) DO UPDATE SET id = :id"
)


def count_attempt(tx: Tx, login: str) -> None:
    """Commit this before checking the password, so that guesses sent together all count."""
    tx.execute(delete(PasswordAttempts).where(PasswordAttempts.last_at < tx.now - _FORGOTTEN_AFTER))
    tx.execute(_ENSURE, {"id": digest(login)})
    attempts = tx.lock(PasswordAttempts, digest(login))
    if attempts.last_at and attempts.count >= FREE_ATTEMPTS:
        wait = _FIRST_WAIT * 2 ** min(attempts.count - FREE_ATTEMPTS, _MOST_DOUBLINGS)
        seconds = ceil((attempts.last_at + wait - tx.now).total_seconds())
        if seconds > 0:
            message = ngettext(
                "Too many wrong passwords for this user name. Try again in %(num)s second.",
                "Too many wrong passwords for this user name. Try again in %(num)s seconds.",
                seconds,
            )
            raise TooOften(message, retry_after=seconds)
    attempts.count += 1
    attempts.last_at = tx.now


def forget_attempts(tx: Tx, login: str) -> None:
    tx.execute(delete(PasswordAttempts).where(PasswordAttempts.id == digest(login)))
