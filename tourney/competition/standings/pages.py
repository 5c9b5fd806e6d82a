"""The public table, and the organizer's, where a play-off or a lot is recorded."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from litestar import get, post
from litestar.params import FromPath
from msgspec.structs import replace

from engine.refusals import Impossible
from engine.words import _
from tourney.access.guards import anyone, organizers
from tourney.competition.brackets.pages import stage_label
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import NewPlayoff
from tourney.competition.draws.stages import drawn_stages
from tourney.competition.standings import playoffs, service
from tourney.competition.standings.categories import by_category
from tourney.competition.standings.schemas import StageStandingsView, StandingView
from tourney.events.frames import manage_frame, public_frame
from tourney.events.stages import format_of
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.page import Frame, Link, Page
from tourney.web.responses import Reply
from tourney.web.serving.middleware import allow_framing
from tourney.web.shapes import Ordinal
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, cached, rendered

MOST_PLAY_OFFS_OFFERED = 12


def _page(
    tx: Tx, competition: Competition, frame: Frame, number: int | None, as_of: int | None, *, manages: bool
) -> Page:
    """A stage with a table shows it. Brackets, and a finished chain of stages, show the overall places."""
    route = "manage_standings_page" if manages else "standings_page"
    drawn, now = drawn_stages(competition), due(tx, competition)
    is_over, is_chain = now.step == "complete", len(drawn) > 1
    stage = service.numbered(competition, number) if number else None
    has_overall = is_chain and (is_over or format_of(drawn[-1]).bracket)
    if drawn and not stage and (as_of or not has_overall):
        stage = drawn[-1]
    tables = service.stage_standings(tx, stage, as_of) if stage else None
    overall = service.overall(tx, competition) if is_over or not stage else []
    views = [Link(_("Overall"), url(route, competition.id), stage is None)] if has_overall else []
    for one in drawn:
        views.append(Link(stage_label(one), url(route, competition.id, stage=one.number), one is stage))
    return Page(
        "competition/standings/standings.html",
        frame,
        route=route,
        lines=_lines,
        views=views if is_chain else [],
        is_bracket=stage is None or format_of(stage).bracket,
        is_over=is_over,
        tables=tables,
        overall=overall,
        podium=service.on_podium(overall) if is_over and as_of is None else [],
        as_of=as_of,
        at_the_cut=now.level,
        manages=manages,
        categories=by_category(tx, competition) if as_of is None else [],
        level=_level(tables, now.level)
        if manages and tables and as_of is None and (now.step == "playoff" or is_over)
        else [],
    )


def _lines(
    rows: Sequence[StandingView], above_line: int | None
) -> tuple[list[str], list[tuple[StandingView, bool]]]:
    """Each row's rank apart from the rest of it, since one result moves many ranks and changes few rows."""
    sharing = Counter(row.rank for row in rows)
    ranks = [f"{row.rank}=" if sharing[row.rank] > 1 else str(row.rank) for row in rows]
    return ranks, [(replace(row, rank=0), number < (above_line or 0)) for number, row in enumerate(rows)]


def _level(
    tables: StageStandingsView, at_the_cut: tuple[str, ...]
) -> list[tuple[list[StandingView], dict[str, str]]]:
    """Entries that share a rank, those who hold up the next stage first. A bracket's share by design."""
    runs = [
        [row for row in run if row.status == "accepted"]
        for group in tables.groups
        for _rank, run in groupby(group.rows, lambda row: row.rank)
    ]
    level = [
        run for run in runs if len(run) > 1 and ("points" in tables.columns or run[0].entry in at_the_cut)
    ]
    level.sort(key=lambda run: run[0].entry not in at_the_cut)
    return [(run, {row.entry: row.name for row in run}) for run in level[:MOST_PLAY_OFFS_OFFERED]]


@get("/c/{competition_id:str}/standings", guards=[anyone])
@cached
def standings_page(
    tx: Tx, competition_id: FromPath[str], stage: Ordinal = None, round: Ordinal = None
) -> Page:
    competition = tx.find(Competition, competition_id)
    frame = public_frame(competition.event, competition, "standings", live=True)
    return _page(tx, competition, frame, stage, round, manages=False)


@get("/c/{competition_id:str}/standings/embed", guards=[anyone])
async def embedded_standings_page(
    competition_id: FromPath[str], visit: CurrentVisit, stage: Ordinal = None
) -> Reply:
    def build(tx: Tx) -> Page:
        competition = tx.find(Competition, competition_id)
        frame = public_frame(competition.event, competition, "standings", live=True)
        return _page(tx, competition, frame, stage, None, manages=False).embedded()

    return allow_framing(await visit.render_cached(build))


@get("/manage/competitions/{competition_id:str}/standings", guards=[organizers])
@rendered
def manage_standings_page(
    tx: Tx, competition_id: FromPath[str], visit: CurrentVisit, stage: Ordinal = None, round: Ordinal = None
) -> Page:
    competition = tx.find(Competition, competition_id)
    frame = manage_frame(competition.event, competition, visit.actor, "draw", live=True)
    return _page(tx, competition, frame, stage, round, manages=True)


@post("/manage/competitions/{competition_id:str}/play-offs/{form:str}", guards=[organizers])
async def record_playoff_form(
    competition_id: FromPath[str], form: FromPath[str], visit: CurrentVisit
) -> Reply:
    """`form` only tells a page's forms apart, so that what was typed goes back to the right one."""
    playoff = visit.form(NewPlayoff)
    if len(set(playoff.entries)) < len(playoff.entries):
        raise Impossible(_("An entry is given two places. Name each one once."))
    await visit.db.write(playoffs.record, competition_id, playoff, visit.actor)
    return visit.redirect_back(
        _("The lot is drawn and recorded.") if playoff.by_lot else _("The play-off is recorded.")
    )
