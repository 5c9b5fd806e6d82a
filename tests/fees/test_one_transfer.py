"""One transfer is one receipt, and an entry owes only what it was told."""

import re
from collections import Counter
from random import Random

import pytest

from tests.entries.test_import import KNOCKOUT, entries, imported, preview
from tests.fees.test_ledger import desk, sums
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition
from tourney.fees.references import plain_reference

CASH, UPI = {"amount": 4000, "method": "cash"}, {"amount": 4000, "method": "upi"}


def claim(api, entry, reference="600000000011"):
    return api.post(f"/entries/{entry}/payment-claims", {"reference": reference, "amount": 4000})


def test_a_payment_with_no_reference_settles_the_claim_for_it(api):
    event, _, [a] = desk(api, 1)
    said = claim(api, a)

    assert api.post(f"/entries/{a}/payments", UPI)["reference"] == "600000000011"

    api.post(f"/payment-claims/{said['id']}/confirmation", expect=409)
    api.post(f"/entries/{a}/payments", UPI, expect=409)
    assert sums(api, event) == [4000, 4000, 0, 0]


@pytest.mark.parametrize("taken", [CASH, UPI])
def test_a_claim_after_a_receipt_takes_a_second_confirmation(api, taken):
    _, _, [a] = desk(api, 1)
    api.post(f"/entries/{a}/payments", taken)

    said = claim(api, a)

    assert said["may_repeat"] == 1
    api.post(f"/payment-claims/{said['id']}/confirmation", expect=409)
    api.post(f"/payment-claims/{said['id']}/confirmation", {"allow_reused": True})


@pytest.mark.parametrize(
    "quoted",
    ["UTR: 600000000012", "utr600000000012", "Ref no. 6000 0000 0012 (GPay)", "₹40 on 2/1, 600000000012"],
)
def test_words_around_a_reference_do_not_hide_it(api, quoted):
    _, _, (a, b) = desk(api, 2)
    api.post(f"/entries/{a}/payments", UPI | {"reference": "600000000012"})

    api.post(f"/entries/{b}/payments", UPI | {"reference": quoted}, expect=409)
    assert claim(api, b, quoted)["reused"]
    assert plain_reference(quoted) != plain_reference(quoted.replace("12", "13"))


@sqlite_only
def test_each_row_names_who_recorded_it_and_namesakes_keep_their_own_cash(service, api):
    event, competition, (a, b, c) = desk(api, 3)
    one, other = (signed_in(service, "desk", {"id": competition["event"]}) for _ in range(2))
    for person, entry in ((one, a), (other, b), (one, c)):
        person.open(f"/manage{event}/fees")
        person.submit(f"/manage/entries/{entry}/payments")
    wrong = api.get(f"{event}/payments")["items"][-1]

    assert api.post(f"/payments/{wrong['id']}/reversal", {"reason": "Not paid"})["collector"] == "Test token"

    lines = api.get(f"{event}/cash-up")["lines"]
    assert [line["net"] for line in lines] == [4000, 4000]
    assert len({line["collector"] for line in lines}) == 2


def test_an_entry_that_never_had_a_place_owes_nothing(api):
    event, competition, (a, b, unpaid) = desk(api, 3)
    for entry in (a, b):
        api.post(f"/entries/{entry}/payments", CASH)
    [final] = draw(api, competition, paid_only=True)
    leaves, stays = (enter(api, competition, number)["id"] for number in (4, 5))
    for entry in (leaves, stays):
        api.post(f"/entries/{entry}/payments", CASH)

    for entry in (unpaid, leaves):
        api.post(f"/entries/{entry}/withdrawal")
    assert sums(api, event) == [12000, 16000, 0, 4000]
    log(api, final, "result", places=[1, 2])
    assert sums(api, event) == [8000, 16000, 0, 8000]


def test_taking_a_draw_back_and_restoring_it_changes_no_money(api):
    event, competition, ids = desk(api, 4)
    for entry in ids:
        api.post(f"/entries/{entry}/payments", CASH)
    draw(api, competition)
    api.post(f"/entries/{ids[0]}/withdrawal")

    api.post(f"/competitions/{competition['id']}/draw/take-back", {"stage": 1, "round": 1})
    assert sums(api, event) == [16000, 16000, 0, 0]
    api.post(f"/competitions/{competition['id']}/draw/restore")
    assert sums(api, event) == [16000, 16000, 0, 0]


@sqlite_only
def test_a_team_can_copy_the_upi_id_and_give_its_refund_to_the_club(service, api):
    event, competition, [a] = desk(api, 1)
    api.patch(f"{event}/fee-settings", {"upi_id": "asha.kelkar@examplebank"})
    team, page = service.visitor(), re.search("/team/.*", competition["entries"][0]["link"])[0]
    assert "Send ₹40 to this UPI ID" in team.open(page)
    assert 'data-copy="asha.kelkar@examplebank"' in team.page.text
    api.post(f"/entries/{a}/payments", CASH)
    api.post(f"/entries/{a}/withdrawal")

    team.open(page)
    team.submit(f"{page}/gifts")

    assert sums(api, event) == [4000, 4000, 0, 0]
    api.post(f"/entries/{a}/reinstatement")
    assert sums(api, event) == [4000, 4000, 0, 0]


def test_a_higher_fee_is_for_new_entries(api):
    event, competition, [a] = desk(api, 1)
    api.post(f"/entries/{a}/payments", CASH)

    api.patch(f"/competitions/{competition['id']}", {"fee": 7500})
    enter(api, competition, 2)

    assert [one["outstanding"] for one in api.get(f"{event}/balances")["items"]] == [0, 7500]


