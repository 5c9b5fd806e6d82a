import pytest

from tests.floor.halls import TWO_PM, at, calls, finish, knockout, minutes_after, tables_of
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition, new_event


def test_a_day_is_forecast_before_the_draw_and_learns_as_it_is_played(service, api):
    service.clock.stop_at(TWO_PM)
    event = new_event(api, tables=2)
    octa = new_competition(api, event, entries=23)

    # Three waves of heats, two semi-finals together and the final, at 15 + 3 minutes each.
    before = api.get(f"{at(event)}/forecast")
    assert (before["matches"], minutes_after(TWO_PM, before["likely"])) == (9, pytest.approx(90, abs=5))
    drawn = draw(api, octa)
    starts = api.get(f"{at(event)}/forecast")["starts"]
    expected = [minutes_after(TWO_PM, starts[match["id"]]) for match in drawn]
    assert expected == pytest.approx([0, 0, 18, 18, 36, 36, 54, 54, 72], abs=4)

    for _ in range(4):
        api.post(f"{at(event)}/calls")
        service.clock.advance(minutes=30)
        for match in calls(api, event):
            finish(api, match)

    late = api.get(f"{at(event)}/forecast")
    assert (late["measured"], minutes_after(TWO_PM, late["likely"])) == (8, 150)


@sqlite_only
@pytest.mark.parametrize(
    ("stages", "count"),
    [
        ([{"format": "swiss", "rounds": 4, "qualify": 2}, {"format": "knockout"}], 4 * 5 + 1),
        ([{"format": "round_robin", "groups": 2, "qualify": 2}, {"format": "knockout"}], 2 * 10 + 3),
        ([{"format": "knockout", "qualify": 4}, {"format": "round_robin"}], 2 + 4 + 6),
        ([{"format": "double_elimination", "reset": False}], 2 * 10 - 2),
    ],
)
def test_rounds_and_stages_still_to_be_drawn_are_counted(api, stages, count):
    event = new_event(api)
    competition = knockout(api, event, "Open", entries=10, stages=stages)
    before = api.get(f"{at(event)}/forecast")

    draw(api, competition)

    after = api.get(f"{at(event)}/forecast")
    assert before["matches"] == after["matches"] == count
    assert after["early"] < before["likely"] < after["late"]


@sqlite_only
def test_the_organizer_sees_which_formats_are_done_by_four(service, api):
    service.clock.stop_at(TWO_PM)
    event = new_event(api, tables=5)
    octa = new_competition(api, event)
    question = {"entries": 23, "tables": 2, "done_by": "16:00"}

    trials = api.post(f"/competitions/{octa['id']}/forecast", question)["items"]

    [planned] = [trial for trial in trials if trial["current"]]
    assert (planned["name"], planned["matches"], planned["chance"]) == (
        "Heats: Everyone plays (tables: 6, then 2, then 1)",
        9,
        1,
    )
    assert {trial["chance"] for trial in trials if trial["name"].startswith("League")} == {0}
    organizer, page = signed_in(service), f"/manage{at(event)}/forecast"
    text = organizer.open(f"{page}?entries=23&tables=2&start=&done_by=16:00")
    assert "Fits" in text and "Too long" in text
    assert "Entries is too small" in organizer.open(f"{page}?entries=1")


@sqlite_only
def test_no_start_is_promised_without_a_table_or_before_the_day(service, api):
    service.clock.stop_at(TWO_PM)
    event = new_event(api, tables=1, starts_on="2027-03-09")
    draw(api, new_competition(api, event, entries=4))
    assert api.get(f"{at(event)}/forecast")["starts"] == {}
    assert "About 18 min of play" in signed_in(service).open(f"/manage{at(event)}")

    api.patch(f"{at(event)}/floor", {"days": [{"date": "2027-03-09", "opens": "10:00", "closes": "10:10"}]})
    assert list(api.get(f"{at(event)}/forecast")["starts"].values()) == ["2027-03-09T04:30:00Z"]
    assert "That is after play closes at 10:10 on Tue 9 Mar" in signed_in(service).open(f"/manage{at(event)}")

    api.patch(f"/tables/{tables_of(api, event)[0]}", {"in_use": False})
    assert api.get(f"{at(event)}/forecast")["likely"] is None
