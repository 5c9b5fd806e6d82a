"""Octa Carrom's rules and options in words. Clauses are sections of the event's published rules."""

from typing import Annotated, Literal

from engine.options import Ask, Options
from engine.rules.book import Book, Fault
from engine.words import N_

BOOK = Book("octa", N_("Rule %(clause)s"))
stated, house = BOOK.stated, BOOK.house

BOOK.topic(N_("Set-up"), in_play=False)
stated("colours", "2", N_("Each team has one colour, chosen by the organizers. Partners share its cookies."))
stated(
    "rack",
    "3",
    N_("The queen starts on the centre spot, inside a ring of two cookies from each team in rotation."),
)
house("outer-ring", "3", N_("The other cookies form an outer ring, also in rotation."))
house(
    "seating",
    "",
    N_(
        "Partners sit opposite each other. A table of two or three teams leaves out the unused colours and "
        "seats."
    ),
)
stated("toss", "4", N_("The team that wins the toss breaks, from its own side."))
house("breaker", "4", N_("That team names which partner breaks."))

BOOK.topic(N_("A stroke"))
TURN = stated(
    "turn",
    "4",
    N_("Turns go clockwise, seat by seat. A player keeps the turn while legally pocketing cookies."),
)
COUNTS = stated(
    "cookie-counts", "7", N_("A pocketed cookie counts for the team of its colour, whoever pocketed it.")
)
FOUL = stated(
    "foul",
    "9",
    N_("It is a foul to pocket the striker or another team's cookie, or to make an improper stroke."),
)
DIRECT_BASE = house("direct-base", "7", N_("A direct base shot is an improper stroke."))
PENALTY = stated("penalty", "9", N_("A foul returns one of the team's cookies to the centre."))
NOTHING_DOWN = stated(
    "nothing-down", "9", N_("With no cookie down, a foul costs only the turn, and nothing is owed.")
)
FOUL_ENDS_TURN = house(
    "foul-ends-turn",
    "9",
    N_(
        "A foul always ends the turn. It costs one cookie however many faults it holds, and that can be a "
        "cookie from the same stroke."
    ),
)

BOOK.topic(N_("The queen"))
QUEEN_FOUL = house(
    "queen-foul",
    "8",
    N_("A foul on the queen's stroke or the covering stroke returns her, on top of the penalty."),
)
QUEEN_EARLY = house(
    "queen-too-early",
    "8",
    N_(
        "A team needs a cookie down before the queen, whoever pocketed it. Otherwise she returns, with no "
        "penalty."
    ),
)
QUEEN_TOGETHER = house(
    "queen-with-cookie", "8", N_("An own cookie pocketed together with the queen covers her.")
)
QUEEN_PENDING = stated(
    "queen-pending", "8", N_("The queen must be covered by an own cookie on the next stroke.")
)
QUEEN_COVERED = stated("queen-covered", "8", N_("An own cookie after the queen covers her for good."))
COVER_FAILED = stated(
    "cover-failed", "8", N_("A queen that is not covered returns to the centre, and the turn ends.")
)
LAST_COOKIE = house(
    "last-cookie",
    "8.2",
    N_(
        "Until the queen is covered, a team's last cookie returns to the centre, whoever pockets it. If it "
        "was the shooter's own, the turn ends."
    ),
)

BOOK.topic(N_("Between strokes"))
VIOLATION = house(
    "violation",
    "9",
    N_(
        "A foul between strokes or out of turn costs that team one cookie. It ends the turn only if that "
        "team was in turn."
    ),
)
FINISHED_SAFE = house("finished-no-penalty", "", N_("A team that has finished takes no penalty."))
JUMPED = house("jumped", "", N_("A piece that leaves the board is put on the centre at no cost."))
STROKE_CLOCK = house(
    "stroke-clock", "", N_("Where a stroke clock is used, running out of time loses the turn.")
)
ABSENCE = house(
    "absence",
    "",
    N_(
        "An absent, withdrawn or disqualified team is placed last. The rest play on, and its seats are "
        "skipped."
    ),
)
WALKOVER = house("walkover", "", N_("A lone team left at the table wins by walkover."))
MISSING_PARTNER = house(
    "missing-partner",
    "",
    N_(
        "When one partner is missing, the other plays both seats, the empty seat is skipped, or the team "
        "forfeits, as the organizers have chosen."
    ),
)

BOOK.topic(N_("Finishing"))
FINISHED = house(
    "finished", "10", N_("A team with no cookie left has finished, once any team has covered the queen.")
)
SITS_OUT = house(
    "sits-out",
    "10",
    N_("Where a team must cover the queen itself, another team that empties sits out with none left."),
)
ROUND = house(
    "complete-round",
    "11",
    N_(
        "When a team finishes, the teams still to play in that round take their turn. Rounds are counted "
        "from the team that broke."
    ),
)
WIN = stated("win", "10", N_("The first team to pocket all its cookies, with the queen cleared, wins."))
TIE = stated("finish-together", "11", N_("Teams that finish in the same round go to sudden death."))

