"""Finding entries and players by what someone types. As in a page's own filter, every word must be found."""

from contextlib import suppress

from phonenumbers import NumberParseException, PhoneNumberFormat, format_number, normalize_digits_only, parse
from sqlalchemy import ColumnElement, and_, false, or_, select, true

from tourney.entries.tables import UNPLACED, Entry, Member, Player, name_key, search_key
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx

MOST_FOUND = 12
_MOST_WORDS = 12
_IS_NAMED = Player.consent != "no"


def player_matches(text: str) -> ColumnElement[bool]:
    return and_(true(), *(_in_player(word, private=True) for word in _words(text)))


def typed_as(*names: str | Player, private: bool = False) -> str:
    """The other ways in which these may be typed, for a page's own filter."""
    words = [search_key(one) if isinstance(one, str) else f"{one.search_key} {one.club}" for one in names]
    for one in names:
        if private and isinstance(one, Player):
            words += [one.private_name, one.code, one.phone, *_dialled(one.phone)]
    return " ".join(filter(None, words))


def _dialled(phone: str) -> list[str]:
    with suppress(NumberParseException):
        return [
            normalize_digits_only(format_number(parse(phone), PhoneNumberFormat.NATIONAL)),
            "00" + phone[1:],
        ]
    return []


def entry_matches(text: str, *, private: bool) -> ColumnElement[bool]:
    """By its name, and its players' names and clubs. With `private`, by their phones and codes too."""
    return and_(true(), *(_in_entry(word, private=private) for word in _words(text)))


def find_entries(tx: Tx, where: Event | Competition, text: str) -> list[Entry]:
    """The few that a participant may mean. The whole name of an entry or a player wins over a part of one.

    One more than `MOST_FOUND` says that there are others.
    """
    if not _words(text):
        return []
    home = Entry.event_id if isinstance(where, Event) else Entry.competition_id
    public = select(Entry).where(home == where.id, Entry.is_public, Entry.status.not_in(UNPLACED))
    public = public.order_by(Entry.name_key, Entry.number, Entry.id).limit(MOST_FOUND + 1)
    key = name_key(" ".join(_words(text)))
    whole = or_(Entry.name_key == key, _has_player(_IS_NAMED & (Player.name_key == key)))
    return list(tx.scalars(public.where(whole))) or list(
        tx.scalars(public.where(entry_matches(text, private=False)))
    )


def _words(text: str) -> list[str]:
    return text.replace("\0", " ").split()[:_MOST_WORDS]  # PostgreSQL refuses to look for a NUL.


def _in_entry(word: str, *, private: bool) -> ColumnElement[bool]:
    return or_(
        Entry.name_key.contains(name_key(word), autoescape=True),
        Entry.name.icontains(word, autoescape=True),
        Entry.search_key.contains(search_key(word) or word, autoescape=True),
        _has_player(_in_player(word, private=private)),
    )


def _in_player(word: str, *, private: bool) -> ColumnElement[bool]:
    details = (Player.club, Player.phone, Player.code) if private else (Player.club,)
    # A number is dialled with a trunk or an international prefix, which is not stored.
    digits = normalize_digits_only(word).lstrip("0") if private and not any(map(str.isalpha, word)) else ""
    return or_(
        Player.phone.contains(digits) if digits else false(),
        Player.search_key.contains(search_key(word) or word, autoescape=True),
        Player.name_key.contains(name_key(word), autoescape=True) & (true() if private else _IS_NAMED),
        *(detail.icontains(word, autoescape=True) for detail in details),
    )


def _has_player(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(Member.id).join(Player).where(Member.entry_id == Entry.id, condition).exists()
