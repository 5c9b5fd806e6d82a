"""Edit forms notice that their record has changed since they were opened.

Such a form carries the values that it was shown with. When it is sent, its page is rendered again: a field
that only someone else has changed takes their value, and one that both have changed is refused once.
"""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any

import msgspec

from engine.refusals import NotNow
from engine.words import _, listed

SEEN = "_seen"
Values = dict[str, list[str]]


@dataclass
class Shown:
    values: Values = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def as_text(self) -> str:
        return msgspec.json.encode(self.values).decode()


class _Reader(HTMLParser):
    """Finds what a browser would send if nothing were touched."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = Shown()
        self._name = self._within = self._label = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, values = {name: value or "" for name, value in attrs}, self.shown.values
        if tag == "option" and ("selected" in given or not values.get(self._name, True)):
            values[self._name] = [given["value"]]
        self._within = tag
        if tag not in ("input", "select", "textarea"):
            return
        self._name = name = "" if "disabled" in given else given.get("name", "")
        if name and not name.startswith("_"):
            kind, own = given.get("type"), values.setdefault(name, [])
            self.shown.labels[name] = self._label
            if kind == "hidden":
                self.shown.hidden.add(name)
            else:
                self.shown.hidden.discard(name)
            if tag != "select" and (kind not in ("checkbox", "radio") or "checked" in given):
                own.append(given.get("value", ""))

    def handle_endtag(self, tag: str) -> None:
        self._within = ""

    def handle_data(self, data: str) -> None:
        if self._within in ("label", "legend"):
            self._label = data.strip()
        elif self._within == "textarea" and self._name:
            self.shown.values[self._name] = [data]


def shown_in(markup: str) -> Shown:
    reader = _Reader()
    reader.feed(markup)
    reader.shown.values.pop("", None)
    return reader.shown


def merge(typed: dict[str, list[Any]], now: Shown) -> NotNow | None:
    """Bring what was left untouched up to date. Answers with the refusal if the two edits clash."""
    try:
        seen = msgspec.json.decode(str(typed[SEEN][-1]), type=Values)
    except msgspec.DecodeError:
        seen = {}
    typed[SEEN] = [now.as_text]
    changed = [name for name in {**now.values, **seen} if now.values.get(name) != seen.get(name)]
    clashes = []
    for name in changed:
        mine, theirs = _plain(typed.get(name, [])), now.values.get(name, [])
        if mine == _plain(seen.get(name, [])):
            typed[name] = theirs
            if not theirs:
                del typed[name]
        elif name in typed and mine != _plain(theirs):
            clashes.append(name)
    # A hidden field says what its neighbours are about, such as which player.
    if not clashes and not now.hidden & set(changed) & seen.keys():
        return None
    told = [name for name in clashes or changed if name in now.values and name not in now.hidden][:5]
    values = [f"{now.labels[name]} “{''.join(now.values[name][-1:])}”".strip() for name in told]
    message = _(
        "Someone else has changed this since you opened it. It now has: %(values)s. Check, then save again.",
        values=listed(values),
    )
    return NotNow(message, next(iter(clashes), None))


def _plain(values: list[Any]) -> list[str]:
    return [str(value).replace("\r\n", "\n").strip() for value in values]
