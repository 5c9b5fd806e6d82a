"""The public bracket, and its picture."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from litestar import get
from litestar.params import FromPath
from msgspec import Struct, structs, to_builtins
from sqlalchemy import func, select

from engine.words import _
from tourney.access.guards import anyone
from tourney.competition.brackets.display import Display, Focus, display, present_round, shared_focus
from tourney.competition.brackets.picture import Picture
from tourney.competition.draws import stages
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import Count
from tourney.competition.standings.service import PODIUM, on_podium, overall
from tourney.entries.registration import registration_of
from tourney.entries.search import MOST_FOUND, find_entries
from tourney.entries.tables import UNPLACED, Entry
from tourney.events.frames import public_frame
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.floor.forecasts.expected import expected_starts
from tourney.storage.memo import LIFETIME, Pieces
from tourney.storage.transaction import Tx, entry_topic, event_topic, play_topic
from tourney.web.page import Frame, Link, Page
from tourney.web.responses import Reply
from tourney.web.serving.middleware import allow_framing
from tourney.web.shapes import Line
from tourney.web.templates import environment, when
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit


class DrawQuery(Struct, omit_defaults=True):
    """The query of a page that shows a draw."""

    stage: Count | None = None
    round: Count | None = None
    part: Count | None = None
    team: Line | None = None
    q: Line | None = None

    @property
    def focus(self) -> Focus:
        return Focus(self.team, self.round, self.part)

    def but(self, **changes: object) -> str:
        return "?" + urlencode(as_fields(structs.replace(self, **changes)))


def as_fields(shape: Struct) -> list[tuple[str, str]]:
    """What a link or a form must send for this shape to be read back."""

    def fields(name: str, value: object) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from fields(f"{name}.{key}" if name else str(key), inner)
        elif value is not None:
            yield name, str(value).lower() if isinstance(value, bool) else str(value)

    return list(fields("", to_builtins(shape)))


@get("/c/{competition_id:str}", guards=[anyone])
async def bracket_page(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    return await visit.render_cached(_bracket, competition_id, visit.query(DrawQuery))


@get("/c/{competition_id:str}/embed", guards=[anyone])
async def embedded_bracket_page(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    looking = visit.query(DrawQuery)
    return allow_framing(
        await visit.render_cached(lambda tx: _bracket(tx, competition_id, looking).embedded())
    )


@get("/c/{competition_id:str}/bracket.svg", guards=[anyone])
async def bracket_picture(competition_id: FromPath[str], visit: CurrentVisit) -> Reply:
    reply = await visit.render_cached(_picture, competition_id, visit.query(DrawQuery))
    reply.media_type = "image/svg+xml"
    return reply


def chosen_stage(competition: Competition, looking: DrawQuery) -> Stage | None:
    drawn = stages.drawn_stages(competition)
    return drawn[min(looking.stage or len(drawn), len(drawn)) - 1] if drawn else None


def stage_label(stage: Stage) -> str:
    return _("Stage %(number)s: %(format)s", number=stage.number, format=_(format_of(stage).label))


def stage_links(competition: Competition, shown: Stage | None, looking: DrawQuery) -> list[Link]:
    drawn = stages.drawn_stages(competition)
    return [
        Link(stage_label(stage), looking.but(stage=stage.number, round=None, part=None), stage is shown)
        for stage in drawn
        if len(drawn) > 1
    ]


def as_it_stands(tx: Tx, stage: Stage, looking: DrawQuery) -> Display:
    played, match_ids = stages.with_match_ids(tx, stage)
    return display(tx, stage, played.seatings, looking.focus, match_ids)


def _bracket(tx: Tx, competition_id: str, looking: DrawQuery) -> Page:
    competition = tx.find(Competition, competition_id)
    event, stage = competition.event, chosen_stage(competition, looking)
    found = _found(tx, competition, looking)
    team = found[0] if len(found) == 1 else None
    looking = structs.replace(looking, team=team.id if team else None, q=None if team else looking.q)
    shown, drawing, alike = _drawing(tx, stage, looking) if stage else (None, "", None)
    is_complete = stage is not None and due(tx, competition).step == "complete"
    accepted = select(func.count()).where(Entry.competition_id == competition.id, Entry.status == "accepted")
    return Page(
        "competition/brackets/public.html",
        replace(public_frame(event, competition, "draw"), wide=stage is not None, alike=alike),
        follows=[*_topics(event.id, shown), *([entry_topic(team.id)] if team else [])],
        shown=shown,
        stage_links=stage_links(competition, stage, looking),
        looking=looking,
        team=team,
        found=found[:MOST_FOUND],
        has_more=len(found) > MOST_FOUND,
        entered=None if stage else tx.scalar(accepted),
        is_open=stage is None and registration_of(tx, competition).is_open,
        podium=_podium(tx, competition) if is_complete else [],
        drawing=drawing,
    )


def _drawing(tx: Tx, stage: Stage, looking: DrawQuery) -> tuple[Display, str, str | None]:
    """With the address at which anyone sees the same, if this one only adds a team's marks."""
    shared = shared_focus(stage, stages.load(tx, stage).seatings, looking.focus)
    asked = (stage.id, shared)
    shown, drawing = _drawings(tx, {asked: (event_topic(stage.event_id), play_topic(stage.event_id))})[asked]
    query = looking.but(team=None, part=shown.part if shown.part > 1 else None).rstrip("?")
    alike = url("bracket_page", stage.competition_id) + query if looking.team != shared.team else None
    return replace(shown, team=looking.team), drawing, alike


