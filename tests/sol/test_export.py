import json

import pytest

from tests.rigs.service import Service, sqlite_only
from tests.rigs.sol import Sol
from tests.rigs.stories import draw, enter, log, matches, new_competition, new_event
from tests.sol.test_import import BACKUP, EXPECTED, NOTHING, check_season, upload

pytestmark = sqlite_only


def played_event(api):
    event = new_event(api)
    new_competition(api, event, entries=4)
    for size, stages in (
        (1, [{"format": "swiss", "rounds": 2, "qualify": 2}, {"format": "finals"}]),
        (2, [{"format": "round_robin", "legs": 2}]),
        (1, [{"format": "knockout"}]),
    ):
        one = new_competition(
            api, event, entries=4, name=stages[0]["format"], rules="icf", team_size=size, stages=stages
        )
        enter(
            api,
            one,
            5,
            players=[{"name": "Om", "club": "Pune", "nation": "India", "born_on": "2001-09-30"}] * size,
        )
        while not api.get(f"/competitions/{one['id']}/standings")["final"]:
            for number, match in enumerate(
                matches(api, one, "ready") or [m for m in draw(api, one) if m["status"] == "ready"]
            ):
                log(api, match, "result", games=[[25, (number + match["round"] * 2) % 25]] * 2)
    return f"/events/{event['id']}"


def test_what_sol_cannot_hold_is_said_and_our_own_file_adds_nothing(api):
    event = played_event(api)

    notes = " ".join(api.get(f"{event}/sol-notes")["items"])

    assert "Octa Carrom is left out" in notes
    assert "games won" in notes
    assert (NOTHING | {"seasons": 2}).items() <= upload(api, api.get(f"{event}/export.sol")).items()


def test_byes_and_totals_are_in_the_unit_of_the_matches(api):
    _header, swiss, *_others = json.loads(api.get(f"{played_event(api)}/export.sol"))
    table = [one for one in swiss["matches"] if not one.get("final")]

    assert {one["score1"] for one in table if one["competitor2"] is None} == {swiss["phantomscore"]} == {2}
    assert sum(one.get("totscore", 0) for one in swiss["competitors"]) == 2 * len(table)
    assert sorted(one.get("netscore", 0) for one in swiss["competitors"])[-1] == 4


def test_a_season_goes_out_as_it_came_in(api, tmp_path):
    upload(api, BACKUP)

    with Service(str(tmp_path / "other.db")) as other:
        for season in api.get("/seasons")["items"]:
            upload(other.owner(), api.get(f"/seasons/{season['id']}/export.sol"))
        for season in EXPECTED:
            check_season(other.owner(), season)


@pytest.mark.slow
def test_a_real_sol_loads_an_event_and_a_season(api):
    files = [api.get(f"{played_event(api)}/export.sol")]
    upload(api, BACKUP)
    files.append(api.get(f"/seasons/{api.get('/seasons')['items'][-1]['id']}/export.sol"))
    tourneys = [one for file in files for one in json.loads(file)[1:]]

    with Sol() as sol:
        for file in files:
            sol.upload(file)

        assert sol.column("select count(*) from matches") == [sum(len(one["matches"]) for one in tourneys)]
        assert sol.column("select description from tourneys order by idtourney") == [
            one["description"] for one in tourneys
        ]
