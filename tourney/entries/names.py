"""Telling apart players and entries that have the same name."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import count

from tourney.entries.tables import Player, name_key


def told_apart(players: Iterable[Player]) -> dict[str, str]:
    """Names by player id. Namesakes among these players get their clubs, or failing that their numbers."""
    groups: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in players:
        groups[player.name_key][player.id] = player
    names = {}
    for group in groups.values():
        alike = sorted(group.values(), key=lambda player: (player.namesake, player.id))
        by_club = len({name_key(player.club) for player in alike} - {""}) == len(alike)
        number = 0
        for player in alike:
            number = max(number + 1, player.namesake)
            mark = player.club if by_club else number
            names[player.id] = player.name if len(alike) == 1 else _marked(player.name, mark)
    return names


def free_name(title: str, taken: Container[str], lone_namesake: int = 1) -> str:
    """An entry name that is not in `taken`. One called after a lone player gets that player's number."""
    if name_key(title) not in taken:
        return title
    names = (_marked(title, number) for number in count(max(2, lone_namesake)))
    return next(name for name in names if name_key(name) not in taken)


def _marked(name: str, mark: str | int) -> str:
    return f"{name} ({mark})"  # It is stored, so it is the same in every language.
