"""A draw as the API shows it."""

import hashlib
from collections.abc import Iterable

import msgspec

from engine import formats
from engine.formats import Seating, fixture_name, slot_name
from tourney.competition.draws.schemas import DrawView, FixtureView
from tourney.competition.matches.tables import status_of
from tourney.events.tables import Stage


def fingerprint(stage: formats.Stage) -> str:
    """A preview hands this to the request that carries it out, so that nothing else is carried out."""
    fixtures = [seating.fixture for seating in stage.seatings]
    return hashlib.sha256(msgspec.json.encode((stage.entrants, fixtures))).hexdigest()[:16]


def draw_view(id: str | None, stage: Stage, seated: formats.Stage, shown: Iterable[Seating]) -> DrawView:
    fixtures = {seating.fixture.key: seating.fixture for seating in seated.seatings}
    views = [
        FixtureView(
            key=seating.fixture.key,
            name=fixture_name(seating.fixture),
            round=seating.fixture.round,
            status=status_of(seating),
            entries=list(seating.entries),
            slots=[slot_name(slot, fixtures) for slot in seating.fixture.slots],
        )
        for seating in shown
    ]
    return DrawView(
        id, stage.number, seated.lot, [entrant.id for entrant in seated.entrants], views, fingerprint(seated)
    )
