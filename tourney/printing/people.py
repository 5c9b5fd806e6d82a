"""What paper says about an entry beside its name."""

from collections.abc import Iterable

from engine.words import _
from tourney.entries.tables import Entry, Player


def team_of(entry: Entry) -> str:
    """Its name, unless that only repeats its players'."""
    return "" if entry.title == " & ".join(player.name for player in entry.players) else entry.name


def clubs_of(players: Iterable[Player]) -> str:
    return _(", ").join(dict.fromkeys(player.club for player in players if player.club))
