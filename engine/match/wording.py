"""A stored step in words. Only its values are read, so an old match is told as it was played."""

from collections.abc import Iterator

from msgspec import Struct

from engine.match import entries as e
from engine.match.scores import shown
from engine.match.state import Happening, Note, State, Verdict
from engine.rules import Names, explain, find_rule
from engine.rules.effects import ReturnQueen
from engine.words import N_, _, listed, ngettext

_PLAIN: dict[type, str] = {
    e.Start: N_("Play begins."),
    e.Pause: N_("The clock is paused."),
    e.Resume: N_("The clock is running."),
    e.SetClock: N_("The umpire has put the clock right."),
    e.TimeUp: N_("Time is up."),
    e.Confirm: N_("The result is confirmed."),
    e.SetPosition: N_("The counts now match the real board."),
}
_OF_A_SIDE: dict[type, str] = {
    e.Retirement: N_("%(side)s retires."),
    e.Disqualification: N_("%(side)s is disqualified."),
}
_NOTES: dict[Happening, str] = {
    "last_stroke": N_("That was the stroke in progress at the bell."),
    "finish_board": N_("The board in play is the last of this game."),
    "board_won": N_("%(sides)s wins board %(first)d."),
    "board_drawn": N_("Board %(first)d is drawn."),
    "board_replayed": N_("Rack the board again."),
    "queen_decides": N_("%(sides)s covered the queen, which settles the draw."),
    "extra_board": N_("The game is level, so one more board is played."),
    "game_won": N_("%(sides)s wins game %(first)d, which ends %(rest)s."),
    "game_drawn": N_("Game %(first)d is drawn at %(rest)s."),
    "change_sides": N_("Change sides."),
    "breaks": N_("%(player)s breaks next."),
    "tie": N_("%(sides)s are level for place %(first)d, and shoot for it in that order."),
    "dropped_out": N_("Out of the tie: %(sides)s."),
    "tie_won": N_("%(sides)s takes place %(first)d."),
    "undecided": N_("The shots have not separated %(sides)s."),
    "match_won": N_("%(sides)s wins the match."),
    "match_level": N_("%(sides)s share first place."),
    "nobody_won": N_("Nobody is left to play, so the match has no winner."),
    "rewound": N_("Play goes back to the start of game %(first)d, board %(rest)s."),
    "held": N_("The result is held until the protest has been decided."),
    "mismatch": N_("What was typed differs from what had been entered before."),
}


class Words(Struct, frozen=True, kw_only=True):
    """Plain text in the reader's language."""

    headline: str
    detail: str
    """What to do with the pieces, and what follows for the match."""
    reason: str
    """The sentences of the rules that decided it."""
    clause: str
    """Where those rules come from, such as "Rule 8" or "Law 56b, house decision"."""


def _side(names: Names, side: int) -> str:
    given = names.sides[side] if side < len(names.sides) else ""
    return given or _("Side %(number)d", number=side + 1)


def _sides(names: Names, sides: tuple[int, ...]) -> str:
    return listed([_side(names, side) for side in sides])


def _player(names: Names, seat: int) -> str:
    given = names.seats[seat] if seat < len(names.seats) else ""
    return given or _("Seat %(number)d", number=seat + 1)


def describe(entry: e.LogEntry, ruling: Verdict, names: Names | None = None) -> Words:
    """The `entry` and `ruling` of one stored step, in words."""
    names = names or Names()
    rules = [rule for cited in _outside_board(ruling) if (rule := find_rule(cited))]
    reasons, clauses = [_(rule.text) for rule in rules], [rule.source for rule in rules]
    if ruling.board and not isinstance(entry, e.Walkover | e.Retirement | e.Disqualification):
        told = explain(ruling.board, names)
        # The ruling has already said who won the board.
        notes = [note for note in ruling.notes if note.what not in ("board_won", "board_drawn")]
        sentences = [told.headline, *told.steps, *_misses(ruling, names)]
        reasons, clauses = [*told.reasons, *reasons], [told.source, *clauses]
    else:
        notes = list(ruling.notes)
        sentences = list(_entry_in_words(entry, ruling, names))
    sentences += [_note_in_words(note, names) for note in notes if note.what != "claimable"]
    return Words(
        headline=sentences[0],
        detail=" ".join(sentences[1:]),
        reason=" ".join(dict.fromkeys(reasons)),
        clause=_("; ").join(dict.fromkeys(filter(None, clauses))),
    )


def _outside_board(ruling: Verdict) -> list[str]:
    cited = (ruling.rule, *(note.rule for note in ruling.notes if note.what != "breaks"))
    return list(dict.fromkeys(filter(None, cited)))


