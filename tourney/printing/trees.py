"""A bracket of any size laid out over pages, in millimetres. A link that cannot be drawn is labelled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from engine.words import _
from tourney.printing.fitting import LINE_HEIGHT, MM_PER_POINT, lines

WIDTH, HEIGHT = 190.0, 232.0
"""The room under the heading, on A4 or Letter."""
MOST_COLUMNS = 4
GUTTER, GAP = 6.0, 1.6
WIDEST_BOX = 72.0
NAME_SIZE, NOTE_SIZE = 7.5, 6.0
PADDING = 1.1
SCORE_WIDTH_PER_CHARACTER = 1.6


@dataclass(frozen=True)
class Row:
    name: str
    letter: str = ""
    score: str = ""
    known: bool = True
    won: bool = False
    source: str | None = None
    """The key of the match that fills it."""
    how: str = ""
    """Who comes from there, such as "Winner"."""


@dataclass(frozen=True)
class Node:
    key: str
    section: str
    round: int
    round_name: str
    title: str
    note: str
    rows: Sequence[Row]


@dataclass
class Box:
    node: Node
    x: float
    width: float
    head: float
    rows: list[float]
    """The height of each row."""
    away: Sequence[tuple[Node, int]]
    """The matches and rows that it feeds without a line being drawn."""
    onward: float
    """The room for their labels."""
    y: float = 0
    labels: list[str] = field(default_factory=list)
    from_pages: dict[int, int] = field(default_factory=dict)
    """For each row that is filled from another page, that page."""

    @property
    def height(self) -> float:
        return self.head + sum(self.rows) + self.onward

    def middle_of(self, row: int) -> float:
        return self.y + self.head + sum(self.rows[:row]) + self.rows[row] / 2


@dataclass
class TreePage:
    title: str
    subtitle: str
    columns: list[tuple[float, float, str]]
    """Where each round's heading starts, its width and its words."""
    boxes: list[Box] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)


def _text_height(text: str, width: float, size: float) -> float:
    return lines(text, width, size) * size * MM_PER_POINT * LINE_HEIGHT


def _label(how: str, title: str, page: int) -> str:
    return _("%(who)s: to %(match)s, page %(page)s", who=how, match=title, page=page)


