"""Telling apart players and entries that have the same name."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import count

from sqlalchemy import select

from tourney.entries.tables import Entry, Member, Player, name_key
from tourney.storage.transaction import Tx, event_topic


def distinct_names(players: Iterable[Player]) -> dict[str, str]:
    """Names by player id. Namesakes among these players get their clubs or nations, or else their numbers."""
    groups: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in players:
        groups[player.name_key][player.id] = player
    names = {}
    for group in groups.values():
        alike = sorted(group.values(), key=lambda player: (player.namesake, player.id))
        number = 0
        for player, mark in zip(alike, _own_marks([[one] for one in alike]), strict=True):
            number = max(number + 1, player.namesake)
            names[player.id] = player.name if len(alike) == 1 else _marked(player.name, mark or number)
    return names


def _own_marks(teams: Sequence[Sequence[Player]]) -> list[str]:
    """For each of these namesakes, the club or else the nation that none of the others has."""
    marks = [""] * len(teams)
    for detail in ("club", "nation") if len(teams) > 1 else ():
        own = [
            " / ".join(filter(None, dict.fromkeys(getattr(one, detail) for one in team))) for team in teams
        ]
        counts = Counter(map(name_key, own))
        marks = [
            mark or (one if counts[name_key(one)] == 1 else "") for mark, one in zip(marks, own, strict=True)
        ]
    return marks


def names_its_players(name: str, players: Sequence[str]) -> bool:
    """Whether an entry's name is only its players', with or without what tells it from a namesake."""
    bare = " & ".join(player.partition(" (")[0] for player in players)
    return name == " & ".join(players) or name.partition(" (")[0] == bare


def free_name(title: str, taken: Container[str], lone_namesake: int = 1) -> str:
    """An entry name that is not in `taken`. One called after a lone player gets that player's number."""
    if name_key(title) not in taken:
        return title
    names = (_marked(title, number) for number in count(max(2, lone_namesake)))
    return next(name for name in names if name_key(name) not in taken)


def rename(tx: Tx, entry: Entry) -> None:
    """Bring the name that is shown in line with the title, and tell it from its namesakes."""
    entry.name_key = name_key(entry.title)
    alike = select(Entry).filter_by(competition_id=entry.competition.id, name_key=entry.name_key)
    with tx.no_autoflush:
        others = tx.scalars(alike.where(Entry.number != entry.number).order_by(Entry.number)).all()
        _name_apart([*others, entry])


def tell_apart(tx: Tx, competition_id: str) -> None:
    """After entries came or went in bulk. Any set of namesakes has, or had, a name that ends in a mark."""
    marked = select(Entry.name_key).filter_by(competition_id=competition_id).where(Entry.name.endswith(")"))
    alike = select(Entry).filter_by(competition_id=competition_id).where(Entry.name_key.in_(marked))
    groups = defaultdict(list)
    for entry in tx.scalars(alike.order_by(Entry.number)):
        groups[entry.name_key].append(entry)
    for group in groups.values():
        _name_apart(group)
    tx.flush()


def _name_apart(alike: Sequence[Entry]) -> None:
    """An entry that needs a number keeps the one that it has."""
    marks = _own_marks([[] if entry.team_name else entry.players for entry in alike])
    taken: set[str] = set()
    unnamed = []
    for entry, mark in zip(alike, marks, strict=True):
        name = _marked(entry.title, mark) if mark else entry.name or ""
        stands = mark or (len(alike) > 1 and re.fullmatch(r"( \(\d+\))?", name.removeprefix(entry.title)))
        if stands and name.startswith(entry.title) and name_key(name) not in taken:
            entry.name = name
            taken.add(name_key(name))
        else:
            unnamed.append(entry)
    for entry in unnamed:
        lone = len(entry.players) == 1 and entry.players[0].name_key == entry.name_key
        entry.name = free_name(entry.title, taken, entry.players[0].namesake if lone else 1)
        taken.add(name_key(entry.name))


def refresh_entries_of(tx: Tx, players: Sequence[Player]) -> None:
    """A player's name shows in every entry that they are in, whatever the event."""
    theirs = select(Member.entry_id).where(Member.player_id.in_([player.id for player in players]))
    for entry in tx.scalars(select(Entry).where(Entry.id.in_(theirs)).order_by(Entry.id)).all():
        rename(tx, entry)
        tx.touch(event_topic(entry.event_id))


def _marked(name: str, mark: str | int) -> str:
    return f"{name} ({mark})"  # It is stored, so it is the same in every language.
