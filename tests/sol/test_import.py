"""Files that SoL wrote, and the tables that it showed for them."""

import gzip
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.rigs.people import signed_in
from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition
from tourney.cli import main

CASES = Path(__file__).parents[1] / "cases" / "sol"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
BACKUP = (CASES / "backup.zip").read_bytes()
NOTHING = {"players": 0, "seasons": 0, "events": 0, "updated": 0}


def records():
    return json.loads(zipfile.ZipFile(io.BytesIO(BACKUP)).read("everything.sol"))


def upload(api, body, expect=201, **query):
    answer = api.http.post(
        "/sol-imports", content=body if isinstance(body, bytes) else json.dumps(body), params=query
    )
    assert answer.status_code == expect, answer.text
    return answer.json()


def competition_named(api, name):
    event = next(one for one in api.get("/events")["items"] if one["name"] == name)
    return api.get(f"/events/{event['id']}/competitions")["items"][0]


def check_season(api, season):
    id = next(one["id"] for one in api.get("/seasons")["items"] if one["name"] == season["name"])
    table = api.get(f"/seasons/{id}/table")["items"]
    assert [
        {"players": [one["name"] for one in row["players"]], "total": row["total"]} for row in table
    ] == season["table"]
    assert [row["rank"] for row in table] == list(range(1, len(table) + 1))
    for event in season["events"]:
        rows = api.get(f"/competitions/{competition_named(api, event['name'])['id']}/standings")["items"]
        keys = ("players", "points", "buchholz", "net", "scored")
        assert [[row[key] for key in keys] for row in rows] == [
            [row[key] for key in keys] for row in event["final_order"]
        ]


@both_databases
def test_a_backup_arrives_with_sols_own_tables_and_a_second_time_adds_nothing(api):
    assert upload(api, BACKUP, preview=True)["events"] == 19
    assert api.get("/events")["items"] == api.get("/players")["items"] == []
    upload(api, (CASES / "one-event.sol").read_bytes())
    upload(api, (CASES / "one-season.sol.gz").read_bytes())

    assert upload(api, BACKUP)["already"] == 3

    for season in EXPECTED:
        check_season(api, season)
    assert NOTHING.items() <= upload(api, BACKUP).items()
    assert len(api.get("/players")["items"]) == len(records()[0]["players"])


@sqlite_only
def test_every_page_of_an_imported_event_opens(service, api):
    owner = signed_in(service)
    owner.open("/manage/sol")
    assert "Events 19" in owner.submit("/manage/sol", files={"file": ("backup.zip", BACKUP)})
    owner.submit(re.search(r'action="(/manage/sol-uploads/[^"]+)', owner.page.text)[1])
    one, season = competition_named(api, "Open 2021-2"), api.get("/seasons")["items"][-1]

    assert "Fabio Jurasek" in owner.open(f"/c/{one['id']}/standings").partition("Runa Morvan")[0]
    for page in (
        f"/c/{one['id']}",
        f"/c/{one['id']}/standings?stage=1",
        f"/m/{matches(api, one)[-1]['id']}",
        f"/manage/events/{one['event']}",
        f"/manage/competitions/{one['id']}/draw",
        f"/manage/seasons/{season['id']}",
        "/seasons",
    ):
        owner.open(page)
    assert "<s>" in owner.http.get(f"/seasons/{season['id']}").text
    player = api.get(f"/seasons/{season['id']}/table")["items"][0]["players"][0]
    assert "Open 2021-1" in service.visitor().open(f"/p/{player['id']}")


def test_an_unfinished_event_is_brought_further_on_or_played_on(api):
    header, whole = records()[:2]
    begun = whole | {
        "prized": False,
        "matches": [
            one | ({"score1": 0, "score2": 0} if one["turn"] == 2 and one["competitor2"] else {})
            for one in whole["matches"]
            if one["turn"] < 3
        ],
    }
    upload(api, [header, begun, begun | {"guid": "other", "description": "Played on"}])
    played_on = competition_named(api, "Played on")

    for match in matches(api, played_on, "ready"):
        log(api, match, "result", games=[[25, 3]])
    assert max(match["round"] for match in draw(api, played_on)) == 3

    done = upload(api, [header, whole, whole | {"guid": "other", "description": "Played on"}])
    assert (done["updated"], len(done["notes"])) == (1, 1)
    assert api.get(f"/competitions/{competition_named(api, whole['description'])['id']}/standings")["final"]
    assert upload(api, [header, begun])["already"] == 1


def small(**tourney):
    players = [{"firstname": name, "lastname": "Rao"} for name in ("Asha", "Ravi", "Om", "Ira")]
    competitors = [{"players": [number]} for number in range(1, 5)]
    return [
        {"championships": [{"description": "Season"}], "players": players},
        {"championship": 1, "description": "Open", "date": "2026-03-14", "competitors": competitors}
        | tourney,
    ]


