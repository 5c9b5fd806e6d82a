"""The geometry of printed brackets, for fields of every size."""

from itertools import combinations

import pytest

from engine.formats import Entrant, Place, Stage, fixture_name, make_format, round_name
from tourney.printing.trees import HEIGHT, WIDTH, Node, Row, tree_pages

NAMES = ["Asha", "கொற்றவை மற்றும் நண்பர்கள்", "The Queen Hunters of the Mechanical Engineering Department, " * 2]


def nodes_of(format, count, options):
    fixtures = make_format(format, options).draw(Stage(tuple(Entrant(str(n)) for n in range(count))))
    return [
        Node(
            key=fixture.key,
            section=fixture.section,
            round=fixture.round,
            round_name=round_name(fixture),
            title=fixture_name(fixture),
            note="Table 12 · about 14:20",
            rows=[
                Row(
                    NAMES[(n + fixture.number) % 3],
                    score="25  12  25",
                    source=slot.fixture if isinstance(slot, Place) else None,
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

    page_of = {box.node.title: number for number, page in enumerate(pages, 1) for box in page.boxes}
    assert sorted(box.node.key for page in pages for box in page.boxes) == sorted(node.key for node in nodes)
    for page in pages:
        for box in page.boxes:
            assert 0 <= box.x <= WIDTH - box.width + 0.01
            assert 0 <= box.y <= HEIGHT - box.height + 0.01
            for label in box.labels:
                title, _, number = label.removeprefix("Winner: to ").rpartition(", page ")
                assert page_of[title] == int(number)
        for one, other in combinations(page.boxes, 2):
            assert one.x != other.x or one.y + one.height <= other.y or other.y + other.height <= one.y
    links = sum(row.source is not None for node in nodes for row in node.rows)
    assert sum(len(page.paths) + sum(len(box.labels) for box in page.boxes) for page in pages) == links
