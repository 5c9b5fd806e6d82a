"""A bracket of any size laid out over pages, in millimetres. A link that cannot be drawn is labelled.

On a screen every box is the same height and the page scrolls. Here names wrap and pages end, so
`brackets.geometry` does not serve.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, inf

from engine.words import _
from tourney.printing.layout.fitting import height_of, width_of
from tourney.printing.layout.marks import Box, Mark, Room, Text

WIDTH, HEIGHT = 190.0, 243.0
"""The room under the heading, on A4 or Letter."""
MOST_COLUMNS = 4
GUTTER, GAP = 6.0, 1.6
NARROWEST_BOX, WIDEST_BOX = 40.0, 72.0
HEADINGS = 9.0
ZOOMS = (1.2, 1.4, 1.7)
NAME_SIZE, NOTE_SIZE = 7.5, 6.0
PADDING = 1.1
LINE = 0.25
SCORE_WIDTH_PER_CHARACTER = 1.6


@dataclass(frozen=True)
class TreeRow:
    name: str
    letter: str = ""
    score: str = ""
    known: bool = True
    won: bool = False
    source: str | None = None
    """The key of the match that fills it."""
    place: int = 1
    how: str = ""
    """Who comes from there, such as "Winner"."""


@dataclass(frozen=True)
class TreeNode:
    key: str
    section: str
    round: int
    round_name: str
    title: str
    note: str
    rows: Sequence[TreeRow]
    remark: str = ""
    """Under its box."""


@dataclass
class TreeBox:
    node: TreeNode
    x: float
    width: float
    head: float
    rows: list[float]
    """The height of each row."""
    away: Sequence[tuple[TreeNode, int]]
    """The matches and rows that it feeds without a line being drawn."""
    onward: float
    """The room for their labels, and for its remark."""
    y: float = 0
    labels: list[str] = field(default_factory=list)
    from_pages: dict[int, int] = field(default_factory=dict)
    """For each row that is filled from another page, that page."""

    @property
    def height(self) -> float:
        return self.head + sum(self.rows) + self.onward

    def middle_of(self, row: int) -> float:
        return self.y + self.head + sum(self.rows[:row]) + self.rows[row] / 2

    def marks(self) -> Iterator[Text | Box]:
        node, x, y, inner = self.node, self.x + 1, self.y, self.width - 2
        note = min(width_of(node.note, NOTE_SIZE), inner / 2)
        yield Box(self.x, y, self.width, self.head, fill=0xE8)
        yield Text(node.title, x, y, inner - note, self.head, NOTE_SIZE, "bold middle")
        yield Text(node.note, x + inner - note, y, note, self.head, NOTE_SIZE, "end middle")
        y += self.head
        for number, (row, height) in enumerate(zip(node.rows, self.rows, strict=True)):
            weight, start, end = "middle bold" if row.won else "middle", x + 4 * bool(row.letter), x + inner
            page = _("p. %(page)s", page=self.from_pages[number]) if number in self.from_pages else ""
            yield Box(self.x, y, self.width, 0.1, fill=0x77)
            yield Text(row.letter, x, y, 4, height, NAME_SIZE, "bold middle")
            for words, size, look in ((row.score, NAME_SIZE, weight), (page, NOTE_SIZE, "middle soft")):
                if words:
                    width = min(width_of(words, size) * 1.1, inner / 2)
                    end -= width
                    yield Text(words, end, y, width, height, size, f"{look} end")
            size, look = (NAME_SIZE, weight) if row.known else (NOTE_SIZE, "middle soft")
            yield Text(row.name, start, y, max(5, end - start), height, size, look)
            y += height
        yield Box(self.x, self.y, self.width, y - self.y, fill=None, border=LINE)
        for label in self.labels:
            height = height_of(label, self.width, NOTE_SIZE)
            yield Text(label, self.x, y + 0.2, self.width, height, NOTE_SIZE, "soft")
            y += height


@dataclass
class Panel:
    """Some trees under the headings of their rounds. Its boxes are measured from under those."""

    section: str
    columns: list[tuple[float, float, str]]
    """Where each round's heading starts, its width and its words."""
    boxes: list[TreeBox]
    lines: list[Box]
    height: float
    top: float = 0

    def marks(self, width: float) -> Iterator[Text | Box]:
        yield Text(self.section, 0, -9, width, 4, 8)
        yield from (Text(name, x, -5, width, 4, 8.5, "bold") for x, width, name in self.columns)
        yield from self.lines
        for box in self.boxes:
            yield from box.marks()


