"""The International Carrom Federation's Laws in our own words. Clauses are law numbers."""

from engine.rules.book import Book
from engine.rules.icf.cases import CASES, OUR_READING
from engine.words import N_

BOOK = Book("icf", N_("Law %(clause)s"))
stated, house = BOOK.stated, BOOK.house

BOOK.topic(N_("Seating, toss and order"), in_play=False)
stated(
    "seating",
    "27, 28",
    N_("Singles opponents face each other. Doubles partners face each other, and play passes to the right."),
)
stated(
    "toss",
    "39",
    N_("The winner of the toss takes either the break or the choice of side, and the loser has the other."),
)
stated(
    "rack",
    "41",
    N_(
        "The queen starts in the middle, with six men around her and twelve outside them in alternating "
        "colours. The whites form a Y."
    ),
)
stated("colours", "43", N_("The side that breaks is white for that board."))
stated(
    "break-order",
    "49",
    N_(
        "The break moves round board by board. The side that did not open the first game opens the second, "
        "and the other opens the third."
    ),
)
house(
    "doubles-break",
    "49",
    N_(
        "In doubles, the second game's first breaker sits to the right of the first game's. Either partner "
        "may open the third."
    ),
)
stated(
    "change-sides",
    "58-60",
    N_(
        "Players change sides after every game, and once in the third: when a side reaches 13, or before "
        "the quarter-finals after four boards if that is sooner."
    ),
)
stated("stroke-clock", "46, 50", N_("A player has 15 seconds for the break and for each stroke."))
stated("rests", "61, 138", N_("Changing sides may take two minutes, and the rest before the third game ten."))

BOOK.topic(N_("The break"))
BREAK_RETRY = stated(
    "break-retry",
    "45a",
    N_("Touching any piece makes the break. After a clean miss there are two more tries."),
)
BREAK_MISSED = stated(
    "break-missed",
    "45b",
    N_("After three misses the opponent tries to break, with the colours and the rack as they are."),
)
BREAK_FAULT = stated(
    "break-fault",
    "45c",
    N_(
        "A try at the break that touches nothing, and is improper or pockets the striker, loses the turn "
        "with no due or penalty."
    ),
)
BEFORE_PLAY = stated(
    "break-before-play",
    "47",
    N_(
        "Breaking before “Play” returns the own men and queen so pocketed, and costs a penalty man and the "
        "turn."
    ),
)

BOOK.topic(N_("A stroke"))
TURN = stated("turn", "48", N_("A player keeps the turn while pocketing own men."))
COUNTS = stated(
    "man-counts", "125", N_("A pocketed man counts for its owner. Opposing men always stay down.")
)
BOTH_COLOURS = house(
    "own-and-opposing", "48, 75", N_("An own man keeps the turn even when an opposing man drops with it.")
)
IMPROPER = stated(
    "improper",
    "64, 76, 77a",
    N_("An improper stroke returns its own men, and costs a penalty man and the turn."),
)
STRIKER = stated("striker", "72a, 74", N_("Pocketing the striker costs one man and the turn."))
STRIKER_OWN = stated(
    "striker-with-own",
    "73, 75",
    N_("Own men pocketed with the striker return with one more, and the turn continues."),
)
STRIKER_IMPROPER = stated(
    "striker-improper",
    "72b, 77b",
    N_("Pocketing the striker on an improper stroke returns its own men, and costs two more and the turn."),
)

