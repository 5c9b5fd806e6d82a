import time

import pytest
from sqlalchemy import select

from engine.ratings import points_for
from tests.rigs.people import signed_in
from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tests.sol.test_import import EXPECTED
from tourney.seasons.tables import SeasonCompetition

FINAL = {"rules": "icf", "stages": [{"format": "knockout", "match": {"games": 1}}]}


@pytest.mark.parametrize("season", EXPECTED, ids=lambda season: season["scale"])
def test_each_scale_gives_what_sol_gave(season):
    for event in season["events"]:
        prizes = [row["prize"] for row in event["final_order"]]
        ours = [points_for(season["scale"], place, len(prizes)) for place in range(1, len(prizes) + 1)]
        assert ours == pytest.approx(prizes, abs=0.021)


def test_the_long_scale_reaches_one_at_place_forty():
    assert [points_for("fixed40", place, 50) for place in (3, 11, 21, 32, 39, 40, 41)] == [
        800,
        400,
        150,
        40,
        5,
        1,
        0,
    ]


@pytest.fixture
def cups(api):
    """Asha and Ravi win twice, entered each way round, and lose the third."""
    known, played = {}, []
    for teams in (("Asha Ravi", "Om Ira"), ("Ravi Asha", "Om Ira"), ("Om Ira", "Asha Ravi")):
        cup = new_competition(api, **FINAL)
        for seed, team in enumerate(teams, 1):
            players = [
                {"id": known[name]}
                if name in known
                else {"name": name, "club": name[0] if name == "Om" else "Pune", "nation": "IN"}
                for name in team.split()
            ]
            made = api.post(f"/competitions/{cup['id']}/entries", {"players": players, "seed": seed})
            known |= {one["name"]: one["id"] for one in made["players"]}
        [cup["final"]] = draw(api, cup)
        log(api, cup["final"], "result", games=[[25, 3]])
        played.append(cup)
    return played


def totals(api, season):
    return [
        (row["rank"], " ".join(one["name"] for one in row["players"]), row["total"])
        for row in api.get(f"/seasons/{season['id']}/table")["items"]
    ]


@both_databases
def test_weights_dropped_results_and_a_later_correction(service, api, cups):
    weights = {cups[0]["id"]: 2, cups[1]["id"]: 1, cups[2]["id"]: 1}
    body = {"name": "2027", "scale": "typed", "points": [10, 6], "competitions": weights}
    season = api.post("/seasons", body)
    assert totals(api, season) == [(1, "Asha Ravi", 36), (2, "Ira Om", 28)]
    assert [(one["name"], one["total"]) for one in api.get(f"/seasons/{season['id']}/table")["clubs"]] == [
        ("Pune", 50),
        ("O", 14),
    ]

    api.put(f"/seasons/{season['id']}", body | {"count_best": 2, "count_by": "player"})
    assert totals(api, season) == [(1, "Asha", 30), (1, "Ravi", 30), (3, "Ira", 22), (3, "Om", 22)]

    api.post(
        f"/matches/{cups[0]['final']['id']}/corrections",
        {"result": {"games": [[3, 25]]}, "reason": "Swapped"},
    )
    assert totals(api, season)[0] == (1, "Ira", 30)
    for _ in range(400):
        with service.db.reading() as tx:
            if stored := tx.scalar(select(SeasonCompetition.scores).filter_by(competition_id=cups[1]["id"])):
                break
        time.sleep(0.05)
    assert [score.points for score in stored] == [10, 6]


@sqlite_only
def test_a_season_is_made_from_its_pages_and_seeds_the_next_event(service, api, cups):
    owner = signed_in(service)
    owner.open("/manage/seasons")
    owner.submit("/manage/seasons", {"name": "2027"})
    page = owner.page.url.path
    owner.submit(page, {"name": "2027", "scale": "typed", "points": "10, 6", "added": cups[2]["id"]})
    [season] = api.get("/seasons")["items"]
    assert "1 Ira & Om 10" in service.visitor().open(f"/seasons/{season['id']}")
    assert "Ira & Om" in api.get(f"/seasons/{season['id']}/file", kind="csv").decode()
    assert api.get(f"/seasons/{season['id']}/file").startswith(b"%PDF")

    seeds = f"/manage/competitions/{cups[0]['id']}"
    api.post(f"{seeds.removeprefix('/manage')}/season-seeds", {"season": season["id"], "count": 1})

    assert [one["seed"] for one in api.get(f"/competitions/{cups[0]['id']}/entries")["items"]] == [None, 1]


@sqlite_only
def test_a_players_page_has_their_record_and_without_consent_they_are_nowhere_named(service, api, cups):
    season = api.post("/seasons", {"name": "2027", "competitions": {cups[0]["id"]: 1}})
    [asha] = api.get("/players", q="asha")["items"]
    career = service.api().get(f"/players/{asha['id']}/career")
    assert sorted(event["place"] for event in career["events"]) == [1, 1, 2]
    assert [(one["name"], one["wins"], one["losses"]) for one in career["head_to_head"]] == [
        ("Ira", 2, 1),
        ("Om", 2, 1),
    ]

    api.patch(f"/players/{asha['id']}", {"consent": "no", "born_on": "2001-09-30"})

    visitor, here = service.visitor(), f"/c/{cups[0]['id']}"
    visitor.open(f"/p/{asha['id']}", expect=404)
    for page in (
        here,
        f"{here}/teams",
        f"{here}/standings",
        f"/m/{cups[0]['final']['id']}",
        f"/seasons/{season['id']}",
        f"/api/v1/competitions/{cups[0]['id']}/entries",
    ):
        assert "A." in visitor.open(page)
        assert not any(secret in visitor.page.text.lower() for secret in ("asha", "2001"))
    assert "Nobody here has that name" in visitor.open(f"{here}?q=asha")
    assert api.get(f"/players/{asha['id']}")["name"] == "Asha"
