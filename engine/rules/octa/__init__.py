"""Octa Carrom: up to four teams of two on one octagonal board."""

from engine.rules import incidents
from engine.rules.length import Scoring
from engine.rules.octa import book, strokes, umpiring
from engine.rules.octa.book import OctaOptions
from engine.rules.ruleset import RuleSet
from engine.words import N_


def essentials(options: OctaOptions) -> tuple[str, ...]:
    stroke = (book.TURN, book.COUNTS, book.FOUL, book.PENALTY, book.FOUL_ENDS_TURN)
    cover = (book.QUEEN_EARLY, book.QUEEN_TOGETHER, book.QUEEN_PENDING, book.COVER_FAILED, book.QUEEN_FOUL)
    finish = book.FINISHED if options.queen_needed == "any_team" else book.SITS_OUT
    last_round = (book.ROUND, book.TIE) if options.finish == "complete_round" else ()
    shots = book.SUDDEN_DEATH if options.sudden_death == "first_to_pocket" else book.EQUAL_SHOTS
    end = (book.TIME_UP, shots, book.LOTS, book.PLACES)
    return (*stroke, *cover, book.LAST_COOKIE, finish, book.WIN, *last_round, *end)


OCTA = RuleSet(
    book=book.BOOK,
    title=N_("Octa Carrom"),
    summary=N_("Four teams of two share one octagonal board. The first to pocket its cookies wins."),
    man=N_("cookie"),
    men=N_("cookies"),
    colours=(N_("blue"), N_("green"), N_("yellow"), N_("black")),
    options=OctaOptions(),
    scoring=Scoring(counts="left", keys=(), board_minutes=20),
    faults=book.FAULTS,
    steps=(strokes.cookies_count, strokes.foul, strokes.queen, strokes.last_cookie, strokes.turn),
    incidents={
        incidents.Foul: umpiring.violation,
        incidents.Timeout: umpiring.timeout,
        incidents.Jump: umpiring.jump,
        incidents.Departure: umpiring.departure,
        incidents.MissingPartner: umpiring.missing_partner,
    },
    check=strokes.check,
    essentials=essentials,
    sides=(2, 3, 4),
    seats_per_side=2,
    shape="octagon",
    breaker_takes_first_colour=False,
    clockwise=True,
    count_men=lambda options: options.cookies,
)
