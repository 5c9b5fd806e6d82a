import re

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition


@sqlite_only
def test_the_desk_takes_gives_back_and_cashes_up_from_its_pages(service, api):
    competition = new_competition(api, entries=4)
    event = f"/manage/events/{competition['event']}"
    a, b, c, d = (entry["id"] for entry in competition["entries"])
    desk, other_desk = (signed_in(service, "desk", {"id": competition["event"]}) for _ in range(2))
    for one in (desk, other_desk):
        assert "Paid ₹40 cash" in one.open(f"{event}/fees")
    for one in (desk, other_desk):
        assert "Recorded on receipt 1 for Team 1." in one.submit(f"/manage/entries/{a}/payments")

    found = desk.open(f"{event}/fees?q=OVIYA")
    assert "Team 2" in found
    assert "Team 3" not in found

    desk.open(f"{event}/fees/together")
    assert "Tick the entries" in desk.submit(f"{event}/payments", {"amount": "80"}, expect=400)
    both = {"entries": [b, c], "amount": "100", "method": "upi", "reference": "77"}
    assert "Refund ₹20" in desk.submit(f"{event}/payments", both)

    assert "Waive" not in desk.open(f"/manage/entries/{d}/fees")
    again = {"amount": "40", "method": "upi", "reference": "7 7"}
    assert "is not an amount" in desk.submit(
        f"/manage/entries/{d}/payments", again | {"amount": "x"}, expect=400
    )
    assert "The money did come twice" in desk.submit(f"/manage/entries/{d}/payments", again, expect=409)
    assert "Reference used before" in desk.submit(
        f"/manage/entries/{d}/payments", again | {"allow_reused": "true"}
    )
    slip = api.get(f"/entries/{d}/fees")["payments"][0]["id"]
    assert "Reversed by 4" in desk.submit(f"/manage/payments/{slip}/reversal", {"reason": "It had not"})
    desk.open(f"/manage/entries/{c}/fees")
    desk.submit(f"/manage/entries/{c}/refunds", {"amount": "20", "method": "cash"})
    assert "In all ₹120 Cash ₹20 UPI ₹100" in desk.open(f"{event}/fees/ledger")

    owner = signed_in(service)
    owner.open(f"/manage/entries/{d}/fees")
    assert "₹40 waived" in owner.submit(f"/manage/entries/{d}/waivers", {"amount": "40", "reason": "Guests"})
    owner.open(f"{event}/fees/settings")
    assert "not a UPI ID" in owner.submit(f"{event}/fees/settings", {"upi_id": "fest"}, expect=400)
    owner.submit(f"{event}/fees/settings", {"upi_id": "fest@bank", "per_player": competition["id"]})
    assert api.get(f"/entries/{a}/fees")["balance"]["outstanding"] == 4000
    assert "Refund list · 3" in owner.submit(f"{event}/cancellation")


@sqlite_only
def test_a_long_ledger_is_paged_newest_first_and_cashed_up_whole(service, api, monkeypatch):
    for module in ("fees.pages.desk", "entries.listing"):
        monkeypatch.setattr(f"tourney.{module}.PAGE_SIZE", 2)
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
