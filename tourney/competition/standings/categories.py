"""The overall places again, for women, juniors, veterans and nations."""

from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from engine.words import N_, _
from tourney.competition.standings.schemas import StandingView
from tourney.competition.standings.service import overall
from tourney.entries.eligibility import is_in, players_by_entry
from tourney.entries.sheets import nation_name
from tourney.events.tables import Category, Competition
from tourney.storage.transaction import Tx
from tourney.text.languages import language

_LABELS: dict[Category, str] = {
    "women": N_("Women"),
    "juniors": N_("Juniors"),
    "veterans": N_("Veterans"),
    "nations": N_("Nations"),
}


class CategoryView(Struct):
    """A nation's row has its code as `entry`, and the `points` that its entries' places earn."""

    key: Category
    name: str
    items: list[StandingView]


def category_names() -> dict[Category, str]:
    return {key: _(label) for key, label in _LABELS.items()}


def by_category(tx: Tx, competition: Competition) -> list[CategoryView]:
    """Those that the competition ranks, and that anyone is in."""
    wanted = competition.eligibility.categories
    rows, teams = (overall(tx, competition), players_by_entry(tx, competition)) if wanted else ([], {})
    views = []
    for key, name in category_names().items():
        if key == "nations":
            own = _nations(rows, {entry: [one.nation for one in team] for entry, team in teams.items()})
        else:
            own = [row for row in rows if is_in(key, teams[row.entry], competition)]
        if key in wanted and own:
            views.append(CategoryView(key, name, _ranked_again(own)))
    return views


def _ranked_again(rows: list[StandingView]) -> list[StandingView]:
    first: dict[int, int] = {}
    return [
        replace(row, rank=first.setdefault(row.rank, place), separation=None, separated_by=None)
        for place, row in enumerate(rows, 1)
    ]


def _nations(rows: list[StandingView], nations: dict[str, list[str]]) -> list[StandingView]:
    """The last place earns one point, and each place above it one more. A team's are shared out."""
    points: dict[str, float] = defaultdict(float)
    players: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for nation, count in Counter(nations[row.entry] if row.may_have_prize else ()).items():
            points[nation] += (len(rows) - row.rank + 1) * count / len(row.players)
            players[nation] += [
                name for name, own in zip(row.players, nations[row.entry], strict=True) if own == nation
            ]
    return [
        StandingView(
            entry=nation,
            rank=-round(total * 100),
            name=nation_name(nation, language().code),
            players=players[nation],
            status="accepted",
            points=round(total, 2),
        )
        for nation, total in sorted(points.items(), key=lambda item: (-item[1], item[0]))
        if nation
    ]
