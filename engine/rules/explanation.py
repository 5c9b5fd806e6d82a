"""A stored ruling in words. Only its values are read, so an old ruling is told as it was given."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from engine.rules import effects as fx
from engine.rules.book import Rule
from engine.rules.catalog import find_rule, rule_set
from engine.words import N_, _, listed, ngettext

E = TypeVar("E")

_CAUSES = {
    "striker": N_("Striker pocketed"),
    "improper": N_("Improper stroke"),
    "wrong_colour": N_("Another team's colour pocketed"),
}
# These are in nearly every ruling, so their rules are given only when there is nothing else to give.
_ROUTINE = (fx.Strike, fx.Credit)


class Names(Struct, frozen=True, kw_only=True):
    """What to call the players, sides and colours (indexed like `Position.left`). All are optional."""

    seats: Sequence[str] = ()
    sides: Sequence[str] = ()
    colours: Sequence[str] = ()


class Explanation(Struct, frozen=True, kw_only=True):
    """Plain text in the reader's language."""

    headline: str
    steps: tuple[str, ...]
    """What to do with the pieces, and who plays next."""
    reasons: tuple[str, ...]
    """The sentences of the rules that decided it, the weightiest first."""
    cited: tuple[str, ...]
    """The ids of those rules."""
    source: str
    """Their clauses, such as "Rule 8" or "Law 48, 75, house decision"."""
    house: bool
    """Whether any of them is a house decision."""

    @property
    def text(self) -> str:
        told = " ".join((self.headline, *self.steps, *self.reasons))
        return _("%(ruling)s (%(source)s)", ruling=told, source=self.source) if self.source else told


def explain(ruling: fx.Ruling, names: Names | None = None) -> Explanation:
    teller = _Teller(ruling, names or Names())
    rules = _deciding_rules(ruling)
    headline = next(teller.headlines())
    # "Rule 9, house decision" already cites Rule 9.
    extended = {rule.clause for rule in rules if rule.house and rule.clause}
    sources = [rule.source for rule in rules if rule.house or rule.clause not in extended]
    return Explanation(
        headline=headline,
        steps=tuple(step for step in teller.steps() if step != headline),
        reasons=tuple(_(rule.text) for rule in rules),
        cited=tuple(rule.id for rule in rules),
        source=_("; ").join(dict.fromkeys(sources)),
        house=any(rule.house for rule in rules),
    )


def _deciding_rules(ruling: fx.Ruling) -> list[Rule]:
    effects = sorted(ruling.effects, key=lambda effect: not isinstance(effect, fx.EndBoard))
    routine = {effect.rule for effect in effects if isinstance(effect, _ROUTINE)}
    cited = [effect.rule for effect in effects if effect.rule not in routine] or [effects[-1].rule]
    return [rule for rule in map(find_rule, dict.fromkeys(cited)) if rule]


