"""Hashing passwords. It is slow on purpose, so it stays off the event loop and out of transactions."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from engine.refusals import Impossible
from engine.words import _

SHORTEST = 8
LONGEST = 200

# OWASP's argon2id setting. One hash at a time on one core leaves a small laptop room for score entry.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_thread = ThreadPoolExecutor(1, "password")


async def hashed(password: str, field: str = "password") -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        message = _(
            "A password has %(least)s to %(most)s characters. A few words make a good one.",
            least=SHORTEST,
            most=LONGEST,
        )
        raise Impossible(message, field)
    return await asyncio.wrap_future(_thread.submit(_hasher.hash, _encoded(password)))


async def is_right(password: str, stored: str | None) -> bool:
    """With no account, and so nothing `stored`, the answer takes just as long."""
    return await asyncio.wrap_future(_thread.submit(_verify, _encoded(password), stored))


def _encoded(password: str) -> bytes:
    # A phone and a laptop may compose the same letters differently.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _verify(password: bytes, stored: str | None) -> bool:
    if stored is None:
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(stored, password)
    except (VerificationError, InvalidHashError):
        return False