@dataclass
class TreePage:
    title: str
    zoom: float
    """A small bracket is laid out on a smaller page, and enlarged to fill this one."""
    panels: list[Panel]

    def pages(self, room: Room) -> Iterator[Sequence[Mark]]:
        marks: list[Mark] = [Text(self.title, 0, 0, WIDTH, 8, 16, "bold")]
        zoom = self.zoom
        for panel in self.panels:
            for one in panel.marks(WIDTH / zoom):
                place = one.x * zoom, 10 + (panel.top + one.y) * zoom, one.width * zoom, one.height * zoom
                if isinstance(one, Box):
                    marks.append(Box(*place, one.fill, one.border))
                elif one.words:
                    marks.append(Text(one.words, *place, one.size * zoom, one.look))
        yield marks


Exits = dict[str, list[tuple[TreeNode, int]]]
"""For each match, the matches and rows that it feeds, its winner's first."""


def _label(row: TreeRow, title: str, page: int | None) -> str:
    if page is None:
        return _("%(who)s: to %(match)s", who=row.how, match=title)
    return _("%(who)s: to %(match)s, page %(page)s", who=row.how, match=title, page=page)


class _Band:
    """Some neighbouring rounds of one section, as the trees that can be drawn within them."""

    def __init__(self, rounds: Sequence[Sequence[TreeNode]], exits: Exits, zoom: float) -> None:
        across, gaps = WIDTH / zoom, len(rounds) - 1
        self.room = HEIGHT / zoom - HEADINGS
        self.width = min(WIDEST_BOX, (across - GUTTER * gaps) / len(rounds))
        step = min(self.width + 3 * GUTTER, (across - self.width) / max(1, gaps))
        inside = {node.key: node for nodes in rounds for node in nodes}
        self.children: dict[str, list[TreeBox]] = defaultdict(list)
        self.roots: list[TreeBox] = []
        for column, nodes in enumerate(rounds):
            for node in nodes:
                parent = next((to for to, _row in exits[node.key] if to.key in inside), None)
                box = self._box(
                    node, column * step, [(to, row) for to, row in exits[node.key] if to is not parent]
                )
                (self.children[parent.key] if parent else self.roots).append(box)
        for key, children in self.children.items():
            by_key = {box.node.key: box for box in children}
            sources = dict.fromkeys(row.source for row in inside[key].rows)
            children[:] = [by_key[source] for source in sources if source in by_key]
        # A match that no line leads to, such as that for third place, goes last and does not name its round.
        self.roots.sort(key=lambda box: (-box.x, not self.children[box.node.key]))
        named = [max(nodes, key=lambda node: bool(self.children[node.key])) for nodes in rounds]
        self.columns = [(column * step, self.width, node.round_name) for column, node in enumerate(named)]

    def _box(self, node: TreeNode, x: float, away: Sequence[tuple[TreeNode, int]]) -> TreeBox:
        inner = self.width - 2.4
        head = height_of(f"{node.title}    {node.note}", inner, NOTE_SIZE) + PADDING
        least = height_of("", inner, NAME_SIZE)
        rows = [
            max(least, height_of(row.name, self._name_width(row), NAME_SIZE if row.known else NOTE_SIZE))
            + PADDING
            for row in node.rows
        ]
        onward = sum(height_of(_label(to.rows[row], to.title, 999), inner, NOTE_SIZE) for to, row in away)
        remarks = [node.remark] if node.remark else []
        onward += sum(height_of(remark, inner, NOTE_SIZE) for remark in remarks)
        return TreeBox(node, x, self.width, head, rows, away, onward, labels=remarks)

    def _name_width(self, row: TreeRow) -> float:
        beside = 4 * bool(row.letter) + SCORE_WIDTH_PER_CHARACTER * len(row.score) + 6 * bool(row.source)
        return max(8, self.width - 3.4 - beside)

    def span(self, *boxes: TreeBox) -> float:
        return sum(max(box.height + GAP, self.span(*self.children[box.node.key])) for box in boxes)

    def fits(self) -> bool:
        return all(self.span(root) <= self.room for root in self.roots)

    def _placed(self, boxes: Sequence[TreeBox], top: float) -> Iterator[TreeBox]:
        """Stack trees downwards, with each box centred on its own."""
        for box in boxes:
            children, span = self.children[box.node.key], self.span(box)
            yield from self._placed(children, top + (span - self.span(*children)) / 2)
            box.y = top + (span - box.height) / 2
            yield box
            top += span

    def panels(self, section: str) -> Iterator[Panel]:
        """The trees, shared evenly among as few pages as hold them."""
        share = self.span(*self.roots) / ceil(self.span(*self.roots) / self.room)
        groups: list[list[TreeBox]] = [[]]
        used = 0.0
        for root in self.roots:
            if used and (used + self.span(root) > self.room or used >= share - 0.01):
                groups.append([])
                used = 0
            groups[-1].append(root)
            used += self.span(root)
        for group in groups:
            boxes = list(self._placed(group, 0))
            lines = [line for box in boxes for line in self._lines(box)]
            yield Panel(section, self.columns, boxes, lines, self.span(*group))

    def _lines(self, box: TreeBox) -> Iterator[Box]:
        children = {child.node.key: child for child in self.children[box.node.key]}
        last = len(box.node.rows) - 1
        for number, row in enumerate(box.node.rows):
            if child := children.get(row.source or ""):
                start = child.y + child.head + sum(child.rows) / 2
                # Outer rows turn nearer their box than inner ones, so that no two lines cross.
                turn = box.x - GUTTER * (0.35 if number in (0, last) else 0.65)
                end, edge = box.middle_of(number), child.x + child.width
                yield Box(edge, start, turn - edge, LINE)
                yield Box(turn, min(start, end), LINE, abs(end - start) + LINE)
                yield Box(turn, end, box.x - turn, LINE)


