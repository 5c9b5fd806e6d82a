"""A stage as pages and pictures show it: a bracket, or rounds of cards. A large one comes in parts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from markupsafe import Markup
from sqlalchemy import select

from engine.formats import Fixture, Place, Seating, fixture_name, group_name, round_name, slot_name
from engine.words import _
from tourney.competition.brackets import geometry
from tourney.competition.matches.cards import MatchCard, SideCard, cards_by_id, stage_colour
from tourney.competition.matches.tables import status_of
from tourney.entries.tables import Entry
from tourney.events.stages import format_of
from tourney.events.tables import Stage
from tourney.storage.transaction import Tx
from tourney.web.urls import url

MOST_IN_A_COLUMN = 32
MOST_CARDS = 96


@dataclass(frozen=True)
class Focus:
    """What the reader asked for. With no `round` or `part`, the team's or the present one is shown."""

    team: str | None = None
    round: int | None = None
    part: int | None = None
    since: int = 0
    """A large bracket may drop its rounds before this one."""


@dataclass
class Display:
    bands: list[geometry.Band] = field(default_factory=list)
    lists: dict[str, list[Fixture]] = field(default_factory=dict)
    """By heading, where the stage is not a bracket."""
    cards: dict[str, MatchCard] = field(default_factory=dict)
    rounds: Sequence[int] = ()
    """Those to choose from, when they are too many to show at once."""
    round: int | None = None
    parts: int = 1
    part: int = 1
    team: str | None = None
    blank: set[str] = field(default_factory=set)
    """Fixtures that only byes lead to. They keep their space, but are not drawn."""

    @property
    def fixtures(self) -> list[Fixture]:
        boxed = [box.fixture for band in self.bands for column in band.columns for box in column.boxes]
        return boxed or [fixture for fixtures in self.lists.values() for fixture in fixtures]

    @staticmethod
    def heading(column: geometry.RoundColumn) -> str:
        return round_name(column.boxes[0].fixture)

    @property
    def is_wide(self) -> bool:
        return any(len(band.columns) > 3 for band in self.bands)

    def title(self, fixture: Fixture) -> str:
        """Its name under a heading that gives its round."""
        if self.cards[fixture.key].status == "bye" and fixture.kind != "qualifier":
            return group_name(fixture.group) if fixture.group else _("No match")
        if fixture.kind == "heat":
            return _("Heat %(number)s", number=fixture.number)
        if fixture.kind not in ("match", "last"):
            return fixture_name(fixture)
        if fixture.group:
            return _("%(group)s, match %(number)s", group=group_name(fixture.group), number=fixture.number)
        return _("Match %(number)s", number=fixture.number)

    def came_along(self, connector: geometry.Connector) -> str | None:
        """The entry whose path this is."""
        seated = self.cards[connector.key].sides[connector.side].entry
        return seated if any(side.entry == seated for side in self.cards[connector.feeder].sides) else None

    def paths(self, column: geometry.RoundColumn) -> list[tuple[str | None, str]]:
        """Its connectors in SVG, each with the entry that came along it."""
        return [
            (self.came_along(line), f"M0 {line.start:.2f}H{line.turn:.2f}V{line.end:.2f}H1")
            for line in column.connectors
            if self.is_drawn(line.feeder)
        ]

    def marked(self, drawing: str) -> Markup:
        """One drawing serves every team, which is marked in it afterwards."""
        own = f'data-entry="{self.team}" class="'
        return Markup(str(drawing).replace(own, f"{own}marked "))

    def first_of(self, column: geometry.RoundColumn) -> str | None:
        return next((box.fixture.key for box in column.boxes if self.is_drawn(box.fixture.key)), None)

    def is_drawn(self, key: str) -> bool:
        return key not in self.blank


def display(
    tx: Tx, stage: Stage, seatings: Sequence[Seating], focus: Focus, match_ids: Mapping[str, str]
) -> Display:
    """Fixtures that `match_ids` names are shown as they are being played, and the rest as they are drawn."""
    shown = _bracket(seatings, focus) if format_of(stage).bracket else _rounds(seatings, focus)
    shown.team = focus.team
    shown.blank = {s.fixture.key for s in seatings if len(s.byes) == len(s.entries)}
    by_key = {seating.fixture.key: seating for seating in seatings}
    keys = [fixture.key for fixture in shown.fixtures]
    stored = [
        match_ids[key] for key in keys if key in match_ids and by_key[key].state not in ("bye", "waiting")
    ]
    shown.cards = {card.key: card for card in cards_by_id(tx, stage.event_id, stored)}

    plain = [by_key[key] for key in keys if key not in shown.cards]
    seated = {entry for seating in plain for entry in seating.entries if entry}
    names = dict(tx.execute(select(Entry.id, Entry.name).where(Entry.id.in_(seated))).all()) if seated else {}
    for seating in plain:
        key = seating.fixture.key
        shown.cards[key] = _card(
            stage, seating, by_key, names, match_ids.get(key, "") if seating.is_match else ""
        )
    return shown


