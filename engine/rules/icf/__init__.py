"""Carrom under the Laws of the International Carrom Federation."""

from engine.rules import incidents
from engine.rules.checks import check_both_have_men
from engine.rules.icf import book, ending, strokes, umpiring
from engine.rules.icf.faults import FAULTS
from engine.rules.icf.options import IcfOptions
from engine.rules.length import MANY_BOARDS, Length, Scoring
from engine.rules.points import board_points
from engine.rules.ruleset import RuleSet
from engine.words import N_

ICF = RuleSet(
    book=book.BOOK,
    title=N_("ICF carrom"),
    summary=N_("The Laws of the International Carrom Federation, as played in championships."),
    man=N_("man"),
    men=N_("men"),
    colours=(N_("white"), N_("black")),
    options=IcfOptions(),
    scoring=Scoring(
        counts="points",
        keys=(*MANY_BOARDS, "change_after_board", "protest_minutes", "protest_fee"),
        usual=Length(games=3, boards=8, change_after_board=4, protest_minutes=15),
        board_minutes=6,
    ),
    faults=FAULTS,
    steps=(
        strokes.unmade_break,
        strokes.men_count,
        ending.last_man,
        strokes.dues_and_penalties,
        strokes.queen_pocketed,
        strokes.cover,
        strokes.placing,
        strokes.turn,
    ),
    incidents={
        incidents.Foul: umpiring.violation,
        incidents.Timeout: umpiring.timeout,
        incidents.Pass: umpiring.passing,
        incidents.Jump: umpiring.jump,
        incidents.Waive: umpiring.waiver,
        incidents.Defer: umpiring.deferral,
        incidents.UnnoticedCover: umpiring.unnoticed_cover,
        incidents.LoseBoard: umpiring.lost_board,
        incidents.Replay: umpiring.replay,
    },
    check=lambda position, options: check_both_have_men(position),
    essentials=lambda options: (
        book.TURN,
        book.STRIKER,
        book.STRIKER_OWN,
        book.IMPROPER,
        book.STRIKER_IMPROPER,
        book.TECHNICAL,
        book.FOUL,
        book.PLACED,
        book.QUEEN_EARLY,
        book.QUEEN_PENDING,
        book.QUEEN_FIRST_MAN,
        book.COVER_FAILED,
        book.WIN,
        book.CASE[12],
        book.CASE[14],
        book.EXTRA,
    ),
    forwards_only=False,
    debts=True,
    break_must_touch=True,
    points=board_points,
)
