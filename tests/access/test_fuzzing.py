"""schemathesis tries the API as its own description allows, and as it does not."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from tests.rigs.needs import need_pango
from tests.rigs.stories import draw, log, matches, new_competition, new_event

EXAMPLES = int(os.environ.get("TOURNEY_EXAMPLES", 4))


def rows(api):
    """Real ids, so that a request gets past "not found"."""
    event = new_event(api)
    competition = new_competition(api, event, entries=5)
    entry = competition["entries"][0]
    payment = api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "cash"})
    done, playing, _ = draw(api, competition)
    log(api, done, "result", places=[*range(1, len(done["entries"]) + 1)])
    log(api, playing, "toss")
    log(api, playing, "start")
    return {
        "event_id": event["id"],
        "competition_id": competition["id"],
        "entry_id": entry["id"],
        "player_id": entry["players"][0]["id"],
        "payment_id": payment["id"],
        "table_id": api.get(f"/events/{event['id']}/tables")["items"][0]["id"],
        "match_id": playing["id"],
        "finished": done["id"],
    }


def operations(service, api):
    schema = schemathesis.openapi.from_dict(api.http.get(f"{service.url}/api/openapi.json").json())
    return [found.ok() for found in schema.get_all_operations()]


def fuzz(service, api, operation, known):
    """The requests that got a server error, and the bodies of those that succeeded."""
    errors, bodies = {}, []

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
    def attempt(case):
        for name in known.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = known[name]
        response = case.call(base_url=service.url, headers={"Authorization": f"Bearer {api.token}"})
        if response.status_code >= 500:
            errors[f"{case.method} {case.path}"] = (case.query, case.body)
        elif response.status_code < 300:
            bodies.append(response.content)
            if "json" in response.headers.get("content-type", [""])[0]:
                operation.validate_response(response)

    attempt()
    return errors, bodies


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_unlike_its_description(service, api):
    tried = [one for one in operations(service, api) if not one.path.endswith(".pdf")]
    ids, failures = rows(api), {}
    # What removes rows goes last.
    for operation in sorted(tried, key=lambda one: (one.method == "delete", -len(one.path))):
        known = ids | ({"match_id": ids["finished"]} if "corrections" in operation.path else {})

        failures |= fuzz(service, api, operation, known)[0]
    assert len(tried) > 50 and not failures


@pytest.mark.slow
def test_no_request_for_paper_gets_a_500_and_every_printout_is_reached(service, api):
    need_pango()
    tried, ids = [one for one in operations(service, api) if one.path.endswith(".pdf")], rows(api)
    stages = [{"format": "round_robin"}]
    finished = new_competition(api, {"id": ids["event_id"]}, 3, name="League", rules="icf", stages=stages)
    draw(api, finished)
    for match in matches(api, finished):
        log(api, match, "result", places=[1, 2] if match["entries"][0] < match["entries"][1] else [2, 1])
    failures, printed = {}, set()

    for operation in tried:
        for competition in (ids["competition_id"], finished["id"]):
            errors, bodies = fuzz(service, api, operation, ids | {"competition_id": competition})
            failures |= errors
            if any(body.startswith(b"%PDF") for body in bodies):
                printed.add(operation.path)

    assert not failures
    assert len(tried) > 10 and {one.path for one in tried} - printed == set()
