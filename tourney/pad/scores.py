"""The forms for a whole board, a game's score and a match's result."""

from collections.abc import Iterator

from engine.words import _
from tourney.pad.scene import Scene
from tourney.pad.schemas import Action, Choice, Field


def typed(scene: Scene) -> Iterator[tuple[str, Action]]:
    conditions = scene.conditions
    if scene.rules.owned:
        yield "board", Action(label=_("Enter a whole board"), entry={"type": "board"}, fields=_board(scene))
    if conditions.length.games > 1:
        score = _by_side(scene, "score", _("Score"))
        yield "game", Action(label=_("Type this game's score"), entry={"type": "game"}, fields=score)
    yield (
        "result",
        Action(
            label=_("Type the result"),
            entry={"type": "result"},
            fields=[*(_games(scene) if conditions.has_games else _left(scene)), *_places(scene)],
            question=_("A typed result is final: only the organizer can change it."),
            leads_to="typed",
        ),
    )


def _board(scene: Scene) -> list[Field]:
    position, men = scene.position, scene.rules.men_each
    counts = [Choice(str(left), {"left": left}) for left in (*range(1, men + 1), 0)]
    seats = sorted(range(position.seats), key=position.side_of)
    covered = [scene.seat(seat, queen=position.side_of(seat), queen_seat=seat) for seat in seats]
    return [
        scene.which_side(_("Who won the board?"), "winner"),
        Field(kind="one", label=_("The loser's %(men)s left", men=_(scene.rules.men)), choices=counts),
        Field(kind="one", label=_("Who covered the queen?"), choices=[*covered, Choice(_("Nobody"), {})]),
    ]


def _by_side(
    scene: Scene, name: str, group: str, known: tuple[int, ...] = (), *, optional: bool = False
) -> list[Field]:
    return [
        Field(
            kind="number",
            label=label,
            name=f"{name}.{side}",
            group=group,
            value=known[side] if known else None,
            optional=optional,
        )
        for side, label in enumerate(scene.names.sides)
    ]


def _games(scene: Scene) -> list[Field]:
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


def _left(scene: Scene) -> list[Field]:
    group = _("%(men)s left", men=_(scene.rules.men).capitalize())
    counted = scene.state.provisional.left if scene.state.provisional and scene.position.strokes else None
    fields = _by_side(scene, "left", group, counted or ())
    for side, field in enumerate(fields):
        field.most = scene.rules.men_each
        if side not in scene.sides:
            field.value = scene.position.left[side]
    return fields


def _places(scene: Scene) -> list[Field]:
    fields = _by_side(scene, "places", _("A tie was broken: give every place"), optional=True)
    for field in fields:
        field.rare, field.most = True, len(fields)
    return fields
