"""The geometry of printed brackets, for fields of every size."""

from itertools import combinations, groupby

import pytest

from engine.formats import Entrant, Place, Stage, fixture_name, make_format, round_name
from tourney.printing.layout.trees import HEIGHT, WIDTH, TreeNode, TreeRow, tree_pages

NAMES = ["Asha", "கொற்றவை மற்றும் நண்பர்கள்", "The Queen Hunters of the Mechanical Engineering Department, " * 2]


def nodes_of(format, count, options):
    fixtures = make_format(format, options).draw(Stage(tuple(Entrant(str(n)) for n in range(count))))
    return [
        TreeNode(
            key=fixture.key,
            section=fixture.section,
            round=fixture.round,
            round_name=round_name(fixture),
            title=fixture_name(fixture),
            note="Table 12 · about 14:20",
            rows=[
                TreeRow(
                    NAMES[(n + fixture.number) % 3],
                    score="25  12  25",
                    source=slot.fixture if isinstance(slot, Place) else None,
                    place=getattr(slot, "place", 1),
                    how="Winner",
                )
                for n, slot in enumerate(fixture.slots)
            ],
        )
        for fixture in fixtures
    ]


@pytest.mark.parametrize("count", [2, 3, 5, 13, 16, 33, 64, 200, 1024])
@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("knockout", {"third_place": True}),
        ("double_elimination", {}),
        ("heats", {}),
        ("heats", {"advance": 2}),
    ],
)
def test_every_match_is_on_one_page_clear_of_the_others_and_every_link_is_drawn_or_labelled(
    format, options, count
):
    nodes = nodes_of(format, count, options)

    pages = tree_pages(nodes, "Singles", dict.fromkeys((node.section for node in nodes), ""))

    placed = [
        (number, page.zoom, panel.top + box.y, box)
        for number, page in enumerate(pages, 1)
        for panel in page.panels
        for box in panel.boxes
    ]
    page_of = {box.node.title: number for number, _, _, box in placed}
    assert sorted(box.node.key for *_, box in placed) == sorted(node.key for node in nodes)
    for number, zoom, top, box in placed:
        assert 0 <= box.x <= WIDTH / zoom - box.width + 0.01
        assert 0 <= top <= HEIGHT / zoom - box.height + 0.01
        for label in box.labels:
            title, _, page = label.removeprefix("Winner: to ").partition(", page ")
            assert page_of[title] == int(page or number)
    for _, on_page in groupby(placed, lambda one: one[0]):
        for (*_, y, one), (*_, other_y, other) in combinations(on_page, 2):
            apart = one.x + one.width <= other.x or other.x + other.width <= one.x
            assert apart or y + one.height <= other_y or other_y + other.height <= y
    drawn = sum(len(panel.lines) // 3 for page in pages for panel in page.panels)
    links = sum(row.source is not None for node in nodes for row in node.rows)
    assert drawn + sum(len(box.labels) for *_, box in placed) == links


def test_the_lines_follow_the_winners_and_not_the_match_for_third_place():
    [page] = tree_pages(nodes_of("knockout", 4, {"third_place": True}), "Singles", {"main": ""})
    [panel] = page.panels

    assert [name for *_, name in panel.columns] == ["Semi-finals", "Final"]
    assert all("third place" in label for box in panel.boxes for label in box.labels)
