from random import Random

from tests.competition.standings.stories import enter_games, play_ready, singles, table
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition

BEAT_THE_FOURTH = [(1, 4, 25, 0), (2, 4, 25, 0), (3, 4, 25, 0)]


def test_a_circle_of_wins_goes_by_net_and_the_table_says_so(service, api):
    competition = singles(api, 4, {"format": "round_robin"})
    assert table(api, competition) == []
    draw(api, competition)

    enter_games(api, competition, [*BEAT_THE_FOURTH, (3, 1, 25, 22), (2, 3, 25, 20), (1, 2, 25, 10)])

    assert table(service.api(), competition, "rank", "points", "net", "scored") == [
        (1, 1, 4, 37, 72),
        (3, 2, 4, 23, 70),
        (2, 3, 4, 15, 60),
        (4, 4, 0, -75, 0),
    ]
    (group,) = api.get(f"/competitions/{competition['id']}/standings/groups")["groups"]
    assert [[one["scored"] for one in cell] for cell in group["cross"][0]] == [[], [22], [25], [25]]
    text = service.visitor().open(f"/c/{competition['id']}/standings")
    assert "Final standings" in text
    assert "Behind Team 1 on net game points, 23 to 37." in text
    assert "Lost 22–25" in text
    api.get(f"/competitions/{competition['id']}/standings", stage=2, expect=400)
    api.get(f"/competitions/{competition['id']}/standings", round=0, expect=400)


def test_standings_as_of_round_two_are_the_same_when_opened_in_round_five(api):
    competition, lot, then = singles(api, 7, {"format": "swiss", "rounds": 5}), Random(2), {}
    figures = ("rank", "points", "buchholz", "net", "scored")
    for number in range(1, 6):
        draw(api, competition)
        play_ready(api, competition, lot)
        then[number] = table(api, competition, *figures)

    assert table(api, competition, *figures, round=2) == then[2] != then[5]
    assert sum(row[2] for row in then[5]) == 5 * 4 * 2


@sqlite_only
def test_a_swiss_paired_by_hand_gives_the_table_worked_out_on_paper(api):
    competition = singles(api, 5, {"format": "swiss", "rounds": 3})
    _, a, b, c, d, e = [None, *(entry["id"] for entry in competition["entries"])]
    draw(api, competition, pairings=[[a, b], [c, d], [e, None]])
    enter_games(api, competition, [(1, 2, 31, 12), (3, 4, 17, 17)])
    draw(api, competition, pairings=[[a, e], [b, c], [d, None]])
    enter_games(api, competition, [(1, 5, 14, 20), (2, 3, 25, 3)])
    api.post(f"/entries/{b}/withdrawal")
    draw(api, competition, pairings=[[e, d]])
    enter_games(api, competition, [(5, 4, 25, 24)])

    assert table(api, competition, "points", "buchholz", "net", "scored") == [
        (5, 6, 5, 32, 70),
        (4, 3, 7, 24, 66),
        (1, 2, 8, 7, 39),
        (2, 2, 3, 9, 37),
        (3, 1, 5, -22, 20),
    ]


@sqlite_only
def test_a_play_off_settles_who_goes_on_and_everyone_gets_a_final_place(service, api):
    competition = singles(api, 4, {"format": "round_robin", "qualify": 2}, {"format": "knockout"})
    draw(api, competition)
    enter_games(api, competition, [*BEAT_THE_FOURTH, (1, 2, 25, 9), (2, 3, 25, 9), (3, 1, 25, 9)])
    assert table(api, competition, "rank") == [(1, 1), (2, 1), (3, 1), (4, 4)]
    a, b, c, _ = (entry["id"] for entry in competition["entries"])
    organizer, path = signed_in(service), f"/manage/competitions/{competition['id']}"

    assert "level for a place in the next stage" in organizer.open(f"{path}/standings")
    twice = {"entries.1": c, "entries.2": c, "entries.3": a}
    assert "two places" in organizer.submit(f"{path}/play-offs/{a}", twice, expect=400)
    text = organizer.submit(f"{path}/play-offs/{a}", twice | {"entries.2": b})

    assert "Behind Team 3 after a play-off or a lot." in text
    draw(api, competition)
    enter_games(api, competition, [(2, 3, 25, 1)])
    assert table(api, competition, "rank", "points") == [(2, 1, 4), (3, 2, 4), (1, 3, 4), (4, 4, 0)]
    assert table(api, competition, "rank", stage=1) == [(3, 1), (2, 2), (1, 3), (4, 4)]
    assert "Final places" in service.visitor().open(f"/c/{competition['id']}/standings")


@sqlite_only
def test_an_octa_league_shares_points_and_ends_on_a_podium(service, api):
    competition = new_competition(api, entries=4, stages=[{"format": "league", "rounds": 1}])
    visitor = service.visitor()
    assert "Nothing has been drawn yet" in visitor.open(f"/c/{competition['id']}/standings")
    draw(api, competition)
    log(api, matches(api, competition)[0], "result", left=[2, 0, 2, 5])

    assert [row[1:] for row in table(api, competition, "rank", "points")] == [
        (1, 3),
        (2, 1.5),
        (2, 1.5),
        (4, 0),
    ]
    visitor.open(f"/c/{competition['id']}/standings")
    assert visitor.page.text.count('class="place-') == 3


@sqlite_only
def test_level_teams_share_first_place_at_a_league_table_without_sudden_death(api):
    competition = new_competition(api, entries=4, stages=[{"format": "league", "rounds": 1}])
    (match,) = draw(api, competition)

    log(api, match, "result", left=[1, 1, 3, 5])

    assert (match["status"], match["result"]["places"]) == ("finished", [1, 1, 3, 4])
    assert [row[1:] for row in table(api, competition, "rank", "points")] == [
        (1, 2.5),
        (1, 2.5),
        (3, 1),
        (4, 0),
    ]


@sqlite_only
def test_octa_between_two_teams_counts_cookies_pocketed_as_its_game_points(api):
    competition = new_competition(api, entries=2, stages=[{"format": "round_robin"}])
    (match,) = draw(api, competition)

    log(api, match, "result", left=[0, 4])

    assert [row[1:] for row in table(api, competition, "net", "scored")] == [(4, 6), (-4, 2)]


@sqlite_only
def test_a_last_stage_draws_its_qualifying_line_below_an_entry_that_has_left(service, api):
    competition = singles(api, 4, {"format": "round_robin", "qualify": 2})
    draw(api, competition)
    enter_games(api, competition, [*BEAT_THE_FOURTH, (1, 2, 25, 9), (2, 3, 25, 9), (1, 3, 25, 9)])
    path = f"/competitions/{competition['id']}/standings/groups"
    assert api.get(path)["groups"][0]["above_line"] == 2
    assert "Those above the heavy line go on." in service.visitor().open(f"/c/{competition['id']}/standings")

    api.post(f"/entries/{competition['entries'][0]['id']}/withdrawal")
    assert api.get(path)["groups"][0]["above_line"] == 3


def test_the_table_says_why_net_differs_from_the_scores_once_an_entry_has_left_its_group(service, api):
    competition = singles(api, 3, {"format": "round_robin"})
    draw(api, competition)
    enter_games(api, competition, [(3, 1, 25, 10)])
    page = f"/c/{competition['id']}/standings"
    assert "left early" not in service.visitor().open(page)

    api.post(f"/entries/{competition['entries'][2]['id']}/withdrawal")

    assert "Team 3 left early" in service.visitor().open(page)
