"""How long a match is, in words and in minutes."""

from math import ceil

from msgspec import Struct

from engine.match.terms import Conditions, Terms, conditions_of
from engine.words import _, ngettext

# Our estimates for a real table. A forecast replaces them with the day's own durations.
POINTS_A_BOARD = 3.8
"""What the eventual winner of a game gains from an average board, won or lost."""
SLOW_BOARD = 1.5
SETTLING_MINUTES = 2
"""For the toss and the signatures, a sudden death, or a change of sides."""


class Duration(Struct, frozen=True):
    """Minutes at the table. Without time limits, `longest` is a long match and no guarantee."""

    expected: float
    longest: float


def duration(terms: Terms) -> Duration:
    conditions = conditions_of(terms)
    length, usual = conditions.length, conditions.rules.scoring.board_minutes
    if not conditions.has_games:
        limit = conditions.clock_minutes or usual
        return Duration(min(limit, usual), limit + SETTLING_MINUTES)
    board = min(usual, length.board_minutes or usual)
    slow = length.board_minutes or usual * SLOW_BOARD
    likely, most = _boards(conditions)
    game, long_game = likely * board, most * slow
    if length.minutes:
        game, long_game = min(game, length.minutes + board / 2), min(long_game, length.minutes + slow)
    games = (conditions.games_to_win + length.games) / 2
    return Duration(
        games * game + (games - 1) * SETTLING_MINUTES, length.games * (long_game + SETTLING_MINUTES)
    )


def _boards(conditions: Conditions) -> tuple[float, int]:
    """The boards in a usual game and in a long one."""
    limit = conditions.length.boards
    if not conditions.adds_boards:
        return 1, 1
    if limit and conditions.length.decided_by == "boards":
        return (conditions.winning_score + limit) / 2, limit
    likely = max(1, conditions.length.target / POINTS_A_BOARD)
    most = ceil(2 * likely)
    return (min(likely, limit), min(most, limit + 1 - limit % 2)) if limit else (likely, most)


def length_in_words(terms: Terms) -> str:
    """Such as "Best of 3 games. A game goes to 25 points or 8 boards."."""
    conditions = conditions_of(terms)
    length = conditions.length
    if not conditions.has_games:
        return _("One board of at most %(minutes)g minutes.", minutes=conditions.clock_minutes)
    sentences = [_games_in_words(conditions)]
    if conditions.adds_boards and (length.games, length.boards) != (1, 1):
        sentences.append(_game_in_words(conditions))
    if length.minutes:
        sentences.append(
            _("After %(minutes)g minutes, the board in play is a game's last.", minutes=length.minutes)
        )
    if length.board_minutes:
        sentences.append(_("A board lasts at most %(minutes)g minutes.", minutes=length.board_minutes))
    return " ".join(sentences)


def _games_in_words(conditions: Conditions) -> str:
    games = conditions.length.games
    if conditions.adds_boards and conditions.length.boards != 1:
        return (
            _("One game.")
            if games == 1
            else ngettext("Best of %(num)d game.", "Best of %(num)d games.", games)
        )
    return (
        _("One board.")
        if games == 1
        else ngettext("Best of %(num)d board.", "Best of %(num)d boards.", games)
    )


def _game_in_words(conditions: Conditions) -> str:
    length = conditions.length
    if length.decided_by == "boards":
        return ngettext(
            "A game is the best of %(num)d board.",
            "A game is the best of %(num)d boards.",
            length.boards or 1,
        )
    if length.boards is None:
        return _("A game goes to %(target)d points, with no board limit.", target=length.target)
    return ngettext(
        "A game goes to %(target)d points or %(num)d board.",
        "A game goes to %(target)d points or %(num)d boards.",
        length.boards,
        target=length.target,
    )
