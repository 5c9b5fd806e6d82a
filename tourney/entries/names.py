"""Telling apart players and entries that have the same name."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import count

from sqlalchemy import select

from tourney.entries.tables import Entry, Member, Player, name_key
from tourney.storage.transaction import Tx, event_topic


def distinct_names(players: Iterable[Player]) -> dict[str, str]:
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


def rename(tx: Tx, entry: Entry) -> None:
    """Bring the name that is shown in line with the title."""
    title = entry.title
    key = name_key(title)
    others = select(Entry.name).where(Entry.competition_id == entry.competition.id, Entry.name_key == key)
    with tx.no_autoflush:
        taken = {name_key(name) for name in tx.scalars(others.where(Entry.number != entry.number))}
    if key != entry.name_key or not entry.name.startswith(title) or not taken:
        lone = len(entry.players) == 1 and entry.players[0].name_key == key
        entry.name, entry.name_key = free_name(title, taken, entry.players[0].namesake if lone else 1), key


def refresh_entries_of(tx: Tx, players: Sequence[Player]) -> None:
    """A player's name shows in every entry that they are in, whatever the event."""
    theirs = select(Member.entry_id).where(Member.player_id.in_([player.id for player in players]))
    for entry in tx.scalars(select(Entry).where(Entry.id.in_(theirs)).order_by(Entry.id)).all():
        rename(tx, entry)
        tx.touch(event_topic(entry.event_id))


def _marked(name: str, mark: str | int) -> str:
    return f"{name} ({mark})"  # It is stored, so it is the same in every language.
