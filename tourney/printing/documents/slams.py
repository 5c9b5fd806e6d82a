"""The slams of an event: who made each, and in which match."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from sqlalchemy import select

from engine.match import State
from engine.words import N_, _
from tourney.competition.matches.cards import MatchCard, cards_by_id
from tourney.competition.matches.tables import Match
from tourney.events.tables import Competition, Event, Stage
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.options import PrintOptions
from tourney.storage.transaction import Tx
from tourney.text.spreadsheets import Cell

_KINDS = {"white": N_("White slam"), "black": N_("Black slam")}


class SlamView(Struct, kw_only=True):
    """`game` and `board` count from 1. A white slam is made by the side that broke."""

    player: str
    entry: str | None
    entry_name: str
    opponents: list[str]
    kind: Literal["white", "black"]
    competition: str
    competition_name: str
    match: str
    match_title: str
    game: int
    board: int


def slams_of(tx: Tx, event_id: str) -> list[SlamView]:
    """By competition, in playing order. The state of a match has what its log says after any undo."""
    logged = (
        select(Match.id, Match.competition_id, Match.state)
        .join(Competition, Competition.id == Match.competition_id)
        .join(Stage, Stage.id == Match.stage_id)
        .where(Match.event_id == event_id, Match.status != "void", Match.seq > 0)
        .order_by(Competition.number, Stage.number, Match.round, Match.number, Match.key, Match.id)
    )
    found = {
        id: (competition_id, state)
        for id, competition_id, state in tx.execute(logged)
        if state and any(state.slams)
    }
    return [slam for card in cards_by_id(tx, event_id, found) for slam in _slams_in(card, *found[card.id])]


def _slams_in(card: MatchCard, competition_id: str, state: State) -> Iterator[SlamView]:
    for game_number, game in enumerate(state.card, 1):
        for board_number, board in enumerate(game.boards, 1):
            if board.slam is None or board.slam_seat is None:
                continue
            # Partners sit opposite, and someone who plays alone has all their side's seats.
            turn, number = divmod(board.slam_seat, len(card.sides))
            side = card.sides[number]
            yield SlamView(
                player=side.players[turn % len(side.players)] if side.players else side.name,
                entry=side.entry,
                entry_name=side.name,
                opponents=[other.name for other in card.sides if other is not side],
                kind=board.slam,
                competition=competition_id,
                competition_name=card.competition,
                match=card.id,
                match_title=card.title,
                game=game_number,
                board=board_number,
            )


def slam_list(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """Every slam that was played on a pad or ticked there, by competition."""
    columns = [
        ReportColumn(_("Player"), 4, "name"),
        ReportColumn(_("Team"), 3.5, optional=True),
        ReportColumn(_("Against"), 4),
        ReportColumn(_("Match"), 3),
        ReportColumn(_("Game"), 1.1, "figure"),
        ReportColumn(_("Board"), 1.1, "figure"),
        ReportColumn(_("Slam"), 2.4),
    ]
    rows: dict[str, list[list[Cell]]] = {competition.id: [] for competition in event.competitions}
    for slam in slams_of(tx, event.id):
        team, against = (
            "" if slam.entry_name == slam.player else slam.entry_name,
            _(", ").join(slam.opponents),
        )
        rows[slam.competition].append(
            [slam.player, team, against, slam.match_title, slam.game, slam.board, _(_KINDS[slam.kind])]
        )
    listings = [ReportListing(columns, rows[one.id], one.name) for one in event.competitions]
    return Printout.of_report(
        tx, event, Report(_("Slams"), event.name, listings, _("No slam has been recorded yet."))
    )
