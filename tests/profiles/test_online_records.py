from datetime import UTC, datetime

import pytest

from engine.ratings import Rating, rate
from engine.ratings.glicko import rest
from tests.profiles.stories import (
    ME,
    as_team,
    claim,
    finished_room,
    person,
    play_in_order,
    shoot,
    singles,
    tally,
)
from tests.rigs.rooms import Game
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw


def rooms(service, *games, **details):
    with service.db.writing() as tx:
        for people, places in games:
            finished_room(tx, [who and who.id for who in people], places, **details)


def leave(service, token, room):
    service.api(token).post(f"/rooms/{room['id']}/departure")


def test_every_partner_is_paid_in_full_but_only_singles_between_profiles_are_rated(service):
    asha, ravi, meher, joel = everyone = [person(service, name) for name in ("Asha", "Ravi", "Meher", "Joel")]
    rooms(service, (everyone, (1, 2)), (everyone, (1, 1)), ([asha, None], (1, 2)), queens=1, slams=2)
    assert [who.get(ME)["points"] for who in everyone] == [22 + 7 + 22, 3 + 7, 22 + 7, 3 + 7]
    record = asha.get(ME)
    assert (tally(record), record["queens"], record["slams"], record["ratings"]) == ([3, 2, 1, 0], 3, 6, [])

    rooms(service, ([ravi, meher], (1, 2)))

    by_rating, by_points = (
        joel.get("/ladders/online", order=order)["items"] for order in ("rating", "points")
    )
    assert [(one["rank"], one["name"]) for one in by_rating] == [
        (1, "Ravi"),
        (2, "Meher"),
        (None, "Asha"),
        (None, "Joel"),
    ]
    assert [(one["rank"], one["points"]) for one in by_points] == [(1, 51), (2, 32), (2, 32), (4, 10)]


@sqlite_only
def test_a_day_is_one_period_and_a_private_profile_is_rated_but_never_shown(service):
    service.clock.set(datetime(2030, 3, 9, 12, tzinfo=UTC))
    asha, hidden, anyone = person(service, "Asha"), person(service, "Hidden", public=False), service.api()
    rooms(service, *[([asha, hidden], (1, 2))] * 2, days_ago=4)
    asha.get(ME)
    rooms(service, ([hidden, asha], (1, 2)))

    up, down = (rest(rate(Rating(), [(Rating(), score)] * 2), 3) for score in (1, 0))
    (rating,) = anyone.get(f"/profiles/{asha.id}")["ratings"]
    assert [point["day"] for point in rating["history"]] == ["2030-03-05", "2030-03-09"]
    assert rating["rating"] == pytest.approx(rate(up, [(down, 0)]).value, abs=0.01)
    anyone.get(f"/profiles/{hidden.id}", expect=404)
    public = str([anyone.get(f"/profiles/{asha.id}"), anyone.get("/ladders/online")])
    assert "Hidden" not in public and hidden.id not in public
    assert {match["url"] for match in anyone.get(f"/profiles/{asha.id}")["recent"]} == {""}
    assert all(match["url"] for match in asha.get(ME)["recent"])
    assert [(one["opponent"]["name"], *tally(one)) for one in asha.get(ME)["head_to_head"]] == [
        ("Hidden", 3, 2, 0, 1)
    ]

    hidden.patch(ME, {"public": True})
    assert len(anyone.get("/ladders/online")["items"]) == 2
    hidden.delete(ME)
    assert asha.get(ME)["ratings"] == [rating]


@sqlite_only
def test_a_game_on_one_device_pays_nothing(service):
    asha = person(service, "Asha")
    game = Game(service, asha.post("/rooms")).give_each_side_a_turn()

    assert game.seats[0].post(f"{game.path}/departure")["status"] == "finished"
    assert (asha.get(ME)["matches"], asha.get(ME)["points"]) == (0, 0)


def invited(service, host, guest):
    game = Game(service, host.post("/rooms", {"invite": True}))
    game.seat(guest.post(f"{game.path}/seats", {"invitation": game.opened["invitation"]}))
    return game