def _misses(ruling: Verdict, names: Names) -> Iterator[str]:
    if ruling.misses:
        players = listed([_player(names, miss.seat) for miss in ruling.misses])
        yield _("Missed before this stroke: %(players)s.", players=players)
    if any(isinstance(effect, ReturnQueen) for miss in ruling.misses for effect in miss.effects):
        yield _("The queen was not covered, and went back to the centre.")


def _note_in_words(note: Note, names: Names) -> str:
    first, *rest = note.values or (0,)
    if note.what == "board_won" and rest:
        return ngettext(
            "%(side)s wins board %(board)d by %(num)d point.",
            "%(side)s wins board %(board)d by %(num)d points.",
            rest[0],
            side=_sides(names, note.sides),
            board=first,
        )
    sides, player = _sides(names, note.sides), _player(names, first)
    return _(_NOTES[note.what], sides=sides, player=player, first=first, rest=shown(tuple(rest)))


def _entry_in_words(entry: e.LogEntry, ruling: Verdict, names: Names) -> Iterator[str]:
    """Nothing for a whole board, whose notes say it all."""
    match entry:
        case e.Toss(seat=int(seat), winner=int(winner)):
            if entry.choice == "side":
                yield _("%(side)s wins the toss and chooses a side.", side=_side(names, winner))
            else:
                yield _("%(side)s wins the toss.", side=_side(names, winner))
            yield _("%(player)s breaks.", player=_player(names, seat))
        case e.Breaker():
            yield _("%(player)s breaks.", player=_player(names, entry.seat))
        case e.Undo():
            yield _("Entry %(number)d is undone.", number=ruling.undone)
        case e.Claim():
            yield ngettext(
                "%(num)d extra point is claimed.", "%(num)d extra points are claimed.", entry.points
            )
        case e.Slam(seat=int(seat)):
            yield _("%(player)s made a slam.", player=_player(names, seat))
        case e.Slam():
            yield _("The last board was no slam.")
        case e.Game():
            yield _("The game ended %(score)s.", score=shown(entry.score))
        case e.Concede(what="game"):
            yield _("%(side)s concedes the game.", side=_side(names, entry.side))
        case e.Concede():
            yield _("%(side)s concedes the match.", side=_side(names, entry.side))
        case e.SuddenDeath(scored=True):
            yield _("%(side)s pockets the shot.", side=_side(names, entry.side))
        case e.SuddenDeath():
            yield _("%(side)s misses the shot.", side=_side(names, entry.side))
        case e.Lot():
            yield _("The order of shots is %(sides)s.", sides=_sides(names, entry.order))
        case e.Decision():
            yield _("The umpire decides for %(side)s.", side=_side(names, entry.winner))
        case e.Result():
            yield from _typed_in_words(entry)
        case e.Walkover():
            yield _("Absent: %(sides)s.", sides=_sides(names, entry.absent))
        case e.Retirement() | e.Disqualification():
            yield _(_OF_A_SIDE[type(entry)], side=_side(names, entry.side))
        case e.Protest():
            side = _side(names, entry.side)
            yield _(
                "%(side)s protests game %(game)d, board %(board)d.",
                side=side,
                game=entry.game,
                board=entry.board,
            )
        case e.ProtestRuling(upheld=True):
            yield _("The protest is upheld, and its fee is refunded.")
        case e.ProtestRuling():
            yield _("The protest is rejected, and its fee is kept.")
        case _ if type(entry) in _PLAIN:
            yield _(_PLAIN[type(entry)])
    if reason := getattr(entry, "reason", "").strip():
        yield _("Reason given: “%(reason)s”", reason=reason)


def _typed_in_words(entry: e.Result) -> Iterator[str]:
    yield _("The result is entered.")
    if entry.games:
        yield _("Games: %(games)s.", games=_(", ").join(map(shown, entry.games)))
    if entry.left:
        yield _("Left on the board: %(left)s.", left=shown(entry.left))


def what_next(state: State, names: Names | None = None) -> str:
    """One sentence on what the match is waiting for."""
    names = names or Names()
    player = _player(names, state.position.seat)
    if state.status == "finished":
        return _("The match is finished.")
    if state.status == "over":
        return _(_NOTES["held"]) if state.protests else _("Check the result and confirm it.")
    if state.sudden_death:
        return _("%(side)s shoots next in the tie.", side=_side(names, state.sudden_death.next))
    if state.undecided:
        return _("The umpire decides between %(sides)s.", sides=_sides(names, state.undecided))
    if state.status == "ready":
        return (
            _("%(player)s breaks. Start when ready.", player=player)
            if state.toss
            else _("Toss for the break.")
        )
    if state.bell:
        return _("Time is up. Call it to end play.")
    if state.paused:
        return _("The clock is paused.")
    if state.change_sides:
        return _("Change sides, and then %(player)s breaks.", player=player)
    if state.began is None:
        return _("%(player)s breaks.", player=player)
    return _("%(player)s to play.", player=player)