class _Band:
    """Some neighbouring rounds of one section, as the trees that can be drawn within them."""

    def __init__(self, rounds: Sequence[Sequence[Node]], exits: dict[str, list[tuple[Node, int]]]) -> None:
        self.rounds = rounds
        self.width = min(WIDEST_BOX, (WIDTH - GUTTER * (len(rounds) - 1)) / len(rounds))
        self.step = min(self.width + 4 * GUTTER, (WIDTH - self.width) / max(1, len(rounds) - 1))
        inside = {node.key for nodes in rounds for node in nodes}
        self.children: dict[str, list[Box]] = defaultdict(list)
        self.roots: list[Box] = []
        for column, nodes in enumerate(rounds):
            for node in nodes:
                parent = next((to for to, _row in exits[node.key] if to.key in inside), None)
                away = [(to, row) for to, row in exits[node.key] if to is not parent]
                box = self._box(node, column * self.step, away)
                (self.children[parent.key] if parent else self.roots).append(box)
        for nodes in rounds:
            for node in nodes:
                sources = [row.source for row in node.rows]
                self.children[node.key].sort(key=lambda box: sources.index(box.node.key))

    def _box(self, node: Node, x: float, away: Sequence[tuple[Node, int]]) -> Box:
        inner = self.width - 2.4
        head = _text_height(f"{node.title}    {node.note}", inner, NOTE_SIZE) + PADDING
        rows = [
            _text_height(row.name, self._name_width(row), NAME_SIZE if row.known else NOTE_SIZE) + PADDING
            for row in node.rows
        ]
        least = NAME_SIZE * MM_PER_POINT * LINE_HEIGHT + PADDING
        onward = sum(
            _text_height(_label(to.rows[row].how, to.title, 999), inner, NOTE_SIZE) for to, row in away
        )
        return Box(node, x, self.width, head, [max(least, row) for row in rows], away, onward)

    def _name_width(self, row: Row) -> float:
        beside = 4 * bool(row.letter) + SCORE_WIDTH_PER_CHARACTER * len(row.score) + 6 * bool(row.source)
        return max(8, self.width - 3.4 - beside)

    def span(self, box: Box) -> float:
        return max(box.height + GAP, sum(map(self.span, self.children[box.node.key])))

    def place(self, box: Box, top: float, stretch: float) -> Iterator[Box]:
        """Centre a box on its tree, and yield the whole tree."""
        children = self.children[box.node.key]
        span = self.span(box) * stretch
        box.y = top + (span - box.height) / 2
        top += (span - sum(map(self.span, children)) * stretch) / 2
        for child in children:
            yield from self.place(child, top, stretch)
            top += self.span(child) * stretch
        yield box

    def pages(self, title: str, subtitle: str) -> Iterator[TreePage]:
        roots = sorted(self.roots, key=lambda box: (-box.x, not self.children[box.node.key]))
        share = sum(map(self.span, roots))
        share /= ceil(share / HEIGHT)
        groups: list[list[Box]] = [[]]
        for root in roots:
            used = sum(map(self.span, groups[-1]))
            if groups[-1] and (used + self.span(root) > HEIGHT or used >= share - 0.01):
                groups.append([])
            groups[-1].append(root)
        columns = [(n * self.step, self.width, nodes[0].round_name) for n, nodes in enumerate(self.rounds)]
        for group in groups:
            page, top = TreePage(title, subtitle, columns), 0.0
            stretch = min(1.6, max(1, HEIGHT / sum(map(self.span, group))))
            for root in group:
                page.boxes.extend(self.place(root, top, stretch))
                top += self.span(root) * stretch
            page.paths = [path for box in page.boxes for path in self._paths(box)]
            yield page

    def _paths(self, box: Box) -> Iterator[str]:
        children = {child.node.key: child for child in self.children[box.node.key]}
        last = len(box.node.rows) - 1
        for number, row in enumerate(box.node.rows):
            if child := children.get(row.source or ""):
                start = child.y + child.head + sum(child.rows) / 2
                # Outer rows turn nearer their box than inner ones, so that no two lines cross.
                turn = box.x - GUTTER * (0.35 if number in (0, last) else 0.65)
                end = f"V{box.middle_of(number):.1f}H{box.x:.1f}"
                yield f"M{child.x + child.width:.1f} {start:.1f}H{turn:.1f}{end}"


def _bands(rounds: Sequence[Sequence[Node]], exits: dict[str, list[tuple[Node, int]]]) -> Iterator[_Band]:
    """Share the rounds out evenly, with fewer to a band where a tree would be taller than a page."""
    while rounds:
        count = len(rounds) // ceil(len(rounds) / MOST_COLUMNS)
        band = _Band(rounds[:count], exits)
        while count > 1 and max(map(band.span, band.roots)) > HEIGHT:
            count -= 1
            band = _Band(rounds[:count], exits)
        yield band
        rounds = rounds[count:]


def tree_pages(
    nodes: Sequence[Node], title: str, subtitles: dict[str, str], first_page: int = 1
) -> list[TreePage]:
    """`subtitles` names each section, in the order to print them."""
    exits: dict[str, list[tuple[Node, int]]] = defaultdict(list)
    for node in nodes:
        for number, row in enumerate(node.rows):
            if row.source:
                exits[row.source].append((node, number))
    pages: list[TreePage] = []
    for section, subtitle in subtitles.items():
        rounds: dict[int, list[Node]] = defaultdict(list)
        for node in nodes:
            if node.section == section:
                rounds[node.round].append(node)
        for band in _bands([rounds[number] for number in sorted(rounds)], exits):
            pages.extend(band.pages(title, subtitle))
    _label_links(pages, first_page)
    return pages


def _label_links(pages: Sequence[TreePage], first_page: int) -> None:
    found = {
        box.node.key: (number, box) for number, page in enumerate(pages, first_page) for box in page.boxes
    }
    for page, box in found.values():
        for to, row in box.away:
            their_page, their_box = found[to.key]
            box.labels.append(_label(to.rows[row].how, to.title, their_page))
            if their_page != page:
                their_box.from_pages[row] = page