def _bands(rounds: Sequence[Sequence[TreeNode]], exits: Exits, zoom: float) -> Iterator[_Band]:
    """Share the rounds out evenly, with fewer to a band where a tree would be taller than a page."""
    while rounds:
        count = len(rounds) // ceil(len(rounds) / MOST_COLUMNS)
        while not (band := _Band(rounds[:count], exits, zoom)).fits() and count > 1:
            count -= 1
        yield band
        rounds = rounds[count:]


def _pages(
    nodes: Sequence[TreeNode], exits: Exits, title: str, sections: dict[str, str], zoom: float
) -> list[TreePage]:
    pages: list[TreePage] = []
    used = inf
    for section, name in sections.items():
        rounds: dict[int, list[TreeNode]] = defaultdict(list)
        for node in nodes:
            if node.section == section:
                rounds[node.round].append(node)
        for band in _bands([rounds[number] for number in sorted(rounds)], exits, zoom):
            for panel in band.panels(name):
                if used + panel.height > band.room:
                    pages.append(TreePage(title, zoom, []))
                    used = 0
                panel.top = used + HEADINGS
                used = panel.top + panel.height + GUTTER
                pages[-1].panels.append(panel)
    return pages


def tree_pages(
    nodes: Sequence[TreeNode], title: str, sections: dict[str, str], first_page: int = 1
) -> list[TreePage]:
    """`sections` names each section, in the order to print them."""
    exits: Exits = defaultdict(list)
    fed = [
        (row.place, row.source, node, n) for node in nodes for n, row in enumerate(node.rows) if row.source
    ]
    for _place, source, node, number in sorted(fed, key=lambda link: link[0]):
        exits[source].append((node, number))
    pages = _pages(nodes, exits, title, sections, 1)
    for zoom in ZOOMS if len(pages) == 1 else ():
        larger = _pages(nodes, exits, title, sections, zoom)
        if len(larger) > 1 or any(panel.boxes[0].width < NARROWEST_BOX for panel in larger[0].panels):
            break
        pages = larger
    _label_links(pages, first_page)
    return pages


def _label_links(pages: Sequence[TreePage], first_page: int) -> None:
    found = {
        box.node.key: (number, box)
        for number, page in enumerate(pages, first_page)
        for panel in page.panels
        for box in panel.boxes
    }
    for page, box in found.values():
        for to, row in box.away:
            their_page, their_box = found[to.key]
            box.labels.append(_label(to.rows[row], to.title, None if their_page == page else their_page))
            if their_page != page:
                their_box.from_pages[row] = page
