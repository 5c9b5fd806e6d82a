"""What people call fixtures, rounds, groups and empty slots."""

from collections.abc import Mapping
from string import ascii_uppercase

from engine.formats.fixtures import Bye, Fixture, Place, Rank, Seed, Source, Wildcard
from engine.words import N_, _

# For each kind or section: the name of a round, and of one fixture in it.
_NAMES = {
    "match": (N_("Round %(round)s"), N_("Round %(round)s, match %(number)s")),
    "group": (N_("Round %(round)s"), N_("%(group)s, round %(round)s, match %(number)s")),
    "first_heat": (N_("Heats"), N_("Heat %(number)s")),
    "heat": (N_("Round %(round)s"), N_("Round %(round)s, heat %(number)s")),
    "last": (N_("Round of %(step)s"), N_("Round of %(step)s, match %(number)s")),
    "quarter_final": (N_("Quarter-finals"), N_("Quarter-final %(number)s")),
    "semi_final": (N_("Semi-finals"), N_("Semi-final %(number)s")),
    "final": (N_("Final"), N_("Final")),
    "third_place": (N_("Third place"), N_("Match for third place")),
    "reset": (N_("Second final"), N_("Second final")),
    "qualifier": (N_("Qualifiers"), N_("Qualifier %(step)s")),
    "winners": (N_("Winners' round %(step)s"), N_("Winners' round %(step)s, match %(number)s")),
    "losers": (N_("Losers' round %(step)s"), N_("Losers' round %(step)s, match %(number)s")),
}


def group_name(group: int) -> str:
    """Group A to Group Z, then Group AA."""
    letters = ""
    while group:
        group, letter = divmod(group - 1, len(ascii_uppercase))
        letters = ascii_uppercase[letter] + letters
    return _("Group %(letter)s", letter=letters)


def round_name(fixture: Fixture) -> str:
    """The heading over this fixture and its fellows, such as "Semi-finals"."""
    return _(_names(fixture)[0], round=fixture.round, step=fixture.step)


def fixture_name(fixture: Fixture) -> str:
    """A name that is unique in the stage, such as "Heat 3"."""
    group = group_name(fixture.group) if fixture.group else ""
    return _(_names(fixture)[1], round=fixture.round, step=fixture.step, number=fixture.number, group=group)


def slot_name(slot: Source, feeders: Mapping[str, Fixture]) -> str:
    """What to show in a seat that has no entry yet, such as "Winner of Heat 3"."""
    match slot:
        case Bye():
            return _("Bye")
        case Seed():
            return _("Drawn entry")
        case Wildcard():
            return _("Best runner-up")
        case Rank(group=0):
            return _("Qualifier %(rank)s", rank=slot.rank)
        case Rank():
            return _("Number %(rank)s in %(group)s", rank=slot.rank, group=group_name(slot.group))
        case Place():
            feeder = feeders[slot.fixture]
            if slot.place == 1:
                return _("Winner of %(match)s", match=fixture_name(feeder))
            if len(feeder.slots) == 2:
                return _("Loser of %(match)s", match=fixture_name(feeder))
            return _("Runner-up of %(match)s", match=fixture_name(feeder))


def _names(fixture: Fixture) -> tuple[str, str]:
    if fixture.kind == "heat" and fixture.round == 1:
        return _NAMES["first_heat"]
    if fixture.kind != "match":
        return _NAMES[fixture.kind]
    return _NAMES.get(fixture.section, _NAMES["group" if fixture.group else "match"])
