"""schemathesis tries the API as its own description allows, and as it does not."""

import os
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from tests.rigs.stories import draw, log, new_competition, new_event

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


def server_errors(service, api, operation, known):
    errors = {}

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
        elif response.status_code < 300 and "json" in response.headers.get("content-type", [""])[0]:
            operation.validate_response(response)

    attempt()
    return errors


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_unlike_its_description(service, api):
    schema = schemathesis.openapi.from_dict(api.http.get(f"{service.url}/api/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    ids, failures = rows(api), {}
    # What removes rows goes last. Paper and backups take no input worth trying, and are slow.
    tried = [one for one in operations if not re.search(r"\.pdf$|/backup$", one.path)]
    for operation in sorted(tried, key=lambda one: (one.method == "delete", -len(one.path))):
        known = ids | ({"match_id": ids["finished"]} if "corrections" in operation.path else {})

        failures |= server_errors(service, api, operation, known)
    assert len(tried) > 50 and not failures