BOOK.topic(N_("The queen"))
QUEEN_IMPROPER = stated(
    "queen-improper", "64b, 98b, 99b", N_("A queen pocketed on an improper stroke returns to the centre.")
)
QUEEN_IN_DEBT = stated(
    "queen-in-debt", "95b", N_("A queen pocketed by a side that owes a man returns, and the turn passes.")
)
QUEEN_IN_DEBT_OWN = house(
    "queen-in-debt-with-own",
    "95b",
    N_("A side that owes a man loses the queen and the turn even if own men drop with her."),
)
QUEEN_STRIKER_OWN = stated(
    "queen-striker-own",
    "98a",
    N_(
        "When the queen, own men and the striker drop together, she and the men return with one more, and "
        "the turn continues."
    ),
)
QUEEN_STRIKER_NINE = stated(
    "queen-striker-nine",
    "95d",
    N_(
        "When the queen and striker drop with all nine men on the board, she returns, a man is owed and the "
        "turn passes."
    ),
)
QUEEN_STRIKER = stated(
    "queen-striker",
    "99a",
    N_("When the queen and striker drop, she returns with one man, and the turn continues."),
)
QUEEN_EARLY = stated(
    "queen-too-early",
    "92, 95a",
    N_("A queen pocketed before any of the side's men has gone down returns, and the turn passes."),
)
QUEEN_PENDING = stated(
    "queen-pending",
    "92, 95c",
    N_(
        "Once one of its men has gone down, a side may pocket the queen. An own man on the next stroke "
        "covers her."
    ),
)
QUEEN_OPPOSING = house(
    "queen-with-opposing",
    "48",
    N_("The queen with an opposing man leaves the cover pending and the turn alive."),
)
QUEEN_FIRST_MAN = stated(
    "queen-with-first-man",
    "97b",
    N_(
        "With all nine on the board, one man pocketed with the queen does not cover her. Another must follow."
    ),
)
QUEEN_TOGETHER = stated("queen-with-own", "97", N_("Own men pocketed with the queen cover her."))
COVERED = stated("queen-covered", "15", N_("An own man on the stroke after the queen covers her."))
COVER_FAILED = stated("cover-failed", "96", N_("A queen that is not covered returns to the centre circle."))
COVER_STRIKER = stated(
    "cover-striker", "100a", N_("Pocketing only the striker on the covering stroke returns the queen.")
)
COVER_AGAIN = stated(
    "cover-striker-own",
    "101a",
    N_(
        "Own men pocketed with the striker on the covering stroke return with one more, and the player "
        "tries again for the cover."
    ),
)
COVER_IMPROPER = stated("cover-improper", "100b, 101b", N_("An improper covering stroke returns the queen."))
UNNOTICED = stated(
    "cover-unnoticed",
    "96",
    N_("If nobody notices a failed cover before the next stroke, the queen counts as covered."),
)

BOOK.topic(N_("Fouls between strokes"))
TECHNICAL = stated(
    "technical-foul",
    "63a",
    N_(
        "A violation by the player in turn, before the first stroke of the turn, costs one man. The turn is "
        "kept."
    ),
)
TECHNICAL_OUT = stated(
    "technical-foul-out-of-turn", "63b", N_("A violation by a player who is not in turn costs one man.")
)
FOUL = stated(
    "foul",
    "64a",
    N_("A violation by the player in turn, after the first stroke of the turn, costs one man and the turn."),
)

BOOK.topic(N_("Dues and penalties"))
PLACED = stated(
    "placing",
    "72c, 78, 84",
    N_(
        "Men owed are placed by the opponent as soon as they are down, inside the outer circle and off the "
        "centre circle."
    ),
)
WAIVED = stated("waived", "87a", N_("The opponent may waive all of the men to be placed, or none."))
FORFEITED = stated(
    "forfeited",
    "80, 83",
    N_(
        "Men that are forgotten until the next stroke, or that the opponent declines to place, are forfeited."
    ),
)
DEFERRED = stated("deferred", "79, 81", N_("With no room for a man, placing waits until there is."))
WAIVER_EMPTIES = house(
    "waiver-empties",
    "87a",
    N_(
        "If a waiver leaves a side with no man on the board, the board ends as if it had pocketed its last "
        "cleanly."
    ),
)
JUMPED = stated(
    "jumped",
    "65, 66",
    N_(
        "The umpire puts a man or queen that leaves the board on the centre circle, the queen first. It "
        "costs nothing."
    ),
)
JUMPED_STRIKER = stated(
    "jumped-striker",
    "116",
    N_(
        "A striker that leaves the board costs nothing. The turn continues only if an own man or the queen "
        "was pocketed."
    ),
)

BOOK.topic(N_("The end of the board"))
WIN = stated(
    "win",
    "52-54",
    N_(
        "The side that clears its men wins the board. It scores one for each opposing man left, and the "
        "queen if it covered her and was below the cut-off, normally 22."
    ),
)
QUEEN_CUTOFF = stated(
    "queen-cutoff",
    "54",
    N_(
        "The queen earns nothing for a side that began the board on the cut-off, normally 22 points, or more."
    ),
)
LAST_MAN_PLAY_ON = house(
    "last-man-play-on",
    "73, 77, 98",
    N_(
        "Where the organizers choose to play on, a last man pocketed with the striker or improperly returns "
        "like any other."
    ),
)
WHITE_SLAM = stated(
    "white-slam",
    "26a",
    N_("It is a white slam when the breaker clears all nine whites and the queen in the first turn."),
)
BLACK_SLAM = stated(
    "black-slam", "26b", N_("It is a black slam when black clears the remaining blacks in its first turn.")
)
EXTRA = stated(
    "extra-points",
    "87b",
    N_(
        "When the shooter loses the board, the winner may claim one extra point for a pocketed striker and "
        "one for an improper stroke."
    ),
)
CAP = house("board-cap", "55", N_("The most a board is worth, normally 12, includes any extra points."))

BOOK.topic(N_("The 22 end-game cases"), citation=N_("End-game case %(clause)s"))
CASE = {
    number: (house if number in OUR_READING else stated)(f"case-{number}", str(number), text)
    for number, text in CASES.items()
}

