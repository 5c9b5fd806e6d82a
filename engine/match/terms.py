"""All that is fixed about a match, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.options import Option
from engine.refusals import Impossible
from engine.rules import Length, Position, RuleSet, rule_set
from engine.words import N_, _, listed

_MOOT = {
    "target": N_("A game decided by boards has no points to reach. Leave them at %(usual)s."),
    "change_after_board": N_("Sides do not change in a match of one game. Leave that setting empty."),
}


class Terms(Struct, frozen=True, kw_only=True):
    """A match's set-up as it was given, and as it is stored. `conditions_of` fills it in."""

    rules: str
    options: dict[str, Any] = {}
    """The rule set's options."""
    match: dict[str, Any] = {}
    """The keys that `match_options` lists."""
    sides: int = 2
    team_size: int = 1
    """Players on each side. A side has one seat, or two if it has more than one player."""
    cuts: tuple[int, ...] = (1,)
    """Each k for which places k and k + 1 may not be shared. Empty where sides may stay level."""
    absent: tuple[int, ...] = ()
    """Sides known beforehand to be out."""
    seed: int = 0
    """For tosses and lots that are drawn."""

    @property
    def seats(self) -> int:
        return self.sides * min(self.team_size, 2)


@dataclass(frozen=True)
class Conditions:
    """What follows from a match's terms, with every default filled in. Get one from `conditions_of`."""

    terms: Terms
    rules: RuleSet
    """With this match's options, and its value for the queen."""
    length: Length

    @property
    def has_games(self) -> bool:
        """False where the match is one board, placed by the men left."""
        return self.rules.scoring.counts != "left"

    @property
    def adds_boards(self) -> bool:
        """Whether a game is a series of boards, rather than one."""
        return self.rules.scoring.counts == "points"

    @property
    def games_to_win(self) -> int:
        return self.length.games // 2 + 1

    @property
    def winning_score(self) -> int:
        """The most that a game can show, and so the score of a bye or a walkover."""
        men = self.rules.men_each
        if self.rules.scoring.counts == "values":
            return self.tally(replace(self.rules.opening(), queen=0, taken=((men, men), (0, 0))))[0]
        if not self.adds_boards:
            return men
        if self.length.decided_by == "boards" and self.length.boards:
            return self.length.boards // 2 + 1
        return self.length.target

    @property
    def when_level(self) -> Literal["extra_board", "draw", "shoot_out"]:
        """What becomes of a level game in this match. One that needs a winner is never drawn."""
        choice = self.length.when_level
        if choice == "usual":
            choice = "draw" if self.length.games == 1 or not self.adds_boards else "extra_board"
        return "extra_board" if choice == "draw" and self.terms.cuts else choice

    @property
    def cuts(self) -> tuple[int, ...]:
        """Those of the terms, or first place alone where `when_level` rules out a draw."""
        insists = self.length.when_level in ("extra_board", "shoot_out")
        return self.terms.cuts or ((1,) if insists else ())

    @property
    def clock_minutes(self) -> float | None:
        """The time for a game, or for the match if it has no games."""
        minutes: float | None = self.length.minutes or self.rules.option("minutes")
        return minutes

    @property
    def stroke_seconds(self) -> float | None:
        seconds: float | None = self.rules.option("stroke_seconds") or self.rules.turn_seconds
        return seconds

    def tally(self, position: Position) -> tuple[int, ...]:
        """What each side has pocketed in a board: their value, or else the number of men."""
        return self.rules.totals(position) or tuple(self.rules.men_each - left for left in position.left)


def check_side(conditions: Conditions, side: int, field: str) -> None:
    sides = conditions.terms.sides
    if not 0 <= side < sides:
        raise Impossible(
            _(
                "This match has no side %(side)d. Its sides are numbered from 0 to %(last)d.",
                side=side,
                last=sides - 1,
            ),
            field,
        )