def shared_focus(stage: Stage, seatings: Sequence[Seating], focus: Focus) -> Focus:
    """What a team is shown, put as anyone else could ask for it."""
    if format_of(stage).bracket:
        return Focus(part=_part([seating.fixture for seating in seatings], seatings, focus)[0])
    return focus if len(seatings) > MOST_CARDS and not focus.round else replace(focus, team=None)


def _part(fixtures: Sequence[Fixture], seatings: Sequence[Seating], focus: Focus) -> tuple[int, int]:
    """The part to show, and how many there are."""
    parts = geometry.count_parts(fixtures, MOST_IN_A_COLUMN)
    own = next((s.fixture.key for s in seatings if focus.team and focus.team in s.entries), "")
    return min(focus.part or 1 + geometry.part_holding(fixtures, own, parts), parts), parts


def _bracket(seatings: Sequence[Seating], focus: Focus) -> Display:
    fixtures = [seating.fixture for seating in seatings]
    for number in range(2, focus.since + 1):
        if geometry.count_parts(fixtures, MOST_IN_A_COLUMN // 4) > 1:
            fixtures = [fixture for fixture in fixtures if fixture.round >= number]
    part, parts = _part(fixtures, seatings, focus)
    return Display(bands=geometry.lay_out(fixtures, part - 1, parts), parts=parts, part=part)


def _rounds(seatings: Sequence[Seating], focus: Focus) -> Display:
    shown = Display()
    numbers = sorted({seating.fixture.round for seating in seatings})
    if focus.round or len(seatings) > MOST_CARDS:
        shown.rounds = numbers
        if focus.team and not focus.round:
            seatings = [seating for seating in seatings if focus.team in seating.entries]
        else:
            shown.round = focus.round if focus.round in numbers else present_round(seatings)
            seatings = [seating for seating in seatings if seating.fixture.round == shown.round]
        shown.parts = max(1, ceil(len(seatings) / MOST_CARDS))
        shown.part = min(focus.part or 1, shown.parts)
        seatings = seatings[(shown.part - 1) * MOST_CARDS : shown.part * MOST_CARDS]
    present = present_round(seatings)
    lists = defaultdict(list)
    # The round in play comes first, then those to come, and then the past from the latest back.
    for seating in sorted(
        seatings, key=lambda s: (s.fixture.round < present, abs(s.fixture.round - present))
    ):
        lists[round_name(seating.fixture)].append(seating.fixture)
    shown.lists = dict(lists)
    return shown


def present_round(seatings: Sequence[Seating]) -> int:
    last = max((seating.fixture.round for seating in seatings), default=1)
    return min((seating.fixture.round for seating in seatings if seating.is_open), default=last)


def _card(
    stage: Stage, seating: Seating, seatings: Mapping[str, Seating], names: Mapping[str, str], match_id: str
) -> MatchCard:
    fixture = seating.fixture
    sides = [
        SideCard(
            number=side,
            entry=entry,
            name=names[entry]
            if entry
            else _along_a_line(seating, side, seatings) or _awaited(seating, side, seatings),
            players=[],
            colour=stage_colour(stage, side) if seating.is_match else None,
            score="",
            place=None,
            won=False,
            absent=side in seating.absent,
        )
        for side, entry in enumerate(seating.entries)
    ]
    return MatchCard(
        id=match_id,
        url=match_id and url("match_page" if stage.tie is None else "tie_page", match_id),
        key=fixture.key,
        title=fixture_name(fixture),
        competition=stage.competition.name,
        stage=stage.number,
        round=fixture.round,
        status=status_of(seating),
        says=_("Finished") if seating.result else _("Live") if seating.has_started else "",
        table=None,
        ends_at=None,
        time_left=None,
        played_for="",
        sides=sides,
    )


def _along_a_line(seating: Seating, side: int, seatings: Mapping[str, Seating]) -> str | None:
    """Where a connector shows the round, the match's number is enough, and fits."""
    slot = seating.fixture.slots[side]
    if not isinstance(slot, Place) or side in (*seating.byes, *seating.absent):
        return None
    feeder = seatings[slot.fixture]
    is_beside = feeder.is_match and feeder.fixture.section == seating.fixture.section
    if is_beside and slot.place == 1 and feeder.fixture.kind in ("match", "last"):
        return _("Winner of match %(number)s", number=feeder.fixture.number)
    return None


def _awaited(seating: Seating, side: int, seatings: Mapping[str, Seating]) -> str:
    """Who an empty seat waits for, looking through byes to the match that will really fill it."""
    if side in seating.byes or side in seating.absent:
        return _("Bye") if side in seating.byes else _("Nobody")
    slot = seating.fixture.slots[side]
    feeders = {key: seatings[key].fixture for key in seating.fixture.feeders}
    if isinstance(slot, Place) and (bye := seatings[slot.fixture]).state == "bye":
        return _awaited(bye, next(one for one in range(len(bye.entries)) if one not in bye.byes), seatings)
    return slot_name(slot, feeders)
