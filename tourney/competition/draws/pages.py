"""The organizer's page for a draw: preview it, publish it, change it, take it back."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath
from msgspec import Meta, structs

from engine import formats
from engine.formats import Format, Seating, fixture_name
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.guards import organizers
from tourney.competition.brackets.display import Focus, display
from tourney.competition.brackets.pages import DrawQuery, as_fields, as_it_stands, chosen_stage, stage_links
from tourney.competition.draws import drawing, editing, planning, stages
from tourney.competition.draws.due import due, level_for_wildcard
from tourney.competition.draws.field import accepted, names_in, unpaid
from tourney.competition.draws.schemas import (
    Adjustments,
    Count,
    DrawChange,
    DrawnRound,
    Lot,
    NewDraw,
    PlanView,
)
from tourney.competition.draws.views import fingerprint
from tourney.entries.schemas import MOST_ENTRIES
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.shapes import Input, Line
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, Visit, rendered

_MOST_BY_HAND = 400


class Choosing(DrawQuery):
    """The choices behind a preview."""

    lot: Lot | None = None
    plan: Count | None = None
    paid_only: bool = False
    present_only: bool = False
    adjustments: Adjustments = []


class ByHand(Input):
    pairs: Annotated[list[Annotated[list[Line], Meta(max_length=2)]], Meta(max_length=MOST_ENTRIES)] = []


@get("/manage/competitions/{competition_id:str}/draw", guards=[organizers])
async def draw_page(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    choosing = visit.query(Choosing)
    step = await visit.db.read(lambda tx: due(tx, tx.find(Competition, competition_id)).step)
    if step != "draw":
        return await visit.render(_published, competition_id, choosing, visit)
    try:
        request, plans = await visit.db.read(_chosen, competition_id, choosing)
        task, added = await drawing.propose(visit.site, competition_id, request)
    except (Impossible, NotNow) as obstacle:
        return await visit.render(_blocked, competition_id, choosing, visit.actor, obstacle.message)
    return await visit.render(_preview, competition_id, choosing, visit, task, added, plans)


@post("/manage/competitions/{competition_id:str}/draw", guards=[organizers])
async def publish_draw_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await _publish(visit, competition_id, visit.form(NewDraw))


@post("/manage/competitions/{competition_id:str}/draw/by-hand", guards=[organizers])
async def pair_by_hand_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    typed, request = visit.form(ByHand), visit.form(NewDraw)
    ids = {label: id for id, label in (await visit.db.read(_labels, competition_id)).items()}
    for row, pair in enumerate(typed.pairs):
        for side, name in enumerate(pair):
            if name and name not in ids:
                raise Impossible(
                    _("No entry is called “%(name)s”. Pick one from the list.", name=name),
                    f"pairs.{row}.{side}",
                )
    pairings = [[ids.get(name) for name in pair] for pair in typed.pairs if any(pair)]
    return await _publish(visit, competition_id, structs.replace(request, pairings=pairings, adjustments=[]))


@post("/manage/competitions/{competition_id:str}/draw/take-back", guards=[organizers])
async def take_back_draw_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(drawing.take_back, competition_id, visit.form(DrawnRound), visit.actor)
    return visit.redirect(url("draw_page", competition_id), _("The draw is taken back."))


@post("/manage/competitions/{competition_id:str}/draw/restore", guards=[organizers])
async def restore_draw_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(drawing.restore, competition_id, visit.actor)
    return visit.redirect(url("draw_page", competition_id), _("The draw is restored."))


@get("/manage/competitions/{competition_id:str}/draw/change", guards=[organizers])
@rendered
def change_draw_page(tx: Tx, competition_id: FromPath[str], visit: CurrentVisit) -> Page:
    competition, change = tx.find(Competition, competition_id), visit.query(DrawChange)
    try:
        changed = editing.preview(tx, competition_id, change)
    except (Impossible, NotNow) as obstacle:
        return _page(competition, visit.actor, "change", obstacle=obstacle.message)
    touched = {seating.fixture.key for seating in changed.touched}
    match_ids = {key: row.id for key, row in changed.drawn.rows.items() if key not in touched}
    team = next(iter([*change.swap, *change.admit]), change.move or change.wildcard)
    return _page(
        competition,
        visit.actor,
        "change",
        obstacle=None,
        fields=as_fields(structs.replace(change, fingerprint=fingerprint(changed.stage))),
        changed=[fixture_name(seating.fixture) for seating in changed.touched if seating.is_match],
        more=sum(seating.is_match for seating in changed.stage.seatings)
        - sum(s.is_match for s in changed.drawn.now().seatings),
        shown=display(tx, changed.drawn.stage, changed.stage.seatings, Focus(team), match_ids),
    )


@post("/manage/competitions/{competition_id:str}/draw/change", guards=[organizers])
async def change_draw_form(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    await visit.db.write(editing.apply, competition_id, visit.form(DrawChange), visit.actor)
    return visit.redirect(url("draw_page", competition_id), _("The draw is changed."))


async def _publish(visit: Visit, competition_id: str, request: NewDraw) -> Reply:
    task, added = await drawing.propose(visit.site, competition_id, request)
    await visit.db.write(drawing.publish, competition_id, task, added, visit.actor)
    if visit.text("print"):
        return visit.redirect(url("start.pdf", competition_id))
    return visit.redirect(url("draw_page", competition_id), _("The draw is published."))


def _labels(tx: Tx, competition_id: str) -> dict[str, str]:
    """Names to type, made distinct where two entries share one."""
    labels: dict[str, str] = {}
    taken = set()
    for number, (id, name) in enumerate(names_in(tx, competition_id).items(), 1):
        labels[id] = f"{name} ({number})" if name in taken else name
        taken.add(name)
    return labels


def _chosen(tx: Tx, competition_id: str, choosing: Choosing) -> tuple[NewDraw, list[PlanView]]:
    competition = tx.find(Competition, competition_id)
    stage = due(tx, competition).stage
    request = NewDraw(
        paid_only=choosing.paid_only, present_only=choosing.present_only, adjustments=choosing.adjustments
    )
    if stage.drawn_at:
        return request, []
    # The page's first lot stays the same from one visit to the next, but cannot be foreseen.
    first = int.from_bytes(hashlib.sha256((competition.event.secret + stage.id).encode()).digest()[:3])
    request.lot = first if choosing.lot is None else choosing.lot
    task = drawing.prepare(tx, competition_id, request)
    plans = planning.plans(stage, task.format.field(task.stage))
    if choosing.plan and plans:
        plan = plans[min(choosing.plan, len(plans)) - 1]
    elif plans and stage.format_options.keys().isdisjoint(plans[0].options):
        # The stage's set-up names no plan.
        plan = next(plan for plan in plans if plan.recommended)
    else:
        return request, plans
    request.options = {} if plan.current else dict(plan.options)
    return request, [structs.replace(one, current=one is plan) for one in plans]


def _page(competition: Competition, actor: Actor, template: str, /, **shown: object) -> Page:
    frame = manage_frame(competition.event, competition, actor, "draw", live=template != "change")
    return Page(f"competition/draws/{template}.html", frame, (), **shown)


def _blocked(tx: Tx, competition_id: str, choosing: Choosing, actor: Actor, obstacle: str) -> Page:
    return _page(tx.find(Competition, competition_id), actor, "blocked", obstacle=obstacle, choosing=choosing)


def _preview(
    tx: Tx,
    competition_id: str,
    choosing: Choosing,
    visit: Visit,
    task: drawing.DrawTask,
    added: formats.Stage,
    plans: list[PlanView],
) -> Page:
    competition = tx.find(Competition, competition_id)
    stage = next(stage for stage in competition.stages if stage.id == task.stage_id)
    seatings, labels = added.seatings, _labels(tx, competition_id)
    field = accepted(tx, competition) if (stage.number, task.round) == (1, 1) else []
    owing = unpaid(tx, competition) if field else set()
    moved = [one.move or one.swap[0] for one in choosing.adjustments]
    can_pair = task.format.by_round and len(seatings) <= _MOST_BY_HAND
    return _page(
        competition,
        visit.actor,
        "preview",
        stage=stage,
        task=task,
        format=_(task.format.label),
        choosing=choosing,
        plans=plans,
        minutes_in_words=planning.minutes_in_words,
        matches=sum(seating.is_match for seating in seatings),
        playing=len(added.still_in),
        unpaid=[entry.name for entry in field if entry.id in owing],
        missing=[entry.name for entry in field if not entry.checked_in_at]
        if any(e.checked_in_at for e in field)
        else [],
        fingerprint=fingerprint(added),
        request_fields=as_fields(task.request),
        query_fields=as_fields(choosing),
        **_adjustable(task.format, seatings, labels),
        next_lot=(task.stage.lot * 48271 + 1) % (2**31 - 1),
        by_lot=not stage.drawn_at and sum(entrant.seed is None for entrant in task.stage.entrants) > 1,
        taken_back=drawing.taken_back(tx, competition),
        labels=labels,
        pairs=[
            [labels.get(entry or "", "") for entry in seating.entries] for seating in seatings if can_pair
        ],
        shown=display(
            tx, stage, seatings, Focus(moved[-1] if moved else None, choosing.round, choosing.part), {}
        ),
    )


def _adjustable(format: Format, seatings: Sequence[Seating], labels: Mapping[str, str]) -> dict[str, object]:
    """The entries that the forms offer to swap or move, and the heats that have a free seat."""
    waiting = [seating for seating in seatings if seating.state in ("ready", "waiting")]
    rounds = {seating.fixture.round for seating in waiting} if format.by_round else set()
    resting = [seating for seating in seatings if seating.state == "bye" and seating.fixture.round in rounds]
    entries = {entry: labels[entry] for seating in waiting + resting for entry in seating.entries if entry}
    roomy = [one.fixture for one in waiting if format.bracket and len(one.entries) < format.sides]
    return {
        "unplayed": dict(sorted(entries.items(), key=lambda pair: pair[1])),
        "roomy": {fixture.key: fixture_name(fixture) for fixture in roomy if fixture.kind != "final"},
    }


def _published(tx: Tx, competition_id: str, looking: DrawQuery, visit: Visit) -> Page:
    competition = tx.find(Competition, competition_id)
    step, latest = due(tx, competition), stages.read(tx, stages.drawn_stage(competition))
    stage = chosen_stage(competition, looking) or latest.stage
    seated = latest.now()
    final, side, level = level_for_wildcard(seated) or (None, 0, [])
    labels = _labels(tx, competition_id)
    number, last = drawing.last_round(latest)
    late = editing.outsiders(tx, latest) if step.step == "play" and latest.format.takes_late_entries else []
    return _page(
        competition,
        visit.actor,
        "published",
        step=step,
        latest=latest.stage,
        looking=looking,
        stage_links=stage_links(competition, stage, looking),
        shown=as_it_stands(tx, stage, looking),
        labels=labels,
        **_adjustable(latest.format, seated.seatings, labels),
        late={entry.id: labels[entry.id] for entry in late},
        wildcard=level if final and latest.rows[final.key].entries[side] is None else [],
        take_back=None if any(row.has_started for row in last) else number,
    )
