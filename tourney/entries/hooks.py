"""Where the features above this one add their part. Each appends to a list when it is imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tourney.access.actors import Actor
from tourney.transaction import Tx


@dataclass(frozen=True)
class SheetPayment:
    """What an imported sheet says that a row's entries paid. With no `amount`, it means their whole fees."""

    entry_ids: list[str]
    amount: int | None
    method: str | None
    reference: str | None
    confirmed: bool
    """The organizer vouches for it. Otherwise it is only a claim."""


ON_IMPORT: list[Callable[[Tx, str, Sequence[SheetPayment], Actor], None]] = []
"""Given the import's id, once its entries exist. The event is locked."""

ON_UNDO: list[Callable[[Tx, str, Actor], None]] = []
"""Given the import's id, to take back what `ON_IMPORT` did, before `ON_DELETE` is asked."""

ON_DELETE: list[Callable[[Tx, Sequence[str]], None]] = []
"""Given the ids of entries about to be deleted. It raises `NotNow` if it needs one of them."""

ON_MERGE: list[Callable[[Tx, str, str], None]] = []
"""Given the id of the player who stays, and of the duplicate about to be deleted."""

CHARGES_EACH_PLAYER: list[Callable[[Tx, str], bool]] = []
"""Given a competition's id: whether its fee is for each player rather than for each entry."""
