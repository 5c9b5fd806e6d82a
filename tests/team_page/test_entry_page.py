from urllib.parse import urlsplit

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition


@pytest.fixture
def competition(api):
    return new_competition(api, entries=4)


@pytest.fixture
def link(competition):
    return urlsplit(competition["entries"][0]["link"]).path


def test_without_upi_a_team_is_sent_to_the_desk(service, link):
    assert "Pay ₹40 at the desk." in service.visitor().open(link)


def test_a_team_sees_what_the_desk_made_of_each_payment_that_it_claims(service, api, competition, link):
    event = competition["event"]
    team, desk = service.visitor(), signed_in(service, "desk", {"id": event})
    api.patch(f"/events/{event}/fee-settings", {"upi_id": "fest@bank"})

    def claim(reference, decision):
        team.open(link)
        sent = team.submit(f"{link}/payment-claims", {"reference": reference, "amount": "40"})
        assert "yet to confirm your payment of ₹40" in sent
        assert reference in desk.open(f"/manage/events/{event}/fees")
        newest = api.get(f"/events/{event}/payment-claims")["items"][-1]
        desk.submit(f"/manage/payment-claims/{newest['id']}/{decision}")
        return team.open(link)

    assert "could not find your payment 1111" in claim("1111", "rejection")
    assert "Receipt 1 Payment · UPI" in claim("412345678901", "confirmation")


def test_a_team_sees_its_match_and_then_its_final_place(service, api, competition, link):
    team, ours = service.visitor(), competition["entries"][0]["id"]
    (final,) = draw(api, competition)
    assert "Final" in team.open(link)

    log(api, final, "result", left=[int(id != ours) * (side + 1) for side, id in enumerate(final["entries"])])

    assert "Your final place is 1." in team.open(link)
    assert service.api(link.rpartition("/")[2]).get(f"/entries/{ours}/status")["final_place"] == 1


def test_a_link_opens_only_its_own_team(service, competition, link):
    own = service.api(link.rpartition("/")[2])

    own.get(f"/entries/{competition['entries'][1]['id']}/status", expect=403)
    assert "no longer valid" in service.visitor().open(link + "x", expect=404)


@sqlite_only
def test_leaving_before_the_draw_cancels_the_fee_and_leaving_after_it_does_not(service, api):
    competition = new_competition(api, entries=5)
    early, late = competition["entries"][0], enter(api, competition, 6)
    for entry in (early, late):
        api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "cash"})
    api.post(f"/entries/{early['id']}/withdrawal")
    draw(api, competition)
    api.post(f"/entries/{late['id']}/withdrawal")

    fees = api.get(f"/events/{competition['event']}/fees")
    assert [fees[key] for key in ("due", "received", "outstanding", "to_refund")] == [
        20000,
        8000,
        16000,
        4000,
    ]
    assert "Ask at the desk for your refund" in service.visitor().open(urlsplit(early["link"]).path)


@sqlite_only
def test_an_entry_that_leaves_the_waiting_list_owes_nothing_and_comes_back_to_it(api):
    competition = new_competition(api, entries=5)
    waiting = f"/entries/{competition['entries'][4]['id']}"
    api.patch(waiting, {"status": "waiting"})
    draw(api, competition)

    api.post(f"{waiting}/withdrawal")
    assert api.get(f"{waiting}/fees")["balance"]["due"] == 0
    api.post(f"{waiting}/reinstatement")
    assert api.get(waiting)["status"] == "waiting"


def test_a_team_is_told_of_a_call_for_one_of_its_players_in_another_competition(
    service, api, competition, link
):
    player = competition["entries"][0]["players"][0]
    ruled = {"name": "Singles", "rules": "icf", "team_size": 1, "stages": [{"format": "knockout"}]}
    singles = new_competition(api, {"id": competition["event"]}, 1, **ruled)
    enter(api, singles, 2, players=[{"id": player["id"]}])
    draw(api, singles)
    team = service.visitor()
    assert f"{player['name']} · Singles Next: Final" in team.open(link)

    api.post(f"/events/{competition['event']}/calls")

    assert "Singles Called: Final Go to table 1 now" in team.open(link)


def test_a_teams_page_keeps_up_with_the_strokes_of_its_match(service, api, competition, link):
    [match] = draw(api, competition)
    log(api, match, "toss")
    log(api, match, "start")
    team = service.visitor()
    assert "5 left" not in team.open(link)

    log(api, match, "stroke", pocketed=[1, 0, 0, 0])

    assert "5 left" in team.open(link)