def conditions_of(terms: Terms) -> Conditions:
    """Fill in a match's terms. Bad options and settings are refused, and `check_terms` checks the rest."""
    try:
        settings = msgspec.json.encode((terms.options, terms.match))
    except (TypeError, ValueError, OverflowError):
        raise Impossible(_("Options must be plain numbers and text."), "options") from None
    rules, length = _settled(terms.rules, settings)
    return Conditions(terms, rules, length)


def check_terms(terms: Terms) -> None:
    """Refuse terms that no match can be played under. The refusal's `field` names the key at fault."""
    conditions = conditions_of(terms)
    if terms.sides not in conditions.rules.sides:
        raise Impossible(
            _(
                "%(title)s cannot be played by %(sides)d sides at one table. Choose other rules or another "
                "format.",
                title=_(conditions.rules.title),
                sides=terms.sides,
            ),
            "sides",
        )
    if terms.team_size < 1:
        raise Impossible(_("A side needs at least one player."), "team_size")
    if any(cut < 1 for cut in terms.cuts):
        raise Impossible(_("A cut comes after a place, so it must be 1 or more."), "cuts")
    for side in terms.absent:
        check_side(conditions, side, "absent")


def rules_of(terms: Terms) -> RuleSet:
    """The rule set as this match plays it, with its options and the queen's value."""
    return conditions_of(terms).rules


def match_options(rules: str, match: Mapping[str, object] | None = None) -> list[Option]:
    """The keys that `Terms.match` takes under a rule set, with labels and values for a form or a printout."""
    conditions = conditions_of(Terms(rules=rules, match=dict(match or {})))
    own = [
        replace(option, default=getattr(conditions.rules.scoring.usual, option.key), in_match=True)
        for option in conditions.length.describe()
        if option.key in conditions.rules.scoring.keys
    ]
    return own[:2] + [option for option in conditions.rules.describe_options() if option.in_match] + own[2:]


@lru_cache(maxsize=256)
def _settled(name: str, settings: bytes) -> tuple[RuleSet, Length]:
    options, match = msgspec.json.decode(settings)
    rules = rule_set(name, options)
    board_keys = [option.key for option in rules.describe_options() if option.in_match]
    own = {key: value for key, value in match.items() if key not in board_keys}
    scoring = rules.scoring
    for key, value in own.items():
        # A setting that changes nothing, such as one game of Octa, does no harm.
        idle = key in Length.__struct_fields__ and getattr(scoring.usual, key) == value
        if key not in scoring.keys and not idle:
            raise Impossible(_no_such_key(rules, key[:40], [*scoring.keys, *board_keys]), key[:40])
    rules = rules.with_options({key: match[key] for key in board_keys if key in match})
    return rules, _length(scoring.usual, own)


def _no_such_key(rules: RuleSet, key: str, keys: list[str]) -> str:
    if not keys:
        return _(
            "A match of %(title)s is one board, and has no match setting “%(key)s”. Use its options.",
            title=_(rules.title),
            key=key,
        )
    return _(
        "%(title)s has no match setting “%(key)s”. It has %(keys)s.",
        title=_(rules.title),
        key=key,
        keys=listed(keys),
    )


def _length(usual: Length, given: Mapping[str, object]) -> Length:
    if given.get("decided_by") == "boards":
        usual = replace(usual, games=1, boards=3)
    length = usual.changed(given)
    if length.games % 2 == 0:
        raise Impossible(_("A match is the best of an odd number of games, such as 1 or 3."), "games")
    for key in length.moot:
        if getattr(length, key) not in (getattr(usual, key), None):
            raise Impossible(_(_MOOT[key], usual=getattr(usual, key)), key)
    if length.boards is None:
        if length.decided_by == "boards":
            raise Impossible(_("A game decided by boards needs a number of boards, such as 3."), "boards")
        if "change_after_board" not in given:
            # Laws 56b and 60b: the rounds with no board limit change sides only on points.
            return replace(length, change_after_board=None)
    return length
