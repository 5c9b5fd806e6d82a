"""Reads a list that has no columns, as one pasted from a chat."""

import re

from msgspec import Struct

from engine.words import N_, _
from tourney.entries.sheets.categories import is_category, names_carrom, size_named
from tourney.entries.sheets.cells import EMAIL, LIST_MARK, PHONE, TICKS, fold, split_names
from tourney.entries.sheets.grid import is_total
from tourney.entries.sheets.headers import understand
from tourney.entries.sheets.rows import RowReader
from tourney.entries.sheets.shapes import ColumnRole, Draft, Reading, SheetColumn, SheetOptions

_SENDER = re.compile(
    r"(?:\[[\d/.:, APMapm-]{8,30}\]|\d[\d/.]{4,9},? \d\d?:\d\d(?: ?[APap][Mm])? -) (?:[^:]{1,40}: ?)?"
)
_TALK = re.compile(
    r"\b(please|pls|plz|kindly|thanks|thank|hello|^hi$|^hi all|guys|everyone|list|register|"
    r"registrations?|tournament|"
    r"championship|entries|deadline|venue|tomorrow|today|your|you|the|is|are|omitted|deleted|forwarded|ok|"
    r"morning|fees?|participants|players|teams|names)\b"
)
_PAYMENT = re.compile(
    rf"[{TICKS}]\ufe0f?|"
    r"(?:\b(?:(?:not|yet|to|be|half|part|partly|will) )*(?:unpaid|paid|pay|owes)\b|₹|\brs\b\.?)"
    r"(?:[^&(\[]*$|(?:[\s\d,./₹-]|rs\b|by\b|via\b|cash\b|upi\b|gpay\b)*)",
    re.IGNORECASE,
)
# Taken whole, as any of its words may turn its meaning.
_PAYMENT_REMARK = re.compile(
    r"(?:(?<=[(\[])|(?<= [-–—] ))[^()\[\]&–—-]{0,40}(?:\bpaid\b|₹|\brs\b)[^()\[\]&]{0,40}(?=[)\]]|$)",
    re.IGNORECASE,
)
_FIELDS = {
    ColumnRole.TEAM: N_("Team"),
    ColumnRole.PLAYERS: N_("Players"),
    ColumnRole.PHONE: N_("Phone"),
    ColumnRole.EMAIL: N_("Email"),
    ColumnRole.PAID: N_("Paid"),
    ColumnRole.CLUB: N_("Club"),
    ColumnRole.CATEGORY: N_("Category"),
    ColumnRole.REFERENCE: N_("Reference"),
    ColumnRole.ANSWER: N_("Note"),
}
_NUMBERED_TEAM = re.compile(r"(team|pair) (no )?(\d+|[a-z])")
_EDGES = " ,;:-–—"


class _Item(Struct):
    """One line, or the lines of a filled-in form: "Team: …", "Player 1: …"."""

    rows: list[int]
    heading: str
    fields: dict[ColumnRole, list[str]] = {}

    def add(self, role: ColumnRole, text: str) -> None:
        if text := text.strip(_EDGES):
            self.fields.setdefault(role, []).append(text)

    def cells(self) -> list[str]:
        return [
            (" & " if role is ColumnRole.PLAYERS else ", ").join(self.fields.get(role, ()))
            for role in _FIELDS
        ]


def _bare(line: str) -> str:
    line = line[sender.end() :] if (sender := _SENDER.match(line)) else line
    return re.sub(r"(?<!\w)([*_]+)(\S(?:[^*_]*\S)?)\1(?!\w)", r"\2", line).strip('"')


def is_chat(lines: list[str]) -> bool:
    return any(_SENDER.match(line.lstrip("\u200e")) for line in lines)


def is_numbered(lines: list[str]) -> bool:
    marked = sum(bool(LIST_MARK.match(_bare(line))) for line in lines)
    return marked > 1 and marked * 3 >= sum(map(bool, lines))


