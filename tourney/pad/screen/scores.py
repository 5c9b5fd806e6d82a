"""The forms for a whole board, a game's score and a match's result."""

from collections.abc import Iterator

from engine.words import _
from tourney.pad.screen.scene import PadScene
from tourney.pad.screen.schemas import PadAction, PadChoice, PadField


def typed(scene: PadScene) -> Iterator[PadAction]:
    conditions = scene.conditions
    if scene.rules.owned:
        yield PadAction("board", _("Enter a whole board"), fields=_board(scene))
    if conditions.length.games > 1:
        score = _by_side(scene, "score", _("Score"))
        yield PadAction("game", _("Type this game's score"), fields=score)
    yield PadAction(
        "result",
        _("Type the result"),
        fields=[*(_games(scene) if conditions.has_games else _left(scene)), *_places(scene)],
        question=_("A typed result is final: only the organizer can change it."),
        leads_to="typed",
    )


def _board(scene: PadScene) -> list[PadField]:
    position, men = scene.position, scene.rules.men_each
    counts = [PadChoice(str(left), {"left": left}) for left in (*range(1, men + 1), 0)]
    seats = sorted(range(position.seats), key=position.side_of)
    covered = [scene.seat(seat, queen=position.side_of(seat), queen_seat=seat) for seat in seats]
    return [
        scene.which_side(_("Who won the board?"), "winner"),
        PadField(kind="one", label=_("The loser's %(men)s left", men=_(scene.rules.men)), choices=counts),
        PadField(
            kind="one", label=_("Who covered the queen?"), choices=[*covered, PadChoice(_("Nobody"), {})]
        ),
    ]


def _by_side(
    scene: PadScene, name: str, group: str, known: tuple[int, ...] = (), *, optional: bool = False
) -> list[PadField]:
    return [
        PadField(
            kind="number",
            label=label,
            name=f"{name}.{side}",
            colour=scene.side(side).colour,
            group=group,
            value=known[side] if known else None,
            optional=optional,
        )
        for side, label in enumerate(scene.names.sides)
    ]


def _games(scene: PadScene) -> list[PadField]:
    state, games = scene.state, scene.conditions.length.games
    ended = state.games if state.result or state.provisional else [g.score for g in state.card if g.ending]
    return [
        field
        for number in range(games)
        for field in _by_side(
            scene,
            f"games.{number}",
            _("Game %(number)s", number=number + 1) if games > 1 else _("Points"),
            ended[number] if number < len(ended) else (),
            optional=number >= scene.conditions.games_to_win,
        )
    ]


def _left(scene: PadScene) -> list[PadField]:
    group = _("%(men)s left", men=_(scene.rules.men).capitalize())
    counted = scene.state.provisional.left if scene.state.provisional and scene.position.strokes else None
    fields = _by_side(scene, "left", group, counted or ())
    for side, field in enumerate(fields):
        field.most = scene.rules.men_each
        if side not in scene.sides:
            field.value = scene.position.left[side]
    return fields


def _places(scene: PadScene) -> list[PadField]:
    fields = _by_side(scene, "places", _("A tie was broken: give every place"), optional=True)
    for field in fields:
        field.rare, field.most = True, len(fields)
    return fields
