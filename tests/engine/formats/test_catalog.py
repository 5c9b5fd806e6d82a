import doctest
from pathlib import Path

import msgspec
import pytest
from msgspec import structs

from engine.formats import (
    FORMATS,
    Entrant,
    Fixture,
    Rank,
    Stage,
    final_places,
    fixture_name,
    group_name,
    make_format,
    qualifiers,
)
from engine.refusals import Impossible, NotNow
from tests.engine.formats.playing import Playing, field


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_describes_options_that_it_takes_back(name):
    format = make_format(name)
    options = format.describe()
    assert all(option.label for option in options)
    assert make_format(name, {option.key: option.value for option in options}) == format


@pytest.mark.parametrize("name", FORMATS)
def test_every_draw_can_be_stored_and_its_fixtures_told_apart(name):
    fixtures = make_format(name).draw(Stage(field(4 if name == "finals" else 21)))
    assert msgspec.json.decode(msgspec.json.encode(fixtures), type=list[Fixture]) == fixtures
    assert (
        len({fixture.key for fixture in fixtures}) == len(set(map(fixture_name, fixtures))) == len(fixtures)
    )


@pytest.mark.parametrize("name", FORMATS)
def test_one_entry_is_not_a_draw(name):
    with pytest.raises(NotNow):
        make_format(name).draw(Stage(field(1)))


def test_options_may_come_as_text_from_a_form():
    assert make_format("heats", {"advance": "2", "byes": "true", "qualify": ""}) == make_format(
        "heats", {"advance": 2, "byes": True}
    )


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("ladder", {}, "no format “ladder”. The formats are heats, knockout"),
        ("knockout", {"advance": 2}, "no option “advance”. The options are .*third_place"),
        ("heats", {"advance": 3}, "advance takes a whole number from 1 to 2"),
        ("heats", {"advance": 10**30}, "advance takes a whole number"),
        ("round_robin", {"clubs_apart": True}, "In one group everyone meets"),
        ("heats", {"byes": "perhaps"}, "byes takes true or false"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(name, options, reason):
    with pytest.raises(Impossible, match=reason):
        make_format(name, options)


@pytest.mark.parametrize("name", ["swiss", "league"])
def test_a_format_that_places_late_entries_itself_refuses_a_choice(name):
    stage = Playing(name, 6)
    with pytest.raises(Impossible, match="decides where a late entry plays"):
        stage.format.admit(stage.stage, [Entrant("late")], stage.fixtures[0].key)


def test_groups_are_lettered():
    assert [group_name(group) for group in (1, 26, 27)] == ["Group A", "Group Z", "Group AA"]


def test_a_tie_for_the_last_qualifying_place_needs_a_play_off():
    first = Playing("knockout", 4, qualify=3)
    first.play_by_seed()
    with pytest.raises(NotNow) as refusal:
        qualifiers(first.format, first.stage)
    assert refusal.value.details == {"level": ["3", "4"]}

    through = qualifiers(first.format, structs.replace(first.stage, playoffs=(("4", "3"),)))
    assert [(e.id, e.origin) for e in through] == [("1", Rank(0, 1)), ("2", Rank(0, 2)), ("4", Rank(0, 3))]


def test_an_entry_that_has_withdrawn_gives_up_its_place():
    first = Playing("heats", 4, qualify=2)
    first.play_by_seed()
    first.withdraw("1")
    assert [entrant.id for entrant in qualifiers(first.format, first.stage)] == ["2", "3"]


def test_final_places_put_the_last_stage_first():
    first = Playing("heats", 4, qualify=2)
    first.play_by_seed()
    second = Playing("knockout", qualifiers(first.format, first.stage))
    second.play("Final", 2, 1)
    places = final_places([(first.format, first.stage), (second.format, second.stage)])
    assert [(row.entry, row.rank) for row in places] == [("2", 1), ("1", 2), ("3", 3), ("4", 4)]


def test_the_example_in_the_manual_runs():
    outcome = doctest.testfile(
        str(Path(__file__).parents[3] / "docs" / "formats.md"), False, encoding="utf-8"
    )
    assert (outcome.attempted, outcome.failed) == (7, 0)
