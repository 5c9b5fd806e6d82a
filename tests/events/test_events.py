"""Events and their tables."""

from engine.match import rules_of
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition, new_event
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.events.colours import Colour, colour


def test_a_refused_competition_leaves_no_event_behind(service, api):
    owner = signed_in(service)
    owner.open("/manage")
    refused = owner.submit("/manage/new-event", {"name": "Fest", "octa.minutes": "0"}, expect=400)
    assert "minutes takes a" in refused
    assert api.get("/events")["items"] == []


def test_a_name_is_enough_for_an_octa_event(service, api):
    owner = signed_in(service)
    owner.open("/manage")

    owner.http.follow_redirects = False
    owner.submit("/manage/new-event", {"name": "Fest"}, expect=303)

    [event] = api.get("/events")["items"]
    [octa] = api.get(f"/events/{event['id']}/competitions")["items"]
    assert owner.page.headers["location"] == f"/manage/events/{event['id']}"
    assert (octa["name"], octa["team_size"], octa["fee"]) == ("Octa Carrom", 2, 4000)
    assert [stage["format"] for stage in octa["stages"]] == ["heats"]
    assert owner.http.get(f"/e/{event['id']}").headers["location"] == f"/c/{octa['id']}"


def test_a_colour_of_a_rule_sets_own_is_named_and_lettered():
    assert colour("red") == Colour("grey", "Red", "R")


def test_changes_go_on_the_record_and_reach_the_front_page(service, api):
    event = new_event(api)
    path = f"/events/{event['id']}"
    assert "Spring Fest" in service.visitor().open("/")

    api.patch(path, {"name": "Winter Cup", "timezone": "Mars/Olympus"}, expect=400)
    changed = api.patch(path, {"name": "Winter Cup", "tables": 4, "starts_on": "2027-01-09"})

    assert (changed["tables"], changed["timezone"]) == (4, "Asia/Kolkata")
    assert "Winter Cup 9 Jan 2027" in service.visitor().open("/")
    assert api.get(f"{path}/history")["items"][0]["text"] == "Changed the event's “Tables” from 2 to 4."
    new_competition(api, event, name="Veterans")
    assert "Veterans" in service.visitor().open("/")


def test_tables_are_added_and_removed_at_the_end(api):
    path = f"/events/{new_event(api)['id']}"

    api.patch(path, {"tables": 4})
    api.patch(path, {"tables": 3})

    assert [table["number"] for table in api.get(f"{path}/tables")["items"]] == [1, 2, 3]


def test_the_currency_changes_only_before_anyone_has_paid_in_it(api):
    event = new_event(api)
    competition = new_competition(api, event)

    api.patch(f"/events/{event['id']}", {"currency": "JPY"})
    assert api.get(f"/competitions/{competition['id']}")["fee"] == 40

    api.post(f"/entries/{enter(api, competition, 1)['id']}/payments", {"amount": 40, "method": "cash"})
    api.patch(f"/events/{event['id']}", {"currency": "INR"}, expect=409)


def test_revoking_a_slip_locks_out_that_table_only(service, api):
    event = new_event(api)
    first, second = api.get(f"/events/{event['id']}/slips")["items"]

    renewed = api.post(f"/tables/{first['table']}/slip")

    for slip, status in [(first, 401), (second, 200), (renewed, 200)]:
        service.api(slip["token"]).get(f"/events/{event['id']}", expect=status)
    assert api.patch(f"/tables/{first['table']}", {"in_use": False})["in_use"] is False


def test_deleting_an_event_takes_its_name_and_spares_the_others(service, api):
    event, kept = new_event(api), new_event(api, name="Winter Cup")
    competition = new_competition(api, event, entries=2)
    owner = signed_in(service)
    owner.open(f"/manage/events/{event['id']}/settings")
    action = f"/manage/events/{event['id']}/deletion"

    assert "Nothing was deleted" in owner.submit(action, {"name": "Winter Cup"}, expect=400)
    owner.submit(action, {"name": "spring fest"})

    api.get(f"/competitions/{competition['id']}", expect=404)
    assert api.get("/events")["items"] == [kept]


@sqlite_only
def test_an_event_with_several_competitions_lists_them(service, api):
    event = new_event(api)
    new_competition(api, event)
    new_competition(api, event, name="Singles", rules="icf", team_size=1, stages=[{"format": "swiss"}])

    assert "Singles ICF carrom" in service.visitor().open(f"/e/{event['id']}")


def test_new_minutes_reach_only_the_matches_not_yet_started(service, api):
    competition = new_competition(api, entries=8)
    begun, waiting = draw(api, competition)[:2]
    log(api, begun, "toss")
    log(api, begun, "start")

    api.patch(
        f"/competitions/{competition['id']}", {"stages": [{"format": "heats", "options": {"minutes": 9}}]}
    )

    with service.db.reading() as tx:
        rules = [rules_of(terms_of(tx.find(Match, match["id"]))) for match in (begun, waiting)]
    assert [one.option("minutes") for one in rules] == [15, 9]


def test_an_event_is_deleted_with_its_matches_in_play(api):
    competition = new_competition(api, entries=4)
    [begun] = draw(api, competition)
    log(api, begun, "toss")
    log(api, begun, "start")

    api.delete(f"/events/{competition['event']}")
    api.get(f"/matches/{begun['id']}", expect=404)
