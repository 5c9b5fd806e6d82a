import re
from datetime import UTC, datetime

import pytest

from tests.floor.halls import TWO_PM, at, calls, finish, knockout, tables_of
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition, new_event


def next_step(visitor, event):
    visitor.open(f"/manage{at(event)}")
    return re.search(r'aria-current="step">.*?<strong>(.*?)<', visitor.page.text, re.DOTALL)[1]


def test_the_home_page_leads_from_the_first_entry_to_the_podium(service, api):
    organizer, event = signed_in(service), new_event(api)
    assert next_step(organizer, event) == "Add a competition"
    octa = new_competition(api, event)
    assert next_step(organizer, event) == "Take entries"
    assert f"/c/{octa['id']}/enter" in organizer.page.text

    entries = [enter(api, octa, number + 1) for number in range(3)]
    assert next_step(organizer, event) == "Take fees"
    assert "3 entries owe ₹120." in organizer.text
    for entry in entries:
        api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "cash"})
    assert next_step(organizer, event) == "Draw"
    [final] = draw(api, octa)
    assert next_step(organizer, event) == "Print"

    text = organizer.submit(f"/manage/tables/{tables_of(api, event)[1]}/call")
    assert "Control room" in text and "Final is called to table 2." in text
    finish(api, final["id"])
    assert next_step(organizer, event) == "Give the prizes"
    assert 'class="podium"' in organizer.page.text


@sqlite_only
def test_the_control_room_lists_what_needs_a_decision(service, api):
    event = new_event(api, tables=4)
    absent, level, slow, _, _ = draw(api, new_competition(api, event, entries=16))
    swiss = knockout(api, event, "Swiss", entries=4, stages=[{"format": "swiss"}])
    for match in draw(api, swiss):
        finish(api, match["id"])
    api.post(f"/matches/{absent['id']}/call")
    for match in (level, slow):
        log(api, match, "toss", seat=0)
        log(api, match, "start")
    log(api, level, "time_up")

    def needs():
        return {one["match"]: one["kind"] for one in api.get(f"{at(event)}/alerts")["items"]}

    assert needs() == {level["id"]: "sudden_death", None: "draw"}
    service.clock.advance(minutes=16)
    assert (needs()[absent["id"]], needs()[slow["id"]]) == ("grace", "time_up")
    log(api, slow, "stroke", pocketed=[1, 0, 0, 0])
    log(api, slow, "time_up")
    assert needs()[slow["id"]] == "confirm"
    assert "Swiss: round 2 is ready to be drawn." in signed_in(service).open(f"/manage{at(event)}")


@sqlite_only
def test_an_entry_accepted_after_the_draw_is_pointed_out(api):
    event = new_event(api)
    octa = new_competition(api, event, entries=7)
    draw(api, octa)

    enter(api, octa, 8)

    [alert] = api.get(f"{at(event)}/alerts")["items"]
    assert (alert["kind"], alert["text"]) == ("draw", "Octa Carrom: 1 entry is not in the draw: Team 8.")


@sqlite_only
def test_each_role_sees_only_what_it_may_do(service, api):
    event = new_event(api)
    draw(api, new_competition(api, event, entries=8))
    api.post(f"/tables/{tables_of(api, event)[0]}/call")
    seen = {}
    for role in ("organizer", "desk", "umpire"):
        visitor = signed_in(service, role, event)
        visitor.open(f"/manage{at(event)}")
        seen[role] = [path for path in ('/call"', '/pad"', '/fees"') if path in visitor.page.text]

    assert seen == {"organizer": ['/call"', '/pad"', '/fees"'], "desk": ['/fees"'], "umpire": ['/pad"']}


def test_a_tables_code_opens_its_present_match(service, api):
    event = new_event(api, tables=1)
    first, second, _ = draw(api, new_competition(api, event, entries=8))
    [table], phone = tables_of(api, event), service.visitor()

    def scan():
        reply = phone.http.get(f"/t/{table}", follow_redirects=False)
        assert (reply.status_code, reply.headers["cache-control"]) == (303, "no-store")
        return reply.headers["location"]

    api.post(f"/tables/{table}/call")
    assert scan() == f"/m/{first['id']}"
    finish(api, first["id"])
    assert scan() == f"/e/{event['id']}/tables#table-1"
    api.post(f"/tables/{table}/call")
    assert scan() == f"/m/{second['id']}"


