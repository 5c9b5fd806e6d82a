"""Drawing the next stage or round. The pairing itself is done outside any transaction."""

import asyncio
import secrets
from collections.abc import Sequence

from msgspec import Struct, structs
from sqlalchemy import delete, select

from engine import formats
from engine.formats import Entrant, Fixture, Format, make_format, qualifiers, resolve, seeded
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.draws import stages
from tourney.competition.draws.due import Due, due
from tourney.competition.draws.editing import adjusted
from tourney.competition.draws.field import accepted, entrant_of, passed_over
from tourney.competition.draws.schemas import DrawnRound, DrawView, NewDraw
from tourney.competition.draws.tables import Draw, LeftOut, TakenBack
from tourney.competition.draws.views import draw_view, fingerprint
from tourney.events.competitions import mark_drawn, set_format_options
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx, event_topic
from tourney.web.actor import Actor
from tourney.web.site import Site

_SMALL_FIELD = 200


class DrawTask(Struct, frozen=True):
    """All that a pairing depends on. It is published only if this is still what the database says."""

    stage_id: str
    round: int
    format: Format
    stage: formats.Stage
    left_out: LeftOut
    request: NewDraw
    version: int
    """The event's. While it stays, so does the rest."""


def prepare(tx: Tx, competition_id: str, request: NewDraw) -> DrawTask:
    competition = tx.find(Competition, competition_id)
    step = _to_draw(tx, competition)
    draw = stages.draw_of(tx, step.stage)
    if draw and (request.options or request.lot not in (None, draw.lot)):
        raise Impossible(
            _("The options and the lot are fixed by a stage's first draw. Leave them out."), "options"
        )
    options = {**step.stage.format_options, **request.options}
    format = make_format(step.stage.format, options)
    lot = draw.lot if draw else secrets.randbits(31) if request.lot is None else request.lot

    entrants, left_out = (draw.entrants, draw.left_out) if draw else ((), {})
    if step.stage.number == 1:
        named = {entry for pairing in request.pairings or () for entry in pairing}
        new = accepted(tx, competition, but={entrant.id for entrant in entrants})
        earlier = {entry: needs for entry, needs in left_out.items() if entry not in named}
        left_out = passed_over(tx, competition, new, earlier, request)
        entrants += seeded([entrant_of(entry) for entry in new if entry.id not in left_out], lot)
    elif request.paid_only or request.present_only:
        raise Impossible(_("A later stage takes those who qualified. Withdraw any who are not playing."))
    elif not draw:
        before = competition.stages[step.stage.number - 2]
        entrants = qualifiers(format_of(before), stages.load(tx, before))
    stage = structs.replace(stages.load(tx, step.stage), entrants=entrants, lot=lot)
    request = structs.replace(request, lot=lot)
    return DrawTask(step.stage.id, step.round, format, stage, left_out, request, _version(tx, competition))


def _version(tx: Tx, competition: Competition) -> int:
    [version] = tx.versions([event_topic(competition.event_id)]).values()
    return version


def _is_outdated(tx: Tx, competition: Competition, task: DrawTask) -> bool:
    if _version(tx, competition) == task.version:
        return False
    return structs.replace(prepare(tx, competition.id, task.request), version=task.version) != task


def pair(task: DrawTask) -> formats.Stage:
    """The stage with only the seats that this draw adds."""
    format, request = task.format, task.request
    facts = formats.Facts(out=task.stage.out, qualified=stages.qualified(task.stage.entrants))

    def seated(fixtures: Sequence[Fixture]) -> formats.Stage:
        return structs.replace(task.stage, seatings=tuple(resolve(fixtures, facts).values()))

    if request.pairings is None:
        added = seated(format.draw(task.stage))
    else:
        added = seated(format.pair_by_hand(task.stage, request.pairings))
    for adjustment in request.adjustments:
        added = seated(adjusted(format, added, adjustment))
    return added


async def propose(site: Site, competition_id: str, request: NewDraw) -> tuple[DrawTask, formats.Stage]:
    task = await site.db.read(prepare, competition_id, request)
    if len(task.stage.entrants) > _SMALL_FIELD and not task.format.bracket and request.pairings is None:
        return task, await site.workers.run("pairing", pair, task)
    return task, await asyncio.to_thread(pair, task)


def preview(tx: Tx, task: DrawTask, added: formats.Stage) -> DrawView:
    return draw_view(None, tx.find(Stage, task.stage_id), added, added.seatings)


