"""Changing a published draw: swaps, moves, late entries and the wildcard."""

from dataclasses import dataclass

from msgspec import structs
from sqlalchemy import select

from engine import formats
from engine.formats import Fixture, Format, Wildcard, disturbed, fixture_name, resolve, swap
from engine.refusals import Impossible, NotNow
from engine.words import _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.draws import stages
from tourney.competition.draws.due import due, level_for_wildcard
from tourney.competition.draws.field import accepted, entrant_of, names_in, passed_over
from tourney.competition.draws.schemas import DrawAdjustment, DrawChange, DrawView, NewDraw
from tourney.competition.draws.stages import Drawn
from tourney.competition.draws.views import draw_view, fingerprint
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


@dataclass(frozen=True)
class Changed:
    drawn: Drawn
    stage: formats.Stage
    """As it would be."""

    @property
    def touched(self) -> list[formats.Seating]:
        rows = self.drawn.rows
        return [
            seating
            for seating in self.stage.seatings
            if not (row := rows.get(seating.fixture.key))
            or (row.fixture.slots, row.entries) != (seating.fixture.slots, seating.entries)
        ]

    def view(self) -> DrawView:
        draw_id = self.drawn.draw.id if self.drawn.draw else None
        return draw_view(draw_id, self.drawn.stage, self.stage, self.touched)


def outsiders(tx: Tx, drawn: Drawn) -> list[Entry]:
    """Accepted entries that have no place in this stage."""
    inside: set[str | None] = {entry for row in drawn.rows.values() for entry in row.entries}
    if not drawn.format.bracket:
        inside.update(entrant.id for entrant in drawn.entrants)
    return [entry for entry in accepted(tx, drawn.stage.competition) if entry.id not in inside]


def late_names(tx: Tx, competition: Competition) -> list[str]:
    """Entries that could play in the first stage, and have no match until they are added."""
    drawn = stages.drawn_stages(competition)
    draw = stages.draw_of(tx, drawn[0]) if len(drawn) == 1 else None
    if draw is None or due(tx, competition).step != "play":
        return []
    ids = select(Entry.id).where(Entry.competition_id == competition.id, Entry.status == "accepted")
    outside = [tx.find(Entry, id) for id in set(tx.scalars(ids)) - {entrant.id for entrant in draw.entrants}]
    lacking = passed_over(tx, competition, outside, draw.left_out, NewDraw()) if outside else {}
    return sorted(entry.name for entry in outside if entry.id not in lacking)


def preview(tx: Tx, competition_id: str, change: DrawChange) -> Changed:
    return _changed(tx, stages.read(tx, stages.drawn_stage(tx.find(Competition, competition_id))), change)


def apply(tx: Tx, competition_id: str, change: DrawChange, by: Actor) -> DrawView:
    competition = tx.lock(Competition, competition_id)
    drawn = stages.read(tx, stages.drawn_stage(competition))
    changed = _changed(tx, drawn, change)
    if change.fingerprint not in (None, fingerprint(changed.stage)):
        raise NotNow(_("The draw has changed since that preview, so this was not done. Look at it again."))
    if drawn.draw:
        drawn.draw.entrants = changed.stage.entrants
    lifecycle.redraw(tx, drawn.stage, [seating.fixture for seating in changed.stage.seatings], by)
    action, entries = _in_words(change)
    names = names_in(tx, competition.id)
    note(tx, competition.event_id, by, action, names=listed([names[entry] for entry in entries]))
    return changed.view()


def adjusted(format: Format, stage: formats.Stage, adjustment: DrawAdjustment) -> list[Fixture]:
    """The fixtures after a swap or a move, in a preview or a published draw. `into` is a fixture's key."""
    match adjustment:
        case DrawAdjustment(swap=[one, *_others], move=None, into=None):
            return swap(format, stage, one, adjustment.swap[-1])
        case DrawAdjustment(swap=[], move=str(entry), into=str(key)):
            return format.move(stage, entry, key)
    raise Impossible(_("Name two entries to swap, or one to move and the heat to move it to."), "into")


def _in_words(change: DrawChange) -> tuple[Action, list[str]]:
    asked = [
        (action, entries)
        for action, entries in (
            (Action.swapped, change.swap),
            (Action.moved, [change.move] if change.move else []),
            (Action.admitted, change.admit),
            (Action.gave_wildcard, [change.wildcard] if change.wildcard else []),
        )
        if entries
    ]
    if len(asked) != 1:
        raise Impossible(_("Choose one change: a swap, a move, late entries or the wildcard."))
    return asked[0]


def _changed(tx: Tx, drawn: Drawn, change: DrawChange) -> Changed:
    _in_words(change)
    stage, format = drawn.now(), drawn.format
    into = next((key for key, row in drawn.rows.items() if change.into in (row.id, key)), None)
    if change.into and (into is None or change.wildcard):
        raise Impossible(_("Choose the match of this stage to move or add the entry to."), "into")

    if change.swap or change.move:
        fixtures = adjusted(format, stage, structs.replace(change, into=into))
    elif change.wildcard:
        fixtures = _with_wildcard(stage, change.wildcard)
    else:
        wanted = set(change.admit)
        late = [entrant_of(entry) for entry in outsiders(tx, drawn) if entry.id in wanted]
        if len(late) < len(wanted):
            raise NotNow(_("Only accepted entries that are not in this stage already can be added."), "admit")
        stage = structs.replace(stage, entrants=tuple(one for one in stage.entrants if one.id not in wanted))
        fixtures = format.admit(stage, late, into)
        stage = structs.replace(stage, entrants=(*stage.entrants, *late))

    if started := disturbed(drawn.fixtures, fixtures, drawn.facts):
        raise NotNow(_("That would change %(match)s, which has started.", match=fixture_name(started[0])))
    return Changed(drawn, structs.replace(stage, seatings=tuple(resolve(fixtures, drawn.facts).values())))


def _with_wildcard(stage: formats.Stage, pick: str) -> list[Fixture]:
    final, side, level = level_for_wildcard(stage) or (None, 0, [])
    if final is None or pick not in level:
        raise NotNow(_("That team is not among runners-up who are level for the wildcard."), "wildcard")
    picked = final.with_slot(side, Wildcard(final.feeders, pick))
    return [picked if seating.fixture is final else seating.fixture for seating in stage.seatings]
