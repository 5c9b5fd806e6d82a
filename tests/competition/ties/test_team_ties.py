from urllib.parse import urlsplit

from tests.competition.standings.stories import singles, table
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches

FIRST_WINS, SECOND_WINS = [[25, 10]], [[5, 25]]


def squads(api, count, format="knockout", **tie):
    competition = singles(api, count, {"format": format, "tie": tie}, team_size=3)
    ties = [match for match in draw(api, competition) if match["status"] == "ready"]
    return competition, ties, {entry["id"]: entry for entry in competition["entries"]}


def usual(entry):
    a, b, c = (player["id"] for player in entry["players"])
    return [[a], [b], [a, c]]


def hand_in(api, tie, entry, rubbers=None, **options):
    return api.put(
        f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": rubbers or usual(entry)}, **options
    )


def start(api, tie, entries):
    return [hand_in(api, tie, entries[id]) for id in tie["entries"]][-1]["rubbers"]


def now(api, tie):
    return api.get(f"/matches/{tie['id']}/tie")


def test_line_ups_stay_secret_until_both_are_in_and_then_only_the_organizer_changes_them(service, api):
    _, (tie,), entries = squads(api, 2)
    home, away = (entries[id] for id in tie["entries"])
    as_home, as_away = (service.api(entry["link"].rpartition("/")[2]) for entry in (home, away))
    a, b, c = (player["id"] for player in home["players"])

    assert "limit is 2" in hand_in(as_home, tie, home, [[a], [a], [a, b]], expect=400)["detail"]
    assert "not in the squad" in hand_in(as_home, tie, home, usual(away), expect=400)["detail"]
    hand_in(as_away, tie, home, expect=403)
    hand_in(as_home, tie, home)
    seen = [now(reader, tie)["squads"][0]["line_up"] for reader in (service.api(), as_away, as_home, api)]
    assert seen == [None, None, usual(home), usual(home)]

    rubbers = hand_in(as_away, tie, away)["rubbers"]
    assert [rubber["status"] for rubber in rubbers] == ["ready"] * 3
    assert now(service.api(), tie)["squads"][0]["line_up"] == usual(home)
    hand_in(as_home, tie, home, expect=409)
    log(api, rubbers[0], "result", games=FIRST_WINS)
    assert "Rubber 1 has started" in hand_in(api, tie, home, [[b], [a], [a, c]], expect=409)["detail"]
    assert hand_in(api, tie, home, [[a], [c], [b, c]])["rubbers"][1]["id"] == rubbers[1]["id"]


def test_a_tie_stops_when_decided_and_a_correction_brings_its_last_rubber_back(api):
    competition, (tie,), entries = squads(api, 3, play_out=False)
    first, second, third = start(api, tie, entries)
    log(api, first, "result", games=FIRST_WINS)
    log(api, second, "result", games=FIRST_WINS)

    assert now(api, tie)["rubbers"][2]["status"] == "unneeded"
    (final,) = matches(api, competition, "ready")
    assert tie["entries"][0] in final["entries"]

    api.post(
        f"/matches/{second['id']}/corrections", {"result": {"games": SECOND_WINS}, "reason": "Sides mixed up"}
    )
    assert api.get(f"/matches/{final['id']}")["status"] == "waiting"
    log(api, third, "result", games=SECOND_WINS)
    assert now(api, tie)["rubbers_won"] == [1, 2]
    assert tie["entries"][1] in api.get(f"/matches/{final['id']}")["entries"]


@sqlite_only
def test_a_tie_played_out_counts_every_game_and_a_rubber_given_away(api):
    competition, (tie,), entries = squads(api, 2, "round_robin")
    home, away = (entries[id] for id in tie["entries"])
    hand_in(api, tie, home)
    first, given, third = hand_in(api, tie, away, [usual(away)[0], [], usual(away)[2]])["rubbers"]
    assert given["result"]["ending"] == "walkover"

    log(api, first, "result", games=FIRST_WINS)
    assert now(api, tie)["match"]["status"] == "playing"
    log(api, third, "result", games=SECOND_WINS)

    assert table(api, competition, "points", "net", "scored") == [(1, 2, 20, 55), (2, 0, -20, 35)]
    assert table(api, competition, "rubbers", stage=1) == [(1, 2), (2, 1)]


