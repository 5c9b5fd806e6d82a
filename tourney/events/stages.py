"""A stage as it is set up: its format, rules and match length, and what of it may still change."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import msgspec
from msgspec import Struct

from engine.formats import FORMATS, Format, Tie, make_format
from engine.match import Terms, check_terms, match_options
from engine.options import Option
from engine.refusals import Impossible, NotNow
from engine.rules import rule_set
from engine.words import _, listed
from tourney.competition.matches.tables import Match
from tourney.events.stage_setup import StageSetup
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx
from tourney.text.validation import validation_error
from tourney.web.shapes import Id

# These bear only on the standings, so the matches already drawn stay right.
_FREE_AFTER_THE_DRAW = {"tiebreaks", "win_points", "draw_points", "loss_points"}


class _Given(Struct):
    """The keys of a set-up that are not its format's options."""

    format: Id
    rules: Id | None = None
    options: dict[str, Any] | None = None
    match: dict[str, Any] | None = None
    tie: Tie | None = None


class CheckedSetup(Struct, kw_only=True):
    """A `StageSetup` that can be played, as the columns of a `Stage`."""

    format: str
    format_options: dict[str, Any]
    rules: str
    options: dict[str, Any]
    match: dict[str, Any]
    tie: dict[str, Any] | None

    @classmethod
    def of(cls, stage: Stage) -> Self:
        return cls(**{name: getattr(stage, name) for name in cls.__struct_fields__})

    @classmethod
    def read(cls, sent: StageSetup, usual_rules: str) -> Self:
        """Refuses a stage that could not be played."""
        try:
            given = msgspec.convert(sent, _Given)
        except msgspec.ValidationError as error:
            raise validation_error(str(error)) from error
        own = {key: value for key, value in sent.items() if key not in _Given.__struct_fields__}
        format = make_format(given.format, own)
        setup = cls(
            format=format.name,
            format_options={key: getattr(format, key) for key in own},
            rules=given.rules or usual_rules,
            options=given.options or {},
            match=given.match or {},
            tie=msgspec.to_builtins(given.tie),
        )
        setup._check(format)
        # Keep the values as the engine read them, and not as the text that a form sends.
        of_rules = _values(rule_set(setup.rules, setup.options).describe_options())
        of_match = _values(setup.describe_match())
        for key in setup.options.keys() & setup.match.keys():
            if of_rules[key] != of_match[key]:
                raise Impossible(
                    _("The option %(key)s is given twice. Give it only in “match”.", key=key), key
                )
        setup.options = {key: of_rules[key] for key in setup.options}
        setup.match = {key: of_match[key] for key in setup.match}
        return setup

    def _check(self, format: Format) -> None:
        rules = rule_set(self.rules)
        if format.sides not in rules.sides:
            message = _(
                "%(format)s seats %(sides)s sides at a table, which %(rules)s does not allow. "
                "Choose another format or other rules.",
                format=_(format.label),
                sides=format.sides,
                rules=_(rules.title),
            )
            raise Impossible(message, "format")
        if self.tie and max(rules.sides) > 2:
            message = _(
                "Team ties are made of singles and doubles, which %(rules)s does not have. "
                "Choose other rules.",
                rules=_(rules.title),
            )
            raise Impossible(message, "tie")
        check_terms(stage_terms(self))

    @property
    def smallest_squad(self) -> int:
        return tie.smallest_squad if (tie := tie_of(self)) else 1

    def describe_format(self) -> list[Option]:
        return format_of(self).describe()

    def describe_rules(self) -> list[Option]:
        return [one for one in rule_set(self.rules, self.options).describe_options() if not one.in_match]

    def describe_match(self) -> list[Option]:
        # The queen's value may have been given among the rule options.
        shared = {one.key for one in rule_set(self.rules).describe_options() if one.in_match}
        given = {key: value for key, value in self.options.items() if key in shared}
        return match_options(self.rules, given | self.match)

    def in_words(self) -> dict[str, str]:
        """Every setting by its label."""
        words = {
            _("Format"): _(format_of(self).label),
            _("Rules"): _(rule_set(self.rules).title),
            _("Team ties"): _tie_in_words(tie_of(self)),
        }
        options = (*self.describe_format(), *self.describe_rules(), *self.describe_match())
        return words | {option.label: option.shown for option in options}


def _values(options: Iterable[Option]) -> dict[str, object]:
    return {option.key: option.value for option in options}


def format_of(stage: Stage | CheckedSetup) -> Format:
    return make_format(stage.format, stage.format_options)


def final_after(format: Format) -> str:
    """The name of the bracket that usually follows it."""
    return next(name for name, one in FORMATS.items() if one.bracket and one.sides == format.sides)


def stage_terms(stage: Stage | CheckedSetup, team_size: int = 1) -> Terms:
    """Those of a match at a full table."""
    sides = format_of(stage).sides
    return Terms(
        rules=stage.rules, options=stage.options, match=stage.match, sides=sides, team_size=team_size
    )


def tie_of(stage: Stage | CheckedSetup) -> Tie | None:
    return None if stage.tie is None else msgspec.convert(stage.tie, Tie)


def rubber_names() -> dict[str, str]:
    return {"singles": _("Singles"), "doubles": _("Doubles")}


def _tie_in_words(tie: Tie | None) -> str:
    if tie is None:
        return _("Off")
    values = {"rubbers": listed([rubber_names()[one] for one in tie.rubbers]), "most": tie.appearances}
    if tie.play_out:
        return _("%(rubbers)s, all played; at most %(most)s for each player", **values)
    return _("%(rubbers)s, until decided; at most %(most)s for each player", **values)


def differences(old: CheckedSetup, new: CheckedSetup) -> Iterator[tuple[str, str, str]]:
    """The label, old value and new value of each setting that both have, where they differ."""
    before = old.in_words()
    for label, value in new.in_words().items():
        if before.get(label, value) != value:
            yield label, before[label], value


def is_fixed(competition: Competition, stage: Stage, key: str) -> bool:
    """Whether the draw has been built on this option of the stage's format."""
    if stage.drawn_at is None:
        return False
    if any(later.drawn_at for later in competition.stages if later.number > stage.number):
        return True
    format = format_of(stage)
    if key == "qualify":
        return format.bracket  # A bracket stops once no more than that many are left.
    return key not in _FREE_AFTER_THE_DRAW and not format.by_round


def check_change(tx: Tx, competition: Competition, stage: Stage, new: CheckedSetup) -> None:
    if stage.drawn_at is None:
        return
    old = CheckedSetup.of(stage)
    if (old.format, old.rules, tie_of(old)) != (new.format, new.rules, tie_of(new)):
        message = _(
            "Stage %(number)s has been drawn, so its format, rules and team ties are fixed. "
            "Take the draw back first.",
            number=stage.number,
        )
        raise NotNow(message, "format")
    for before, after in zip(old.describe_format(), new.describe_format(), strict=True):
        if before.value != after.value and is_fixed(competition, stage, after.key):
            message = _(
                "The draw was built on “%(option)s”, so it cannot change. Take the draw back first.",
                option=after.label,
            )
            raise NotNow(message, after.key)
    rounds = new.format_options.get("rounds")
    if rounds and format_of(new).by_round and tx.has(Match, stage_id=stage.id, round=rounds + 1):
        message = _("Round %(number)s has been drawn. Take the draw back first.", number=rounds + 1)
        raise NotNow(message, "rounds")
