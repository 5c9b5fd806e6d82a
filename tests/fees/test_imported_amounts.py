from tests.rigs.stories import new_competition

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
    claims = {claim["amount"]: claim for claim in api.get(f"{event}/claims")["items"]}
    assert sorted(claims) == [2000, 4000]
    api.post(f"/claims/{claims[2000]['id']}/confirmation")
    assert "Blue Jays has paid" in api.post(f"{sheet}/undo", expect=409)["detail"]
