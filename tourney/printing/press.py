"""A day's results as plain text, for a newspaper's sports desk."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from msgspec import Struct
from sqlalchemy import select

from engine.formats import round_name
from engine.match import Result
from engine.words import _
from tourney.competition.matches.cards import MatchCard, SideCard, cards
from tourney.competition.matches.queries import WITH_ENTRIES, players_of
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.printing.schedule import stage_title
from tourney.storage.transaction import Tx, batches
from tourney.text.languages import dotted
from tourney.web.templates import day as day_in_words


class PressResultsView(Struct):
    """`days` are those with results, earliest first. `text` is empty if `day` has none."""

    day: date | None
    days: list[date]
    text: str


def press_results(tx: Tx, event_id: str, day: date | None) -> PressResultsView:
    """A confirmed result belongs to the day on which its match ended at the venue."""
    event = tx.find(Event, event_id)
    zone, ids = ZoneInfo(event.timezone), defaultdict(list)
    finished = select(Match.id, Match.finished_at).filter_by(event_id=event_id, status="finished")
    for id, moment in tx.execute(finished):
        if moment:
            ids[moment.astimezone(zone).date()].append(id)
    days = sorted(ids)
    day = day or max(days, default=None)
    if day is None or day not in ids:
        return PressResultsView(day, days, "")
    named = select(Match).options(*WITH_ENTRIES)
    matches = [match for batch in batches(ids[day]) for match in tx.scalars(named.where(Match.id.in_(batch)))]
    matches.sort(key=lambda match: _playing_order(tx, match))
    heading = [event.name, dotted(_("Results of %(day)s", day=day_in_words(day)), event.venue)]
    return PressResultsView(day, days, "\n".join([*heading, *_lines(tx, matches), ""]))


def _playing_order(tx: Tx, match: Match) -> tuple[int, int, int, int, str, int]:
    """Rubbers follow their tie."""
    whole, rubber = (tx.find(Match, match.parent_id), match.number) if match.parent_id else (match, 0)
    return match.competition.number, match.stage.number, whole.round, whole.number, whole.key, rubber


def _lines(tx: Tx, matches: Sequence[Match]) -> Iterator[str]:
    stages: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for match, card in zip(matches, cards(tx, matches), strict=True):
        # An entry that goes through for want of an opponent is no news.
        if match.result and sum(side.entry is not None for side in card.sides) > 1:
            line = _line(tx, match, card, match.result)
            stages[stage_title(match.stage)][round_name(match.fixture)].append(line)
    for title, rounds in stages.items():
        yield from ("", title)
        for name, lines in rounds.items():
            yield from ("", name, *lines)


def _line(tx: Tx, match: Match, card: MatchCard, result: Result) -> str:
    sides = sorted((side for side in card.sides if side.entry), key=lambda side: result.places[side.number])
    names = [_with_clubs(tx, match, side) for side in sides]
    is_list = len(card.sides) > 2 or result.left is not None or all(side.absent for side in sides)
    if is_list:
        words = _("; ").join(map(_placed, sides, names))
    else:
        first, second = (side.number for side in sides)
        scores = [match.rubbers_won] if match.rubbers_won and any(match.rubbers_won) else result.games
        score = _(", ").join(f"{one[first]}-{one[second]}" for one in scores)
        if result.places[first] == result.places[second]:
            words = _("%(one)s drew with %(other)s %(score)s", one=names[0], other=names[1], score=score)
        else:
            words = _("%(winner)s beat %(loser)s %(score)s", winner=names[0], loser=names[1], score=score)
    if result.ending != "played":
        words = _noted(words.rstrip(), card.says)
    if match.parent_id or (is_list and card.title != round_name(match.fixture)):
        words = _("%(label)s: %(value)s", label=card.title, value=words)
    return words.rstrip()


def _placed(side: SideCard, name: str) -> str:
    scored = _(", ").join(filter(None, (name, side.score)))
    return scored if side.absent else _("%(place)s. %(name)s", place=side.place, name=scored)


def _with_clubs(tx: Tx, match: Match, side: SideCard) -> str:
    """A rubber is between players, and any other match between entries."""
    name = " & ".join(side.players) if match.parent_id and side.players else side.name
    clubs = dict.fromkeys(player.club for player in players_of(tx, match.sides[side.number]))
    # A club's own team, or a namesake who is told apart by club, says it already.
    unsaid = [club for club in clubs if club and club != name and f"({club})" not in name]
    return _noted(name, " / ".join(unsaid)) if unsaid else name


def _noted(words: str, note: str) -> str:
    return _("%(words)s (%(note)s)", words=words, note=note)