@sqlite_only
def test_past_midnight_at_the_venue_pages_show_its_time(service, api):
    service.clock.stop_at(datetime(2027, 3, 1, 18, 50, tzinfo=UTC))
    event = new_event(api, tables=1)
    first, second, _ = draw(api, new_competition(api, event, entries=8))
    api.post(f"{at(event)}/calls")
    phone, page = service.visitor(), f"/e/{event['id']}"

    assert "Go to table 1 now Be there by 00:25" in phone.open(f"{page}/next/{first['entries'][0]}")
    assert re.search(
        r"Next: Heat 2 Probably table 1, about 00:3\d Against Team .* Your",
        phone.open(f"{page}/tables?name=rudra+3"),
    )
    assert "Nobody by that name" in phone.open(f"{page}/tables?name=%25")
    assert api.get(f"/entries/{second['entries'][0]}/next")["match"] == second["id"]
    heading, table, _, _, coming = api.get(f"{at(event)}/calls.txt").decode().splitlines()
    assert heading == "Spring Fest: calls at 00:20"
    assert table.startswith("Table 1: Team 1, ") and coming.startswith("About 00:3")


@pytest.fixture
def floor_page(service, api):
    """An event at two in the afternoon, its organizer on the floor's page, and where that page's forms go."""
    service.clock.stop_at(TWO_PM)
    event, organizer = new_event(api), signed_in(service)
    organizer.open(f"/manage{at(event)}/floor")
    return event, organizer, f"/manage{at(event)}"


@sqlite_only
def test_the_floors_settings_are_saved_from_its_page(api, floor_page):
    event, organizer, home = floor_page

    organizer.submit(f"{home}/floor", {"rest_minutes": "10", "players_score": "true", "round_minutes": ""})

    saved = api.get(f"{at(event)}/floor")
    assert (saved["rest_minutes"], saved["players_score"]) == (10, True)


@sqlite_only
def test_a_days_hours_are_added_and_removed_from_the_page(api, floor_page):
    event, organizer, home = floor_page
    day = {"date": "2027-03-01", "opens": "09:00", "closes": "18:00"}
    half = day | {"breaks.0.start": "12:00", "breaks.0.end": "", "breaks.1.start": "", "breaks.1.end": ""}

    assert "needs both a start and an end" in organizer.submit(f"{home}/days", half, expect=400)
    assert "Break from 12:00 to 13:00" in organizer.submit(f"{home}/days", half | {"breaks.0.end": "13:00"})
    assert len(api.get(f"{at(event)}/floor")["days"]) == 1

    organizer.submit(f"{home}/days/removal")
    assert api.get(f"{at(event)}/floor")["days"] == []


@sqlite_only
def test_a_late_team_is_noted_and_released_from_the_page(api, floor_page):
    event, organizer, home = floor_page
    octa = new_competition(api, event, entries=8)
    draw(api, octa)
    late = {"entry": octa["entries"][0]["id"], "date": "2027-03-01"}
    organizer.open(f"{home}/floor")

    assert "has passed" in organizer.submit(f"{home}/delays", late | {"time": "13:00"}, expect=400)
    assert "1 Mar 2027, 15:00" in organizer.submit(f"{home}/delays", late | {"time": "15:00"})

    organizer.submit(f"/manage/entries/{late['entry']}/any-time")
    api.post(f"{at(event)}/calls")
    assert len(calls(api, event)) == 2


@sqlite_only
def test_an_umpire_is_shown_at_a_table_until_moved_or_removed(service, api, floor_page):
    event, organizer, home = floor_page

    organizer.submit(f"{home}/umpires", {"name": "Meera <b>", "table": tables_of(api, event)[1]})

    assert "Umpire: Meera <b>" in service.visitor().open(f"/e/{event['id']}/tables")
    [umpire] = api.get(f"{at(event)}/umpires")["items"]
    assert api.patch(f"/umpires/{umpire['id']}", {}) == umpire
    assert api.patch(f"/umpires/{umpire['id']}", {"table": None})["table"] is None
    organizer.submit(f"/manage/umpires/{umpire['id']}/removal")
    assert api.get(f"{at(event)}/umpires")["items"] == []


def test_the_desks_home_has_its_own_steps_and_a_search(service, api):
    event = {"id": new_competition(api, entries=4)["event"]}
    desk = signed_in(service, "desk", event)

    assert "4 entries owe ₹160" in desk.open(f"/manage{at(event)}")
    assert "Give the prizes" not in desk.text
    assert f'action="/manage{at(event)}/fees"' in desk.page.text
