"""An event's logo and signatories."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from sqlalchemy import select

from tourney.access.actions import Action
from tourney.access.history import note
from tourney.events.tables import Event
from tourney.printing.tables import Letterhead, Signatory
from tourney.storage.transaction import Tx, not_found
from tourney.web.actor import Actor
from tourney.web.shapes import Input

MOST_SIGNATORIES = 3


class NewLogo(Input):
    """A PNG or JPEG `file` in base64."""

    file: bytes


class NewSignatories(Input):
    """In the order in which they sign. An empty list removes them."""

    signatories: Annotated[list[Signatory], Meta(max_length=MOST_SIGNATORIES)]


class LetterheadView(Struct):
    has_logo: bool
    signatories: list[Signatory]

    @classmethod
    def of(cls, letterhead: Letterhead) -> Self:
        return cls(letterhead.logo is not None, letterhead.signatories)


def letterhead_of(tx: Tx, event_id: str) -> Letterhead:
    """An event that has set nothing gets an unsaved one."""
    saved = tx.scalar(select(Letterhead).where(Letterhead.event_id == event_id))
    return saved or Letterhead(event_id=event_id, logo=None, signatories=[])


def logo_of(tx: Tx, event_id: str) -> bytes:
    if logo := letterhead_of(tx, event_id).logo:
        return logo
    raise not_found()


def set_logo(tx: Tx, event_id: str, png: bytes | None, by: Actor) -> Letterhead:
    """`png` comes from `logos.small_png`. None removes the logo."""
    letterhead = letterhead_of(tx, tx.lock(Event, event_id).id)
    if png != letterhead.logo:
        letterhead.logo = png
        tx.add(letterhead)
        note(tx, event_id, by, Action.set_logo if png else Action.removed_logo)
    return letterhead


def set_signatories(tx: Tx, event_id: str, new: NewSignatories, by: Actor) -> Letterhead:
    letterhead = letterhead_of(tx, tx.lock(Event, event_id).id)
    if new.signatories != letterhead.signatories:
        letterhead.signatories = new.signatories
        tx.add(letterhead)
        note(tx, event_id, by, Action.set_signatories)
    return letterhead