BOOK.topic(N_("Losing or replaying a board"))
LOST_BOARD = {
    "out_of_turn": stated(
        "lost-out-of-turn",
        "51",
        N_(
            "Playing out of turn loses the board, as it stood before that stroke. If nobody notices before "
            "the next stroke, play goes on."
        ),
    ),
    "left_seat": stated("lost-left-seat", "91", N_("Leaving your seat during a board loses it.")),
    "played_during_appeal": stated(
        "lost-during-appeal", "121b", N_("Playing on during an appeal loses the board.")
    ),
    "disturbed_board": stated("lost-disturbed", "126b", N_("Disturbing the board beyond repair loses it.")),
}
LOST_POINTS = house(
    "lost-board-points",
    "91",
    N_(
        "A board lost for an offence costs the offender's men on the board, and the queen unless the "
        "offender had covered her."
    ),
)
PASSES = stated(
    "passes", "137", N_("A player may pass. If each side passes three times running, the board is replayed.")
)
REPLAY = {
    "outside_event": stated(
        "replay-outside-event",
        "140",
        N_("The board is replayed if something outside the umpire's control intervenes."),
    ),
    "no_room": stated(
        "replay-no-room",
        "142",
        N_("The board is replayed if men on the base lines leave no room for the striker."),
    ),
}

BOOK.topic(N_("Points of doubt"), in_play=False)
stated(
    "not-fouls",
    "35, 127",
    N_(
        "It is no foul to hit nothing, to hit or pocket an opposing man, or to use either hand. A slipped "
        "striker counts as a stroke once it leaves the base line or circle."
    ),
)
house("break-contact", "45c", N_("Once a break touches a piece, it is judged like any other stroke."))
house("opened", "92", N_("A man that the opponent pockets for you also lets you go for the queen."))
house(
    "queen-striker-own-nine",
    "98a",
    N_("The turn continues after the queen, an own man and the striker even if all nine were on the board."),
)
stated(
    "debts-apart",
    "48, 89a",
    N_(
        "The two sides' debts do not cancel each other. A man taken straight out for an old debt still "
        "keeps the turn, and still covers."
    ),
)
house(
    "last-stroke-men",
    "108-110",
    N_(
        "Own men that drop on the stroke that ends the board are not put back before the count, and do not "
        "cover the queen if that stroke loses it."
    ),
)
house(
    "queen-at-least-one",
    "105-109",
    N_(
        "Where an end-game case gives only the queen's points, a winner who has reached the cut-off scores 1."
    ),
)
stated(
    "odd-positions",
    "67-71",
    N_(
        "Pieces on edge or stacked stay as they are. Whatever falls in from the lip of a pocket, or while "
        "the umpire frees the striker, counts as pocketed."
    ),
)
stated(
    "equipment",
    "117-120",
    N_(
        "A striker is changed between boards, or when damaged. Only the umpire moves the board, and a "
        "damaged man is replaced where its larger part lies."
    ),
)

BOOK.topic(N_("The match"), in_play=False)
house("replayed-board", "137", N_("A replayed board keeps its number and its breaker, and scores nothing."))
stated("debts-lapse", "55", N_("Dues and penalties unpaid at the end of a board are cancelled."))
stated(
    "games",
    "56a, 57",
    N_("A game normally goes to the first side on 25 points, and a match is the best of three games."),
)
stated("board-limit", "56", N_("A game limited to eight boards goes to the leader after the eighth."))
stated(
    "extra-board",
    "56b",
    N_("If the sides are level at the limit, one more board is played, with a fresh toss for the break."),
)
house("clock", "", N_("The Laws put no clock on a board, game or match, but the organizers may."))
house(
    "time-up",
    "",
    N_(
        "When a game's time is up, the board in play is finished and the leader wins. When a board's time "
        "is up, the side with fewer men left wins it."
    ),
)
house(
    "sudden-death", "", N_("The organizers may settle a level game by a shoot-out instead of one more board.")
)
house("places", "", N_("The winner is placed first. Sides that draw share first place."))
stated("concede", "139", N_("A game or match may be conceded at any time."))
stated(
    "absence",
    "143i",
    N_("A player who does not report within 15 minutes of the call is liable to lose the match."),
)
stated(
    "lose-match",
    "143",
    N_(
        "A player is liable to lose the match for indiscipline. That is for the officials to decide, and is "
        "never automatic."
    ),
)
stated("decision", "143c", N_("Players must accept the umpire's ruling, and may then protest."))
stated(
    "protest",
    "144-151",
    N_(
        "A protest is made at once, with the fee, and put in writing within 15 minutes of that board. The "
        "result is withheld until it is decided. If it is upheld, the match restarts from the protested "
        "board."
    ),
)
