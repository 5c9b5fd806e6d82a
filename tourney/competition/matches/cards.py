"""A match as people see it, on any page or sheet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from msgspec import Struct
from sqlalchemy import select

from engine.formats import Fixture, slot_name
from engine.match import Result
from engine.rules import RULE_SETS
from engine.words import _
from tourney.competition.matches.queries import WITH_ENTRIES, player_names, round_bell
from tourney.competition.matches.tables import Match, Side, Status
from tourney.competition.matches.titles import status_in_words, title_of
from tourney.entries.names import names_its_players
from tourney.events.colours import Colour, chooses_colours, colour
from tourney.events.tables import Stage
from tourney.storage.memo import Pieces
from tourney.storage.transaction import Tx, batches, details_topic, match_topic
from tourney.web.templates import epoch_ms
from tourney.web.urls import url

_IN_ONE_QUERY = 500
_MOST_KEPT = 8000


class SideCard(Struct, frozen=True, kw_only=True):
    number: int
    entry: str | None
    name: str
    """The entry's, or where it will come from, such as "Winner of Heat 3"."""
    players: list[str]
    colour: Colour | None
    """None where colours change from board to board."""
    score: str
    place: int | None
    won: bool
    """It won, or took a place that goes on."""
    absent: bool

    @property
    def names_its_players(self) -> bool:
        return names_its_players(self.name, self.players)


class MatchCard(Struct, frozen=True, kw_only=True):
    id: str
    url: str
    key: str
    title: str
    competition: str
    stage: int
    round: int
    status: Status
    says: str
    """Its status or its ending, in words."""
    table: int | None
    ends_at: int | None
    """While the clock runs, when it will reach zero, in milliseconds since 1970."""
    time_left: int | None
    """While the clock is stopped, the milliseconds on it."""
    played_for: str
    """How long a finished match was on the clock, such as "11:18"."""
    sides: list[SideCard]


def card(tx: Tx, match: Match) -> MatchCard:
    return cards(tx, [match])[0]


def cards_by_id(tx: Tx, event_id: str, ids: Iterable[str]) -> list[MatchCard]:
    """For pages that many watch. Only the cards of matches that have changed are read again."""
    topics = {id: (details_topic(event_id), match_topic(id)) for id in ids}
    found = _kept(tx, topics)
    return [found[id] for id in topics if id in found]


def _read(tx: Tx, ids: list[str]) -> dict[str, MatchCard]:
    query = select(Match).options(*WITH_ENTRIES)
    matches = [match for batch in batches(ids) for match in tx.scalars(query.where(Match.id.in_(batch)))]
    return {one.id: one for one in cards(tx, matches)}


_kept = Pieces(_read, _MOST_KEPT)


def cards(tx: Tx, matches: Sequence[Match]) -> list[MatchCard]:
    """Load many matches with `queries.WITH_ENTRIES`."""
    feeders = _feeders(tx, matches)
    return [_card(tx, match, feeders[match.stage_id]) for match in matches]


def side_colour(match: Match, side: int) -> Colour | None:
    return stage_colour(match.stage, side)


def stage_colour(stage: Stage, side: int) -> Colour | None:
    return colour(stage.competition.colours[side]) if chooses_colours(RULE_SETS[stage.rules]) else None


def _card(tx: Tx, match: Match, feeders: Mapping[str, Fixture]) -> MatchCard:
    clock = match.state.clock if match.state else None
    ends_at = time_left = None
    if clock and clock.limit is not None and match.status == "playing" and clock.started:
        left = clock.limit - clock.elapsed
        if clock.since:
            ends_at = epoch_ms(clock.since + timedelta(seconds=left))
        else:
            time_left = max(0, round(left * 1000))
    if match.status == "playing" and (bell := round_bell(tx, match)) and not match.is_tie:
        ends_at, time_left = min(epoch_ms(bell), ends_at or epoch_ms(bell)), None
    is_timed = clock and clock.limit and clock.started and match.result and not match.result.games
    seconds = int(min(clock.elapsed, clock.limit or 0)) if clock and is_timed else 0
    return MatchCard(
        id=match.id,
        url=url("tie_page" if match.is_tie else "match_page", match.id),
        key=match.key,
        title=title_of(match),
        competition=match.competition.name,
        stage=match.stage.number,
        round=match.round,
        status=match.status,
        says=status_in_words(match),
        table=match.table.number if match.table else None,
        ends_at=ends_at,
        time_left=time_left,
        played_for=f"{seconds // 60:02}:{seconds % 60:02}" if seconds else "",
        sides=[
            _side(match, *pair, feeders) for pair in zip(match.sides, player_names(tx, match), strict=True)
        ],
    )


def _side(match: Match, side: Side, players: list[str], feeders: Mapping[str, Fixture]) -> SideCard:
    result, number = match.result, side.number
    absent = number in match.absent_sides
    if side.entry:
        name = side.entry.name
    else:
        name = _("Nobody") if absent else slot_name(match.fixture.slots[number], feeders)
    return SideCard(
        number=number,
        entry=side.entry_id,
        name=name,
        players=players,
        colour=side_colour(match, number),
        score=_absence(result) if absent and side.entry else _score(match, number) if side.entry else "",
        place=result.places[number] if result else None,
        won=bool(result and not absent and _won(match.fixture, result, number)),
        absent=absent,
    )


def _won(fixture: Fixture, result: Result, side: int) -> bool:
    place = result.places[side]
    # A final has a cut below every place, and a match that may be drawn has none.
    going_on = 1 if fixture.kind == "final" or not fixture.cuts else max(fixture.cuts)
    if len(result.places) == 2 or not fixture.cuts:
        return place == 1 and result.places.count(1) == 1
    return place <= going_on


def _absence(result: Result | None) -> str:
    if result and result.ending == "retirement":
        return _("Retired")
    return _("Disqualified") if result and result.ending == "disqualification" else _("Absent")


def _score(match: Match, side: int) -> str:
    result, state = match.result, match.state
    if match.is_tie:
        return str(match.rubbers_won[side]) if match.rubbers_won else ""
    if result is None and (state is None or state.status == "ready"):
        return ""
    if games := (result.games if result else state.games if state else ()):
        return "  ".join(str(game[side]) for game in games)
    if result is None and state and state.card:
        return "0"
    counted = result or (state and (state.result or state.provisional))
    left = counted.left if counted else state.position.left if state else None
    return _("%(count)s left", count=left[side]) if left else ""


def _feeders(tx: Tx, matches: Sequence[Match]) -> Mapping[str, dict[str, Fixture]]:
    """By stage, the fixtures that empty seats are named after."""
    known: defaultdict[str, dict[str, Fixture]] = defaultdict(dict)
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for match in matches:
        if match.parent_id is None:
            known[match.stage_id][match.key] = match.fixture
        if None in match.entry_ids:
            wanted[match.stage_id].update(match.fixture.feeders)
    for stage_id, keys in wanted.items():
        if missing := keys - known[stage_id].keys():
            query = select(Match.key, Match.fixture).where(
                Match.stage_id == stage_id, Match.parent_id.is_(None)
            )
            if len(missing) <= _IN_ONE_QUERY:
                query = query.where(Match.key.in_(missing))
            known[stage_id].update((key, fixture) for key, fixture in tx.execute(query))
    return known
