import pytest

from tests.floor.halls import at, finish, tables_of
from tests.rigs.people import signed_in
from tests.rigs.stories import draw, matches, new_competition, new_event

NEXT_YEAR = {"name": "Spring Fest 2028", "starts_on": "2028-03-01"}


@pytest.fixture
def last_year(api):
    event = new_event(api, tables=3, venue="Main hall", starts_on="2027-03-01", currency="JPY")
    octa = new_competition(api, event, entries=5)
    path, day = f"/competitions/{octa['id']}", {"date": "2027-03-01", "opens": "09:00", "closes": "18:00"}
    api.put(f"{path}/registration", {"capacity": 24, "asks_club": True, "closes_at": "2027-02-28T18:00:00"})
    api.patch(f"{at(event)}/floor", {"rest_minutes": 10, "days": [day]})
    api.patch(f"{at(event)}/fee-settings", {"payee": "Carrom Club", "per_player": [octa["id"]]})
    api.post(f"/entries/{octa['entries'][0]['id']}/payments", {"amount": 4000, "method": "cash"})
    api.patch(f"/entries/{octa['entries'][4]['id']}", {"status": "pending"})
    api.patch(path, {"fee": 5000})
    finish(api, draw(api, octa)[0]["id"])
    return event, api.get(path) | {"entries": octa["entries"]}


def copied(api, event, **more):
    copy = api.post(f"{at(event)}/copies", NEXT_YEAR | more)
    [competition] = api.get(f"{at(copy)}/competitions")["items"]
    return copy, competition, api.get(f"/competitions/{competition['id']}/entries")["items"]


def test_a_copy_has_the_set_up_but_none_of_the_old_year(api, last_year):
    event, octa = last_year
    signatories = [{"name": "Asha Rao", "title": "Secretary"}]
    api.put(f"{at(event)}/signatories", {"signatories": signatories})

    copy, twin, entries = copied(api, event)

    assert api.get(f"{at(copy)}/letterhead")["signatories"] == signatories
    assert copy == event | NEXT_YEAR | {"id": copy["id"], "url": copy["url"]}
    assert (twin["name"], twin["fee"], twin["stages"]) == ("Octa Carrom", 5000, octa["stages"])
    form = api.get(f"/competitions/{twin['id']}/registration")
    assert [form["settings"][key] for key in ("capacity", "asks_club", "closes_at")] == [24, True, None]
    floor, fees = api.get(f"{at(copy)}/floor"), api.get(f"{at(copy)}/fee-settings")
    assert (floor["rest_minutes"], floor["days"]) == (10, [])
    assert (fees["payee"], fees["per_player"]) == ("Carrom Club", [twin["id"]])
    assert entries == matches(api, twin) == api.get(f"{at(copy)}/payments")["items"] == []
    assert len({*tables_of(api, event), *tables_of(api, copy)}) == 6


def test_accepted_entries_come_with_the_same_players_and_owe_the_present_fee(api, last_year):
    event, octa = last_year

    copy, twin, entries = copied(api, event, entries=True)

    def people(field):
        return [(entry["name"], [player["id"] for player in entry["players"]]) for entry in field]

    assert people(entries) == people(octa["entries"][:4])
    assert [one["fee"] for one in api.get(f"{at(copy)}/balances")["items"]] == [10_000] * 4
    assert len(draw(api, twin)) == 1


def test_only_the_owner_is_offered_a_copy(service, api):
    page = f"/manage{at(event := new_event(api))}/settings"

    assert "Copy this event" in signed_in(service).open(page)
    assert "Copy this event" not in signed_in(service, "organizer", event).open(page)