def met(turn, first, second, *score, **more):
    return {
        "turn": turn,
        "competitor1": first,
        "competitor2": second,
        "score1": score[0],
        "score2": score[1],
        **more,
    }


@pytest.mark.parametrize("system", ["knockout", "roundrobin"])
def test_other_systems_can_be_played_to_their_end(api, system):
    upload(api, small(system=system, matches=[met(1, 1, 4, 25, 3), met(1, 2, 3, 0, 0)]))
    one = competition_named(api, "Open")

    while not api.get(f"/competitions/{one['id']}/standings")["final"]:
        log(api, (matches(api, one, "ready") or [draw(api, one)[-1]])[0], "result", games=[[25, 3]])

    assert len(matches(api, one, "finished")) == {"knockout": 3, "roundrobin": 6}[system]


@sqlite_only
def test_a_score_that_we_would_refuse_stays_with_its_boards_until_a_correction(service, api):
    file = small(
        prized=True,
        matches=[
            met(1, 1, 2, 25, 25, boards=[{"number": 1, "coins1": 7, "queen": "1"}]),
            met(1, 3, 4, 25, 0),
        ],
    )
    file[1]["competitors"][3]["prize"] = "18"
    upload(api, file)
    one, table = competition_named(api, "Open"), f"/seasons/{api.get('/seasons')['items'][0]['id']}/table"
    level, other = matches(api, one)
    assert level["result"]["games"] == [[25, 25]]
    assert "Board 1 Queen 7 0" in service.visitor().open(f"/m/{level['id']}")
    assert api.get(table)["items"][0]["players"][0]["name"] == "Ira Rao"

    api.post(f"/matches/{other['id']}/corrections", {"result": {"games": [[25, 1]]}, "reason": "Misread"})

    assert api.get(table)["items"][0]["players"][0]["name"] == "Om Rao"


def test_a_scrambled_name_is_never_shown_and_never_replaces_a_real_one(api):
    def names(**person):
        file = small()
        file[0] |= {
            "users": [],
            "ratings": [{}],
            "rates": [{"rating": 1, "player": 1, "date": "2026-01-01", "rate": 1800}],
        }
        file[0]["players"][0] = {"guid": "a", **person}
        upload(api, file)
        [entry, *_others] = api.get(f"/competitions/{competition_named(api, 'Open')['id']}/entries")["items"]
        return entry["name"], entry["players"][0]

    scrambled = {"firstname": "Axkqzwpt", "lastname": "Rmmzqkwe", "agreedprivacy": "N"}
    assert names(**scrambled)[0] == "A. R."
    shown, player = names(firstname="Asha", lastname="Rao", agreedprivacy="A")
    assert (shown, api.get(f"/players/{player['id']}/career")["rating"]) == ("Asha Rao", 1800)
    shown, player = names(**scrambled)
    assert (shown, player["name"]) == ("A. R.", "Asha Rao")


def test_a_player_who_may_be_here_already_is_offered_and_stays_merged(api):
    alone = new_competition(api, team_size=1, rules="icf", stages=[{"format": "swiss"}])
    ours = api.post(f"/competitions/{alone['id']}/entries", {"players": [{"name": "Asha Rao"}]})["players"][0]

    assert upload(api, small())["doubtful"] == ["Asha Rao"]

    api.post(f"/players/{ours['id']}/merge", {"duplicate": api.get("/players", q="asha")["items"][1]["id"]})
    assert upload(api, small(description="Second"))["players"] == 0


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "x")
    return file.getvalue()


@sqlite_only
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda: BACKUP[:3000], "damaged"),
        (lambda: (CASES / "one-season.sol.gz").read_bytes()[:900], "damaged"),
        (lambda: json.dumps(small(matches=[met(1, 1, 9, 25, 0)])).encode(), "damaged"),
        (lambda: b"players: " + b"[" * 5000, "damaged"),
        (lambda: zipped("everything.sqlite3"), "automatic"),
        (lambda: bytes(range(128, 256)), "encrypted"),
        (lambda: gzip.compress(bytes(100_000_001), 1), "more than 100 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(api, body, cause):
    assert cause in upload(api, body(), expect=400)["detail"]
    assert api.get("/players")["items"] == []


@sqlite_only
def test_the_command_takes_sols_files_and_ours(api, tmp_path):
    (tmp_path / "ours.tourney").write_bytes(api.get(f"/events/{new_competition(api)['event']}/file"))

    def run(path):
        return CliRunner().invoke(main, ["import", str(path), "--database", str(tmp_path / "other.db")])

    assert "Events added: 1," in run(CASES / "one-event.sol").stdout
    assert "Events added: 0," in run(CASES / "one-event.sol").stdout
    assert run(tmp_path / "ours.tourney").stdout == "Imported Spring Fest.\n"
    assert run(CASES / "expected.json").exit_code == 1
