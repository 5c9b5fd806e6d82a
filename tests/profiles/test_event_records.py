import shutil

import pytest

from engine.ratings import Rating, rate
from tests.profiles.stories import ME, as_team, claim, person, play_in_order, players_of, singles, tally
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition, new_event
from tourney.access.actors import issue_token
from tourney.access.tables import Organization
from tourney.rehearsal.tables import Rehearsal

NAMES = ["Asha", "Ravi", "Meher", "Joel"]


def start_ladder(api, public=True):
    return "/ladders/" + api.put("/ladder", {"name": "Club ladder", "public": public})["id"]


def ratings(api, ladder):
    return {row["name"]: row["rating"] for row in api.get(ladder)["items"]}


def reverse(api, match):
    body = {"result": {"places": match["result"]["places"][::-1]}, "reason": "Sheet misread"}
    api.post(f"/matches/{match['id']}/corrections", body)


def test_an_event_is_one_rating_period_and_a_correction_flows_through(service, api):
    spring, ladder, asha = singles(api, NAMES[:3]), start_ladder(api), person(service, "Asha K")
    played = play_in_order(api, spring)
    claim(service, asha, spring["entries"][0])

    record = service.api().get(f"/profiles/{asha.id}")
    assert (tally(record), record["points"]) == ([2, 2, 0, 0], 0)
    assert [(one["opponent"]["name"], one["wins"]) for one in record["head_to_head"]] == [
        ("Meher", 1),
        ("Ravi", 1),
    ]
    two_wins = rate(Rating(), [(Rating(), 1)] * 2).value
    assert record["ratings"][0]["rating"] == pytest.approx(two_wins, abs=0.01)
    assert list(ratings(service.api(), ladder)) == NAMES[:3]

    reverse(api, next(one for one in played if spring["entries"][1]["id"] not in one["entries"]))

    assert tally(asha.get(ME)) == [2, 1, 0, 1]
    assert [(row["rank"], row["rating"]) for row in api.get(ladder)["items"]] == [(1, 1500)] * 3


def test_a_rating_that_changes_after_the_draw_leaves_the_seeds_and_the_bracket_as_printed(api):
    spring = singles(api, NAMES)
    played = play_in_order(api, spring)
    autumn = singles(api, ["Newcomer", *players_of(spring)[::-1]], "knockout")
    here = f"/competitions/{autumn['id']}"
    assert "keeps no ladder" in api.post(f"{here}/ladder-seeds", expect=409)["detail"]
    ladder = start_ladder(api)

    def seeds():
        return [entry["seed"] for entry in api.get(f"{here}/entries")["items"]]

    api.post(f"{here}/ladder-seeds")
    assert seeds() == [None, 4, 3, 2, 1]
    api.post(f"{here}/ladder-seeds", {"count": 2})
    printed = draw(api, autumn), api.get(f"{here}/draw")

    for match in played:
        reverse(api, match)

    assert list(ratings(api, ladder)) == NAMES[::-1]
    assert "draw is made" in api.post(f"{here}/ladder-seeds", expect=409)["detail"]
    assert seeds() == [None, None, None, 2, 1]
    assert (matches(api, autumn), api.get(f"{here}/draw")) == printed


@sqlite_only
def test_walkovers_and_rehearsals_never_count(service, api):
    ladder, asha = start_ladder(api), person(service, "Asha")
    absent = singles(api, NAMES[:2])
    claim(service, asha, absent["entries"][0])
    log(api, draw(api, absent)[0], "walkover", absent=[1])
    copy = new_event(api)
    with service.db.writing() as tx:
        tx.add(Rehearsal(event_id=copy["id"], seed=1, pace="paused"))
    play_in_order(api, singles(api, players_of(absent), event=copy))

    assert (tally(asha.get(ME)), ratings(api, ladder)) == ([0, 0, 0, 0], {})


