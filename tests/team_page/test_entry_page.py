from urllib.parse import urlsplit

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition


def test_a_team_follows_its_link_from_paying_to_its_final_place(service, api):
    competition = new_competition(api, entries=4)
    entry, event = competition["entries"][0], competition["event"]
    team, desk, link = (
        service.visitor(),
        signed_in(service, "desk", {"id": event}),
        urlsplit(entry["link"]).path,
    )
    assert "Pay ₹40 at the desk." in team.open(link)
    api.patch(f"/events/{event}/fee-settings", {"upi_id": "fest@bank"})

    def claim(reference, decision):
        team.open(link)
        assert "yet to confirm your payment of ₹40" in team.submit(
            f"{link}/payment-claims", {"reference": reference, "amount": "40"}
        )
        assert reference in desk.open(f"/manage/events/{event}/fees")
        desk.submit(
            f"/manage/payment-claims/{api.get(f'/events/{event}/payment-claims')['items'][-1]['id']}/{decision}"
        )
        return team.open(link)

    assert "could not find your payment 1111" in claim("1111", "rejection")
    assert "Receipt 1 Payment · UPI" in claim("412345678901", "confirmation")

    (final,) = draw(api, competition)
    assert "Final" in team.open(link)
    log(
        api,
        final,
        "result",
        left=[int(id != entry["id"]) * (side + 1) for side, id in enumerate(final["entries"])],
    )
    assert "Your final place is 1." in team.open(link)

    own = service.api(link.rpartition("/")[2])
    assert own.get(f"/entries/{entry['id']}/status")["final_place"] == 1
    own.get(f"/entries/{competition['entries'][1]['id']}/status", expect=403)
    assert "no longer valid" in team.open(link + "x", expect=404)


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