@sqlite_only
def test_a_bye_and_a_walkover_are_worth_every_rubber(service, api):
    competition, (tie,), _ = squads(api, 3, "swiss")

    log(api, tie, "walkover", absent=[1])

    assert sorted(won for _, won in table(api, competition, "rubbers", stage=1)) == [0, 3, 3]
    assert "Rubbers won" in service.visitor().open(f"/c/{competition['id']}/standings")


@sqlite_only
def test_a_level_tie_in_a_knockout_waits_for_the_organizer(api):
    _, (tie,), entries = squads(api, 2, rubbers=["singles", "singles"])
    views = [hand_in(api, tie, entries[id], usual(entries[id])[:2]) for id in tie["entries"]]
    for rubber, games in zip(views[1]["rubbers"], ([[25, 10]], [[10, 25]]), strict=True):
        log(api, rubber, "result", games=games)
    assert now(api, tie)["level"]

    log(api, now(api, tie)["match"], "result", places=[2, 1])

    assert now(api, tie)["match"]["result"]["places"] == [2, 1]


@sqlite_only
def test_a_walkover_or_a_withdrawal_leaves_no_rubber_to_play(api):
    competition, (one, other), entries = squads(api, 4)
    start(api, one, entries)
    log(api, start(api, other, entries)[0], "result", games=FIRST_WINS)

    log(api, one, "walkover", absent=[1])
    api.post(f"/entries/{other['entries'][0]}/withdrawal")

    (final,) = matches(api, competition, "ready")
    assert set(final["entries"]) == {one["entries"][0], other["entries"][1]}
    log(api, one, "undo")
    assert [rubber["status"] for rubber in now(api, one)["rubbers"]] == ["ready"] * 3


@sqlite_only
def test_a_squad_hands_in_through_its_link_and_the_organizer_for_the_other(service, api):
    _, (tie,), entries = squads(api, 2)
    home, away = (entries[id] for id in tie["entries"])

    def fields(entry):
        (a,), (b,), (c, d) = usual(entry)
        return {"rubbers.1.first": a, "rubbers.2.first": b, "rubbers.3.first": c, "rubbers.3.second": d}

    captain, link = service.visitor(), urlsplit(home["link"]).path
    assert "Your line-up for Final" in captain.open(link)
    captain.open(page := f"{link}/ties/{tie['id']}")
    assert "Rubber 3 is a doubles" in captain.submit(
        page, fields(home) | {"rubbers.3.second": ""}, expect=400
    )
    assert f"Waiting for a line-up from {away['name']}" in captain.submit(page, fields(home))
    assert home["players"][0]["name"] not in service.visitor().open(f"/tie/{tie['id']}")

    organizer = signed_in(service)
    organizer.open(f"/manage/ties/{tie['id']}")
    organizer.submit(f"/manage/ties/{tie['id']}/line-ups/{away['id']}", fields(away))

    assert home["players"][0]["name"] in service.visitor().open(f"/tie/{tie['id']}")


def test_a_cross_table_scores_a_tie_in_rubbers(service, api):
    competition, (tie,), entries = squads(api, 2, "round_robin")
    for rubber, games in zip(start(api, tie, entries), (FIRST_WINS, SECOND_WINS, FIRST_WINS), strict=True):
        log(api, rubber, "result", games=games)

    assert "Won 2–1" in service.visitor().open(f"/c/{competition['id']}/standings")


def test_a_squad_is_asked_for_one_line_up_at_a_time(service, api):
    competition, ties, entries = squads(api, 4, "round_robin")
    api.patch(f"/events/{competition['event']}", {"tables": 12})

    def reminders():
        return signed_in(service).open(f"/manage/events/{competition['event']}").count("Line-ups are due")

    assert reminders() == 2
    start(api, ties[0], entries)
    assert reminders() == 1
