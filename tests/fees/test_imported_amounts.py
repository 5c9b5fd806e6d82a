from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition, new_event

SHEET = """Team,Player 1,Player 2,Amount paid
Red Rooks,Asha,Ravi,40
Blue Jays,Meher,Joel,Rs. 20
Kites,Sana,Kabir,
"""


def imported(api, competition, paid):
    sheet = api.post(f"/competitions/{competition['id']}/imports", {"text": SHEET})
    api.post(f"/imports/{sheet['id']}/confirmation", {"paid": paid})
    return f"/imports/{sheet['id']}"


def test_a_sheets_amounts_are_receipts_if_vouched_for_and_otherwise_claims(api):
    competition = new_competition(api)
    event = f"/events/{competition['event']}"

    sheet = imported(api, competition, paid=True)
    assert api.get(f"{event}/fees")["received"] == 6000
    api.post(f"{sheet}/undo")
    assert [row["amount"] for row in api.get(f"{event}/payments")["items"]] == [4000, 2000, -4000, -2000]

    sheet = imported(api, competition, paid=False)
    assert api.get(f"{event}/fees")["received"] == 0
    claims = {claim["amount"]: claim for claim in api.get(f"{event}/payment-claims")["items"]}
    assert sorted(claims) == [2000, 4000]
    api.post(f"/payment-claims/{claims[2000]['id']}/confirmation")
    assert "Blue Jays has paid" in api.post(f"{sheet}/undo", expect=409)["detail"]


def test_one_amount_for_two_categories_is_one_receipt_that_covers_both(api):
    event, knockout = new_event(api), {"rules": "icf", "stages": [{"format": "knockout"}]}
    singles = new_competition(api, event, name="Singles", team_size=1, **knockout)
    new_competition(api, event, name="Doubles", **knockout)
    text = "Name,Event,Partner,Paid\nAsha,Both,Ravi,70\nTej,Singles,,\n"

    sheet = api.post(f"/competitions/{singles['id']}/imports", {"text": text})
    api.post(f"/imports/{sheet['id']}/confirmation", {"paid": True})

    [receipt] = api.get(f"/events/{event['id']}/payments")["items"]
    shares = [(share["name"], share["amount"]) for share in receipt["shares"]]
    assert shares == [("Asha", 4000), ("Asha & Ravi", 3000)]


@sqlite_only
def test_claims_keep_the_sheets_order_and_twelve_digits_are_taken_for_upi(api):
    competition = new_competition(api)
    references = [f"60000000000{number}" for number in range(6)] + ["CHQ-778812"]
    rows = [f"Team {n},Asha {n},Ravi {n},{reference}" for n, reference in enumerate(references)]
    text = "\n".join(["Team,Player 1,Player 2,Transaction ID", *rows])

    sheet = api.post(f"/competitions/{competition['id']}/imports", {"text": text})
    api.post(f"/imports/{sheet['id']}/confirmation", {"paid": False})

    event = f"/events/{competition['event']}"
    claims = api.get(f"{event}/payment-claims")["items"]
    assert [claim["reference"] for claim in claims] == references
    methods = [api.post(f"/payment-claims/{claim['id']}/confirmation")["method"] for claim in claims[-2:]]
    assert methods == ["upi", "other"]
