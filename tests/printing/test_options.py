"""Every option of a printout is followed or refused."""

import httpx

from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition

pytestmark = sqlite_only


def test_an_option_that_a_printout_cannot_follow_is_refused(api):
    competition = new_competition(api, entries=5)
    draw(api, competition)

    for file, query, field in [
        ("bracket.pdf", {"round": 2}, "round"),
        ("bracket.pdf", {"which": "spare"}, "which"),
        ("bracket.pdf", {"stage": 2}, "stage"),
        ("entries.pdf", {"compact": True}, "compact"),
        ("results.csv", {"as_page": True}, "as_page"),
        ("standings.pdf", {"round": 3}, "round"),
        ("score-sheets.pdf", {"round": 3}, "round"),
        ("score-sheets.pdf", {"round": 1, "which": "spare"}, "round"),
        ("score-sheets.pdf", {"compact": True}, "compact"),
    ]:
        assert api.get(f"/competitions/{competition['id']}/{file}", expect=400, **query)["field"] == field
    assert api.get(f"/events/{competition['event']}/poster.pdf", stage=1, expect=400)["field"] == "stage"


def test_a_route_is_described_with_only_the_options_it_takes(service):
    paths = httpx.get(f"{service.url}/api/openapi.json").json()["paths"]

    def options(file):
        parameters = paths[f"/api/v1/competitions/{{competition_id}}/{file}"]["get"]["parameters"]
        return {one["name"] for one in parameters} - {"competition_id"}

    assert options("rules.pdf") == {"as_page"}
    assert options("certificates.pdf") == {"places", "as_page"}
    assert options("results.csv") == {"stage", "round"}


def test_a_round_without_a_stage_is_one_of_the_latest_stage(api):
    stages = [{"format": "league", "rounds": 1, "qualify": 2}, {"format": "heats"}]
    competition = new_competition(api, entries=4, stages=stages)
    log(api, draw(api, competition)[0], "result", left=[0, 2, 3, 5])
    draw(api, competition)
    log(api, matches(api, competition, "ready")[0], "result", left=[0, 2])

    def stages_in(file, **query):
        rows = api.get(f"/competitions/{competition['id']}/{file}", **query).decode().splitlines()
        return [row.partition(",")[0] for row in rows[1:]]

    assert stages_in("results.csv", round=1) == stages_in("standings.csv", stage=2) == ["2", "2"]
    assert stages_in("results.csv", stage=1, round=1) == ["1"] * 4
