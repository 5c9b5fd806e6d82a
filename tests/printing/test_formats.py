"""Every printout of a competition, in every format and rule set, as the page that the PDF is made from."""

import pytest

from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition
from tourney.events.tables import Competition
from tourney.printing.catalog import DOCUMENTS

PRINTOUTS = {one.file for one in DOCUMENTS if one.about is Competition and one.file.endswith(".pdf")}
ONE_GAME = {"games": 1}
COMPETITIONS = [
    ("icf", 1, [{"format": "swiss", "rounds": 2, "match": ONE_GAME}], {"games": [[25, 18]]}),
    (
        "classic",
        2,
        [{"format": "round_robin", "groups": 2, "qualify": 2}, {"format": "knockout"}],
        {"games": [[25, 18]]},
    ),
    ("freestyle", 1, [{"format": "double_elimination"}], {"games": [[200, 120]]}),
    ("online", 2, [{"format": "knockout"}], {"games": [[9, 4]]}),
    ("octa", 2, [{"format": "league"}], {"left": [0, 2, 3, 5]}),
]


@pytest.mark.slow
@sqlite_only
def test_every_format_prints_with_a_match_played_and_others_to_come(api):
    for rules, size, stages, result in COMPETITIONS:
        competition = new_competition(api, entries=8, rules=rules, team_size=size, stages=stages)
        draw(api, competition)
        played = matches(api, competition, "ready")[-1]
        log(api, played, "result", **result)
        home = f"/competitions/{competition['id']}"

        for file in PRINTOUTS - {"rules.pdf", "cross-tables.pdf"}:
            everyone = {"places": 0} if file == "certificates.pdf" else {}
            page = api.get(f"{home}/{file}", as_page=True, **everyone).decode()
            assert "Team " in page, (stages, file)
        assert "Team " in api.get(f"/matches/{played['id']}/sheet.pdf", as_page=True).decode()
        assert "Team " in api.get(f"{home}/results.csv").decode()
        assert "Team " in api.get(f"{home}/standings.csv").decode()


@pytest.mark.slow
@sqlite_only
def test_a_team_tie_prints_as_a_sheet_for_each_rubber_with_those_who_play_it(api):
    stages = [{"format": "knockout", "match": ONE_GAME, "tie": {}}]
    competition = new_competition(api, entries=2, rules="icf", team_size=3, stages=stages)
    [tie] = draw(api, competition)
    for entry in competition["entries"]:
        a, b, c = (player["id"] for player in entry["players"])
        api.put(f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": [[a], [b], [a, c]]})

    sheets = api.get(f"/matches/{tie['id']}/sheet.pdf", as_page=True).decode().split('class="leaf')[1:]

    names = [player["name"] for player in competition["entries"][0]["players"]]
    assert [[name in sheet for name in names] for sheet in sheets] == [
        [True, False, False],
        [False, True, False],
        [True, False, True],
    ]
    assert "Team 1" in api.get(f"/competitions/{competition['id']}/bracket.pdf", as_page=True).decode()
