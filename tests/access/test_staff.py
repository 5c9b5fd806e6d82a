"""Invitations, jobs, the history, and connecting devices."""

import re
from urllib.parse import urlsplit

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_event
from tourney.access.pages.staff import LINES_ON_A_PAGE
from tourney.events.service import note_printed_address


def invite(api, event, role):
    invitation = api.post(f"/events/{event['id']}/invitations", {"name": "Ravi", "role": role})
    return invitation, urlsplit(invitation["url"]).path


def test_an_invitation_gives_one_person_one_job_at_one_event(service, api):
    event, other = new_event(api), new_event(api, name="Winter Cup")
    home = f"/manage/events/{event['id']}"
    owner = signed_in(service)
    owner.open(f"{home}/staff")
    owner.submit(f"{home}/invitations", {"name": "Ravi", "role": "organizer"})
    link = re.search(r"/join/[\w-]+", owner.page.text)[0]
    ravi = service.visitor()
    assert "Co-organizer" in ravi.open(link)

    ravi.http.follow_redirects = False
    ravi.submit(link, {"name": "Ravi", "login": "ravi", "password": "thumb shots"}, expect=303)

    assert ravi.page.headers["location"] == home
    service.visitor().open(link, expect=404)
    assert "Only the owner" in ravi.open(f"{home}/staff")
    assert "Winter Cup" not in ravi.open("/manage")
    ravi.open(f"/manage/events/{other['id']}/settings", expect=403)

    _invitation, second = invite(api, other, "desk")
    ravi.open(second)
    ravi.submit(f"{second}/acceptance", expect=303)
    [post] = api.get(f"/events/{other['id']}/staff")["items"]
    assert (post["account"]["login"], post["role"]) == ("ravi", "desk")

    seat = f"{home}/staff/{post['account']['id']}"
    owner.open(f"{home}/staff")
    owner.submit(seat, {"role": "umpire"})
    ravi.open(f"{home}/settings", expect=403)
    owner.submit(f"{seat}/removal")
    assert "Spring Fest" not in ravi.open("/manage")
    history = api.get(f"/events/{event['id']}/history", limit=4)["items"]
    assert [(line["author"], line["text"]) for line in history] == [
        ("Owner", "Removed Ravi from the staff."),
        ("Owner", "Ravi became an umpire."),
        ("Ravi", "Ravi became a co-organizer."),
        ("Owner", "Invited Ravi as a co-organizer."),
    ]

    api.delete(f"/accounts/{post['account']['id']}")
    ravi.open("/manage", expect=303)
    api.delete(f"/accounts/{api.get('/accounts')['items'][0]['id']}", expect=409)


def test_an_invitation_can_be_withdrawn_and_expires(service, api):
    event = new_event(api)
    (withdrawn, first), (kept, second) = invite(api, event, "desk"), invite(api, event, "umpire")

    api.delete(f"/invitations/{withdrawn['id']}")

    service.visitor().open(first, expect=404)
    del kept["url"]
    assert api.get(f"/events/{event['id']}/invitations")["items"] == [kept]
    service.clock.advance(days=15)
    assert "expired" in service.visitor().open(second, expect=404)


@sqlite_only
def test_a_long_history_goes_on_over_pages(service, api):
    event = new_event(api, tables=1)
    for number in range(LINES_ON_A_PAGE // 3):
        api.patch(
            f"/events/{event['id']}", {"name": f"<{number}>", "venue": f"{number}%", "tables": number + 2}
        )
    owner = signed_in(service)

    assert "Created the event" not in owner.open(f"/manage/events/{event['id']}/history")
    assert "from <98> to <99>" in owner.text
    assert "Created the event Spring Fest." in owner.open(f"/manage/events/{event['id']}/history?page=2")


@sqlite_only
def test_the_organizer_is_warned_when_printed_codes_point_elsewhere(service, api):
    event = new_event(api)
    owner = signed_in(service)
    for address, is_warned in [(service.url, False), ("http://192.0.2.9:8000", True)]:
        with service.db.writing() as tx:
            note_printed_address(tx, event["id"], address)

        text = owner.open(f"/manage/events/{event['id']}/connect")

        assert (f"printed codes point to {address}" in text) == is_warned
