"""Every route is tried as every kind of person. No write is let through, so the order does not matter."""

import re
from datetime import date, datetime

import pytest
from litestar.exceptions import HTTPException
from sqlalchemy import select

from tests.rigs.clients import Api
from tests.rigs.people import sign_in_cookie
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.access import guards
from tourney.access.guards import Guard
from tourney.access.links import link_key
from tourney.access.permissions import ROWS_IN_PATHS
from tourney.access.tables import Organization
from tourney.app import application
from tourney.events.tables import Event
from tourney.storage.columns import Base, new_id
from tourney.web.cookies import SIGN_IN, VISITOR, csrf_token

PHONE = "9000000417"
ROUTES = sorted(
    (route.path, method, handler)
    for route in application().routes
    for method, (handler, _) in route.route_handler_map.items()
    if method != "OPTIONS"
)
# Written apart from the routes: the only things that a stranger may send.
OPEN_TO_POST = re.compile(
    r"/(sign-in|sign-out|join/.*|reset/.*|team/.*|play.*|rooms?/.*|me(/.*)?|c/.*/enter|api/mirror/.*)"
    r"|/api/v1/(judge|rulings|rooms.*|profiles.*|accounts|password|competitions/.*/applications)"
)
# The umpire's work, and the desk's. Everything else that changes an event is for its organizers.
UMPIRES_WRITE = re.compile(r"/api/v1/matches/[^/]*/(log|takeover|proposal.*)|/api/pad/tables/.*")
DESK_WRITES = re.compile(r".*(entries|entry|payments|claims|import|check-in|fees|players|applications).*")


def rule_of(handler):
    found = [guard for guard in map(unwrapped, handler.resolve_guards()) if isinstance(guard, Guard)]
    assert len(found) == 1, f"{handler} needs exactly one guard"
    return found[0].permission


def unwrapped(guard):
    return getattr(guard, "func", guard)


def test_every_route_has_a_rule_that_fits_its_job():
    wrong = []
    for path, method, handler in ROUTES:
        rule, writes = rule_of(handler), method != "GET"
        if rule.is_public and (path.startswith("/manage") or (writes and not OPEN_TO_POST.fullmatch(path))):
            wrong.append(f"anyone: {method} {path}")
        if writes and "umpire" in rule.roles and not UMPIRES_WRITE.fullmatch(path):
            wrong.append(f"umpire: {method} {path}")
        if writes and "desk" in rule.roles and not DESK_WRITES.fullmatch(path):
            wrong.append(f"desk: {method} {path}")
    assert not wrong, "\n".join(wrong)


def a_row_of(tx, table, known):
    """The id of a row of this event or organization, made up if the story so far has left none."""
    if table.name not in known:
        owner = next((name for name in ("event_id", "organization_id") if name in table.c), None)
        mine = select(table.c.id).where(table.c[owner] == known[owner[:-3] + "s"]) if owner else None
        known[table.name] = owner and tx.scalar(mine)
    if not known[table.name]:
        known[table.name] = new_id()
        needed = [column for column in table.c if not column.nullable or column.name == "event_id"]
        values = {column.name: filler(tx, column, known) for column in needed}
        tx.execute(table.insert().values(values | {"id": known[table.name]}))
    return known[table.name]


def filler(tx, column, known):
    for key in column.foreign_keys:
        return a_row_of(tx, key.column.table, known)
    kind = getattr(column.type, "impl", column.type).python_type
    return {int: 99, bool: False, datetime: tx.now, date: tx.now.date(), bytes: b""}.get(kind, new_id())


