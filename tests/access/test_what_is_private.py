"""A marker goes into every private field. Then every public route, printout and file is read for it."""

import re

import pytest

from tests.access.test_every_route import ROUTES, rule_of
from tests.rigs.paper import page_texts
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event

pytestmark = sqlite_only

MARKER = "7700417"


def plant(api):
    """Gives the ids to read, and the names of the fields that were marked."""
    event = new_event(api)
    body = {"rules": "icf", "team_size": 1, "stages": [{"format": "round_robin"}]}
    competition = new_competition(api, event, entries=5, **body)
    at, marked = f"/competitions/{competition['id']}", []

    def mark(field):
        marked.append(field)
        return f"{field}{MARKER}"

    api.put(f"{at}/registration", {"questions": [{"label": "Diet"}], "code_label": "Roll number"})
    player = {"name": "Asha", "phone": f"900{MARKER}", "email": f"{mark('email')}@example.test"}
    entry = api.post(
        f"{at}/entries", {"players": [player | {"code": mark("code")}], "answers": {"Diet": mark("answer")}}
    )
    first, second, leaver = (f"/entries/{one['id']}" for one in (entry, *competition["entries"][:2]))
    paid = {"amount": 3000, "method": "upi", "reference": mark("reference"), "payer": mark("payer")}
    api.post(f"{first}/payments", paid)
    api.post(f"{first}/waivers", {"reason": mark("waiver")})
    api.post(f"{first}/refunds", {"amount": 100, "reason": mark("refund")})
    mistaken = api.post(f"{second}/payments", {"amount": 4000, "method": "cash"})
    api.post(f"/payments/{mistaken['id']}/reversal", {"reason": mark("reversal")})
    api.post(f"/events/{event['id']}/invitations", {"name": mark("invited"), "role": "desk"})
    api.post("/tokens", {"name": mark("token")})

    drawn = [match for match in draw(api, competition) if entry["id"] in match["entries"]]
    corrected, put_out, retired, protested, _unplayed = drawn
    log(api, corrected, "result", games=[[25, 3], [25, 4]])
    api.post(
        f"/matches/{corrected['id']}/corrections",
        {"result": {"games": [[25, 3], [25, 5]]}, "reason": mark("correction")},
    )
    for match, type in ((put_out, "disqualification"), (retired, "retirement"), (protested, "protest")):
        log(api, match, "toss")
        log(api, match, "start")
        log(api, match, type, side=1 - match["entries"].index(entry["id"]), reason=mark(type))
    log(api, protested, "protest_ruling", upheld=False, reason=mark("ruling"))
    leaving = competition["entries"][0]["players"][0]["id"]
    change = {"leaving": leaving, "joining": {"name": "Joel"}, "reason": mark("substitution")}
    api.post(f"{second}/substitutions", change)
    api.post(f"{leaver}/withdrawal", {"disqualified": True, "reason": mark("withdrawal")})
    ids = {
        "event_id": [event["id"]],
        "competition_id": [competition["id"]],
        "match_id": [match["id"] for match in drawn],
        "entry_id": [one["id"] for one in (entry, *competition["entries"][:2])],
        "table_id": [table["id"] for table in api.get(f"/events/{event['id']}/tables")["items"]],
        "key": [one["link"].rpartition("/")[2] for one in competition["entries"][:3]],
    }
    return ids, marked


def read_all(visitor, ids, is_wanted):
    """What each route answers, for each of the ids of its last parameter."""
    found = {}
    for path, method, handler in ROUTES:
        names = re.findall(r"\{(\w+):", path)
        if method == "GET" and is_wanted(path, rule_of(handler)) and set(names) <= ids.keys():
            for last in ids[names[-1]] if names else [""]:
                values = iter([*(ids[name][0] for name in names[:-1]), last])
                address = re.sub(r"\{.*?\}", lambda _, values=values: next(values), path)
                answer = visitor.http.get(address)
                assert answer.status_code < 500, address
                is_pdf = answer.content.startswith(b"%PDF")
                found[address] = "".join(page_texts(answer.content)) if is_pdf else answer.text
    return found


@pytest.mark.slow
def test_nothing_public_holds_what_staff_typed_or_a_contact(service, api):
    ids, marked = plant(api)

    public = read_all(service.visitor(), ids, lambda _path, rule: rule.is_public)

    assert len(public) > 80
    assert [
        (path, re.findall(rf"\w*{MARKER}", text)) for path, text in public.items() if MARKER in text
    ] == []
    staff = read_all(signed_in(service), ids, lambda path, _rule: path.startswith("/api") and "." not in path)
    assert [field for field in marked if field + MARKER not in "".join(staff.values()).lower()] == []


def test_the_public_learn_that_a_result_was_corrected_and_only_staff_why(service, api):
    ids, _marked = plant(api)
    corrected, put_out = ids["match_id"][:2]

    page = service.visitor().open(f"/m/{corrected}")

    assert "Corrected at" in page and MARKER not in page
    assert MARKER not in str(service.api().get(f"/matches/{put_out}/log"))
    assert MARKER in str(api.get(f"/matches/{put_out}/log"))
    assert MARKER in signed_in(service).open(f"/manage/matches/{corrected}")
