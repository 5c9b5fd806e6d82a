"""Invitations, jobs, the history, and connecting devices."""

import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_event
from tourney.access.pages.staff import LINES_ON_A_PAGE
from tourney.events.service import note_printed_address


def invite(api, event, role):
    invitation = api.post(f"/events/{event['id']}/invitations", {"name": "Ravi", "role": role})
    return invitation, urlsplit(invitation["url"]).path


@pytest.fixture
def invited(service, api):
    """Ravi has taken up the owner's invitation to be a co-organizer."""
    event, owner, ravi = new_event(api), signed_in(service), service.visitor()
    home = f"/manage/events/{event['id']}"
    owner.open(f"{home}/staff")
    owner.submit(f"{home}/invitations", {"name": "Ravi", "role": "organizer"})
    link = re.search(r"/join/[\w-]+", owner.page.text)[0]
    offer = ravi.open(link)
    ravi.http.follow_redirects = False
    ravi.submit(link, {"name": "Ravi", "login": "ravi", "password": "thumb shots"}, expect=303)
    account = api.get(f"/events/{event['id']}/staff")["items"][0]["account"]["id"]
    return SimpleNamespace(
        event=event, home=home, owner=owner, ravi=ravi, link=link, offer=offer, account=account
    )


def test_an_invitation_names_the_job_leads_to_the_event_and_works_once(service, invited):
    assert "Co-organizer" in invited.offer
    assert invited.ravi.page.headers["location"] == invited.home
    service.visitor().open(invited.link, expect=404)


def test_a_job_reaches_neither_other_events_nor_the_owners_powers(api, invited):
    other = new_event(api, name="Winter Cup")

    assert "Only the owner" in invited.ravi.open(f"{invited.home}/staff")
    assert "Winter Cup" not in invited.ravi.open("/manage")
    invited.ravi.open(f"/manage/events/{other['id']}/settings", expect=403)


def test_someone_with_an_account_accepts_a_second_job_with_it(api, invited):
    other = new_event(api, name="Winter Cup")
    _invitation, second = invite(api, other, "desk")

    invited.ravi.open(second)
    invited.ravi.submit(f"{second}/acceptance", expect=303)

    [post] = api.get(f"/events/{other['id']}/staff")["items"]
    assert (post["account"]["login"], post["role"]) == ("ravi", "desk")


def test_changing_or_ending_a_job_takes_effect_at_once_and_goes_on_the_record(api, invited):
    owner, ravi, seat = invited.owner, invited.ravi, f"{invited.home}/staff/{invited.account}"
    owner.open(f"{invited.home}/staff")

    owner.submit(seat, {"role": "umpire"})
    ravi.open(f"{invited.home}/settings", expect=403)
    owner.submit(f"{seat}/removal")

    assert "Spring Fest" not in ravi.open("/manage")
    history = api.get(f"/events/{invited.event['id']}/history", limit=4)["items"]
    assert [(line["author"], line["text"]) for line in history] == [
        ("Owner", "Removed Ravi from the staff."),
        ("Owner", "Ravi became an umpire."),
        ("Ravi", "Ravi became a co-organizer."),
        ("Owner", "Invited Ravi as a co-organizer."),
    ]


def test_a_deleted_account_is_signed_out(api, invited):
    api.delete(f"/accounts/{invited.account}")

    invited.ravi.open("/manage", expect=303)


def test_the_owners_account_cannot_be_deleted(service, api):
    signed_in(service)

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
