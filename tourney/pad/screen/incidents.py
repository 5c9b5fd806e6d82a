"""The forms for what happens between strokes, and for matching the real board."""

from collections.abc import Iterator

from engine.rules import Fault
from engine.words import _
from tourney.pad.screen.scene import PadScene, one_of, reason
from tourney.pad.screen.schemas import PadAction, PadChoice, PadField


def faults(scene: PadScene, when: str) -> list[Fault]:
    """Those that can be named for a "stroke", or for a foul "between" strokes."""
    barred = [f for f in scene.rules.faults if f.key != "direct_base" or scene.rules.option("direct_base")]
    if when == "stroke":
        return [fault for fault in barred if fault.group in ("stroke", "body")]
    return [fault for fault in barred if fault.group != "stroke"]


def on_the_board(scene: PadScene) -> Iterator[PadAction]:
    named = [PadChoice(_(fault.label), {"fault": fault.key}) for fault in faults(scene, "between")]
    which = PadField(kind="one", label=_("Name the foul"), choices=named, optional=True, rare=True)
    yield PadAction(
        "set_position",
        _("Match the board"),
        fields=list(_counts(scene)),
        question=_("Enter the real board as it stands."),
    )
    yield PadAction("foul", _("Foul between strokes or out of turn"), fields=[scene.which_seat(), which])
    if scene.conditions.stroke_seconds:
        yield PadAction("timeout", _("Stroke clock ran out"))
    pieces: dict[object, str] = {
        "man": _(scene.rules.man).capitalize(),
        "queen": _("Queen"),
        "striker": _("Striker"),
    }
    yield PadAction("jump", _("A piece left the board"), fields=[one_of(_("Which piece?"), "piece", pieces)])
    yield PadAction("pass", _("The player passes"))
    yield from _dues(scene)
    yield from _whole_board(scene)


def _counts(scene: PadScene) -> Iterator[PadField]:
    position, rules, men = scene.position, scene.rules, _(scene.rules.men).capitalize()

    def count(label: str, name: str, value: int, group: str, *, rare: bool = False) -> PadField:
        name = f"position.{name}"
        return PadField(
            kind="number", label=label, name=name, value=value, group=group, most=rules.men_each, rare=rare
        )

    for index, left in enumerate(position.left):
        label = scene.names.sides[index] if scene.colours_swap else scene.colours[index].name
        on_board = count(label, f"left.{index}", left, _("%(men)s on the board", men=men))
        on_board.colour = None if scene.colours_swap else scene.colours[index]
        yield on_board
    for side, held in enumerate(position.taken):
        for index, number in enumerate(held):
            group = _("Held by %(side)s", side=scene.names.sides[side])
            yield count(scene.colours[index].name, f"taken.{side}.{index}", number, group)
    queen = [
        PadChoice(_("On the board"), {"position.queen": "board"}),
        PadChoice(_("Down, not yet covered"), {"position.queen": "pending"}),
        *(
            PadChoice(_("Covered by %(side)s", side=name), {"position.queen": side}, scene.side(side).colour)
            for side, name in enumerate(scene.names.sides)
        ),
    ]
    now = [choice.sets["position.queen"] for choice in queen].index(position.queen)
    yield PadField(kind="one", label=_("The queen is"), choices=queen, value=now)
    turn = scene.which_seat(_("Whose turn is it?"), "position.seat")
    turn.value = next((n for n, one in enumerate(turn.choices) if position.seat in one.sets.values()), None)
    yield turn
    if rules.debts:
        for side, owed in enumerate(position.owed):
            yield count(scene.names.sides[side], f"owed.{side}", owed, _("%(men)s owed", men=men), rare=True)


def _dues(scene: PadScene) -> Iterator[PadAction]:
    position = scene.position
    whose = scene.which_side(_("Whose men were to be put back?"))
    due = [side for side in scene.sides if side in position.placed or position.owed[side]]
    whose.value = scene.sides.index(due[0]) if len(due) == 1 else None
    how: dict[object, str] = {False: _("Waived by the opponent"), True: _("Forgotten, or not risked")}
    yield PadAction("waive", _("Waive the dues"), fields=[whose, one_of(_("Why?"), "forfeited", how, 0)])
    yield PadAction("defer", _("No room to place the dues"), fields=[whose])
    yield PadAction(
        "unnoticed_cover",
        _("A failed cover went unnoticed"),
        fields=[scene.which_side(_("Who had pocketed the queen?"))],
    )


def _whole_board(scene: PadScene) -> Iterator[PadAction]:
    offences: dict[object, str] = {
        "out_of_turn": _("Played out of turn"),
        "left_seat": _("Left the seat"),
        "played_during_appeal": _("Played on during an appeal"),
        "disturbed_board": _("Disturbed the board beyond repair"),
    }
    yield PadAction(
        "lose_board",
        _("A side loses the board"),
        fields=[scene.which_side(_("Who loses it?")), one_of(_("Why?"), "offence", offences)],
    )
    causes: dict[object, str] = {
        "outside_event": _("Something outside the umpire's control"),
        "no_room": _("No room for the striker"),
    }
    yield PadAction("replay", _("Replay the board"), fields=[one_of(_("Why?"), "cause", causes)])
    last = next(reversed(scene.state.boards), None)
    points: dict[object, str] = {n: str(n) for n in range(last.claimable + 1 if last else 0)}
    yield PadAction(
        "claim",
        _("Claim extra points"),
        fields=[one_of(_("Extra points claimed for the last board"), "points", points)],
        needs_ruling=True,
    )
    slammer = scene.which_seat(_("Who made a slam in the last board?"))
    slammer.choices.append(PadChoice(_("Nobody"), {"seat": None}))
    yield PadAction("slam", _("Tick a slam"), fields=[slammer])


def protests(scene: PadScene) -> Iterator[PadAction]:
    def number(label: str, name: str) -> PadField:
        group = _("It is about an earlier board")
        return PadField(kind="number", label=label, name=name, group=group, optional=True, rare=True)

    fee = scene.conditions.length.protest_fee
    yield PadAction(
        "protest",
        _("Record a protest"),
        fields=[
            scene.which_side(_("Who protests?")),
            reason(),
            number(_("Game"), "game"),
            number(_("Board"), "board"),
        ],
        question=_("Take the fee of %(fee)g first. The result is held until the protest is decided.", fee=fee)
        if fee
        else _("The result is held until the protest is decided."),
    )
    answers: dict[object, str] = {False: _("Rejected"), True: _("Upheld: replay from that board")}
    yield PadAction(
        "protest_ruling",
        _("Enter the ruling on the protest"),
        fields=[one_of(_("The protest is"), "upheld", answers), reason()],
        needs_ruling=True,
    )
