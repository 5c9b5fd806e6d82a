"""Bots at the table: one shot, a sudden-death shot, or a whole board."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.bots.appraisal import Appraiser, Worth
from engine.bots.levels import Bot
from engine.bots.search import ShotSearch
from engine.physics import Disc, PlayedShot, Shot, settle, shoot, table_for
from engine.physics.placing import check_discs
from engine.refusals import Impossible
from engine.rules import Position, RuleSet, Ruling, Stroke
from engine.rules.checks import check_index
from engine.words import _

MOST_STROKES = 1000
USUAL_STROKES_A_SIDE = 25


class BotStroke(Struct, frozen=True, kw_only=True):
    """One stroke of a board that bots play."""

    stroke: Stroke
    ruling: Ruling
    played: PlayedShot | None
    """None if men covered the whole base line, which is played as a miss."""
    discs: tuple[Disc, ...]
    """After the ruling."""


def _generator(seed: int | str, position: Position) -> np.random.Generator:
    key = f"{seed}/{position.strokes}/{position.seat}".encode()
    return np.random.default_rng(int.from_bytes(hashlib.sha256(key).digest()))


def _played_in(bot: Bot, position: Position) -> Bot:
    """A hand steadies as a board drags on. Otherwise two weak bots can chase the queen's cover for ever."""
    usual = USUAL_STROKES_A_SIDE * position.sides
    share = usual**bot.steadying / max(position.strokes, usual) ** bot.steadying
    return replace(bot, aim_noise=bot.aim_noise * share, power_noise=bot.power_noise * share)


def choose_shot(
    rules: RuleSet, position: Position, discs: Sequence[Disc], bot: Bot, seed: int | str
) -> Shot | None:
    """A legal shot for the seat in turn, or None if the striker fits nowhere. One seed serves a board."""
    check_discs(discs, position)
    appraiser = Appraiser(rules, table_for(rules, position), position, discs)
    return ShotSearch(_played_in(bot, position), appraiser, discs, _generator(seed, position)).shot()


def play_board(
    rules: RuleSet, opening: Position, bots: Sequence[Bot], seed: int | str
) -> Iterator[BotStroke]:
    """Play from a full rack with one bot for each side, until a ruling ends the board or 1,000 strokes."""
    if len(bots) != opening.sides:
        raise Impossible(_("Name one bot for each of the %(sides)d sides.", sides=opening.sides), "bots")
    table, position = table_for(rules, opening), opening
    discs = settle(table.rack, position)
    for _stroke in range(MOST_STROKES):
        shot = choose_shot(rules, position, discs, bots[position.side], seed)
        played = shoot(table, discs, position.seat, shot) if shot else None
        stroke = played.stroke if played else Stroke(touched=False)
        ruling = rules.judge(position, stroke)
        position, discs = ruling.position, settle(played.discs if played else discs, ruling.position)
        yield BotStroke(stroke=stroke, ruling=ruling, played=played, discs=discs)
        if ruling.end:
            return


class _SuddenDeath(Appraiser):
    def worth(self, stroke: Stroke) -> Worth:
        return Worth(float(_scores(stroke)), 0.0, False)


def _lone_man(side: int) -> list[Disc]:
    return [Disc(1, side, 0.0, 0.0)]


def _scores(stroke: Stroke) -> bool:
    return any(stroke.pocketed) and not stroke.striker


def choose_sudden_death_shot(
    rules: RuleSet, position: Position, seat: int, bot: Bot, seed: int | str
) -> Shot | None:
    """A shot from this seat at one man on the centre spot. Give each shot its own seed."""
    check_index(seat, position.seats, "seat")
    position, table = replace(position, seat=seat), table_for(rules, position)
    discs = _lone_man(position.side)
    return ShotSearch(
        bot, _SuddenDeath(rules, table, position, discs), discs, _generator(seed, position)
    ).shot()


def sudden_death_shot(rules: RuleSet, position: Position, side: int, bot: Bot, seed: int | str) -> bool:
    """Whether a bot pockets one man from the centre spot without a foul. Give each shot its own seed."""
    shot = choose_sudden_death_shot(rules, position, side, bot, seed)
    discs = _lone_man(position.side_of(side))
    return shot is not None and _scores(shoot(table_for(rules, position), discs, side, shot).stroke)