def read_list(lines: list[str], options: SheetOptions, reading: Reading) -> list[Draft]:
    numbered = is_numbered(lines)
    items: list[_Item] = []
    form: _Item | None = None
    heading = ""
    for number, line in enumerate(map(_bare, lines), 1):
        mark = LIST_MARK.match(line)
        text = line[mark.end() :] if mark else line
        role, value = _labelled(text)
        if not fold(text) or text.startswith("```"):
            form = None
            reading.ignore(number, _("It has only a number.") if mark and fold(line) else _("It is blank."))
        elif re.match(r"~[^~]+~", text):
            reading.ignore(number, _("It is struck out."))
        elif is_category(text):
            heading, form = text, None
            reading.ignore(number, _("It names the category of the rows below."))
        elif is_total(text):
            reading.ignore(number, _("It is a total."))
        elif role and (form or role in (ColumnRole.TEAM, ColumnRole.PLAYERS)):
            if form is None or role is ColumnRole.TEAM or _starts_again(text, form):
                form = _Item([], heading)
                items.append(form)
            form.rows.append(number)
            if role is ColumnRole.PLAYERS:
                _take_apart(value, form)
            else:
                form.add(role, value)
        elif form and not role and _is_member(text, form):
            form.rows.append(number)
            _take_apart(text, form)
        elif not mark and (role or _is_talk(text, numbered=numbered, first=not items)):
            if not items and not heading:
                reading.team_size = reading.team_size or size_named(text[:200])
            reading.ignore(number, _("It is a remark, not an entry.") if items else _("It is a title."))
        else:
            form = None
            items.append(_Item([number], heading))
            _take_apart(text, items[-1])
    columns = [
        SheetColumn(number, _(label), role, 1 if role.personal else None)
        for number, (role, label) in enumerate(_FIELDS.items(), 1)
    ]
    reading.notes.append(_("There are no columns, so it was read as a list of names."))
    reader = RowReader(columns, reading.team_size, options, reading)
    return [draft for item in items for draft in reader.read(item.rows, item.cells(), item.heading)]


def _labelled(text: str) -> tuple[ColumnRole | None, str]:
    label, *value = re.split(r"\s*(?::-?|\s[-–=]\s)\s*", text, maxsplit=1)
    if _NUMBERED_TEAM.fullmatch(fold(label)) and len(split_names("".join(value), several=True)) < 2:
        return ColumnRole.TEAM, "".join(value) or label
    hint = understand(label) if value and fold(value[0]) else None
    if hint is None or not hint.plain:
        return None, ""
    if hint.role is ColumnRole.TEAM and len(split_names(value[0], several=False)) > 1:
        return None, ""
    role = ColumnRole.PLAYERS if hint.role is ColumnRole.NAME else hint.role
    return (
        (role, value[0]) if role in _FIELDS and role is not ColumnRole.ANSWER else (ColumnRole.ANSWER, text)
    )


def _starts_again(text: str, form: _Item) -> bool:
    hint = understand(re.split(r"[:=–-]", text)[0])
    first = (
        hint.role in (ColumnRole.NAME, ColumnRole.PLAYERS)
        and hint.who in ("", "captain")
        and (hint.number or 1) == 1
    )
    return first and ColumnRole.PLAYERS in form.fields and ColumnRole.TEAM not in form.fields


def _is_member(text: str, form: _Item) -> bool:
    """Under a team's name, its players may stand on the lines that follow."""
    if ColumnRole.TEAM not in form.fields or _is_talk(text, numbered=False, first=False):
        return False
    return ColumnRole.PLAYERS not in form.fields or len(split_names(PHONE.sub("", text), several=True)) == 1


def _is_talk(text: str, *, numbered: bool, first: bool) -> bool:
    names = split_names(PHONE.sub("", text.rpartition(":")[2]), several=True)
    hint = understand(text)
    if not names or text.endswith("?") or (hint.plain and not hint.misspelt and not hint.number):
        return True
    # One such word in a short phrase may be part of a name: "The Kings".
    for words in map(fold, names):
        if _TALK.search(words) and (words.count(" ") > 1 or not _TALK.sub("", words).strip()):
            return True
    if len(names) > 1 and not (first and numbered):
        return False
    return numbered or (first and bool(names_carrom(text) or size_named(text) or _TALK.search(fold(text))))


def _take_apart(text: str, item: _Item) -> None:
    """Find the team, the phones and the remarks around the names: "Rooks: Asha & Ravi 98… (paid)"."""
    asides = {EMAIL: ColumnRole.EMAIL, PHONE: ColumnRole.PHONE, _PAYMENT_REMARK: ColumnRole.PAID}
    for pattern, role in (asides | {_PAYMENT: ColumnRole.PAID}).items():
        for found in pattern.findall(text):
            item.add(role, found)
        text = pattern.sub(" ", text)
    brackets = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
    for aside in brackets.findall(text):
        outside = brackets.sub(" ", text)
        if len(split_names(aside, several=True)) > 1 and len(split_names(outside, several=False)) == 1:
            item.add(ColumnRole.TEAM, outside)
            text = aside
            break
        item.add(ColumnRole.ANSWER, aside)
    text = " ".join(brackets.sub(" ", text).split()).strip(_EDGES + "()")
    parts = re.split(r"\s*:-?\s*|\s[-–—=]\s", text)
    pairs = [place for place, part in enumerate(parts) if len(split_names(part, several=True)) > 1]
    if pairs or ":" in text:
        place = pairs[0] if pairs else 1
        item.add(ColumnRole.TEAM, " ".join(parts[:place]))
        item.add(ColumnRole.ANSWER, " ".join(parts[place + 1 :]))
        text = parts[place]
    item.add(ColumnRole.PLAYERS, text)
