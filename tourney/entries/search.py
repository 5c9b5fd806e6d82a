"""Finding entries and players by what someone types. As in a page's own filter, every word must be found."""

from sqlalchemy import ColumnElement, and_, or_, select, true

from tourney.entries.tables import UNPLACED, Entry, Member, Player, name_key
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx

MOST_FOUND = 12
_MOST_WORDS = 12


def player_matches(text: str) -> ColumnElement[bool]:
    return and_(true(), *(_in_player(word, private=True) for word in _words(text)))


def entry_matches(text: str, *, private: bool) -> ColumnElement[bool]:
    """By its name, and its players' names and clubs. With `private`, by their phones and codes too."""
    return and_(true(), *(_in_entry(word, private=private) for word in _words(text)))


def find_entries(tx: Tx, where: Event | Competition, text: str) -> list[Entry]:
    """The few that a participant may mean. The whole name of an entry or a player wins over a part of one."""
    if not _words(text):
        return []
    home = Entry.event_id if isinstance(where, Event) else Entry.competition_id
    public = select(Entry).where(home == where.id, Entry.status.not_in(UNPLACED))
    public = public.order_by(Entry.name_key, Entry.number, Entry.id).limit(MOST_FOUND)
    key = name_key(" ".join(_words(text)))
    whole = or_(Entry.name_key == key, _has_player(Player.name_key == key))
    return list(tx.scalars(public.where(whole))) or list(
        tx.scalars(public.where(entry_matches(text, private=False)))
    )


def _words(text: str) -> list[str]:
    return text.replace("\0", " ").split()[:_MOST_WORDS]  # PostgreSQL refuses to look for a NUL.


def _in_entry(word: str, *, private: bool) -> ColumnElement[bool]:
    return or_(
        Entry.name_key.contains(name_key(word), autoescape=True),
        Entry.name.icontains(word, autoescape=True),
        _has_player(_in_player(word, private=private)),
    )


def _in_player(word: str, *, private: bool) -> ColumnElement[bool]:
    details = (Player.club, Player.phone, Player.code) if private else (Player.club,)
    return or_(
        Player.name_key.contains(name_key(word), autoescape=True),
        *(detail.icontains(word, autoescape=True) for detail in details),
    )


def _has_player(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(Member.id).join(Player).where(Member.entry_id == Entry.id, condition).exists()
