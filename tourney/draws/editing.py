"""Changing a published draw: swaps, moves, late entries and the wildcard."""

from dataclasses import dataclass

from msgspec import structs

from engine import formats
from engine.formats import Fixture, Wildcard, disturbed, fixture_name, resolve, swap, wildcard_candidates
from engine.refusals import Impossible, NotNow
from engine.words import N_, _, listed
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.draws import stages
from tourney.draws.field import accepted, entrant_of, names_in
from tourney.draws.schemas import DrawView, Edit
from tourney.draws.stages import Drawn
from tourney.draws.views import draw_view, fingerprint
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Stage
from tourney.transaction import Tx


@dataclass(frozen=True)
class Edited:
    drawn: Drawn
    stage: formats.Stage
    """As it would be."""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.stage.entrants, [seating.fixture for seating in self.stage.seatings])

    @property
    def changed(self) -> list[formats.Seating]:
        rows = self.drawn.rows
        return [
            seating
            for seating in self.stage.seatings
            if not (row := rows.get(seating.fixture.key))
            or (row.fixture.slots, row.entries) != (seating.fixture.slots, seating.entries)
        ]

    def view(self) -> DrawView:
        draw_id = self.drawn.draw.id if self.drawn.draw else None
        return draw_view(draw_id, self.drawn.stage, self.stage, self.changed, self.fingerprint)


def latest_stage(competition: Competition) -> Stage:
    for stage in reversed(stages.drawn_stages(competition)):
        return stage
    raise NotNow(_("%(name)s has not been drawn yet. Make the draw first.", name=competition.name))


def outsiders(tx: Tx, drawn: Drawn) -> list[Entry]:
    """Accepted entries that have no place in this stage."""
    inside: set[str | None] = {entry for row in drawn.rows.values() for entry in row.entries}
    if not drawn.format.bracket:
        inside.update(entrant.id for entrant in drawn.entrants)
    return [entry for entry in accepted(tx, drawn.stage.competition) if entry.id not in inside]


def wildcard_tie(stage: formats.Stage) -> tuple[Fixture, int, list[str]] | None:
    """The fixture and side that wait for a choice between level runners-up, and those entries."""
    seatings = {seating.fixture.key: seating for seating in stage.seatings}
    for seating in stage.seatings:
        for side, slot in enumerate(seating.fixture.slots):
            level = wildcard_candidates(slot, seatings) if isinstance(slot, Wildcard) else None
            if level and len(level) > 1 and not seating.has_started:
                return seating.fixture, side, level
    return None


def preview(tx: Tx, competition_id: str, edit: Edit) -> Edited:
    return _edited(tx, stages.read(tx, latest_stage(tx.find(Competition, competition_id))), edit)


def change(tx: Tx, competition_id: str, edit: Edit, by: Actor) -> DrawView:
    competition = tx.lock(Competition, competition_id)
    drawn = stages.hold(tx, latest_stage(competition))
    edited = _edited(tx, drawn, edit)
    if edit.fingerprint not in (None, edited.fingerprint):
        raise NotNow(_("The draw has changed since that preview, so this was not done. Look at it again."))
    if drawn.draw:
        drawn.draw.entrants = edited.stage.entrants
    stages.store(tx, drawn, {seating.fixture.key: seating for seating in edited.stage.seatings})
    sentence, entries = _in_words(edit)
    names = names_in(tx, competition.id)
    note(tx, competition.event_id, by, sentence, names=listed([names[entry] for entry in entries]))
    return edited.view()


def _in_words(edit: Edit) -> tuple[str, list[str]]:
    asked = [
        (sentence, entries)
        for sentence, entries in (
            (N_("Swapped %(names)s in the draw."), edit.swap),
            (N_("Moved %(names)s to another heat."), [edit.move] if edit.move else []),
            (N_("Added %(names)s to the draw."), edit.admit),
            (N_("Gave the wildcard to %(names)s."), [edit.wildcard] if edit.wildcard else []),
        )
        if entries
    ]
    if len(asked) != 1:
        raise Impossible(_("Choose one change: a swap, a move, late entries or the wildcard."))
    return asked[0]


def _edited(tx: Tx, drawn: Drawn, edit: Edit) -> Edited:
    _in_words(edit)
    stage, format = drawn.now(), drawn.format
    into = next((key for key, row in drawn.rows.items() if row.id == edit.into), None)
    if (edit.move or edit.into) and (into is None or not (edit.move or edit.admit)):
        raise Impossible(_("Choose the match of this stage to move or add the entry to."), "into")

    if edit.swap:
        fixtures = swap(format, stage, edit.swap[0], edit.swap[-1])
    elif edit.move and into:
        fixtures = format.move(stage, edit.move, into)
    elif edit.wildcard:
        fixtures = _with_wildcard(stage, edit.wildcard)
    else:
        wanted = set(edit.admit)
        late = [entrant_of(entry) for entry in outsiders(tx, drawn) if entry.id in wanted]
        if len(late) < len(wanted):
            raise NotNow(_("Only accepted entries that are not in this stage already can be added."), "admit")
        stage = structs.replace(stage, entrants=tuple(one for one in stage.entrants if one.id not in wanted))
        fixtures = format.admit(stage, late, into)
        stage = structs.replace(stage, entrants=(*stage.entrants, *late))

    if started := disturbed(drawn.fixtures, fixtures, drawn.facts):
        raise NotNow(_("That would change %(match)s, which has started.", match=fixture_name(started[0])))
    return Edited(drawn, structs.replace(stage, seatings=tuple(resolve(fixtures, drawn.facts).values())))


def _with_wildcard(stage: formats.Stage, pick: str) -> list[Fixture]:
    tie = wildcard_tie(stage)
    if tie is None or pick not in tie[2]:
        raise NotNow(_("That team is not among runners-up who are level for the wildcard."), "wildcard")
    final, side, _level = tie
    picked = final.with_slot(side, Wildcard(final.feeders, pick))
    return [picked if seating.fixture is final else seating.fixture for seating in stage.seatings]
