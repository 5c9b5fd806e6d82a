"""Swiss events played at random, for the pairing's tests and benchmark."""

from msgspec.structs import replace

from engine.formats.pairing.matching import Contender
from engine.formats.pairing.round import pair_round


def newcomers(count, lot, clubs=0):
    return [Contender(str(n), club=f"club {lot.randrange(clubs)}" if clubs else None) for n in range(count)]


def after_round(field, pairings, lot, draws=0.05):
    """The field in its new order. Entries level on points are shuffled, as tie-breaks would do."""
    now = {contender.entry: contender for contender in field}
    for first, second in pairings:
        if second is None:
            now[first] = replace(now[first], points=now[first].points + 2, had_bye=True)
            continue
        points = 1 if lot.random() < draws else lot.choice([0, 2])
        for entry, other, won, broke in ((first, second, points, 1), (second, first, 2 - points, -1)):
            was = now[entry]
            now[entry] = replace(
                was, points=was.points + won, met=was.met | {other}, breaks=was.breaks + broke
            )
    return sorted(now.values(), key=lambda contender: (-contender.points, lot.random()))


def field_after(rounds, count, lot, clubs=0):
    field = newcomers(count, lot, clubs)
    for _round in range(rounds):
        field = after_round(field, pair_round(field), lot)
    return field
