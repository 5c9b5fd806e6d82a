from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition

pytestmark = sqlite_only


def left(*counts):
    return {f"left.{side}": count for side, count in enumerate(counts)}


def test_a_paper_result_with_a_tie_asks_who_won_it(service, api):
    match = next(match for match in draw(api, new_competition(api, entries=16)))
    page, organizer = f"/manage/matches/{match['id']}", signed_in(service)
    organizer.open(page)

    assert "missing" in organizer.submit(f"{page}/result", left(3, 1, "", 1), expect=400)
    assert 'value="3"' in organizer.page.text
    assert "not settled yet" in organizer.submit(f"{page}/result", left(3, 1, 5, 1))
    places = {"places.0": "", "places.1": "", "places.2": "", "places.3": 1}
    assert "is saved" in organizer.submit(f"{page}/result", left(3, 1, 5, 1) | places)

    assert api.get(f"/matches/{match['id']}")["result"]["places"] == [3, 2, 4, 1]


def test_games_are_typed_and_an_impossible_one_is_explained(service, api):
    competition = new_competition(api, entries=2, rules="icf", team_size=1, stages=[{"format": "knockout"}])
    [match] = draw(api, competition)
    page, organizer = f"/manage/matches/{match['id']}", signed_in(service)
    organizer.open(page)
    games = {
        "games.0.0": 99,
        "games.0.1": 3,
        "games.1.0": 25,
        "games.1.1": 7,
        "games.2.0": "",
        "games.2.1": "",
    }

    assert "99" in organizer.submit(f"{page}/result", games, expect=400)
    organizer.submit(f"{page}/result", games | {"games.0.0": 25})

    assert api.get(f"/matches/{match['id']}")["games"] == [[25, 3], [25, 7]]


def test_anyone_follows_a_match_stroke_by_stroke_and_names_stay_text(service, api):
    competition = new_competition(api, entries=1)
    enter(api, competition, 2, name="<script>alert(1)</script>")
    [match] = draw(api, competition)
    log(api, match, "toss", seat=0)
    log(api, match, "start")
    visitor = service.visitor()
    assert "the striker" not in visitor.open(f"/m/{match['id']}")

    log(api, match, "stroke", striker=True)

    assert "the striker" in visitor.open(f"/m/{match['id']}")
    assert "<script>alert" not in visitor.page.text
