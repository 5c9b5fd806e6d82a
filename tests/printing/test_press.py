"""A day's results as text for the press."""

from datetime import UTC, datetime

import pytest

from tests.competition.ties.test_team_ties import squads, start
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, matches, new_competition, new_event

CLUBS = {"Asha Rao": "Dadar Club", "Ravi Nair": "Kochi Strikers", "Sana Khan": "", "Joel Dias": "Panaji CC"}


def press(api, competition, **query):
    return api.get(f"/events/{competition['event']}/press-results", **query)


@pytest.fixture
def singles(service, api):
    """The semi-finals end before midnight at the venue and the final after it, all on one day in UTC."""
    service.clock.set(datetime(2027, 3, 1, 18, 0, tzinfo=UTC))
    event = new_event(api, venue="Town Hall")
    stages = [{"format": "knockout"}]
    competition = new_competition(api, event, name="Singles", rules="icf", team_size=1, stages=stages)
    for number, (name, club) in enumerate(CLUBS.items(), 1):
        enter(api, competition, number, name=None, players=[{"name": name, "club": club}])
    first, second, _final = draw(api, competition)
    log(api, first, "result", games=[[25, 10], [25, 18]])
    log(api, second, "result", absent=[1])
    service.clock.advance(hours=1)
    log(api, matches(api, competition, "ready")[0], "result", games=[[25, 20], [7, 25], [12, 25]])
    return competition


def test_the_latest_day_at_the_venue_comes_first_with_the_winners_score_first(api, singles):
    assert press(api, singles) == {
        "day": "2027-03-02",
        "days": ["2027-03-01", "2027-03-02"],
        "text": "Spring Fest\nResults of 2 Mar 2027 · Town Hall\n\nSingles\n\nFinal\n"
        "Ravi Nair (Kochi Strikers) beat Asha Rao (Dadar Club) 20-25, 25-7, 25-12\n",
    }


def test_another_day_can_be_chosen(api, singles):
    assert press(api, singles, day="2027-03-01")["text"].splitlines()[5:] == [
        "Semi-finals",
        "Asha Rao (Dadar Club) beat Joel Dias (Panaji CC) 25-10, 25-18",
        "Ravi Nair (Kochi Strikers) beat Sana Khan 25-0, 25-0 (Walkover)",
    ]
    assert press(api, singles, day="2027-03-05")["text"] == ""
    press(api, singles, day="yesterday", expect=400)


def test_a_heat_is_listed_by_place(api):
    competition = new_competition(api, entries=8)
    heat = draw(api, competition)[0]
    assert press(api, competition) == {"day": None, "days": [], "text": ""}

    log(api, heat, "result", left=[3, 0, 2, 5])

    assert press(api, competition)["text"].splitlines()[-1] == (
        "Heat 1: 1. Team 4, 0 left; 2. Team 5, 2 left; 3. Team 1, 3 left; 4. Team 8, 5 left"
    )


def test_a_team_tie_is_followed_by_its_rubbers(api):
    competition, [tie], entries = squads(api, 2)
    for rubber in start(api, tie, entries):
        log(api, api.get(f"/matches/{rubber['id']}"), "result", games=[[5, 25]])

    assert press(api, competition)["text"].splitlines()[-4:] == [
        "Team 2 beat Team 1 3-0",
        "Final, rubber 1: Sana 2 beat Ishaan 1 25-5",
        "Final, rubber 2: Rudra 2 beat Oviya 1 25-5",
        "Final, rubber 3: Sana 2 & Tanvi 2 beat Ishaan 1 & Joel 1 25-5",
    ]


@sqlite_only
def test_the_desk_can_copy_the_text_and_turn_to_another_day(service, singles):
    desk = signed_in(service, "desk", {"id": singles["event"]})
    page = f"/manage/events/{singles['event']}/press-results"

    assert "Copy the results" in desk.open(page)
    assert 'data-copy="Spring Fest\nResults of 2 Mar 2027' in desk.page.text
    assert f'href="{page}?day=2027-03-01"' in desk.page.text
    assert "No results on this day" in desk.open(f"{page}?day=2027-03-05")


@sqlite_only
@pytest.mark.parametrize("path", ["press-results", "slams", "slams.pdf", "badges.pdf"])
def test_a_stranger_gets_none_of_the_desks_lists(service, api, path):
    service.api().get(f"/events/{new_event(api)['id']}/{path}", expect=401)
