import json

from tests.rigs.service import both_databases, sqlite_only
from tests.rigs.stories import new_competition, new_event
from tourney.app import application
from tourney.backups import service as service_of_backups
from tourney.web import problems
from tourney.web.description import described


def test_an_event_takes_competitions_and_entries(service, api):
    event = new_event(api, tables=3)
    competition = new_competition(api, event, entries=2)

    assert service.api().get(f"/events/{event['id']}")["tables"] == 3
    assert [entry["name"] for entry in competition["entries"]] == ["Team 1", "Team 2"]


@sqlite_only
def test_a_bad_request_is_told_which_field_is_wrong_and_why(api):
    for body, field, words in [
        ({}, "name", "missing"),
        ({"name": "x" * 500}, "name", "at most 120"),
        ({"name": "a\x00b"}, "name", "not allowed"),
        ({"name": "Fest", "tabels": 2}, "tabels", "not a known field"),
        ({"name": "Fest", "tables": 10**30}, "tables", "Tables"),
        ({"name": "Fest", "timezone": "Mars"}, "timezone", "no time zone"),
    ]:
        problem = api.post("/events", body, expect=400)
        assert (problem["field"], problem["status"]) == (field, 400)
        assert words in problem["detail"]


@sqlite_only
def test_a_body_that_cannot_be_read_is_refused(api):
    for content, status in [(b"{", 400), (b"", 400), (b"[" * 100_000, 400), (b" " * 1_100_000, 413)]:
        response = api.http.post("/events", content=content)
        assert response.status_code == status
        assert response.headers["content-type"] == "application/problem+json"
    assert "no body" in api.http.post("/events").json()["detail"]


@sqlite_only
def test_a_limit_shortens_a_list_and_is_refused_out_of_bounds(api):
    entries = f"/competitions/{new_competition(api, entries=3)['id']}/entries"

    assert len(api.get(entries, limit=2)["items"]) == 2
    for limit in (-1, 10**30):
        assert api.get(entries, limit=limit, expect=400)["field"] == "limit"


@both_databases
def test_an_unknown_id_is_not_found(service, api):
    api.get("/events/nothing", expect=404)
    api.get("/events/a%00b", expect=404)
    assert "nothing at this address" in service.visitor().open("/no/such/page", expect=404)


@sqlite_only
def test_writing_needs_a_valid_token(service):
    service.api().post("/events", {"name": "Fest"}, expect=401)
    service.api("tourney_wrong").post("/events", {"name": "Fest"}, expect=401)


@sqlite_only
def test_the_server_says_that_it_is_alive_and_ready(service):
    http = service.visitor().http
    assert http.get("/health").json()["now"] > 0
    assert http.get("/ready").json() == {"ready": True}


@sqlite_only
def test_the_description_gives_every_error_as_problem_details(service):
    http = service.visitor().http
    answers = http.get("/api/openapi.json").json()["paths"]["/api/v1/events"]["post"]["responses"]
    assert ([*answers], [*answers["default"]["content"]]) == (
        ["201", "default"],
        ["application/problem+json"],
    )


@sqlite_only
def test_even_an_error_carries_the_content_security_policy(service):
    assert "default-src 'self'" in service.visitor().http.get("/missing").headers["content-security-policy"]


def test_the_description_names_no_private_module_and_no_two_operations_alike():
    document = described(application())
    ids = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]

    assert len(set(ids)) == len(ids) > 100
    assert "tourney." not in json.dumps(document) and "{}]" not in json.dumps(document)


@sqlite_only
def test_a_server_whose_files_were_replaced_asks_to_be_restarted(api, monkeypatch):
    monkeypatch.setattr(service_of_backups, "write_snapshot", None)  # As if the new version lacked it.
    assert "Restart" not in api.get("/backup", expect=500)["detail"]

    monkeypatch.setattr(problems, "_INSTALLED_AT", 0)

    assert "Restart Tourney" in api.get("/backup", expect=500)["detail"]