def _draw(tx: Tx, wanted: list[tuple[str, Focus]]) -> dict[tuple[str, Focus], tuple[Display, str]]:
    [(stage_id, focus)] = wanted
    stage = tx.find(Stage, stage_id)
    event, (played, match_ids) = stage.competition.event, stages.with_match_ids(tx, stage)
    shown, starts = display(tx, stage, played.seatings, focus, match_ids), expected_starts(tx, event)
    expected = {
        card.id: when(starts[card.id], tx.now, event.timezone)
        for card in shown.cards.values()
        if card.id in starts
    }
    parts: Any = environment().get_template("competition/brackets/parts.html").module
    return {(stage_id, focus): (shown, parts.boxes(shown, expected))}


_drawings = Pieces(_draw, most=64, lifetime=LIFETIME)


def _found(tx: Tx, competition: Competition, looking: DrawQuery) -> list[Entry]:
    if looking.q or not looking.team:
        return find_entries(tx, competition, looking.q or "")
    public = (Entry.competition_id == competition.id, Entry.is_public, Entry.status.not_in(UNPLACED))
    return list(tx.scalars(select(Entry).where(*public, Entry.id == looking.team)))


def _topics(event_id: str, shown: Display | None) -> list[str]:
    """Strokes matter only while a match on show is being played. Its start is news of the event."""
    is_live = shown and any(card.status == "playing" for card in shown.cards.values())
    return [event_topic(event_id), play_topic(event_id)] if is_live else [event_topic(event_id)]


def _podium(tx: Tx, competition: Competition) -> list[tuple[int, str]]:
    top = on_podium(overall(tx, competition))
    # Many may share third place, and the line has room for few.
    shown = [row for row in top if len(top) <= PODIUM + 1 or row.rank < top[PODIUM + 1].rank]
    return [(row.rank, row.name) for row in shown]


def _picture(tx: Tx, competition_id: str, looking: DrawQuery) -> Page:
    competition = tx.find(Competition, competition_id)
    shown = Display()
    if stage := chosen_stage(competition, looking):
        played, match_ids = stages.with_match_ids(tx, stage)
        seatings, focus = played.seatings, looking.focus
        present = present_round(seatings)
        if not format_of(stage).bracket:
            focus = replace(focus, round=focus.round or present)
        elif not (looking.part or looking.team):
            focus = replace(focus, since=present)
        shown = display(tx, stage, seatings, focus, match_ids)
    return Page(
        "competition/brackets/picture.svg",
        Frame(competition.name, competition.event.name),
        follows=_topics(competition.event_id, shown),
        shown=shown,
        picture=Picture.of(shown),
    )
