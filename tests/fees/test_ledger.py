from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import new_competition, new_event
from tourney.access.links import link_key
from tourney.entries.tables import Entry
from tourney.text import money


def desk(api, entries, **details):
    event = new_event(api, **details)
    competition = new_competition(api, event, entries)
    return f"/events/{event['id']}", competition, [entry["id"] for entry in competition["entries"]]


def sums(api, event):
    fees = api.get(f"{event}/fees")
    return [fees[key] for key in ("due", "received", "outstanding", "to_refund")]


def key_of(service, entry):
    with service.db.reading() as tx:
        row = tx.find(Entry, entry)
        return link_key(row)


def test_part_payments_waivers_refunds_and_reversals_are_all_new_rows(api):
    event, _, (a, b, c) = desk(api, 3)
    api.post(f"/entries/{a}/payments", {"amount": 4000, "method": "cash"})
    slip = api.post(f"/entries/{b}/payments", {"amount": 5000, "method": "cash"})
    api.post(f"/entries/{c}/payments", {"amount": 1500, "method": "card"})
    assert sums(api, event) == [12000, 10500, 2500, 1000]

    api.post(f"/entries/{c}/waivers", {"reason": "Volunteers"})
    assert "cannot be more" in api.post(f"/entries/{b}/refunds", {"amount": 5001}, expect=409)["detail"]
    back = api.post(f"/entries/{b}/refunds", {"amount": 1000})
    assert sums(api, event) == [9500, 9500, 0, 0]

    why = {"reason": "Wrong team"}
    assert "refund first" in api.post(f"/payments/{slip['id']}/reversal", why, expect=409)["detail"]
    api.post(f"/payments/{back['id']}/reversal", why)
    api.post(f"/payments/{slip['id']}/reversal", why)
    api.post(f"/payments/{slip['id']}/reversal", why, expect=409)

    assert sums(api, event) == [9500, 5500, 4000, 0]
    rows = api.get(f"{event}/payments")["items"]
    assert [row["amount"] for row in rows] == [4000, 5000, 1500, 0, -1000, 1000, -5000]
    assert api.get(f"{event}/cash-up")["by_method"] == {"card": 1500, "cash": 4000}


def test_an_amount_is_a_positive_whole_number_of_a_likely_size(api):
    _, _, [entry] = desk(api, 1)

    for amount in (0, -40, 40.5, 10**30):
        api.post(f"/entries/{entry}/payments", {"amount": amount, "method": "cash"}, expect=400)


@sqlite_only
def test_a_teams_upi_link_names_the_payee_the_amount_and_the_team(service, api):
    event, _, [entry] = desk(api, 1)
    api.patch(f"{event}/fee-settings", {"upi_id": "fest@bank", "payee": "Fest & Co"})

    link = service.api(key_of(service, entry)).get(f"/entries/{entry}/fees")["upi_link"]

    assert link == "upi://pay?pa=fest@bank&pn=Fest%20%26%20Co&am=40.00&cu=INR&tn=Team%201"


@sqlite_only
def test_a_team_can_neither_confirm_its_own_claim_nor_read_anothers_fees(service, api):
    event, _, (ours, theirs) = desk(api, 2)
    api.patch(f"{event}/fee-settings", {"upi_id": "fest@bank"})
    team = service.api(key_of(service, ours))
    claim = team.post(f"/entries/{ours}/payment-claims", {"reference": "412345678901"})

    team.post(f"/payment-claims/{claim['id']}/confirmation", expect=403)
    team.get(f"/entries/{theirs}/fees", expect=403)


def test_one_upi_payment_covers_three_teams_and_a_fourth_quoting_it_is_flagged(service, api):
    event, _, entries = desk(api, 4)
    api.patch(f"{event}/fee-settings", {"upi_id": "fest@bank"})
    first, fourth = (service.api(key_of(service, entry)) for entry in (entries[0], entries[3]))
    first.post(f"/entries/{entries[0]}/payment-claims", {"reference": "4123 4567 8901"})
    assert sums(api, event)[1] == 0

    payment = {"entries": entries[:3], "amount": 12000, "method": "upi", "reference": "412345678901"}
    api.post(f"{event}/payments", payment)
    claim = fourth.post(f"/entries/{entries[3]}/payment-claims", {"reference": "४१२३-४५६७-८९०१"})

    assert [row["outstanding"] for row in api.get(f"{event}/balances")["items"]] == [0, 0, 0, 4000]
    claims = api.get(f"{event}/payment-claims")["items"]
    assert [(one["status"], one["reused"]) for one in claims] == [("confirmed", False), ("open", True)]
    assert (
        "already on receipt 1"
        in api.post(f"/payment-claims/{claim['id']}/confirmation", expect=409)["detail"]
    )
    assert api.post(f"/payment-claims/{claim['id']}/confirmation", {"allow_reused": True})["reused"]
    api.post(f"/payment-claims/{claim['id']}/rejection", expect=409)


@sqlite_only
def test_cancelling_the_event_puts_everything_paid_on_the_refund_list(api):
    event, competition, entries = desk(api, 4)
    for entry, amount in zip(entries, (4000, 8000, 2000), strict=False):
        api.post(f"/entries/{entry}/payments", {"amount": amount, "method": "cash"})

    api.post(f"{event}/cancellation")

    assert [row["to_refund"] for row in api.get(f"{event}/refunds-due")["items"]] == [4000, 8000, 2000]
    assert sums(api, event) == [0, 14000, 0, 14000]
    assert not api.get(f"/competitions/{competition['id']}/registration")["is_open"]
    api.delete(f"{event}/cancellation")
    assert sums(api, event) == [16000, 14000, 6000, 4000]


