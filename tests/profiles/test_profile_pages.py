import re
from urllib.parse import urlsplit

from sqlalchemy import select

from tests.profiles.stories import ME, play_in_order, players_of, singles
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tourney.profiles import service as profiles
from tourney.profiles.tables import Profile


def private_link(visitor):
    return re.search(r"/me/link/[\w-]+", visitor.page.text)[0]


@sqlite_only
def test_a_private_link_carries_a_profile_until_it_is_replaced(service):
    phone, laptop = service.visitor(), service.visitor()
    phone.open("/me")
    phone.submit("/me", {"name": "  "}, expect=400)
    assert "Only you can see" in phone.submit("/me", {"name": "<b>Asha</b>"})
    assert "<b>Asha" not in phone.page.text
    link = private_link(phone)
    with service.db.reading() as tx:
        assert link.rpartition("/")[2] not in str(tx.execute(select(Profile.__table__)).all())

    laptop.open(link)
    assert "<b>Asha</b>" in laptop.submit(link)
    assert "is public" in laptop.submit("/me/settings", {"name": "Asha", "public": "true"})
    phone.submit("/me/key")

    assert "Make your profile" in laptop.open("/me")
    laptop.open(link, expect=404)
    link = private_link(phone)
    assert "Make your profile" in phone.submit("/me/sign-out")
    phone.open(link)
    phone.submit(link)
    assert "is deleted" in phone.submit("/me/deletion")
    phone.open(link, expect=404)


@sqlite_only
def test_a_player_claims_a_record_and_the_owner_keeps_a_ladder_and_seeds_from_it(service, api):
    spring, phone, owner = singles(api, ["Asha", "Ravi"]), service.visitor(), signed_in(service)
    play_in_order(api, spring)
    team, player = urlsplit(spring["entries"][0]["link"]).path, players_of(spring)[0]["id"]
    assert "Claim your record" in phone.open(team)
    phone.open(f"{team}/record")
    assert "Which player are you?" in phone.submit("/me", {"name": "Asha K"})
    assert "Matches 1 Wins 1" in phone.submit(f"{team}/record")

    autumn = singles(api, players_of(spring)[::-1])
    here = f"/manage/competitions/{autumn['id']}"
    assert "Seed from the ladder" in owner.open(f"{here}/seeds")
    assert "keeps no ladder" in owner.open(f"{here}/ladder-seeds")
    assert "Claimed by Asha K" in owner.open("/manage/ladder")
    owner.submit("/manage/ladder", {"name": "Club ladder", "public": "true"})
    assert "Club ladder 1662" in phone.open("/me")
    found = phone.open(re.search(r"/ladders/\w+", phone.page.text)[0] + "?q=rav&page=9")
    assert "2 Ravi 1338" in found and "Asha" not in found
    owner.open(f"{here}/ladder-seeds")
    owner.submit(f"{here}/ladder-seeds", {"count": "2"})
    assert [one["seed"] for one in api.get(f"/competitions/{autumn['id']}/entries")["items"]] == [2, 1]

    owner.open("/manage/ladder")
    owner.submit(f"/manage/players/{player}/claim/removal")
    assert "Start the ladder" in owner.submit("/manage/ladder/removal")
    assert "No matches yet" in phone.open("/me")


def test_one_address_can_make_only_so_many_profiles_in_ten_minutes(service, monkeypatch):
    monkeypatch.setattr(profiles, "MOST_FROM_AN_ADDRESS", 2)
    anyone = service.api()
    anyone.get(ME, expect=401)
    anyone.post("/profiles", {"name": "x" * 41}, expect=400)
    for status in (201, 201, 429):
        anyone.post("/profiles", {"name": "Junk"}, expect=status)

    service.clock.advance(minutes=11)

    anyone.post("/profiles", {"name": "Asha"}, expect=201)