def test_an_entry_is_not_deleted_while_its_claim_is_open(api):
    _, _, [a] = desk(api, 1)
    said = claim(api, a)

    api.delete(f"/entries/{a}", expect=409)
    api.post(f"/payment-claims/{said['id']}/rejection")
    api.delete(f"/entries/{a}")


def test_only_a_cell_that_plainly_says_paid_makes_a_receipt_and_the_rest_are_asked(api):
    alone = new_competition(api, team_size=1, fee=5000, **KNOCKOUT)
    cells = ["Yes", "Yet to be paid", "GPay tonight", "Half paid", "Owes 50", "gpay TONIGHT"]
    sheet = preview(
        api,
        alone,
        "Name,Payment\n"
        + "".join(
            f"{name},{cell}\n"
            for name, cell in zip(["Om", "Ira", "Tej", "Uma", "Asha", "Ravi"], cells, strict=True)
        ),
    )
    assert [warning["row"] for warning in sheet["warnings"]] == [3, 4, 5, 6, 7]
    assert [(one["text"], one["rows"]) for one in sheet["wordings"]] == [
        (cell, 1 + ("GPay" in cell)) for cell in cells[1:5]
    ]
    assert sheet["payments"] == 1

    api.put(
        f"/imports/{sheet['id']}/choices", {"meanings": {sheet["wordings"][1]["key"]: "accepted"}}, expect=400
    )
    api.put(f"/imports/{sheet['id']}/choices", {"meanings": {sheet["wordings"][1]["key"]: "paid"}})
    api.post(f"/imports/{sheet['id']}/confirmation", {"paid": True})

    assert api.get(f"/events/{alone['event']}/fees")["received"] == 15000


@sqlite_only
@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_received_is_what_is_held_and_nobody_owes_what_they_were_not_told(api, seed):
    lot, alone = Random(seed), new_competition(api, team_size=1, **KNOCKOUT)
    event, here = f"/events/{alone['event']}", f"/competitions/{alone['id']}"
    fee, told, rows, imports = 4000, {}, {}, []
    by_hand, sheets = Counter(), {}
    """The money in the box: what was handed over for each receipt, and what each import vouched for."""

    def attempt(path, body=None):
        answer = api.http.post(path, json=body or {})
        assert answer.status_code in (200, 201, 409), answer.text
        return answer.json() if answer.is_success else None

    def received():
        return api.get(f"{event}/fees")["received"]

    for step in range(90):
        entry, amount = f"/entries/{lot.choice([*told])}" if told else None, lot.choice([2000, 4000, 5000])
        action = (
            lot.choice(
                [
                    "pay",
                    "pay",
                    "claim",
                    "confirm",
                    "reverse",
                    "refund",
                    "waive",
                    "give",
                    "fee",
                    "all",
                    "leave",
                    "import",
                    "import",
                    "undo",
                ]
            )
            if entry
            else "import"
        )
        reference = f"6000000000{lot.randrange(30):02}"
        if action == "pay":
            body = lot.choice(
                [{"method": "cash"}, {"method": "upi"}, {"method": "upi", "reference": f"UTR {reference}"}]
            )
            if made := attempt(f"{entry}/payments", body | {"amount": amount}):
                by_hand[made["id"]] = amount
        elif action == "claim":
            attempt(f"{entry}/payment-claims", {"reference": reference, "amount": amount})
        elif action == "confirm":
            for said in api.get(f"{event}/payment-claims")["items"][-2:]:
                if made := attempt(f"/payment-claims/{said['id']}/confirmation"):
                    by_hand[made["id"]] = said["amount"]
        elif action == "reverse" and by_hand:
            if attempt(f"/payments/{(id := lot.choice([*by_hand]))}/reversal", {"reason": "Wrong"}):
                del by_hand[id]
        elif action == "refund":
            if made := attempt(f"{entry}/refunds", {"amount": amount}):
                by_hand[made["id"]] = -amount
        elif action in ("waive", "give", "leave"):
            path, body = {
                "waive": ("waivers", {"reason": "Helps"}),
                "give": ("gifts", {}),
                "leave": ("withdrawal", {}),
            }[action]
            attempt(f"{entry}/{path}", body)
        elif action == "fee":
            fee = api.patch(here, {"fee": amount})["fee"]
        elif action == "all":
            told |= {one["entry"]: fee for one in api.post(f"{here}/repricing")["items"]}
        elif action == "import":
            rows[f"Player {chr(65 + step % 26) * 3}"] = lot.choice(["", "Yes", "Owes 40", "20"])
            rows[lot.choice([*rows])] = lot.choice(["Yes", "Half paid", "40"])
            text, before = (
                "Name,Paid\n" + "".join(f"{name},{paid}\n" for name, paid in rows.items()),
                received(),
            )
            imports.append(imported(api, alone, text, paid=lot.random() < 0.6)["id"])
            sheets[imports[-1]] = received() - before
            assert not preview(api, alone, text)["changed"]
        elif action == "undo" and imports and attempt(f"/imports/{imports[-1]}/undo"):
            del sheets[imports.pop()]

        told = {one["id"]: told.get(one["id"], fee) for one in entries(api, alone)}
        assert received() == by_hand.total() + sum(sheets.values()) == api.get(f"{event}/cash-up")["total"]
        for balance in api.get(f"{event}/balances")["items"]:
            assert balance["paid"] >= 0
            assert balance["outstanding"] <= max(0, told[balance["entry"]] - balance["paid"])
        assert not any(row["reused"] for row in api.get(f"{event}/payments")["items"])
