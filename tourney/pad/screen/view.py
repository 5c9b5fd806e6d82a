"""A match as its pad shows it."""

from msgspec.structs import replace

from engine.match import Clock, Words, describe, mismatch_in_words, what_next
from engine.words import _, listed
from tourney.pad.screen.actions import actions_of, faults_of
from tourney.pad.screen.facts import Log, PadMatch
from tourney.pad.screen.scene import PadScene
from tourney.pad.screen.schemas import PadClock, PadMan, PadQueen, PadSeat, PadSide, PadView, Phase


def pad_view(match: PadMatch, log: Log) -> PadView:
    scene = PadScene(match)
    state, position, rules = scene.state, scene.position, scene.rules
    board, stroke = state.board_clock, state.stroke_clock
    phase, waits = _phase(scene), match.awaits_an_opponent
    return PadView(
        id=match.id,
        seq=match.seq,
        entries=match.entries,
        title=match.title,
        subtitle=match.subtitle,
        phase=phase,
        held=match.held,
        next=_("Waiting for an opponent to confirm") if waits else _next(scene, phase),
        told=told(match, log, match.seq) if match.seq else None,
        allowed=scene.allowed,
        sides=[_side(scene, side) for side in range(position.sides)],
        seats=[
            PadSeat(name=name, side=position.side_of(seat), plays=position.plays(seat))
            for seat, name in enumerate(scene.names.seats)
        ],
        men=[
            PadMan(
                colour=colour,
                left=position.left[index],
                one=_("One %(colour)s", colour=colour.name.lower()),
                owner=scene.names.sides[index] if scene.colours_swap else None,
            )
            for index, colour in enumerate(scene.colours)
        ],
        men_each=rules.men_each,
        owned=rules.owned,
        turn=position.seat,
        shape=rules.shape,
        clockwise=rules.clockwise,
        moved=len(state.card) - 1 + state.changed_in_decider if rules.rule("change-sides") else 0,
        queen=_queen(scene),
        unbroken=not position.broken,
        faults=faults_of(scene),
        clock=_main_clock(scene),
        board_clock=_last_stroke(_clock(_("Board"), board), "board_time_up") if board else None,
        stroke_clock=replace(_clock(_("Stroke"), stroke), action="timeout") if stroke else None,
        round_clock=_round_clock(scene),
        paused=state.paused,
        grace_ends=match.grace_ends if state.status == "ready" else None,
        actions=actions_of(scene),
        main=[] if waits else _main(scene, phase),
        offer=_offer(scene),
        depths=_depths(scene),
        card=_card(scene),
        warnings=[mismatch_in_words(warning) for warning in state.warnings],
    )


def _phase(scene: PadScene) -> Phase:
    state = scene.state
    if scene.match.result:
        return "finished"
    if scene.match.idle:
        return "idle"
    if state.status == "ready":
        return "start" if state.toss else "toss"
    if state.status == "over":
        return "over"
    return "tie" if state.sudden_death or state.undecided else "play"


def outcome(match: PadMatch) -> str:
    result = match.result or match.state.result
    first = [
        name
        for side, name in enumerate(match.names.sides)
        if result and result.places[side] == 1 and side not in result.absent
    ]
    if len(first) == 1:
        return _("%(match)s is won by %(side)s.", match=match.name, side=first[0])
    if first:
        return _("%(match)s is shared by %(sides)s.", match=match.name, sides=listed(first))
    return _("%(match)s has no winner.", match=match.name)


def _next(scene: PadScene, phase: Phase) -> str:
    if phase == "finished":
        return outcome(scene.match)
    if phase == "idle":
        return scene.match.idle
    if _awaits_counts(scene):
        return _("Type the %(men)s that each side has left.", men=_(scene.rules.men))
    return what_next(scene.state, scene.names)


def told(match: PadMatch, log: Log, seq: int) -> Words:
    """One row's ruling."""
    row = log(seq)
    words = describe(row.entry, row.ruling, match.names)
    if row.ruling.undone is None:
        return words
    return replace(words, headline=_("Undone."), detail=told(match, log, row.ruling.undone).headline)


