from datetime import date

import pytest

from engine.ratings import Rating, rate
from tests.profiles.stories import ME, claim, person, play_in_order, players_of, singles
from tests.rigs.people import signed_in
from tests.rigs.stories import draw, log, new_event
from tourney.entries.tables import Player


def bring(service, player, rating, deviation=None, on=None):
    with service.db.writing() as tx:
        row = tx.find(Player, player["id"])
        row.rating, row.rating_deviation, row.rated_on = rating, deviation, on


def ladder(api, **settings):
    kept = api.put("/ladder", {"name": "Club ladder", "public": True, **settings})
    rows = api.get(f"/ladders/{kept['id']}")["items"]
    return {row["name"]: (row["rating"], row["deviation"], row["rated_matches"]) for row in rows}


def row(rating, matches):
    return pytest.approx((rating.value, rating.deviation, matches), abs=0.01)


def test_a_player_with_an_imported_rating_is_listed_and_seeded_before_any_match(service, api):
    spring, profile = singles(api, ["Asha", "Ravi", "Joel"]), person(service, "Ravi")
    asha, ravi, _joel = players_of(spring)
    assert ladder(api) == {}
    bring(service, asha, 1400)
    bring(service, ravi, 2100, 60)
    claim(service, profile, spring["entries"][1])

    assert ladder(api) == {"Ravi": (2100, 60, 0), "Asha": (1400, 350, 0)}
    seeds = api.get(f"/competitions/{spring['id']}/ladder-seeds")["items"]
    assert [(one["name"], one["seed"]) for one in seeds] == [("Ravi", 1), ("Asha", 2), ("Joel", None)]
    assert [(one["start"], one["history"]) for one in profile.get(ME)["ratings"]] == [(2100, [])]
    assert "Club ladder 2100" in signed_in(service).open(f"/profiles/{profile.id}")


def test_events_up_to_the_date_of_an_imported_rating_move_only_the_opponents(service, api):
    spring = singles(api, ["Asha", "Ravi"], event=new_event(api, starts_on="2026-03-14"))
    play_in_order(api, spring)
    asha, brought = players_of(spring)[0], Rating(1800, 80)
    assert ladder(api)["Asha"] == (1662.31, 290.32, 1)

    bring(service, asha, 1800, 80, date(2026, 3, 14))
    ravi = rate(Rating(), [(brought, 0)])
    assert ladder(api) == {"Asha": (1800, 80, 0), "Ravi": row(ravi, 1)}

    play_in_order(api, singles(api, players_of(spring), event=new_event(api, starts_on="2026-03-15")))
    assert ladder(api)["Asha"] == row(rate(brought, [(ravi, 1)]), 1)

    bring(service, asha, 1800, 80)
    assert ladder(api)["Asha"][2] == 2


def test_a_ladder_can_count_the_share_of_the_score(api):
    spring = singles(api, ["Asha", "Ravi"])
    [match] = draw(api, spring)
    side = 1 if match["entries"][0] == spring["entries"][0]["id"] else -1
    log(api, match, "result", games=[game[::side] for game in ([25, 10], [25, 20])])

    assert ladder(api)["Asha"][0] == 1662.31
    shares = ladder(api, score_share=True)
    assert shares["Asha"] == row(rate(Rating(), [(Rating(), 50 / 80)]), 1)
    assert (shares["Asha"][0], shares["Ravi"][0]) == (1540.58, 1459.42)


def test_a_result_without_points_counts_as_a_win_on_a_ladder_of_shares(service, api):
    play_in_order(api, singles(api, ["Asha", "Ravi"]))
    owner = signed_in(service)
    owner.open("/manage/ladder")

    owner.submit("/manage/ladder", {"name": "Club ladder", "score_share": "true"})

    _online, kept = api.get("/ladders")["items"]
    assert kept["score_share"] is True
    page = owner.open(f"/ladders/{kept['id']}")
    assert "Asha 1662" in page and "share of the score" in page
