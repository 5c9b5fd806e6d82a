"""Every entry that an umpire can make besides a stroke, as a button or a short form."""

from collections.abc import Iterator

from engine.words import _
from tourney.pad.screen import incidents, scores
from tourney.pad.screen.scene import PadScene, one_of, reason
from tourney.pad.screen.schemas import PadAction, PadChoice, PadField


def actions_of(scene: PadScene) -> dict[str, PadAction]:
    """All that these rules have, as a pad that cannot rule offline cannot tell which are allowed."""
    parts = (_opening, _clock, scores.typed, incidents.on_the_board, _ties, _leaving, incidents.protests)
    return {
        action.key: action for part in parts for action in part(scene) if action.entry["type"] in scene.types
    }


def faults_of(scene: PadScene) -> list[PadChoice]:
    named = [PadChoice(_(fault.label), {"fault": fault.key}) for fault in incidents.faults(scene, "stroke")]
    return [PadChoice(_("Improper stroke"), {}), *named]


def _opening(scene: PadScene) -> Iterator[PadAction]:
    position = scene.position
    fields = [scene.which_seat(_("Who breaks?"))]
    if scene.rules.rule("change-sides"):
        choices: dict[object, str] = {"break": _("The break"), "side": _("A side, and gave the break away")}
        fields.append(one_of(_("The winner of the toss chose"), "choice", choices, 0))
    first = scene.state.status == "ready"
    by_lot = _("Pick at random") if scene.match.breaker is None else _("Break as in the draw")
    yield PadAction("draw_toss", by_lot, entry={"type": "toss"}, needs_ruling=True, listed=False)
    yield PadAction(
        "toss",
        _("Enter the toss"),
        fields=fields,
        leads_to="start" if first else None,
        needs_ruling=not first,
        listed=not first,
    )
    yield PadAction("start", _("Start"), leads_to="play", listed=False)
    pair = scene.which_seat(_("Who breaks?"), side=position.side_of(position.breaker))
    yield PadAction("breaker", _("Choose the breaker"), fields=[pair], needs_ruling=True)


def _clock(scene: PadScene) -> Iterator[PadAction]:
    conditions = scene.conditions
    yield PadAction("pause", _("Pause"), listed=False)
    yield PadAction("resume", _("Resume"), listed=False)
    yield PadAction("undo", _("Undo"), listed=False)
    if not conditions.has_games:
        question = _("Play ends now, and the fewest %(men)s left wins.", men=_(scene.rules.men))
        yield PadAction("time_up", _("Call time"), question=question, leads_to="counting")
    if conditions.adds_boards:
        answers: dict[object, str] = {True: _("Yes: it is the last"), False: _("No: end the game now")}
        fields = [one_of(_("Is a board being played?"), "board_in_play", answers)]
        yield PadAction(
            "time_up",
            _("Call time"),
            entry={"type": "time_up", "of": "game"},
            fields=fields if scene.state.began is None else [],
            question=_("The board in play is finished, and then the leader wins the game."),
        )
    if conditions.length.board_minutes or (conditions.has_games and not conditions.adds_boards):
        yield PadAction(
            "board_time_up",
            _("Call time on this board"),
            entry={"type": "time_up", "of": "board"},
            question=_("The board ends now, and the side that is ahead wins it."),
        )
    if conditions.clock_minutes:
        played = PadField(
            kind="number", label=_("Minutes played so far"), name="seconds", most=1440, scale=60
        )
        yield PadAction("set_clock", _("Put the clock right"), fields=[played])


def _ties(scene: PadScene) -> Iterator[PadAction]:
    state = scene.state
    if tie := state.sudden_death:
        for key, label, scored in (("missed", _("Missed"), False), ("scored", _("Pocketed"), True)):
            entry = {"type": "sudden_death", "side": tie.next, "scored": scored}
            yield PadAction(key, label, entry=entry, leads_to="counting", needs_ruling=True, listed=False)
        order = [
            PadField(
                kind="one",
                label=_("Shot %(number)s", number=turn + 1),
                choices=[scene.side(side, **{f"order.{turn}": side}) for side in tie.order],
                value=turn,
            )
            for turn in range(len(tie.order))
        ]
        yield PadAction("lot", _("Enter the order drawn at the table"), fields=order, needs_ruling=True)
    if state.undecided:
        tied = [scene.side(side, winner=side) for side in state.undecided]
        yield PadAction(
            "decision",
            _("Decide"),
            fields=[
                PadField(kind="one", label=_("Who wins the tie?"), choices=tied),
                reason(optional=False),
            ],
            leads_to="counting",
            listed=False,
        )
    yield PadAction(
        "confirm",
        _("Confirm the result"),
        question=_("After this, only the organizer can change the result."),
        leads_to="typed",
        needs_ruling=True,
        listed=False,
    )


def _leaving(scene: PadScene) -> Iterator[PadAction]:
    last_two = len(scene.sides) <= 2
    absent = PadField(
        kind="many",
        label=_("Who is absent?"),
        name="absent",
        choices=[scene.side(side, absent=side) for side in scene.sides],
    )
    placed_last = _("Whoever is named is placed last.")
    yield PadAction(
        "walkover",
        _("Mark absent"),
        fields=[absent],
        question=placed_last,
        leads_to="typed" if last_two else None,
        listed=scene.state.began is None and not scene.state.boards,
    )
    seat_is: dict[object, str] = {True: _("Empty"), False: _("Filled again")}
    yield PadAction(
        "missing_partner",
        _("A partner is missing"),
        fields=[scene.which_seat(), one_of(_("The seat is"), "missing", seat_is, 0)],
    )
    given_up: dict[object, str] = {"game": _("This game"), "match": _("The match")}
    yield PadAction(
        "concede",
        _("Concede"),
        fields=[scene.which_side(_("Who concedes?")), one_of(_("What is conceded?"), "what", given_up)],
    )
    for kind, label in (("retirement", _("Retirement")), ("disqualification", _("Disqualification"))):
        yield PadAction(
            kind,
            label,
            fields=[scene.which_side(), reason()],
            question=placed_last,
            leads_to="typed" if last_two else None,
        )
