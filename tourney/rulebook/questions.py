"""A stroke put to the engine from outside a match, and the answer. The command and the API share these."""

from typing import Any

from msgspec import Struct

from engine.rules import Sketch, Stroke, explain, rule_set


class StrokeQuestion(Struct, kw_only=True):
    rules: str
    options: dict[str, Any] | None = None
    position: Sketch
    stroke: Stroke = Stroke()


class BoardEndView(Struct, omit_defaults=True):
    winner: int | None = None
    tied: tuple[int, ...] = ()
    points: int | None = None
    claimable: int | None = None


class JudgementView(Struct, kw_only=True, omit_defaults=True):
    """It has `position`, or `end` if the board is over."""

    position: Sketch | None = None
    end: BoardEndView | None = None
    cited: tuple[str, ...]
    text: str


def answer(question: StrokeQuestion) -> JudgementView:
    rules = rule_set(question.rules, question.options)
    ruling = rules.judge(rules.position(question.position), question.stroke)
    end = ruling.end
    return JudgementView(
        position=None if end else rules.sketch(ruling.position),
        end=BoardEndView(end.winner, end.tied, end.points, end.claimable) if end else None,
        cited=ruling.cited,
        text=explain(ruling).text,
    )