@sqlite_only
def test_an_octa_match_goes_on_the_record_but_only_singles_are_rated(service, api):
    ladder, asha = start_ladder(api), person(service, "Asha")
    octa = new_competition(api, entries=4)
    (heat,) = draw(api, octa)
    log(api, heat, "result", left=[3, 1, 2, 4])
    claim(service, asha, next(one for one in octa["entries"] if one["id"] == heat["entries"][2]), player=1)

    record = asha.get(ME)
    assert tally(record) == [1, 0, 0, 1]
    assert sorted(one["wins"] - one["losses"] for one in record["head_to_head"]) == [-1, -1, 1, 1, 1, 1]
    assert (record["ratings"], ratings(api, ladder)) == ([], {})


@sqlite_only
def test_a_queen_and_a_slam_go_to_the_partner_who_made_them(service, api):
    doubles = new_competition(api, entries=2, rules="icf", stages=[{"format": "knockout"}])
    (match,) = draw(api, doubles)
    pair = next(one for one in doubles["entries"] if one["id"] == match["entries"][0])
    first, second = person(service, "First"), person(service, "Second")
    claim(service, first, pair, 0)
    claim(service, second, pair, 1)
    log(api, match, "toss", seat=2)
    log(api, match, "start")
    log(api, match, "stroke", pocketed=[2, 0])
    log(api, match, "stroke", pocketed=[1, 0], queen=True)
    log(api, match, "stroke", pocketed=[6, 0])
    log(api, match, "retirement", side=1)
    if match["status"] != "finished":
        log(api, match, "confirm")

    records = [who.get(ME) for who in (first, second)]
    assert [(one["wins"], one["queens"], one["slams"]) for one in records] == [(1, 0, 0), (1, 1, 1)]


