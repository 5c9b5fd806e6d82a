"""Who plays whom, by table and by name, and how it came out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from engine.formats import round_name
from engine.words import _, listed
from tourney.competition.matches.cards import MatchCard, SideCard, cards
from tourney.competition.matches.tables import Match, Side
from tourney.entries.tables import Entry
from tourney.events.stages import format_of
from tourney.events.tables import Competition
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.options import PrintOptions
from tourney.printing.schedule import Times, chosen_matches, stage_title
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.text.spreadsheets import Cell


def pairings_by_table(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """Who plays at each table. Unless a round is asked for, the rounds that are under way."""
    matches = _to_post(tx, competition, options)
    listings = by_table(tx, matches, Times(tx, competition.event, matches), scores=True)
    return _printout(tx, competition, _("Pairings by table"), listings)


def pairings_by_name(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """Where each entry plays. Unless a round is asked for, the rounds that are under way."""
    matches = _to_post(tx, competition, options)
    times = Times(tx, competition.event, matches)
    columns = [
        ReportColumn(_("Name"), 5, "name"),
        ReportColumn(_("Table"), 1.2, "figure"),
        ReportColumn(_("Time"), 2.2, optional=True),
        ReportColumn(_("Match"), 3.8),
        ReportColumn(_("Against"), 6),
    ]
    listings = []
    for heading, round in _rounds(tx, matches).items():
        rows: list[list[Cell]] = [
            [
                _name(match, side),
                card.table,
                times.start(match),
                card.title,
                listed([_name(match, one) for one in card.sides if one is not side]),
            ]
            for match, card in round
            for side in card.sides
            if side.entry
        ]
        rows += [[name, None, None, _("Bye"), None] for name in _byes(tx, round[0][0])]
        listings.append(ReportListing(columns, sorted(rows, key=lambda row: str(row[0]).casefold()), heading))
    return _printout(tx, competition, _("Pairings by name"), listings)


def by_table(tx: Tx, matches: Sequence[Match], times: Times, *, scores: bool) -> list[ReportListing]:
    """Two sides share a row. More than two get a row each, to leave room for their names."""
    where = [
        ReportColumn(_("Table"), 1.2, "figure"),
        ReportColumn(_("Time"), 2.4, optional=True),
        ReportColumn(_("Match"), 3.9),
    ]
    name, score = ReportColumn(_("Name"), 4.8, "name"), ReportColumn(_("Score"), 1.8, "figure")
    listings = []
    for heading, round in _rounds(tx, matches).items():
        in_pairs = all(len(card.sides) == 2 for _match, card in round)
        rows: list[list[Cell]] = []
        for match, card in sorted(round, key=lambda pair: (pair[1].table is None, pair[1].table or 0)):
            start: list[Cell] = [card.table, times.start(match), card.title]
            sides = [(_name(match, side), side.score if scores else None) for side in card.sides]
            if in_pairs:
                rows.append([*start, *sides[0], *sides[1]])
                continue
            for side, cells in zip(card.sides, sides, strict=True):
                rows.append([*start, side.colour.name if side.colour else None, *cells])
                start = [None] * len(start)
        for resting in _byes(tx, round[0][0]):
            rows.append(
                [None, None, _("Bye"), *([resting, None, None] if in_pairs else [None, resting]), None]
            )
        own = (
            [name, score, name, score]
            if in_pairs
            else [ReportColumn(_("Colour"), 1.8), replace(name, width=9), score]
        )
        listings.append(ReportListing(where + own, rows, heading))
    return listings


def _name(match: Match, side: SideCard) -> str:
    """A rubber is listed by those who play it."""
    return " & ".join(side.players) if match.parent_id and side.players else side.name


def _byes(tx: Tx, match: Match) -> Sequence[str]:
    """The entries that sit out the round of this match. In a bracket they stand in a later round."""
    if format_of(match.stage).bracket:
        return []
    byes = select(Entry.name, Match.fixture).select_from(Match).join(Match.sides).join(Side.entry)
    byes = byes.where(Match.stage_id == match.stage_id, Match.round == match.round, Match.status == "bye")
    own = round_name(match.fixture)
    return [name for name, fixture in tx.execute(byes.order_by(Match.number)) if round_name(fixture) == own]


def results(tx: Tx, competition: Competition, options: PrintOptions) -> ReportListing:
    """A row for each side of each finished match, so that any number of sides and games fits."""
    matches = chosen_matches(tx, competition, options, is_decided=True)
    games = max((len(match.result.games) for match in matches if match.result), default=0)
    labels = [
        _("Stage"),
        _("Round"),
        _("Match"),
        _("Entry"),
        _("Players"),
        _("Place"),
        _("Ending"),
        _("Left"),
    ]
    labels += [_("Game %(number)s", number=number + 1) for number in range(games)]
    rows = [
        [
            *(
                card.stage,
                card.round,
                card.title,
                side.name,
                _(", ").join(side.players),
                side.place,
                card.says,
            ),
            result.left[side.number] if result.left and not side.absent else None,
            *(game[side.number] for game in result.games),
        ]
        for match, card in zip(matches, cards(tx, matches), strict=True)
        if (result := match.result)
        for side in card.sides
        if side.entry
    ]
    return ReportListing.to_export(labels, rows)


def _to_post(tx: Tx, competition: Competition, options: PrintOptions) -> Sequence[Match]:
    """A round is under way while it has a match to play between known sides."""
    matches = chosen_matches(tx, competition, options)
    live = {
        (match.stage_id, match.round) for match in matches if match.status in ("ready", "playing", "over")
    }
    return matches if options.round or not live else [m for m in matches if (m.stage_id, m.round) in live]


def _rounds(tx: Tx, matches: Sequence[Match]) -> dict[str, list[tuple[Match, MatchCard]]]:
    rounds = defaultdict(list)
    several = len({match.stage_id for match in matches}) > 1
    order = {match.id: number for number, match in enumerate(matches)}
    matches = sorted(
        matches, key=lambda match: order.get(match.parent_id or match.id, 0)
    )  # Rubbers follow their tie.
    for match, card in zip(matches, cards(tx, matches), strict=True):
        name = round_name(match.fixture)
        rounds[dotted(stage_title(match.stage), name) if several else name].append((match, card))
    return rounds


def _printout(tx: Tx, competition: Competition, title: str, listings: Sequence[ReportListing]) -> Printout:
    report = Report(title, competition.name, listings, _("The draw has not been made yet."))
    return Printout.of_report(tx, competition.event, report)
