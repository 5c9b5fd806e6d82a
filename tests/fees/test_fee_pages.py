import re

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition


@pytest.fixture
def competition(api):
    return new_competition(api, entries=3)


@pytest.fixture
def entries(competition):
    return [entry["id"] for entry in competition["entries"]]


@pytest.fixture
def event(competition):
    return f"/manage/events/{competition['event']}"


@pytest.fixture
def desk(service, competition):
    return signed_in(service, "desk", {"id": competition["event"]})


@sqlite_only
def test_two_desks_that_press_paid_for_one_team_make_one_receipt(service, competition, event, entries, desk):
    desks = desk, signed_in(service, "desk", {"id": competition["event"]})
    for one in desks:
        assert "Paid ₹40 cash" in one.open(f"{event}/fees")

    for one in desks:
        assert "Team 1 Paid" in one.submit(f"/manage/entries/{entries[0]}/payments")

    assert len(service.owner().get(f"{event.removeprefix('/manage')}/payments")["items"]) == 1


@sqlite_only
def test_the_desk_finds_a_team_by_a_player(event, desk):
    found = desk.open(f"{event}/fees?q=OVIYA")

    assert "Team 2" in found and "Team 3" not in found


@sqlite_only
def test_one_payment_covers_the_teams_that_are_ticked(event, entries, desk):
    desk.open(f"{event}/fees/together")

    assert "Tick the entries" in desk.submit(f"{event}/payments", {"amount": "80"}, expect=400)
    both = {"entries": entries[1:], "amount": "100", "method": "upi", "reference": "77"}
    assert "Refund ₹20" in desk.submit(f"{event}/payments", both)


@sqlite_only
def test_an_amount_must_be_a_number(entries, desk):
    desk.open(f"/manage/entries/{entries[0]}/fees")

    typed = {"amount": "x", "method": "upi"}
    assert "is not an amount" in desk.submit(f"/manage/entries/{entries[0]}/payments", typed, expect=400)


@sqlite_only
def test_a_reference_is_taken_twice_only_when_the_desk_insists(api, entries, desk):
    api.post(f"/entries/{entries[0]}/payments", {"amount": 4000, "method": "upi", "reference": "77"})
    here, again = f"/manage/entries/{entries[1]}", {"amount": "40", "method": "upi", "reference": "7 7"}
    desk.open(f"{here}/fees")

    assert "The money did come twice" in desk.submit(f"{here}/payments", again, expect=409)
    assert "Reference used before" in desk.submit(f"{here}/payments", again | {"allow_reused": "true"})


@sqlite_only
def test_the_cash_up_is_net_of_reversals_and_refunds(api, event, entries, desk):
    paid = zip(entries, (4000, 10000, 4000), ("cash", "upi", "upi"), strict=True)
    *_, slip = (api.post(f"/entries/{id}/payments", {"amount": n, "method": how}) for id, n, how in paid)

    desk.open(f"/manage/entries/{entries[2]}/fees")
    assert "Reversed by 4" in desk.submit(f"/manage/payments/{slip['id']}/reversal", {"reason": "It had not"})
    desk.open(f"/manage/entries/{entries[1]}/fees")
    desk.submit(f"/manage/entries/{entries[1]}/refunds", {"amount": "20", "method": "cash"})

    assert "In all ₹120 Cash ₹20 UPI ₹100" in desk.open(f"{event}/fees/ledger")


@sqlite_only
def test_the_owner_can_waive_a_fee_and_the_desk_is_not_offered_it(service, entries, desk):
    owner, here = signed_in(service), f"/manage/entries/{entries[0]}"
    owner.open(f"{here}/fees")

    assert "Waive" not in desk.open(f"{here}/fees")
    assert "₹40 waived" in owner.submit(f"{here}/waivers", {"amount": "40", "reason": "Guests"})


@sqlite_only
def test_the_fee_settings_are_checked_and_saved_from_their_page(service, api, competition, event, entries):
    owner, page = signed_in(service), f"{event}/fees/settings"
    owner.open(page)

    assert "not a UPI ID" in owner.submit(page, {"upi_id": "fest"}, expect=400)
    owner.submit(page, {"upi_id": "fest@bank", "per_player": competition["id"]})
    assert "keep the fee that they entered at" in owner.text
    assert "Team 1 ₹40 ₹80" in owner.open(f"/manage/competitions/{competition['id']}/repricing")
    owner.submit(f"/manage/competitions/{competition['id']}/repricing")

    assert api.get(f"/entries/{entries[0]}/fees")["balance"]["outstanding"] == 8000


@sqlite_only
def test_cancelling_from_the_page_leads_to_the_refund_list(service, api, event, entries):
    for entry in entries[:2]:
        api.post(f"/entries/{entry}/payments", {"amount": 4000})
    owner = signed_in(service)
    owner.open(f"{event}/fees/settings")

    assert "Refund list · 2" in owner.submit(f"{event}/cancellation")


@sqlite_only
def test_a_long_ledger_is_paged_newest_first_and_cashed_up_whole(service, api, monkeypatch):
    monkeypatch.setattr("tourney.entries.listing.PAGE_SIZE", 2)
    competition, desk = new_competition(api, entries=3), signed_in(service)
    for entry in competition["entries"]:
        api.post(f"/entries/{entry['id']}/payments", {"amount": 4000})

    def shown(query):
        text = desk.open(f"/manage/events/{competition['event']}/fees/ledger?{query}")
        assert "In all ₹120" in text
        return re.findall(r"Team (\d)", text)

    assert shown("") == ["3", "2"]
    assert "page=2" in desk.page.text
    assert shown("page=2") == shown("q=team+1") == ["1"]
