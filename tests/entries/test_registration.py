"""Teams entering themselves."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import draw, new_competition
from tourney.entries import registration
from tourney.entries.schemas import NewApplication, PlayerChanges
from tourney.text.refusals import TooOften


def apply(public, competition, name, expect=None, **details):
    body = {"name": name, "players": [{"name": f"{name} one"}, {"name": f"{name} two"}]}
    return public.post(f"/competitions/{competition['id']}/applications", body | details, expect=expect)


def statuses(api, competition):
    return [entry["status"] for entry in api.get(f"/competitions/{competition['id']}/entries")["items"]]


@both_databases
def test_of_teams_that_take_the_last_place_at_once_one_is_in_and_the_rest_wait_their_turn(service, api):
    octa = new_competition(api, entries=1)
    path = f"/competitions/{octa['id']}/registration"
    api.put(path, {"capacity": 2})

    with ThreadPoolExecutor(4) as crowd:
        list(crowd.map(lambda name: apply(service.api(), octa, name), "ABCD"))

    assert statuses(api, octa) == ["accepted", "accepted", "waiting", "waiting", "waiting"]
    api.delete(f"/entries/{octa['entries'][0]['id']}")
    assert statuses(api, octa) == ["accepted", "accepted", "waiting", "waiting"]
    api.put(path, {"capacity": 3, "approval": True})
    assert statuses(api, octa) == ["accepted", "accepted", "pending", "waiting"]
    assert statuses(service.api(), octa) == ["accepted", "accepted", "waiting"]


def test_the_form_keeps_to_its_times(service, api):
    octa, public = new_competition(api), service.api()
    times = {"opens_at": "2031-02-01T09:00:00", "closes_at": "2031-02-02T18:00:00"}
    api.put(f"/competitions/{octa['id']}/registration", times)

    service.clock.set(datetime(2031, 2, 1, 3, 29, tzinfo=UTC))
    assert "open on 1 Feb 2031, 09:00" in apply(public, octa, "Early", expect=409)["detail"]
    service.clock.advance(minutes=2)
    apply(public, octa, "Prompt")
    service.clock.advance(days=2)
    assert "closed on 2 Feb" in apply(public, octa, "Late", expect=409)["detail"]


def test_the_form_closes_at_the_draw_unless_reopened(service, api):
    octa, public = new_competition(api, entries=4), service.api()
    path = f"/competitions/{octa['id']}/registration"
    service.clock.set(datetime(2031, 2, 3, tzinfo=UTC))

    draw(api, octa)

    assert "draw has been made" in apply(public, octa, "Late", expect=409)["detail"]
    api.put(path, {"door": "open", "closes_at": "2031-02-02T18:00:00"}, expect=400)
    api.put(path, {"door": "open"})
    assert apply(public, octa, "Late")["status"] == "accepted"


def test_a_form_sent_twice_makes_one_entry(service, api):
    octa, public = new_competition(api), service.api()

    first, again = (apply(public, octa, "Rooks", id="one form, sent twice") for _tap in range(2))

    assert first == again


def test_a_name_or_a_player_that_is_already_entered_is_refused(service, api):
    octa, public = new_competition(api), service.api()
    players = [{"name": "Asha", "phone": "9000000101"}, {"name": "Ravi"}]
    apply(public, octa, "Rooks", players=players)

    assert "another name" in apply(public, octa, "ROOKS", expect=409)["detail"]
    assert "already entered" in apply(public, octa, "Kings", players=players, expect=409)["detail"]


def test_a_known_player_is_recognised_by_name_and_phone_and_the_phone_stays_private(service, api):
    octa, later, public = new_competition(api), new_competition(api), service.api()
    ravi = {"name": "Ravi"}
    first = apply(public, octa, "Rooks", players=[{"name": "Asha", "phone": "9000000101"}, ravi])

    next_year = apply(public, later, "Rooks", players=[{"name": "ASHA", "phone": "+91 90000 00101"}, ravi])

    own = service.api(next_year["link"].rpartition("/")[2]).get(f"/entries/{next_year['id']}/status")
    assert "phone" not in own["entry"]["players"][0]
    assert next_year["players"][0] == first["players"][0]
    assert next_year["players"][1]["id"] != first["players"][1]["id"]


@sqlite_only
def test_junk_from_one_device_is_stopped_while_the_hall_behind_its_address_goes_on(service, api):
    octa = new_competition(api)

    def send(tx, number, device):
        sent = NewApplication([PlayerChanges(f"One {number}"), PlayerChanges(f"Two {number}")])
        return registration.apply(tx, octa["id"], sent, registration.Sender("the venue", device))

    with service.db.writing() as tx:
        for number in range(registration.MOST_FROM_A_DEVICE):
            send(tx, number, "prankster")
        with pytest.raises(TooOften):
            send(tx, 99, "prankster")
        assert {send(tx, number, f"phone {number}").status for number in range(100, 160)} == {"accepted"}
    service.clock.advance(minutes=11)
    with service.db.writing() as tx:
        assert send(tx, 99, "prankster").status == "accepted"


@pytest.fixture
def asking(service, api):
    """A competition whose organizer has set a question, a closing time and approval from its page."""
    octa = new_competition(api)
    organizer, settings = signed_in(service), f"/manage/competitions/{octa['id']}/registration"
    organizer.open(settings)
    organizer.submit(
        settings,
        {
            "door": "auto",
            "closes_at": "2099-01-01T18:00",
            "capacity": "",
            "approval": "true",
            "code_label": "Roll number",
            "questions.0.label": "Dept.",
            "questions.0.choices": "CSE\r\nMech\r\n",
            "questions.0.required": "true",
            "questions.0.each_player": "true",
            "questions.1.label": "",
        },
    )
    return octa


def send_form(team, competition, changes=None, expect=303):
    typed = {"name": "Rooks", "players.0.name": "Asha", "players.1.name": "Ravi"}
    typed |= {"players.0.code": "24Z901", "players.1.code": "24Z902", "answers.0": "CSE", "answers.1": "Mech"}
    team.http.follow_redirects = False
    team.open(f"/c/{competition['id']}/enter")
    return team.submit(f"/c/{competition['id']}/enter", typed | (changes or {}), expect=expect)


@sqlite_only
def test_the_form_says_when_it_closes(service, asking):
    assert "Closes 1 Jan 2099, 18:00" in service.visitor().open(f"/c/{asking['id']}/enter")


@sqlite_only
def test_a_refused_form_says_why_and_keeps_what_was_typed(service, asking):
    team = service.visitor()

    assert "Dept. (2) is missing" in send_form(team, asking, {"answers.1": ""}, expect=400)
    assert 'value="24Z902"' in team.page.text
    assert "not a phone number" in send_form(team, asking, {"players.0.phone": "900"}, expect=400)


@sqlite_only
def test_a_form_with_its_unseen_field_filled_is_refused(service, api, asking):
    send_form(service.visitor(), asking, {"leave_empty": "cheap pills"}, expect=403)

    assert statuses(api, asking) == []


@sqlite_only
def test_a_sent_form_keeps_each_players_answers_and_leads_to_the_teams_page(service, api, asking):
    send_form(team := service.visitor(), asking)

    [entry] = api.get(f"/competitions/{asking['id']}/entries")["items"]
    assert entry["link"].endswith(team.page.headers["location"])
    assert (entry["status"], entry["answers"]) == ("pending", {"Dept. (1)": "CSE", "Dept. (2)": "Mech"})


@sqlite_only
def test_an_entry_is_listed_only_once_it_is_approved(service, api, asking):
    send_form(team := service.visitor(), asking)
    [entry] = api.get(f"/competitions/{asking['id']}/entries")["items"]
    assert "Rooks" not in team.open(f"/c/{asking['id']}/teams")

    api.patch(f"/entries/{entry['id']}", {"status": "accepted"})

    assert "Rooks" in team.open(f"/c/{asking['id']}/teams")
