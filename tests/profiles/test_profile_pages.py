import re
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select

from tests.profiles.stories import ME, play_in_order, players_of, singles
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tourney.profiles import service as profiles
from tourney.profiles.tables import Profile


def private_link(visitor):
    return re.search(r"/me/link/[\w-]+", visitor.page.text)[0]


@pytest.fixture
def phone(service):
    """It has just made a profile."""
    visitor = service.visitor()
    visitor.open("/me")
    visitor.submit("/me", {"name": "<b>Asha</b>"})
    return visitor


@sqlite_only
def test_a_profile_needs_a_name(service):
    visitor = service.visitor()
    visitor.open("/me")

    visitor.submit("/me", {"name": "  "}, expect=400)


@sqlite_only
def test_a_profile_is_private_until_its_owner_says_otherwise(phone):
    assert "Only you can see" in phone.text
    assert "is public" in phone.submit("/me/settings", {"name": "Asha", "public": "true"})


@sqlite_only
def test_a_profiles_name_stays_text(phone):
    assert "<b>Asha</b>" in phone.text and "<b>Asha" not in phone.page.text


@sqlite_only
def test_a_private_link_is_not_stored(service, phone):
    with service.db.reading() as tx:
        assert private_link(phone).rpartition("/")[2] not in str(tx.execute(select(Profile.__table__)).all())


@sqlite_only
def test_a_private_link_carries_a_profile_until_it_is_replaced(service, phone):
    laptop, link = service.visitor(), private_link(phone)
    laptop.open(link)
    assert "<b>Asha</b>" in laptop.submit(link)

    phone.submit("/me/key")

    assert "Make your profile" in laptop.open("/me")
    laptop.open(link, expect=404)
    laptop.open(private_link(phone))


@sqlite_only
def test_a_private_link_outlives_signing_out_but_not_deletion(phone):
    link = private_link(phone)
    assert "Make your profile" in phone.submit("/me/sign-out")
    phone.open(link)
    phone.submit(link)

    assert "is deleted" in phone.submit("/me/deletion")

    phone.open(link, expect=404)


@pytest.fixture
def spring(api):
    """Asha has beaten Ravi."""
    competition = singles(api, ["Asha", "Ravi"])
    play_in_order(api, competition)
    return competition


@pytest.fixture
def claimed(spring, phone):
    record = urlsplit(spring["entries"][0]["link"]).path + "/record"
    phone.open(record)
    phone.submit(record)
    return phone


@sqlite_only
def test_a_player_makes_a_profile_and_claims_a_record_from_the_teams_page(service, spring):
    phone, team = service.visitor(), urlsplit(spring["entries"][0]["link"]).path
    assert "Claim your record" in phone.open(team)
    phone.open(f"{team}/record")

    assert "Which player are you?" in phone.submit("/me", {"name": "Asha K"})
    assert "Matches 1 Wins 1" in phone.submit(f"{team}/record")


@sqlite_only
def test_the_owner_starts_and_stops_a_ladder_that_players_can_search(service, claimed):
    owner = signed_in(service)
    owner.open("/manage/ladder")

    owner.submit("/manage/ladder", {"name": "Club ladder", "public": "true"})

    assert "Club ladder 1662" in claimed.open("/me")
    found = claimed.open(re.search(r"/ladders/\w+", claimed.page.text)[0] + "?q=rav&page=9")
    assert "2 Ravi 1338" in found and "Asha" not in found
    assert "Start the ladder" in owner.submit("/manage/ladder/removal")


@sqlite_only
def test_the_owner_seeds_from_the_ladder_once_there_is_one(service, api, spring):
    autumn, owner = singles(api, players_of(spring)[::-1]), signed_in(service)
    here = f"/manage/competitions/{autumn['id']}"
    assert "Seed from the ladder" in owner.open(f"{here}/seeds")
    assert "keeps no ladder" in owner.open(f"{here}/ladder-seeds")
    api.put("/ladder", {"name": "Club ladder", "public": True})

    owner.open(f"{here}/ladder-seeds")
    owner.submit(f"{here}/ladder-seeds", {"count": "2"})

    assert [one["seed"] for one in api.get(f"/competitions/{autumn['id']}/entries")["items"]] == [2, 1]


@sqlite_only
def test_the_owner_sees_a_claim_and_undoes_it_from_the_ladders_page(service, spring, claimed):
    owner = signed_in(service)
    assert "Claimed by <b>Asha</b>" in owner.open("/manage/ladder")

    owner.submit(f"/manage/players/{players_of(spring)[0]['id']}/claim/removal")

    assert "No matches yet" in claimed.open("/me")


def test_one_address_can_make_only_so_many_profiles_in_ten_minutes(service, monkeypatch):
    monkeypatch.setattr(profiles, "MOST_FROM_AN_ADDRESS", 2)
    anyone = service.api()
    anyone.get(ME, expect=401)
    anyone.post("/profiles", {"name": "x" * 41}, expect=400)
    for status in (201, 201, 429):
        anyone.post("/profiles", {"name": "Junk"}, expect=status)

    service.clock.advance(minutes=11)

    anyone.post("/profiles", {"name": "Asha"}, expect=201)