def _side(scene: PadScene, side: int) -> PadSide:
    state, position, rules = scene.state, scene.position, scene.rules
    result = scene.match.result or state.result
    counted = result or state.provisional
    left = (counted.left if counted and counted.left else position.left)[side]
    games = result.games if result else state.games
    on_board = rules.owned and not (counted and not counted.left)
    notes = []
    if not scene.conditions.has_games:
        figure = str(left) if on_board else ""
    elif counted:
        figure = " · ".join(str(game[side]) for game in games)
    else:
        ended = [str(game.score[side]) for game in state.card[:-1]]
        now = state.card[-1].score if scene.conditions.adds_boards else scene.conditions.tally(position)
        figure = " · ".join([*ended, str(now[side])])
        if position.owed[side]:
            notes.append(_("owes %(count)s", count=position.owed[side]))
    is_out = side in (result.absent if result else state.absent)
    if is_out:
        notes.append(_("Out"))
    return PadSide(
        name=scene.names.sides[side],
        colour=None if counted and scene.colours_swap else scene.colour_of(side),
        left=left if on_board and not is_out else None,
        figure="" if is_out and not games else figure,
        note=" · ".join(notes),
        place=result.places[side] if result else None,
    )


def _queen(scene: PadScene) -> PadQueen:
    position = scene.position
    if position.covered_by is not None:
        return PadQueen("covered", _("Queen covered"), scene.names.sides[position.covered_by])
    if position.queen == "pending":
        return PadQueen("pending", _("Queen is down"), _("Needs her cover"))
    return PadQueen("board", _("Queen in play"), "")


def _clock(label: str, clock: Clock) -> PadClock:
    return PadClock(
        label=label,
        limit=None if clock.limit is None else round(clock.limit * 1000),
        elapsed=round(clock.elapsed * 1000),
        since=round(clock.since.timestamp() * 1000) if clock.since else None,
    )


def _last_stroke(clock: PadClock, action: str) -> PadClock:
    prompt = _("Time is up. Enter the stroke in progress, if any, then call time.")
    return replace(clock, prompt=prompt, action=action, last_stroke=True)


def _main_clock(scene: PadScene) -> PadClock:
    clock = _clock(_("Clock"), scene.state.clock)
    if not scene.conditions.has_games:
        return _last_stroke(clock, "time_up")
    if scene.state.card and scene.state.card[-1].time_called:
        return clock
    return replace(clock, prompt=_("Time is up for this game."), action="time_up")


def _round_clock(scene: PadScene) -> PadClock | None:
    if (clock := scene.match.round_clock) is None:
        return None
    if not scene.conditions.adds_boards:
        return _last_stroke(clock, "board_time_up" if scene.conditions.has_games else "time_up")
    # The round's bell ends a game as the game's own clock would.
    calls = _main_clock(scene).action
    return replace(clock, prompt=_("Time is up for this round.") if calls else "", action=calls)


def _awaits_counts(scene: PadScene) -> bool:
    """Time was called on a board whose strokes were never entered, so its level counts mean nothing."""
    so_far = scene.state.result or scene.state.provisional
    on_time = so_far and so_far.ending == "time" and so_far.left == scene.position.left
    return bool(on_time and scene.state.began is None and not scene.state.undecided)


def _main(scene: PadScene, phase: Phase) -> list[str]:
    if phase in ("tie", "over") and _awaits_counts(scene):
        return ["result"]
    if phase == "tie":
        return ["missed", "scored"] if scene.state.sudden_death else ["decision"]
    if phase == "over":
        return ["protest_ruling"] if scene.state.protests else ["confirm"]
    return []


def _offer(scene: PadScene) -> str | None:
    last = next(reversed(scene.state.boards), None)
    if "claim" in scene.allowed and last and last.strokes and not last.extra:
        return "claim"
    return "waive" if "waive" in scene.allowed and scene.position.placed else None


def _depths(scene: PadScene) -> dict[str, str]:
    if scene.match.is_for_a_player:
        return {"boards": _("Each board")}
    if not scene.conditions.has_games:
        return {"strokes": _("Every stroke"), "score": _("Clock only")}
    boards = {"boards": _("Each board")} if scene.rules.owned else {}
    return {"strokes": _("Every stroke"), **boards, "score": _("Final score")}


def _card(scene: PadScene) -> list[list[str]]:
    names = scene.names
    rows = [
        [
            f"{game_number}.{number}",
            names.seats[board.breaker],
            "" if board.queen is None else names.sides[board.queen],
            *(
                f"{total} (+{won})" if won else str(total)
                for total, won in zip(board.totals, board.points, strict=True)
            ),
        ]
        for game_number, game in enumerate(scene.state.card, 1)
        for number, board in enumerate(game.boards, 1)
    ]
    return [[_("Board"), _("Break"), _("Queen"), *names.sides], *rows] if rows else []
