"""A season's table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from engine.ratings import total_of
from engine.words import _
from tourney.entries.sheets import nation_name
from tourney.entries.tables import Entry, Member, Player, name_key
from tourney.events.tables import Competition
from tourney.seasons.schemas import (
    SeasonEventView,
    SeasonGroupView,
    SeasonPlayerView,
    SeasonResultView,
    SeasonRowView,
    SeasonTableView,
)
from tourney.seasons.service import scores_of
from tourney.seasons.tables import Season, SeasonCompetition
from tourney.storage.transaction import Tx, event_topic
from tourney.text.languages import dotted, language


def title_of(competition: Competition) -> str:
    event = competition.event
    return event.name if event.name == competition.name else dotted(event.name, competition.name)


def parts_of(tx: Tx, season: Season) -> list[SeasonCompetition]:
    with_event = joinedload(SeasonCompetition.competition).joinedload(Competition.event)
    parts = tx.scalars(select(SeasonCompetition).filter_by(season_id=season.id).options(with_event))
    return sorted(
        parts, key=lambda part: (part.competition.event.starts_on or date.max, title_of(part.competition))
    )


def table_of(tx: Tx, season: Season) -> SeasonTableView:
    parts = parts_of(tx, season)
    versions = tx.versions({event_topic(part.competition.event_id) for part in parts})
    teams, people, sorting = _people(tx, season)
    results: dict[tuple[str, ...], dict[str, SeasonResultView]] = defaultdict(dict)
    events = []
    for part in parts:
        one = part.competition
        scores = scores_of(tx, part, versions[event_topic(one.event_id)])
        events.append(
            SeasonEventView(one.id, title_of(one), one.event.starts_on, part.weight, scores is not None)
        )
        for score in scores or ():
            team = teams[score.entry]
            rows: dict[str, list[tuple[str, ...]]] = {
                "order": [(*team,)],
                "pair": [(*sorted(team),)],
                "player": [(id,) for id in team],
            }
            for who in filter(None, rows[season.count_by]):
                results[who].setdefault(
                    one.id, SeasonResultView(one.id, score.place, round(score.points * part.weight, 2), False)
                )
    table, over = [], sum(event.is_over for event in events)
    for who, own in results.items():
        total = total_of(
            {id: one.points for id, one in own.items()}, over, season.drop_worst, season.count_best
        )
        for result in own.values():
            result.dropped = result.competition in total.dropped
        players = who if season.count_by == "order" else sorted(who, key=sorting.__getitem__)
        table.append(SeasonRowView(0, [people[id] for id in players], total.points, own))
    table.sort(key=lambda row: (-row.total, -len(row.results), [sorting[one.id] for one in row.players]))
    _rank(table, shares=season.count_by != "order")
    nations = _groups(table, lambda player: player.nation and nation_name(player.nation, language().code))
    return SeasonTableView(table, events, _groups(table, lambda player: player.club), nations)


def _people(
    tx: Tx, season: Season
) -> tuple[dict[str, list[str]], dict[str, SeasonPlayerView], dict[str, tuple[str, str]]]:
    entries = select(Entry.id).join(
        SeasonCompetition, SeasonCompetition.competition_id == Entry.competition_id
    )
    members = select(Member.entry_id, Member.player_id).where(
        Member.entry_id.in_(entries.where(SeasonCompetition.season_id == season.id))
    )
    teams = defaultdict(list)
    for entry, player in tx.execute(members.order_by(Member.number)):
        teams[entry].append(player)
    players = select(Player.id, Player.name, Player.club, Player.nation, Player.family_name)
    rows = tx.execute(players.where(Player.id.in_(members.with_only_columns(Member.player_id)))).all()
    sorting = {
        row.id: (name_key(row.family_name or row.name.split()[-1]), name_key(row.name)) for row in rows
    }
    return teams, {row.id: SeasonPlayerView(*row[:4]) for row in rows}, sorting


def _rank(table: Sequence[SeasonRowView], *, shares: bool) -> None:
    for place, (above, row) in enumerate(zip([None, *table], table, strict=False), 1):
        row.rank = place
        if above is None or above.total != row.total:
            continue
        if len(above.results) > len(row.results):
            row.separation = _("Level on points, and played fewer events.")
        elif shares:
            row.rank = above.rank
        else:
            row.separation = _("Level on points and events, so in order of name.")


def _groups(
    table: Sequence[SeasonRowView], group_of: Callable[[SeasonPlayerView], str]
) -> list[SeasonGroupView]:
    """A pair's total is shared between its players."""
    totals: dict[str, float] = defaultdict(float)
    members, names = defaultdict(set), {}
    for row in table:
        for player in row.players:
            if name := group_of(player):
                key = name_key(name)
                totals[key] += row.total / len(row.players)
                members[key].add(player.id)
                names[key] = name
    first: dict[float, int] = {}
    best_first = sorted((-round(total, 2), key) for key, total in totals.items())
    return [
        SeasonGroupView(first.setdefault(total, place), names[key], -total, len(members[key]))
        for place, (total, key) in enumerate(best_first, 1)
    ]
