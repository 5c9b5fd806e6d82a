"""Rules as people read them: an id that never changes, a sentence, and where it comes from."""

from typing import Literal

from msgspec import Struct

from engine.words import _


class Rule(Struct, frozen=True, kw_only=True):
    """`text` and `topic` are in English: pass them through `_` to show them."""

    id: str
    text: str
    clause: str
    """The number in the published rules. Empty for a house decision that rests on none."""
    house: bool
    """Our decision, where the published rules are silent or conflict."""
    topic: str
    in_play: bool
    """Whether rulings inside a board cite it. The rest are about the set-up and the match."""
    citation: str

    @property
    def source(self) -> str:
        """Such as "Rule 8", "Law 72b" or "Rule 9, house decision"."""
        if not self.clause:
            return _("House decision") if self.house else _("Published rules")
        source = _(self.citation, clause=self.clause)
        return _("%(source)s, house decision", source=source) if self.house else source


class Fault(Struct, frozen=True):
    """A kind of improper stroke or violation that an umpire can name. `label` is in English."""

    key: str
    label: str
    clause: str = ""
    group: Literal["stroke", "body", "conduct", "placing"] = "stroke"


class Book:
    """Collects one rule set's rules in the order they are written, under topics."""

    def __init__(self, name: str, citation: str) -> None:
        self.name = name
        self.rules: dict[str, Rule] = {}
        self._citation = self._usual_citation = citation
        self._topic = ""
        self._in_play = True

    def topic(self, title: str, *, in_play: bool = True, citation: str | None = None) -> None:
        """Start a topic. `citation` is for one whose clauses are numbered apart from the rest."""
        self._topic, self._in_play = title, in_play
        self._citation = citation or self._usual_citation

    def source(self, clause: str) -> str:
        """A clause as this book cites it, such as "Law 130". Empty if there is no clause."""
        return _(self._usual_citation, clause=clause) if clause else ""

    def stated(self, key: str, clause: str, text: str) -> str:
        """Add a rule that the published rules state, and return its id."""
        return self._add(key, clause, text, house=False)

    def house(self, key: str, clause: str, text: str) -> str:
        """Add a decision of ours, and return its id."""
        return self._add(key, clause, text, house=True)

    def _add(self, key: str, clause: str, text: str, *, house: bool) -> str:
        rule = Rule(
            id=f"{self.name}.{key}",
            text=text,
            clause=clause,
            house=house,
            topic=self._topic,
            in_play=self._in_play,
            citation=self._citation,
        )
        self.rules[rule.id] = rule
        return rule.id
