"""A restore or an import takes back play, and never a revocation, an erasure or a receipt's number."""

import secrets
import sqlite3
from contextlib import closing

import pytest

from tests.rigs.files import half_played, run, send
from tests.rigs.people import signed_in
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import enter, log, matches, new_competition

PHONE = "+919000000417"
CASH = {"amount": 4000, "method": "cash"}


def slips(api, competition):
    return api.get(f"/events/{competition['event']}/slips")["items"]


def statuses(service, *links):
    visitor = service.visitor()
    return [visitor.http.get("/" + link.split("/", 3)[3]).status_code for link in links]


def enter_with_phone(api, competition):
    entry = enter(api, competition, 1, players=[{"name": "Asha", "phone": PHONE}, {"name": "Ravi"}])
    return f"/players/{entry['players'][0]['id']}"


@pytest.fixture(params=["backup", "event file"])
def save(request, api):
    """Saves a competition's event, and gives the function that puts it back."""

    def save(competition):
        if request.param == "backup":
            file, path = api.get("/backup"), "/restorations"
        else:
            file, path = api.get(f"/events/{competition['event']}/file"), "/event-files?replace=true"
        return lambda: send(api, path, file)

    return save


def test_revoked_keys_stay_dead_and_their_successors_work(service, api, save):
    competition = new_competition(api, entries=2)
    token, (slip, kept_slip) = api.post("/tokens", {"name": "Scoreboard"}), slips(api, competition)
    entry, kept_entry = competition["entries"]
    desk = signed_in(service, "desk", {"id": competition["event"]})
    [member] = api.get(f"/events/{competition['event']}/staff")["items"][-1:]
    put_back = save(competition)
    api.delete(f"/tokens/{token['id']}")
    api.delete(f"/events/{competition['event']}/staff/{member['account']['id']}")
    new_slip, new_entry = api.post(f"/tables/{slip['table']}/slip"), api.post(f"/entries/{entry['id']}/link")

    put_back()

    service.api(token["token"]).get("/tokens", expect=401)
    desk.open(f"/api/v1/events/{competition['event']}/fees", expect=403)
    assert statuses(service, slip["url"], entry["link"]) == [404, 404]
    working = (new_slip, new_entry, kept_slip, kept_entry)
    assert statuses(service, *(one.get("link") or one["url"] for one in working)) == [200] * 4


@pytest.mark.parametrize("erasing", ["the event's", "one player's"])
def test_erased_details_stay_erased(api, save, erasing):
    competition = new_competition(api)
    player = enter_with_phone(api, competition)
    put_back = save(competition)
    if erasing == "the event's":
        api.post(f"/events/{competition['event']}/erasure")
    else:
        api.patch(player, {"phone": ""})

    put_back()

    assert api.get(player)["phone"] == ""


def test_a_receipt_number_is_not_issued_twice(api, save):
    competition = new_competition(api, entries=2)
    first, second = (f"/entries/{entry['id']}/payments" for entry in competition["entries"])
    put_back = save(competition)
    assert api.post(first, CASH)["number"] == 1

    put_back()

    assert api.post(second, CASH)["number"] == 2


def test_after_a_move_the_two_servers_share_no_new_receipt_or_link(service, api, tmp_path):
    competition = new_competition(api, entries=2)
    first, second = (f"/entries/{entry['id']}/payments" for entry in competition["entries"])
    file, (slip, printed) = api.get(f"/events/{competition['event']}/file"), slips(api, competition)
    api.post(f"/tables/{slip['table']}/slip")

    with Service(str(tmp_path / "laptop.db")) as laptop:
        venue = laptop.owner()
        send(venue, "/event-files", file)
        renewed = venue.post(f"/tables/{slip['table']}/slip")

        assert statuses(laptop, printed["url"], competition["entries"][0]["link"]) == [200, 200]
        assert statuses(service, renewed["url"]) == [404]
        assert renewed["url"].rpartition("-")[2].encode() not in file
        block, number = divmod(venue.post(second, CASH)["number"], 10_000)
        assert (api.post(first, CASH)["number"], number) == (1, 1) and block > 0


@sqlite_only
def test_two_laptops_that_import_one_file_each_draw_a_block_of_receipts(api, tmp_path, monkeypatch):
    competition, lots, numbers = new_competition(api, entries=1), [3, 40], []
    file = api.get(f"/events/{competition['event']}/file")
    monkeypatch.setattr(secrets, "randbelow", lambda _blocks: lots.pop(0))
    for name in ("one.db", "two.db"):
        with Service(str(tmp_path / name)) as laptop:
            send(venue := laptop.owner(), "/event-files", file)
            numbers.append(venue.post(f"/entries/{competition['entries'][0]['id']}/payments", CASH)["number"])

    assert numbers == [40_001, 410_001]


