"""A copy of the engine gets one new file and one catalog entry of each kind, and a server runs on it."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.rigs.clients import Visitor
from tests.rigs.people import sign_in_cookie
from tests.rigs.process import ROOT, Process
from tests.rigs.stories import draw, log, new_competition
from tourney.storage.database import Database
from tourney.web.cookies import SIGN_IN

TOYS = Path(__file__).with_name("toys")


def add(package, module, name, after):
    shutil.copy(TOYS / f"{module}.py", package)
    catalog = package / "catalog.py"
    text = catalog.read_text(encoding="utf-8")
    assert text.count(f" {after},\n") == 1
    listed = text.replace(f" {after},\n", f" {after}, {name},\n")
    catalog.write_text(f"from engine.{package.name}.{module} import {name}\n{listed}", encoding="utf-8")


@pytest.fixture
def grown(tmp_path, monkeypatch):
    engine = shutil.copytree(ROOT / "engine", tmp_path / "engine", copy_function=shutil.copy)
    add(engine / "rules", "sprint", "SPRINT", after="ONLINE")
    add(engine / "formats", "gauntlet", "Gauntlet", after="League")
    # The working folder comes first on the path, so the copy is the engine that is found.
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with Process(str(tmp_path / "tourney.db"), cwd=tmp_path) as server, Database(server.database) as db:
        server.db = db
        yield server


@pytest.mark.slow
def test_a_new_rule_set_and_a_new_format_each_take_one_file_and_one_entry_in_a_catalog(grown):
    with closing(grown.owner()) as api, closing(Visitor(grown.url)) as owner:
        owner.http.cookies.set(SIGN_IN, sign_in_cookie(grown))
        stages = [{"format": "gauntlet", "prize": 37}]
        competition = new_competition(api, entries=3, rules="sprint", team_size=1, stages=stages)
        id, event = competition["id"], competition["event"]
        form = owner.open("/manage/new-event")
        assert "Sprint carrom" in form and "Gauntlet" in form
        assert "Gauntlet" in owner.open(f"/manage/competitions/{id}/draw")
        assert "Gauntlet" in owner.open(f"/manage/events/{event}/forecast")

        other = new_competition(api, entries=3, rules="sprint", team_size=1, stages=[{"format": "knockout"}])
        compared = api.post(f"/competitions/{other['id']}/forecast")["items"]
        assert "Gauntlet" in [one["name"] for one in compared]
        owner.open("/play")
        assert 'id="seats-sprint"' in owner.page.text
        assert "Sprint carrom" in owner.submit(
            "/play", {"against": "device", "rules": "sprint", "seats": "4"}
        )

        [first] = draw(api, competition)
        assert api.get(f"/events/{event}/forecast")["matches"] == 2
        log(api, first, "toss", seat=0)
        log(api, first, "start")
        assert log(api, first, "stroke", pocketed=[1, 0])["position"]["seat"] == 1
        assert api.get(f"{grown.url}/api/pad/matches/{first['id']}")["match"]["men_each"] == 3
        assert "Team 2" in owner.open(f"/e/{event}/hall")
        assert log(api, first, "stroke", pocketed=[0, 3])["result"]["places"] == [2, 1]
        log(api, first, "confirm")
        _first, second = draw(api, competition)
        owner.open(f"/manage/matches/{second['id']}")
        log(api, second, "result", games=[[1, 3]])

        standings = api.get(f"/competitions/{id}/standings")
        assert standings["final"]
        assert [row["other_figures"]["crowns"] for row in standings["items"]] == [37, 37, 0]
        for path, words in {
            f"/c/{id}": "Team 3",
            f"/c/{id}/standings": "Crowns 1= Team 2 Meher 2 37",
            f"/c/{id}/rules": "Crowns for a win",
            f"/m/{first['id']}": "Rule 2",
            f"/manage/events/{event}": "Team 2",
            f"/manage/events/{event}/print": "Standings",
            f"/manage/competitions/{id}/settings": "Sprint carrom",
            "/play": "Sprint carrom",
            "/rules/sprint": "Every stroke ends the turn.",
            "/what-if?rules=sprint&left=2&left=2": "Every stroke ends the turn.",
        }.items():
            assert words in owner.open(path), path
        assert b"Crowns" in api.get(f"/competitions/{id}/standings.csv")
        for paper in ("score-sheets", "standings", "rules"):
            assert api.get(f"/competitions/{id}/{paper}.pdf").startswith(b"%PDF")