@sqlite_only
def test_a_team_tie_counts_as_its_rubbers(service, api):
    stages = [{"format": "knockout", "tie": {}}]
    squads = new_competition(api, entries=2, rules="icf", team_size=3, stages=stages)
    (tie,), ladder, asha = draw(api, squads), start_ladder(api), person(service, "Asha")
    for entry in squads["entries"]:
        a, b, c = (player["id"] for player in entry["players"])
        handed = api.put(f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": [[a], [b], [a, c]]})
    for rubber, games in zip(handed["rubbers"], ([[25, 3]], [[3, 25]], [[25, 3]]), strict=True):
        log(api, rubber, "result", games=games * 2)
    claim(service, asha, squads["entries"][0])

    assert asha.get(ME)["matches"] == 2
    assert [row["rated_matches"] for row in api.get(ladder)["items"]] == [1] * 4


@pytest.fixture
def spring(api):
    """Asha has beaten Ravi."""
    competition = singles(api, NAMES[:2])
    play_in_order(api, competition)
    return competition


def test_a_claim_needs_a_profile_and_the_link_of_that_players_team(service, spring):
    (hers, his), prankster = spring["entries"], person(service, "Prankster")
    path, body = f"/entries/{hers['id']}/player-claims", {"player": hers["players"][0]["id"]}

    prankster.post(path, body, expect=401)
    as_team(service, hers).post(path, body, expect=401)
    as_team(service, his, prankster).post(path, body, expect=403)
    as_team(service, his, prankster).post(f"/entries/{his['id']}/player-claims", body, expect=400)


def test_a_player_has_one_claimant_and_a_profile_one_player_in_a_competition(service, spring):
    (hers, his), asha, prankster = spring["entries"], person(service, "Asha"), person(service, "Prankster")

    assert claim(service, prankster, hers) == claim(service, prankster, hers)
    assert "same competition" in claim(service, prankster, his, expect=409)["detail"]
    assert "ask the organizer" in claim(service, asha, hers, expect=409)["detail"]
    asha.delete(f"{ME}/player-claims/{hers['players'][0]['id']}", expect=404)


def test_the_owner_can_undo_a_claim_so_that_the_record_goes_to_the_right_profile(service, api, spring):
    hers, asha, prankster = spring["entries"][0], person(service, "Asha"), person(service, "Prankster")
    claim(service, prankster, hers)
    assert [one["profile_name"] for one in api.get("/player-claims")["items"]] == ["Prankster"]

    api.delete(f"/player-claims/{hers['players'][0]['id']}")
    claim(service, asha, hers)

    assert (prankster.get(ME)["wins"], asha.get(ME)["wins"]) == (0, 1)


def test_another_organization_sees_no_claim_and_no_private_ladder(service, api, spring):
    hers, asha = spring["entries"][0], person(service, "Asha")
    claim(service, asha, hers)
    with service.db.writing() as tx:
        _, token = issue_token(tx, tx.insert(Organization(name="Rivals", created_at=tx.now)).id, "Theirs")
    rivals = service.api(token)

    rivals.delete(f"/player-claims/{hers['players'][0]['id']}", expect=404)
    rivals.get(start_ladder(api, public=False), expect=404)
    assert rivals.get("/player-claims")["items"] == []
    assert [one["id"] for one in rivals.get("/ladders")["items"]] == ["online"]
    assert (len(asha.get(ME)["ratings"]), rivals.get(f"/profiles/{asha.id}")["ratings"]) == (1, [])


def test_merging_players_keeps_their_claim_and_refuses_two_different_ones(service, api):
    spring, autumn = singles(api, ["Asha", "Ravi"]), singles(api, ["Aasha", "Joel"])
    play_in_order(api, spring)
    play_in_order(api, autumn)
    ladder, asha, other = start_ladder(api), person(service, "Asha"), person(service, "Other")
    claim(service, other, spring["entries"][0])
    claim(service, asha, autumn["entries"][0])
    kept, duplicate = players_of(spring)[0]["id"], {"duplicate": players_of(autumn)[0]["id"]}
    assert (asha.get(ME)["wins"], len(ratings(api, ladder))) == (1, 4)

    assert "Undo one claim" in api.post(f"/players/{kept}/merge", duplicate, expect=409)["detail"]
    other.delete(f"{ME}/player-claims/{kept}")
    api.post(f"/players/{kept}/merge", duplicate)

    assert [one["player"] for one in asha.get(f"{ME}/player-claims")["items"]] == [kept]
    assert (asha.get(ME)["wins"], len(asha.get(ME)["ratings"][0]["history"])) == (2, 2)
    assert sorted(ratings(api, ladder)) == ["Asha", "Joel", "Ravi"]


@pytest.fixture
def asha(service, spring):
    profile = person(service, "Secret Striker")
    claim(service, profile, spring["entries"][0])
    return profile


def test_an_event_file_carries_the_ratings_and_not_the_profiles(api, spring, asha, empty_sqlite, tmp_path):
    file, ladder = api.get(f"/events/{spring['event']}/file"), start_ladder(api)
    assert b"Secret Striker" not in file

    with Service(str(shutil.copy(empty_sqlite, tmp_path / "laptop.db"))) as laptop:
        there = laptop.owner()
        assert there.http.post("/event-files", content=file).status_code == 201
        assert ratings(there, start_ladder(there)) == ratings(api, ladder) != {}


def test_a_claim_does_not_keep_a_mistaken_entrys_player(service, api):
    mistake = singles(api, ["Typo"])
    claim(service, person(service, "Asha"), mistake["entries"][0])

    api.delete(f"/entries/{mistake['entries'][0]['id']}")

    api.get(f"/players/{players_of(mistake)[0]['id']}", expect=404)


def test_a_record_goes_with_its_event_and_comes_back_with_it(api, spring, asha):
    file, ladder = api.get(f"/events/{spring['event']}/file"), start_ladder(api)
    assert ratings(api, ladder)

    api.delete(f"/events/{spring['event']}")
    assert (asha.get(ME)["matches"], ratings(api, ladder)) == (0, {})

    assert api.http.post("/event-files", content=file).status_code == 201
    assert tally(asha.get(ME)) == [1, 1, 0, 0]


def test_a_deleted_profile_takes_its_claims_and_leaves_the_ladder(api, asha):
    ladder = start_ladder(api)

    asha.delete(ME)

    assert api.get("/player-claims")["items"] == []
    assert len(ratings(api, ladder)) == 2
