"""Protests, which hold a result and can send play back to the start of a board (ICF laws 144-151)."""

from msgspec.structs import replace

from engine.match import entries
from engine.match.fold import Fold
from engine.match.state import Protest
from engine.match.terms import check_side
from engine.refusals import Impossible, NotNow
from engine.words import _

MOST_OPEN = 8


def lodge(fold: Fold, entry: entries.Protest) -> None:
    state = fold.state
    check_side(fold.conditions, entry.side, "side")
    if not entry.fee_paid:
        raise Impossible(_("Without the fee there is no protest. Take the fee first."), "fee_paid")
    game, board = _disputed(fold, entry)
    rows = state.card[game - 1].boards
    if board > len(rows):
        began = fold.before.seq if state.began is None else state.began
    else:
        began, ended, limit = (
            rows[board - 1].began,
            rows[board - 1].finished,
            fold.conditions.length.protest_minutes,
        )
        if limit and ended and fold.at and (fold.at - ended).total_seconds() > 60 * limit:
            raise NotNow(
                _(
                    "It is too late. The minutes allowed for a protest after a board are %(limit)d.",
                    limit=limit,
                )
            )
    fold.cite("protest")
    fold.entry = replace(entry, game=game, board=board)
    protest = Protest(side=entry.side, game=game, board=board, began=began, at=fold.at)
    fold.set(protests=(*state.protests, protest))


def _disputed(fold: Fold, entry: entries.Protest) -> tuple[int, int]:
    state = fold.state
    played = [(g, b) for g, game in enumerate(state.card, 1) for b in range(1, len(game.boards) + 1)]
    in_play = [] if fold.game.ending else [(len(state.card), len(fold.game.boards) + 1)]
    # The latest board is one that has seen play, unless none has.
    known = played + in_play if state.began is not None else in_play + played
    named = [(g, b) for g, b in known if entry.game in (None, g) and entry.board in (None, b)]
    if not named:
        raise Impossible(_("That board is not on the card. Check the game and board numbers."), "board")
    return named[-1]


def rule_on(fold: Fold, entry: entries.ProtestRuling) -> None:
    protest, *others = fold.state.protests
    fold.cite("protest")
    if not entry.upheld:
        fold.set(protests=tuple(others))
        return
    then = fold.earlier(protest.began)
    fold.state = replace(
        then,
        seq=fold.state.seq,
        back=fold.state.back,
        at=fold.at,
        paused=False,
        protests=tuple(other for other in others if other.began < protest.began),
    )
    fold.clocks(lambda clock, _at: clock.stop(then.at))
    fold.note("rewound", "protest", values=(protest.game, protest.board))
