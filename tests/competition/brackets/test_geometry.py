from itertools import pairwise

import pytest

from engine.formats import Stage, make_format
from tests.engine.formats.playing import field
from tourney.competition.brackets.geometry import count_parts, lay_out


def boxes(bands):
    return [box for band in bands for column in band.columns for box in column.boxes]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("heats", {}),
        ("heats", {"advance": 2}),
        ("knockout", {"third_place": True}),
        ("double_elimination", {}),
    ],
)
def test_every_fixture_has_one_box_none_overlap_and_lines_meet_their_sides(name, options):
    for count in (2, 5, 13, 23, 64):
        fixtures = make_format(name, options).draw(Stage(field(count)))
        bands = lay_out(fixtures)
        by_key = {box.fixture.key: box for box in boxes(bands)}
        assert len(by_key) == len(boxes(bands)) == len(fixtures)
        for band in bands:
            for column in band.columns:
                assert all(upper.top + upper.height < lower.top for upper, lower in pairwise(column.boxes))
                assert 0 < column.boxes[0].top < column.boxes[-1].top + column.boxes[-1].height < band.height
                for line in column.connectors:
                    assert by_key[line.key].fixture.slots[line.side].fixture == line.feeder
                    assert line.side + 1 < line.end - by_key[line.key].top < line.side + 2


def test_the_parts_of_a_large_bracket_cover_it_and_each_leads_to_the_final():
    fixtures = make_format("knockout").draw(Stage(field(200)))
    parts = [boxes(lay_out(fixtures, part, 4)) for part in range(count_parts(fixtures, 32))]
    assert {box.fixture for part in parts for box in part} == set(fixtures)
    assert [(len(part), part[-1].fixture.kind) for part in parts] == [(65, "final")] * 4