class _Teller:
    def __init__(self, ruling: fx.Ruling, names: Names) -> None:
        self.ruling = ruling
        self.after = ruling.position
        self.names = names
        self.rules = rule_set(ruling.effects[0].rule.partition(".")[0])

    def all(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.ruling.effects if isinstance(effect, kind)]

    def has(self, kind: type) -> bool:
        return bool(self.all(kind))

    def colour(self, colour: int) -> str:
        return _given(self.names.colours, colour) or _(self.rules.colours_at(self.after)[colour])

    def side(self, side: int) -> str:
        if name := _given(self.names.sides, side):
            return name
        return self.colour(side).capitalize() if self.rules.owned else _("Side %(number)d", number=side + 1)

    def player(self, seat: int) -> str:
        if name := _given(self.names.seats, seat):
            return name
        side = self.side(self.after.side_of(seat))
        if self.after.seats == self.after.sides:
            return side
        return _("%(side)s (seat %(number)d)", side=side, number=seat + 1)

    def men(self, colour: int, count: int) -> str:
        return ngettext(
            "%(num)d %(colour)s %(man)s",
            "%(num)d %(colour)s %(men)s",
            count,
            colour=self.colour(colour),
            man=_(self.rules.man),
            men=_(self.rules.men),
        )

    def headlines(self) -> Iterator[str]:
        """What could be said first, from the most important down."""
        player = self.player(self.ruling.seat)
        if self.ruling.end:
            yield self.outcome(self.ruling.end)
        yield from map(self.foul, self.all(fx.Foul))
        yield from self.news()
        if self.has(fx.AwaitCover):
            yield _("%(player)s pocketed the queen and shoots again.", player=player)
        if self.has(fx.RunOut):
            yield _("%(player)s ran out of time.", player=player)
        if self.has(fx.GiveUpTurn):
            yield _("%(player)s passes.", player=player)
        if self.has(fx.ReturnQueen) and self.has(fx.Strike):
            yield _("The queen comes back.")
        if credits := self.all(fx.Credit):
            men = listed([self.men(credit.colour, credit.count) for credit in credits])
            yield _("%(player)s pocketed %(men)s.", player=player, men=men)
        for strike in self.all(fx.Strike):
            if not strike.touched:
                yield _("%(player)s missed the break.", player=player)
            yield _("%(player)s pocketed nothing.", player=player)
        if self.has(fx.PassTurn):
            yield _("%(player)s loses the turn.", player=player)
        yield _("Play goes on.")

    def outcome(self, end: fx.End) -> str:
        if end.replay:
            return _("The board is replayed.")
        if end.winner is None:
            return _("%(sides)s are level.", sides=listed([self.side(side) for side in end.tied]))
        winner = self.side(end.winner)
        if end.points is not None:
            return ngettext(
                "%(side)s wins the board by %(num)d point.",
                "%(side)s wins the board by %(num)d points.",
                end.points,
                side=winner,
            )
        if end.totals:
            return _(
                "%(side)s wins by %(won)d to %(lost)d.",
                side=winner,
                won=max(end.totals),
                lost=min(end.totals),
            )
        return _("%(side)s wins.", side=winner)

    def foul(self, foul: fx.Foul) -> str:
        labels = _CAUSES | {fault.key: fault.label for fault in self.rules.faults}
        causes = _(". ").join(_(labels[cause]) for cause in foul.causes if cause in labels)
        player = self.player(foul.seat)
        if not causes:
            return _("Foul by %(player)s.", player=player)
        if foul.causes == ("striker",):
            # Under the ICF Laws this earns a due, and is no foul.
            return _("%(player)s pocketed the striker.", player=player)
        return _("Foul by %(player)s. %(causes)s.", player=player, causes=causes)

    def news(self) -> Iterator[str]:
        for finish in self.all(fx.Finish):
            yield _("%(side)s has no %(man)s left.", side=self.side(finish.side), man=_(self.rules.man))
        for cover in self.all(fx.CoverQueen):
            yield _("%(side)s has covered the queen.", side=self.side(cover.side))
        for leave in self.all(fx.Leave):
            yield _("%(side)s is out of the match.", side=self.side(leave.side))
        for skip in self.all(fx.SkipSeat):
            if skip.skipped:
                yield _("The seat of %(player)s is skipped.", player=self.player(skip.seat))
            else:
                yield _("%(player)s is back at the table.", player=self.player(skip.seat))
        for kept in self.all(fx.LeaveDown):
            if kept.count:
                yield _("Leave %(men)s off the board.", men=self.men(kept.side, kept.count))
            else:
                yield _("%(side)s no longer owes anything.", side=self.side(kept.side))

    def steps(self) -> Iterator[str]:
        yield from self.news()
        if end := self.ruling.end:
            yield from self.extras(end)
            return
        yield from self.pieces()
        for side, owed in enumerate(self.after.owed):
            if owed and any(debt.side == side for debt in self.debts()):
                yield ngettext(
                    "%(side)s owes %(num)d %(man)s.",
                    "%(side)s owes %(num)d %(men)s.",
                    owed,
                    side=self.side(side),
                    man=_(self.rules.man),
                    men=_(self.rules.men),
                )
        if self.has(fx.KeepTurn) and (self.has(fx.Foul) or not self.has(fx.AwaitCover)):
            yield _("%(player)s keeps the turn.", player=self.player(self.ruling.seat))
        for turn in self.all(fx.PassTurn):
            yield _("%(player)s plays next.", player=self.player(turn.seat))

    def debts(self) -> list[fx.Owe | fx.Pay | fx.LeaveDown]:
        return [
            effect for effect in self.ruling.effects if isinstance(effect, fx.Owe | fx.Pay | fx.LeaveDown)
        ]

    def pieces(self) -> Iterator[str]:
        if self.has(fx.ReturnQueen):
            yield _("Put the queen back on the centre.")
        back: Counter[int] = Counter()
        for effect in self.ruling.effects:
            if isinstance(effect, fx.ReturnMan | fx.Pay):
                back[effect.colour] += effect.count
        if back:
            yield _("Put %(men)s back in the middle.", men=listed([self.men(*men) for men in back.items()]))
        for waiting in self.all(fx.AwaitCover):
            if self.rules.owned:
                yield _(
                    "One %(colour)s %(man)s covers the queen. Otherwise she goes back to the centre.",
                    colour=self.colour(waiting.side),
                    man=_(self.rules.man),
                )
            else:
                yield _(
                    "Any %(man)s covers the queen. Otherwise she goes back to the centre.",
                    man=_(self.rules.man),
                )

    def extras(self, end: fx.End) -> Iterator[str]:
        if end.claimable and end.winner is not None:
            yield ngettext(
                "%(side)s may claim %(num)d extra point.",
                "%(side)s may claim up to %(num)d extra points.",
                end.claimable,
                side=self.side(end.winner),
            )
        if end.slam:
            yield _("It is a white slam.") if end.slam == "white" else _("It is a black slam.")


def _given(names: Sequence[str], index: int) -> str:
    return names[index] if index < len(names) else ""