@sqlite_only
@pytest.mark.parametrize("shots", [0, 1])
def test_leaving_before_each_side_has_had_a_turn_abandons_the_game_and_pays_nobody(service, shots):
    asha, ravi = person(service, "Asha"), person(service, "Ravi")
    game = invited(service, asha, ravi)
    for _shot in range(shots):
        game.shoot()

    assert game.seats[1].post(f"{game.path}/departure")["status"] == "closed"
    assert [(who.get(ME)["matches"], who.get(ME)["points"]) for who in (asha, ravi)] == [(0, 0), (0, 0)]


@sqlite_only
def test_letting_every_turn_run_out_pays_nobody(service):
    asha, ravi = person(service, "Asha"), person(service, "Ravi")
    game = invited(service, asha, ravi)

    assert [game.wait_out_the_turn()["status"] for _turn in range(5)][-1] == "finished"
    assert [who.get(ME)["points"] for who in (asha, ravi)] == [0, 0]


@sqlite_only
def test_a_rematch_counts_for_the_profile_that_accepts_it(service):
    asha, bob, zed = (person(service, name) for name in ("Asha", "Bob", "Zed"))
    game = invited(service, asha, bob).give_each_side_a_turn()
    game.seats[1].post(f"{game.path}/departure")
    before = bob.get(ME)

    game.seats[0].post(f"{game.path}/rematch")
    game.seats[1].http.headers["X-Profile-Key"] = zed.key
    tokens = [seat.token for seat in game.seats.values()]
    again = Game(service, game.seats[1].post(f"{game.path}/rematch") | {"tokens": tokens})
    again.give_each_side_a_turn().seats[0].post(f"{again.path}/departure")

    assert [seat["name"] for seat in again.look()["seats"]] == ["Asha", "Zed"]
    assert (bob.get(ME), zed.get(ME)["wins"], asha.get(ME)["matches"]) == (before, 1, 2)


@sqlite_only
def test_a_match_played_at_a_real_table_stays_rated_when_its_stage_goes_online(api):
    ladder = api.put("/ladder", {"name": "Club"})
    competition = singles(api, ["Pia", "Sam"])
    play_in_order(api, competition)

    api.put(f"/competitions/{competition['id']}/online", {"stages": [1]})

    rows = api.get(f"/ladders/{ladder['id']}")["items"]
    assert [(row["name"], round(row["rating"])) for row in rows] == [("Pia", 1662), ("Sam", 1338)]


@pytest.mark.slow
def test_an_online_stage_counts_once_on_the_online_ladder_and_follows_a_correction(service, api):
    final = singles(api, ["Asha", "Ravi"], "knockout", rules="online")
    ladder = api.put("/ladder", {"name": "Club"})["id"]
    api.put(f"/competitions/{final['id']}/online", {"stages": [1]})
    (match,) = draw(api, final)
    home, away = sorted(final["entries"], key=lambda entry: match["entries"].index(entry["id"]))
    seated, claimed = person(service, "Seated"), person(service, "Claimed")
    first = as_team(service, home, seated).post(f"/entries/{home['id']}/seats")
    room = as_team(service, away).post(f"/entries/{away['id']}/seats")
    tokens = [first["tokens"][0], room["tokens"][1]]
    for seat in (room["turn"], 1 - room["turn"]):
        shoot(service, tokens[seat], room["id"])
    leave(service, tokens[1], room)
    assert (seated.get(ME)["points"], seated.get(ME)["ratings"]) == (22, [])

    claim(service, claimed, away)
    claim(service, seated, home)
    assert (tally(seated.get(ME)), claimed.get(ME)["points"]) == ([1, 1, 0, 0], 3)
    api.post(f"/matches/{match['id']}/corrections", {"result": {"places": [2, 1]}, "reason": "Appeal upheld"})

    rows = api.get("/ladders/online")["items"]
    assert [(one["name"], one["points"], round(one["rating"])) for one in rows] == [
        ("Claimed", 22, 1662),
        ("Seated", 3, 1338),
    ]
    assert api.get(f"/ladders/{ladder}")["items"] == []