@sqlite_only
def test_a_fee_can_be_for_each_player(service, api):
    event, competition, _ = desk(api, 2, currency="JPY")
    api.patch(f"{event}/fee-settings", {"per_player": [competition["id"]]})
    assert sums(api, event)[0] == 8000
    api.post(f"/competitions/{competition['id']}/repricing", {"entries": 1}, expect=409)
    api.post(f"/competitions/{competition['id']}/repricing", {"entries": 2})
    assert sums(api, event)[0] == 16000
    assert "¥4,000 a player" in service.visitor().open(f"/c/{competition['id']}/enter")


@sqlite_only
def test_upi_needs_rupees(api):
    event, _, _ = desk(api, 0, currency="JPY")

    assert "only rupees" in api.patch(f"{event}/fee-settings", {"upi_id": "fest@bank"}, expect=400)["detail"]


@both_databases
def test_desks_working_at_once_get_one_receipt_for_each_payment_and_no_gaps(api):
    event, _, (entry,) = desk(api, 1)

    def send(number):
        return api.post(f"/entries/{entry}/payments", {"amount": 100, "id": f"tap {number // 2}"})["number"]

    with ThreadPoolExecutor(8) as desks:
        assert sorted(desks.map(send, range(16))) == sorted([*range(1, 9)] * 2)
    api.post(f"/entries/{entry}/payments", {"amount": 200, "id": "tap 0"}, expect=409)
    assert sums(api, event)[1] == 800


def test_money_outlives_an_entry_that_is_removed(service, api):
    event, _, (entry,) = desk(api, 1)
    api.post(f"/entries/{entry}/payments", {"amount": 4000})
    with service.db.writing() as tx:
        tx.delete(tx.find(Entry, entry))
    assert [(row["name"], row["to_refund"]) for row in api.get(f"{event}/refunds-due")["items"]] == [
        ("Team 1", 4000)
    ]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_the_ledger_balances_after_any_desk_actions(api, seed):
    lot = Random(seed)
    event, _, entries = desk(api, 4)
    rows, claims, cash_box = [], ["none"], 0
    for _step in range(70):
        entry, amount = lot.choice(entries), lot.choice([500, 2000, 4000, 9000])
        money = {"amount": amount, "method": lot.choice(["cash", "upi"])}
        reference = {"reference": str(lot.randrange(12))}
        wrong = lot.choice(rows or [{"id": "none", "amount": 0}])
        method, path, body, change = lot.choice(
            [
                ("POST", f"/entries/{entry}/payments", money | reference, amount),
                ("POST", f"{event}/payments", money | {"entries": lot.sample(entries, 3)}, amount),
                ("POST", f"/entries/{entry}/refunds", money, -amount),
                ("POST", f"/entries/{entry}/waivers", {"amount": amount, "reason": "Guest"}, 0),
                ("POST", f"/payments/{wrong['id']}/reversal", {"reason": "Slip"}, -wrong["amount"]),
                ("POST", f"/entries/{entry}/payment-claims", reference | {"amount": amount}, 0),
                ("POST", f"/payment-claims/{claims[-1]}/confirmation", {"amount": amount}, amount),
                (lot.choice(["POST", "DELETE", "DELETE"]), f"{event}/cancellation", None, 0),
            ]
        )
        answer = api.http.request(method, path, json=body)
        assert answer.is_success or answer.status_code in (404, 409), answer.text
        if answer.is_success:
            cash_box += change
            if "kind" in answer.json():
                rows.append(answer.json())
            elif path.endswith("claims"):
                claims.append(answer.json()["id"])
        due, received, outstanding, to_refund = sums(api, event)
        assert received == cash_box == due - outstanding + to_refund

    ledger = api.get(f"{event}/payments")["items"]
    assert [(row["number"], row["shares"]) for row in ledger] == [
        (n, r["shares"]) for n, r in enumerate(rows, 1)
    ]
    assert {row["kind"] for row in ledger} >= {"payment", "refund", "reversal"}
    cash_up = api.get(f"{event}/cash-up")
    assert cash_up["total"] == sum(line["taken"] - line["refunded"] for line in cash_up["lines"]) == cash_box
    assert all(row["paid"] >= 0 <= row["waived"] for row in api.get(f"{event}/balances")["items"])


def test_an_amount_keeps_its_worth_when_a_library_changes_a_currencys_decimals(service, api, monkeypatch):
    monkeypatch.setattr(money, "get_currency_precision", lambda _code: 2)
    event = new_event(api, currency="IDR")
    competition = new_competition(api, event, fee=5_000_000)
    monkeypatch.setattr(money, "get_currency_precision", lambda _code: 0)

    api.patch(f"/events/{event['id']}", {"name": "Autumn Fest", "currency": "IDR"})

    assert api.get(f"/events/{event['id']}")["currency_digits"] == 2
    assert "IDR50,000 " in service.visitor().open(f"/c/{competition['id']}/enter").replace(".", " ")