def test_where_revocations_cannot_be_read_it_says_so_and_offers_to_renew_everything(service, api, tmp_path):
    competition = new_competition(api, entries=1)
    links = [slips(api, competition)[0]["url"], competition["entries"][0]["link"]]
    (tmp_path / "saved.db").write_bytes(api.get("/backup"))

    restored = run("restore", tmp_path / "saved.db", database=tmp_path / "new.db")

    assert "tourney renew" in restored.stdout
    with Service(str(tmp_path / "new.db")) as new:
        owner, other_device = signed_in(new), signed_in(new)
        assert statuses(new, *links) == [200, 200]
        assert "Old links may work again" in owner.open("/manage")
        assert "Old links may work again" not in owner.submit("/manage/renewal")
        assert statuses(new, *links) == [404, 404]
        new.api(api.token).get("/tokens", expect=401)
        other_device.open("/api/v1/tokens", expect=401)


def test_the_api_renews_everything_and_gives_a_new_token(service, api):
    link = new_competition(api, entries=1)["entries"][0]["link"]

    token = api.post("/renewal")["token"]

    api.get("/tokens", expect=401)
    assert len(service.api(token).get("/tokens")["items"]) == 1
    assert statuses(service, link) == [404]


def test_an_old_event_file_leaves_a_players_newer_details(api):
    competition = new_competition(api)
    player = enter_with_phone(api, competition)
    file = api.get(f"/events/{competition['event']}/file")
    api.patch(player, {"name": "Asha Rao", "phone": "+919000000418"})

    send(api, "/event-files?replace=true", file)

    assert (api.get(player)["name"], api.get(player)["phone"]) == ("Asha Rao", "+919000000418")
    [entry] = api.get(f"/competitions/{competition['id']}/entries")["items"]
    assert entry["players"][0]["name"] == "Asha Rao"


def test_replacing_an_event_warns_of_the_strokes_that_would_be_lost(api):
    competition = half_played(api)
    file, [match] = api.get(f"/events/{competition['event']}/file"), matches(api, competition, "playing")
    assert "would lose" not in send(api, "/event-files", file, expect=409)["detail"]
    for _ in range(5):
        log(api, match, "stroke")

    assert "would lose it: 5 strokes" in send(api, "/event-files", file, expect=409)["detail"]


def test_deleting_an_event_erases_the_details_of_those_in_no_other(api):
    first, second = new_competition(api), new_competition(api)
    player = enter_with_phone(api, first)
    enter(api, second, 1, players=[{"id": player.rpartition("/")[2]}, {"name": "Joel"}])

    api.delete(f"/events/{first['event']}")
    assert api.get(player)["phone"] == PHONE
    api.delete(f"/events/{second['event']}")
    assert api.get(player)["phone"] == ""


@pytest.mark.parametrize("word", [b"Team 1", b"Asia/Kolkata", b"octa"])
def test_a_file_with_one_letter_changed_is_refused(api, word):
    competition = half_played(api)
    files = {"/restorations": "/backup", "/event-files?replace=true": f"/events/{competition['event']}/file"}

    for path, source in files.items():
        file = api.get(source)
        assert word in file
        damaged = file.replace(word, word[:-1] + b"X")
        assert "That file is damaged" in send(api, path, damaged, expect=400)["detail"]

    assert api.get(f"/entries/{competition['entries'][0]['id']}")["name"] == "Team 1"


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE events SET timezone = 'Asia/KolkatX'",
        "UPDATE competitions SET rules = 'icX'",
        "UPDATE competitions SET team_size = 'two'",
        "UPDATE matches SET status = 'lost'",
        "UPDATE log SET entry = '{}'",
    ],
)
def test_a_file_with_no_checksum_is_checked_like_a_request(api, tmp_path, change):
    path = tmp_path / "old.tourney"
    path.write_bytes(api.get(f"/events/{half_played(api)['event']}/file"))
    for statement, status in (("DROP TABLE seal", 201), (change, 400)):
        with closing(sqlite3.connect(path)) as file, file:
            file.execute(statement)
        send(api, "/event-files?replace=true", path.read_bytes(), expect=status)
