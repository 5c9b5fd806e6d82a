"""Every kind of page, found by following links and looked over on a phone."""

import html
import re
from collections import Counter
from random import Random
from urllib.parse import urljoin, urlsplit

import pytest

from tests.competition.standings.stories import play_ready, singles
from tests.rigs.browser import assert_accessible, plain_http
from tests.rigs.dress import Person
from tests.rigs.pad import call_to_table, slip_url
from tests.rigs.people import sign_browser_in, signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, new_competition, new_event
from tourney.app import PAGES, routes_of
from tourney.storage.snapshots import keep_snapshot

pytestmark = [pytest.mark.slow, sqlite_only]

NAMES = ["The Extraordinarily Long-Named Strikers of Thiruvananthapuram", "श्रीकृष्ण संघ", "فريق ثنا", "W" * 60]
READ_OF_A_KIND = 6
NOT_LINKED = {
    "/health": "for programs",
    "/ready": "for programs",
    "/live": "for scripts",
    "/static/{mark}/{name}": "for scripts",
    "/e/{event_id}/next/{entry_id}": "for scripts",
    "/api/pad/tables/{table_id}": "for scripts",
    "/api/pad/matches/{match_id}": "for scripts",
    "/api/pad/tables/{table_id}/next": "for scripts",
    "/api/pad/python/{mark}/{name}": "for scripts",
    "/api/pad/rules/{mark}/{code}": "for scripts",
    "/t/{table_id}": "printed on the table's card",
    "/join/{key}": "handed to one person",
    "/me/link/{key}": "copied to another device",
    "/play/{room_id}/join/{key}": "handed to one person",
    "/manage/entries/{entry_id}/check-in": "a QR code on the entry's page",
    "/manage/competitions/{competition_id}/draw/change": "the answer to a form",
    "/manage/competitions/{competition_id}/repricing": "the answer to a form",
    "/manage/sol-uploads/{sol_upload_id}": "the answer to a form",
    "/c/{competition_id}/embed": "copied into another site",
    "/c/{competition_id}/standings/embed": "copied into another site",
    "/manage/events/{event_id}/logo": "a picture in a page",
    "/mirror/{key}": "pasted into another copy of the service",
}
STRAY_TABS = """[...document.querySelectorAll(".tabs a")]
  .filter((tab, _, [one]) => tab.offsetLeft + tab.offsetWidth > innerWidth || tab.offsetTop > one.offsetTop)
  .map((tab) => tab.textContent)"""
WHOLE_SCREEN = ("/umpire/", "/pad", "/hall", "/overlay", "/play/{room_id}")


def kinds_of_page():
    """Each route as a pattern, those without parameters first."""
    paths = {path for handler in routes_of(PAGES) if "GET" in handler.http_methods for path in handler.paths}
    names = sorted((re.sub(r":\w+", "", path) for path in paths), key=lambda name: (name.count("{"), name))
    return {name: re.compile(re.sub(r"\{\w+\}", "[^/]+", name)) for name in names}


def follow_links(visitor, *starts):
    """The first address found for each kind. Files and language links are not opened."""
    kinds, found, opened = kinds_of_page(), {}, Counter()
    queue = list(starts)
    for path in queue:
        kind = next((name for name, one in kinds.items() if one.fullmatch(urlsplit(path).path)), None)
        assert kind or path.startswith("/api/"), f"{path} leads nowhere"
        is_page = kind and not re.search(r"\.\w+$|/export$|/backup$|^/language/", kind)
        if not is_page:
            found.setdefault(kind, None)
        elif opened[kind] < READ_OF_A_KIND:
            opened[kind] += 1
            visitor.open(path)
            if visitor.page.history:
                found.setdefault(kind, None)
            elif not found.get(kind):
                found[kind] = path
            for href in re.findall(r'<a\b[^>]*\bhref="([^"#]+)', visitor.page.text):
                link = urljoin(visitor.page.url.path, html.unescape(href)).removeprefix(
                    str(visitor.http.base_url)
                )
                if link.startswith("/") and link not in queue:
                    queue.append(link)
    return found