BOOK.topic(N_("The end of the match"), in_play=False)
stated("clock", "12", N_("A match has a time limit, normally 15 minutes."))
house("pause", "12", N_("The umpire can pause the clock."))
TIME_UP = stated(
    "time-up",
    "12",
    N_("When time is up, the team with the fewest cookies left wins. A tie goes to sudden death."),
)
house("last-stroke", "12", N_("The stroke in progress at the bell counts. The queen counts for nothing."))
SUDDEN_DEATH = stated(
    "sudden-death",
    "11",
    N_(
        "In sudden death each tied team has one shot, and the first to pocket a cookie wins. If none does, "
        "the umpire decides."
    ),
)
LOTS = house(
    "sudden-death-order",
    "11",
    N_(
        "The order of shots is drawn by lot. One cookie is set on the centre spot, a foul is a miss, and "
        "the match's counts do not change."
    ),
)
EQUAL_SHOTS = house(
    "equal-shots",
    "11",
    N_(
        "Where shots are equal, all the tied teams shoot, and those who missed drop out if another scored. "
        "The umpire decides after three rounds."
    ),
)
PLACES = house(
    "places",
    "",
    N_(
        "The other places go by fewest cookies left. Level teams share a place, unless it decides who goes "
        "through or a place in the final: then they play sudden death."
    ),
)
house("grace", "", N_("A team that has been called has a grace period to reach the table."))
stated(
    "decision", "13", N_("The decision of the umpire or co-ordinator is final, and there are no protests.")
)
house("correction", "13", N_("The organizer can correct a mistake in the record, giving a reason."))

FAULTS = (
    Fault("base_line", N_("Striker outside the base line area"), "6"),
    Fault("push", N_("Pushed instead of flicked"), "6"),
    Fault("left_chair", N_("Left the chair"), "6", "body"),
    Fault("quadrant", N_("Body in another quadrant"), "6", "body"),
    Fault("direct_base", N_("Direct base shot"), "7"),
)


class OctaOptions(Options, frozen=True, kw_only=True):
    minutes: Annotated[
        int | float,
        Ask(
            N_("Minutes in a match"),
            N_("When time is up, the fewest cookies left wins."),
            limits=(0.01, 1440),
        ),
    ] = 15
    cookies: Annotated[
        int,
        Ask(
            N_("Cookies for each team"),
            N_("Fewer cookies make a shorter match."),
            limits=(2, 9),
            on_strokes=True,
        ),
    ] = 6
    finish: Annotated[
        Literal["complete_round", "immediate"],
        Ask(
            N_("When a team finishes"),
            N_("Completing the round gives every team the same number of turns."),
            {"complete_round": N_("The round is completed"), "immediate": N_("The match ends at once")},
            on_strokes=True,
        ),
    ] = "complete_round"
    queen_needed: Annotated[
        Literal["any_team", "own_team"],
        Ask(
            N_("Who can win by finishing"),
            N_("The published rules can be read either way, and this decides matches."),
            {
                "any_team": N_("Any team, once the queen is covered"),
                "own_team": N_("Only the team that covered the queen"),
            },
            on_strokes=True,
        ),
    ] = "any_team"
    sudden_death: Annotated[
        Literal["first_to_pocket", "equal_shots"],
        Ask(
            N_("Sudden death"),
            N_("With equal shots, the order drawn gives nobody an advantage."),
            {
                "first_to_pocket": N_("The first to pocket wins"),
                "equal_shots": N_("Every team has equal shots"),
            },
        ),
    ] = "first_to_pocket"
    stroke_seconds: Annotated[
        int | None,
        Ask(
            N_("Seconds for a stroke"),
            N_("A clock against stalling. Running out loses the turn."),
            limits=(1, 3600),
        ),
    ] = None
    grace_minutes: Annotated[
        int | float,
        Ask(
            N_("Minutes of grace"),
            N_("How long a team has to reach the table once called."),
            limits=(0, 1440),
        ),
    ] = 5
    missing_partner: Annotated[
        Literal["play_both_seats", "skip_seat", "forfeit"],
        Ask(
            N_("If a partner is missing"),
            N_("What happens when only one player of a team is at the table."),
            {
                "play_both_seats": N_("The other plays both seats"),
                "skip_seat": N_("The empty seat is skipped"),
                "forfeit": N_("The team forfeits"),
            },
        ),
    ] = "play_both_seats"
    direct_base: Annotated[
        str | None,
        Ask(
            N_("Direct base shots"),
            N_("The wording printed with the rules. Leave it empty to allow these shots."),
        ),
    ] = N_("No direct hit on a cookie on or behind your own base line.")
