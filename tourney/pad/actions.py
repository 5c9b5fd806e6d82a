"""Every entry that an umpire can make besides a stroke, as a button or a short form."""

from collections.abc import Iterator

from engine.match import entry_types
from engine.words import _
from tourney.pad import incidents, scores
from tourney.pad.scene import Scene, one_of, reason
from tourney.pad.schemas import Action, Choice, Field

Named = Iterator[tuple[str, Action]]


def actions_of(scene: Scene) -> dict[str, Action]:
    """All that these rules have, as a pad that is offline cannot ask which of them are allowed."""
    kinds = entry_types(scene.terms)
    parts = (_opening, _clock, scores.typed, incidents.on_the_board, _ties, _leaving, incidents.protests)
    return {key: action for part in parts for key, action in part(scene) if action.entry["type"] in kinds}


def faults_of(scene: Scene) -> list[Choice]:
    named = [Choice(_(fault.label), {"fault": fault.key}) for fault in incidents.faults(scene, "stroke")]
    return [Choice(_("Improper stroke"), {}), *named]


def _opening(scene: Scene) -> Named:
    position = scene.position
    fields = [scene.which_seat(_("Who breaks?"))]
    if scene.rules.rule("change-sides"):
        choices: dict[object, str] = {"break": _("The break"), "side": _("A side, and gave the break away")}
        fields.append(one_of(_("The winner of the toss chose"), "choice", choices, 0))
    first = scene.state.status == "ready"
    yield (
        "draw_toss",
        Action(label=_("Draw the toss"), entry={"type": "toss"}, needs_server=True, listed=False),
    )
    yield (
        "toss",
        Action(
            label=_("Enter the toss"),
            entry={"type": "toss"},
            fields=fields,
            leads_to="start" if first else None,
            needs_server=not first,
            listed=not first,
        ),
    )
    yield "start", Action(label=_("Start"), entry={"type": "start"}, leads_to="play", listed=False)
    pair = scene.which_seat(_("Who breaks?"), side=position.side_of(position.breaker))
    yield (
        "breaker",
        Action(label=_("Choose the breaker"), entry={"type": "breaker"}, fields=[pair], needs_server=True),
    )


def _clock(scene: Scene) -> Named:
    conditions = scene.conditions
    yield "pause", Action(label=_("Pause"), entry={"type": "pause"}, listed=False)
    yield "resume", Action(label=_("Resume"), entry={"type": "resume"}, listed=False)
    yield "undo", Action(label=_("Undo"), entry={"type": "undo"}, listed=False)
    if not conditions.has_games:
        question = _("Play ends now, and the fewest %(men)s left wins.", men=_(scene.rules.men))
        yield (
            "time_up",
            Action(label=_("Call time"), entry={"type": "time_up"}, question=question, leads_to="counting"),
        )
    if conditions.adds_boards:
        answers: dict[object, str] = {True: _("Yes: it is the last"), False: _("No: end the game now")}
        fields = [one_of(_("Is a board being played?"), "board_in_play", answers)]
        yield (
            "time_up",
            Action(
                label=_("Call time"),
                entry={"type": "time_up", "of": "game"},
                fields=fields if scene.state.began is None else [],
                question=_("The board in play is finished, and then the leader wins the game."),
            ),
        )
    if conditions.length.board_minutes or (conditions.has_games and not conditions.adds_boards):
        yield (
            "board_time_up",
            Action(
                label=_("Call time on this board"),
                entry={"type": "time_up", "of": "board"},
                question=_("The board ends now, and the side that is ahead wins it."),
            ),
        )
    if conditions.clock_minutes:
        played = Field(kind="number", label=_("Minutes played so far"), name="seconds", most=1440, scale=60)
        yield (
            "set_clock",
            Action(label=_("Put the clock right"), entry={"type": "set_clock"}, fields=[played]),
        )


def _ties(scene: Scene) -> Named:
    state = scene.state
    if tie := state.sudden_death:
        for key, label, scored in (("missed", _("Missed"), False), ("scored", _("Pocketed"), True)):
            entry = {"type": "sudden_death", "side": tie.next, "scored": scored}
            yield key, Action(label=label, entry=entry, leads_to="counting", needs_server=True, listed=False)
        order = [
            Field(
                kind="one",
                label=_("Shot %(number)s", number=turn + 1),
                choices=[scene.side(side, **{f"order.{turn}": side}) for side in tie.order],
                value=turn,
            )
            for turn in range(len(tie.order))
        ]
        yield (
            "lot",
            Action(
                label=_("Enter the order drawn at the table"),
                entry={"type": "lot"},
                fields=order,
                needs_server=True,
            ),
        )
    if state.undecided:
        tied = [scene.side(side, winner=side) for side in state.undecided]
        yield (
            "decision",
            Action(
                label=_("Decide"),
                entry={"type": "decision"},
                fields=[
                    Field(kind="one", label=_("Who wins the tie?"), choices=tied),
                    reason(optional=False),
                ],
                leads_to="counting",
                listed=False,
            ),
        )
    yield (
        "confirm",
        Action(
            label=_("Confirm the result"),
            entry={"type": "confirm"},
            question=_("After this, only the organizer can change the result."),
            leads_to="typed",
            needs_server=True,
            listed=False,
        ),
    )


def _leaving(scene: Scene) -> Named:
    last_two = len(scene.sides) <= 2
    absent = Field(
        kind="many",
        label=_("Who is absent?"),
        name="absent",
        choices=[scene.side(side, absent=side) for side in scene.sides],
    )
    placed_last = _("Whoever is named is placed last.")
    yield (
        "walkover",
        Action(
            label=_("Mark absent"),
            entry={"type": "walkover"},
            fields=[absent],
            question=placed_last,
            leads_to="typed" if last_two else None,
            listed=scene.state.began is None and not scene.state.boards,
        ),
    )
    seat_is: dict[object, str] = {True: _("Empty"), False: _("Filled again")}
    yield (
        "missing_partner",
        Action(
            label=_("A partner is missing"),
            entry={"type": "missing_partner"},
            fields=[scene.which_seat(), one_of(_("The seat is"), "missing", seat_is, 0)],
        ),
    )
    given_up: dict[object, str] = {"game": _("This game"), "match": _("The match")}
    yield (
        "concede",
        Action(
            label=_("Concede"),
            entry={"type": "concede"},
            fields=[scene.which_side(_("Who concedes?")), one_of(_("What is conceded?"), "what", given_up)],
        ),
    )
    for kind, label in (("retirement", _("Retirement")), ("disqualification", _("Disqualification"))):
        yield (
            kind,
            Action(
                label=label,
                entry={"type": kind},
                fields=[scene.which_side(), reason()],
                question=placed_last,
                leads_to="typed" if last_two else None,
            ),
        )