@pytest.fixture
def hall(service, api):
    """The paths of one event's rows, and a client for each kind of person."""
    event, elsewhere = new_event(api), new_event(api)
    competition = new_competition(api, event, entries=4)
    players = [{"name": "Asha", "phone": PHONE}, {"name": "Ravi", "email": f"{PHONE}@example.test"}]
    entry = api.post(f"/competitions/{competition['id']}/entries", {"players": players})
    api.post(f"/entries/{entry['id']}/payments", {"amount": 4000, "method": "upi", "reference": PHONE + "55"})
    match = next(match for match in draw(api, competition) if entry["id"] in match["entries"])
    log(api, match, "toss")
    with service.db.writing() as tx:
        rival = tx.insert(Organization(name="Rivals", created_at=tx.now)).id
        ours, other = tx.find(Event, event["id"]), tx.find(Event, elsewhere["id"])
        slip = link_key(other.tables[0])
        known = {"events": ours.id, "organizations": ours.organization_id}
        known |= {"matches": match["id"], "entries": entry["id"]}
    cookies = {role: sign_in_cookie(service, role, event) for role in ("organizer", "desk", "umpire")}
    cookies["owner"] = sign_in_cookie(service)
    cookies["another event's organizer"] = sign_in_cookie(service, "organizer", elsewhere)
    cookies["another organization's owner"] = sign_in_cookie(service, organization_id=rival)
    headers = {
        who: {"Cookie": f"{SIGN_IN}={secret}", "X-CSRF-Token": csrf_token(secret)}
        for who, secret in cookies.items()
    }
    headers["stranger"] = {"Cookie": f"{VISITOR}=x", "X-CSRF-Token": csrf_token("x")}
    headers["another table's slip"] = {"Authorization": f"Bearer {slip}"}

    def filled(path, make):
        def value(found):
            if found[1] not in ROWS_IN_PATHS:
                return "1"
            table = ROWS_IN_PATHS[found[1]].__table__
            with service.db.writing() as tx:
                return a_row_of(tx, table, known) if make else known.get(table.name) or "1"

        return re.sub(r"\{(\w+):\w+\}", value, path)

    for name in ("competitions", "stages", "tables", "players", "payments"):
        with service.db.writing() as tx:
            a_row_of(tx, Base.metadata.tables[name], known)
    return filled, headers


def may(who, rule, path):
    names = [ROWS_IN_PATHS[name].__table__ for name in re.findall(r"\{(\w+_id):", path)]
    in_event = any(table.name == "events" or "event_id" in table.c for table in names)
    if who == "owner":
        return True
    if who == "another organization's owner":
        return not names
    if who == "another event's organizer":
        return rule.any_account or (not in_event and "organizer" in rule.roles)
    return who in ("organizer", "desk", "umpire") and (rule.any_account or who in rule.roles)


@pytest.mark.slow
def test_each_route_admits_only_those_whose_job_it_is(service, hall, monkeypatch):
    filled, headers = hall
    check_csrf = guards.check_csrf

    async def stop_at_the_handler(connection):
        await check_csrf(connection)
        raise HTTPException(status_code=418)

    paths = {path: filled(path, make=True) for path, _, handler in ROUTES if not rule_of(handler).is_public}
    monkeypatch.setattr(guards, "check_csrf", stop_at_the_handler)
    http, wrong = Api(service.url).http, []
    for path, method, handler in ROUTES:
        for who, sent in headers.items() if not rule_of(handler).is_public else ():
            answer = http.request(method, service.url + paths[path], headers=sent)
            refused = answer.status_code in (401, 403, 404) or "/sign-in" in answer.headers.get(
                "location", ""
            )
            if (answer.status_code != 418) if may(who, rule_of(handler), path) else not refused:
                wrong.append(f"{who}: {method} {path} gave {answer.status_code}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.slow
@sqlite_only
def test_every_page_keeps_the_policy_and_nothing_public_shows_a_contact_or_payment(service, hall):
    filled, headers = hall
    http, public = Api(service.url).http, 0
    for path, method, handler in ROUTES:
        if method == "GET" and not path.endswith(".pdf"):
            who = "stranger" if rule_of(handler).is_public else "owner"
            answer = http.get(service.url + filled(path, make=False), headers=headers[who])
            assert answer.status_code < 500, path
            assert answer.headers["content-security-policy"].startswith("default-src 'self'"), path
            assert "'unsafe-" not in answer.headers["content-security-policy"], path
            assert answer.headers["referrer-policy"] == "no-referrer", path
            assert who == "owner" or PHONE not in answer.text, path
            public += who == "stranger" and answer.is_success
    assert public > 20
