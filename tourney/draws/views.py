"""A draw as the API shows it."""

from engine import formats
from engine.formats import fixture_name, slot_name
from tourney.draws.schemas import DrawView, FixtureView
from tourney.events.tables import Stage
from tourney.matches.seating import status_of


def draw_view(id: str | None, stage: Stage, seated: formats.Stage, fingerprint: str = "") -> DrawView:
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
        for seating in seated.seatings
    ]
    return DrawView(
        id, stage.number, seated.lot, [entrant.id for entrant in seated.entrants], views, fingerprint
    )
