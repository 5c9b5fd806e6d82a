"""What a change to the past does to the rest of a stage."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from engine.formats.fixtures import Fixture
from engine.formats.slots import Facts, Record, resolve, resolve_with_claims
from engine.formats.stage import Seating

Downstream = Literal["keep", "void"]


class Impact(Struct, frozen=True):
    """Fixtures are named by key, in playing order."""

    facts: Facts
    """The facts to store: without the records of voided matches, and with kept walkovers."""
    seatings: Mapping[str, Seating]
    started: tuple[str, ...]
    """Matches that have started and would now have other entries, or that follow from such a match."""
    reseated: tuple[str, ...]
    """Fixtures that had not started, and whose entries or state change."""


def impact(
    fixtures: Sequence[Fixture], before: Facts, after: Facts, downstream: Downstream = "void"
) -> Impact:
    """Compare a stage before and after a correction, an undone absence or a change of qualifiers.

    The matches in `started` are the same for either choice: `void` drops their records, and `keep` leaves
    them as played. If there are none, the choice makes no difference.
    """
    was, claimed = resolve_with_claims(fixtures, before)
    facts = after
    while True:
        now, claims = resolve_with_claims(fixtures, facts)
        # A match kept after an earlier correction is asked about again only if its claim changes again.
        wrong = {key for key, claim in claims.items() if claim not in (now[key].entries, claimed.get(key))}
        if not wrong:
            break
        facts = structs.replace(facts, records={k: v for k, v in facts.records.items() if k not in wrong})
    started = tuple(key for key in now if key in after.records and key not in facts.records)

    if started and downstream == "keep":
        now = resolve(fixtures, after)
        walkovers = {
            key: record
            for key, record in _walkovers_behind(started, was).items()
            if (now[key].entries, now[key].result) != (record.entries, record.result)
            and (now[key].state != "finished" or now[key].absent)
        }
        facts = structs.replace(after, records={**after.records, **walkovers})
        now = resolve(fixtures, facts)
    reseated = tuple(
        key
        for key, seating in now.items()
        if key not in before.records
        and key not in facts.records
        and (seating.entries, seating.state) != (was[key].entries, was[key].state)
    )
    return Impact(facts, now, started, reseated)


def disturbed(before: Sequence[Fixture], after: Sequence[Fixture], facts: Facts) -> list[Fixture]:
    """The matches that have started and that an edit of the draw would remove or give other entries."""
    edited = {fixture.key: fixture.slots for fixture in after}
    started = [fixture for fixture in before if fixture.key in facts.records]
    if changed := [fixture for fixture in started if edited.get(fixture.key) != fixture.slots]:
        return changed
    was, now = (resolve_with_claims(fixtures, facts)[1] for fixtures in (before, after))
    return [fixture for fixture in started if was[fixture.key] != now[fixture.key]]


def _walkovers_behind(started: Sequence[str], was: Mapping[str, Seating]) -> dict[str, Record]:
    """Keeping a match keeps the walkovers by which its entries reached it."""
    records = {}
    keys = [feeder for key in started for feeder in was[key].fixture.feeders]
    while keys:
        seating = was[keys.pop()]
        if is_forfeit := seating.result and seating.absent:
            records[seating.fixture.key] = Record(seating.entries, seating.result)
        if is_forfeit or seating.state == "bye":
            keys.extend(seating.fixture.feeders)
    return records