def publish(tx: Tx, competition_id: str, task: DrawTask, added: formats.Stage, by: Actor) -> DrawView:
    competition = tx.lock(Competition, competition_id)
    is_as_seen = task.request.fingerprint in (None, fingerprint(added))
    if _is_outdated(tx, competition, task) or not is_as_seen:
        raise NotNow(
            _("The entries or results changed meanwhile, so nothing was drawn. Look again, then draw.")
        )
    stage = tx.find(Stage, task.stage_id)
    if task.request.options:
        set_format_options(tx, stage, task.request.options, by)
    draw = _add(tx, stage, added.lot, added.entrants, [seating.fixture for seating in added.seatings], by)
    draw.left_out = task.left_out
    _note(tx, by, Action.drew, stage, task.round)
    return draw_view(draw.id, stage, added, added.seatings)


def last_round(drawn: stages.Drawn) -> tuple[int, list[stages.MatchRow]]:
    """What the last draw added: the latest round, or from round 1 the whole stage."""
    number = max(fixture.round for fixture in drawn.fixtures) if drawn.format.by_round else 1
    return number, [row for row in drawn.rows.values() if row.fixture.round >= number]


def take_back(tx: Tx, competition_id: str, named: DrawnRound, by: Actor) -> None:
    competition = tx.lock(Competition, competition_id)
    latest = stages.drawn_stages(competition)[-1:]
    drawn = stages.read(tx, latest[0]) if latest else None
    if (
        not drawn
        or not drawn.draw
        or (drawn.stage.number, last_round(drawn)[0]) != (named.stage, named.round)
    ):
        raise NotNow(_("That is not the latest draw. It may have been taken back already."))
    going = last_round(drawn)[1]
    if any(row.has_started for row in going):
        raise NotNow(_("A match of this draw has started, so it cannot be taken back. Swap entries instead."))

    tx.execute(delete(TakenBack).where(TakenBack.competition_id == competition.id))
    tx.add(
        TakenBack(
            event_id=competition.event_id,
            competition_id=competition.id,
            stage_id=drawn.stage.id,
            round=named.round,
            lot=drawn.draw.lot,
            entrants=drawn.entrants,
            left_out=drawn.draw.left_out,
            fixtures=[row.fixture for row in going],
        )
    )
    staying = [fixture for fixture in drawn.fixtures if fixture.round < named.round]
    if not staying:
        tx.delete(drawn.draw)
        mark_drawn(tx, drawn.stage, False)
    lifecycle.redraw(tx, drawn.stage, staying, by)
    _note(tx, by, Action.took_back_draw, drawn.stage, named.round)


def taken_back(tx: Tx, competition: Competition) -> TakenBack | None:
    return tx.scalar(select(TakenBack).where(TakenBack.competition_id == competition.id))


def restore(tx: Tx, competition_id: str, by: Actor) -> None:
    competition = tx.lock(Competition, competition_id)
    saved = taken_back(tx, competition)
    if saved is None:
        raise NotNow(_("There is no draw to restore."))
    task = prepare(tx, competition_id, NewDraw())
    may_play = {*(entrant.id for entrant in task.stage.entrants), *task.stage.out}
    still_fits = (task.stage_id, task.round) == (saved.stage_id, saved.round)
    same_ranks = stages.qualified(saved.entrants) == stages.qualified(task.stage.entrants)
    if not still_fits or not same_ranks or any(entrant.id not in may_play for entrant in saved.entrants):
        raise NotNow(_("The entries have changed since that draw was taken back. Make a new draw."))
    stage = tx.find(Stage, saved.stage_id)
    _add(tx, stage, saved.lot, saved.entrants, saved.fixtures, by).left_out = saved.left_out
    _note(tx, by, Action.restored_draw, stage, task.round)


def _add(
    tx: Tx, stage: Stage, lot: int, entrants: tuple[Entrant, ...], fixtures: Sequence[Fixture], by: Actor
) -> Draw:
    draw = stages.draw_of(tx, stage) or Draw(
        event_id=stage.event_id, stage_id=stage.id, lot=lot, first_field=len(entrants)
    )
    draw.entrants = entrants
    mark_drawn(tx, stage, True)
    tx.insert(draw)
    lifecycle.redraw(tx, stage, fixtures, by, adding=True)
    tx.execute(delete(TakenBack).where(TakenBack.competition_id == stage.competition_id))
    return draw


def _to_draw(tx: Tx, competition: Competition) -> Due:
    step = due(tx, competition)
    if step.step == "play":
        raise NotNow(
            _("The draw is made, and some of its matches have no result yet. There is nothing to draw.")
        )
    if step.step == "playoff":
        raise formats.PlayoffNeeded(list(step.level))
    if step.step == "complete":
        raise NotNow(_("%(name)s is complete. There is nothing more to draw.", name=competition.name))
    return step


def _note(tx: Tx, by: Actor, action: Action, stage: Stage, round: int) -> None:
    note(tx, stage.event_id, by, action, competition=stage.competition.name, stage=stage.number, round=round)