def busy_event(service, api):
    """Gives the addresses that are handed out: three entries' private links and an umpire's slip."""
    event = new_event(api, name="श्री छत्रपती शिवाजी महाविद्यालय Carrom Festival", venue="قاعة النور")
    api.patch(f"/events/{event['id']}/fee-settings", {"upi_id": "fest@bank"})
    api.patch(f"/events/{event['id']}/floor", {"players_score": True})
    octa = new_competition(api, event, entries=4)
    teams = [enter(api, octa, number, name=name) for number, name in enumerate(NAMES, 5)]
    sheet = api.post(f"/competitions/{octa['id']}/imports", {"text": "1. Asha Rao & Ravi Nair"})
    api.post(f"/imports/{sheet['id']}/confirmation")
    api.post(f"/entries/{teams[0]['id']}/payments", {"amount": 1500})
    api.post(f"/entries/{teams[0]['id']}/payment-claims", {"reference": "4123"})
    first, second, *_ = draw(api, octa)
    log(api, first, "result", left=[0, 2, 3, 4][: len(first["entries"])])
    call_to_table(service, event, second)

    swiss = singles(api, 9, {"format": "swiss", "rounds": 2}, event=event, name="Singles")
    draw(api, swiss)
    play_ready(api, swiss, Random(1))
    squads = singles(api, 2, {"format": "knockout", "tie": {}}, event=event, name="Squads", team_size=3)
    draw(api, squads)
    veterans = singles(api, 2, {"format": "round_robin"}, event=event, name="Veterans")
    draw(api, veterans)
    singles(api, 0, {"format": "knockout"}, event=event, name="Juniors")
    keep_snapshot(service.database, "upgrade", service.clock())
    api.put("/ladder", {"name": "Club ladder", "public": True})
    api.post("/seasons", {"name": "Tour", "competitions": {swiss["id"]: 1}})
    entries = (teams[0], squads["entries"][0], veterans["entries"][0])
    links = [*(entry["link"] for entry in entries), slip_url(service, event)]
    return [urlsplit(link).path for link in links]


def look_over(person, service, kind, path):
    page = person.page
    assert page.goto(plain_http(service.url + path)).ok, path
    if "/pad" in kind or "/umpire/" in kind:
        page.locator("#pad[data-state=fresh]").wait_for()
    person.look()
    assert_accessible(page)
    assert page.locator("h1").count() == 1, path
    if not any(part in kind for part in WHOLE_SCREEN):
        assert page.locator(".masthead a").count(), path
        assert page.evaluate(STRAY_TABS) == [], path
        if kind.startswith("/manage"):
            assert page.locator(":is(.tabs, .masthead) [aria-current]").count() == 1, path


def test_every_kind_of_page_is_linked_accessible_and_fits_a_phone(service, api, open_page):
    handed_out, visitor = busy_event(service, api), service.visitor()
    visitor.open("/play")
    visitor.submit("/play", {"against": "device", "game": "online", "seats": "2"})
    visitor.open("/me")
    visitor.submit("/me", {"name": "Joel", "public": "true"})
    public = follow_links(visitor, "/", *handed_out, "/sign-in")
    private = follow_links(signed_in(service), "/manage")

    stranger, owner = Person(open_page("phone")), Person(sign_browser_in(open_page("phone"), service))
    visits = [(stranger, kind, path) for kind, path in public.items() if path]
    visits += [(owner, kind, path) for kind, path in private.items() if path and not public.get(kind)]
    faults = []
    for person, kind, path in visits:
        try:
            look_over(person, service, kind, path)
        except AssertionError as fault:
            faults.append(f"{kind}: {fault}")
            person.errors.clear()
    linked = {*public, *private}
    faults += [
        f"{kind}: no link leads here" for kind in kinds_of_page() if kind not in {*linked, *NOT_LINKED}
    ]
    assert not faults, "\n".join(faults)
